"""Call a reader's function within limits; find its source, record it, copy it."""
