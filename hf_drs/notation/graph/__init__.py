"""A DRS as nodes on the words of its sentence, which is what the graph parser predicts."""
