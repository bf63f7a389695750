"""The model of van Noord, Toral and Bos (2019)."""
