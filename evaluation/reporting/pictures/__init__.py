"""The report's figures, laid out once and written as SVG or PDF."""
