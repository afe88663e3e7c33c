"""Start a program, keep it within limits, and end it."""
