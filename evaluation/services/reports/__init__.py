"""Keeping uploads and stored reports. `evaluation.reporting` works out what a report says."""
