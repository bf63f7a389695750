"""The graph parser, which asks each word what it gives, and each pair of nodes how they link."""
