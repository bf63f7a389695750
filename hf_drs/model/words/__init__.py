"""What the models share that read words, and copy concepts and constants from them."""
