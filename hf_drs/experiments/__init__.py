"""The two papers' tables, sweeps and baselines."""
