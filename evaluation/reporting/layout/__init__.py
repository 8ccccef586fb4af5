"""What a report shows, in what order, whichever format it is written in."""
