"""WordNet 3.0, from tables that ship with the package, and the tree that ontologies share."""
