"""A table of ratings, as people save it, into a Dataset."""
