"""Predicts what the authors would write, and picks the set of sentences closest to it."""
