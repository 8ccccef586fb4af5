"""Each module measures one topic against its targets."""
