"""The kinds of task that exercises are made of, and how each is checked."""
