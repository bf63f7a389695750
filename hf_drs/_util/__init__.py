"""Helpers that know nothing of DRSs."""
