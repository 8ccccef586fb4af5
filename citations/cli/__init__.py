"""The work behind `scisumm citations`, apart from its arguments."""
