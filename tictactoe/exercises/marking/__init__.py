"""The kinds of exercise, and how each is marked."""
