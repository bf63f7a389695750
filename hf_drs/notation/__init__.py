"""A DRS as the tokens that a model reads and writes, and back."""
