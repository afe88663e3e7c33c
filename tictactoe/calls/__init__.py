"""Run a reader's function on cases, within limits, and turn what it did into plain data."""
