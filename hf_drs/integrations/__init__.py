"""The parser inside other programs: spaCy and `accelerate launch`."""
