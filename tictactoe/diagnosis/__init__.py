"""Look for the cause of a failed check, in the reader's code and in runs of it."""
