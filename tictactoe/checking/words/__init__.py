"""Results are data until they get here: all that a check says is worded in this folder."""
