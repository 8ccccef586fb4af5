"""Highlights: the sentences that best stand for a paper."""
