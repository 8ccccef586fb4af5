"""Projects in which annotators link citances to sentences."""
