"""Exercises and questions by name, and saving a reader's program."""
