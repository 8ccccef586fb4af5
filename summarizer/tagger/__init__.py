"""The models of "Sequence-Based Extractive Summarisation for Scientific Articles"."""
