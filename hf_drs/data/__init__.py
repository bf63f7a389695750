"""The Parallel Meaning Bank, and corpora in its formats."""
