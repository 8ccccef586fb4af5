"""Reads of a study: what its admin, its raters and its report are shown. Nothing here writes."""
