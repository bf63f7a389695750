"""WordNet 3.0, from tables that ship with the package."""
