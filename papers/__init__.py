"""Papers, their summaries and background jobs."""
