"""Recipes, and the accelerate loop that trains both parsers."""
