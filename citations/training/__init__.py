"""Build and compare the citation models."""
