"""Copies of a reader's functions, which can be edited and run without harm to anything."""
