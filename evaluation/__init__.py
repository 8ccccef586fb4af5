"""Blind rating studies and their reports."""
