"""Make sandboxed copies of a reader's functions, so that edits can be tried on them safely."""
