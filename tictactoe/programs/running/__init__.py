"""Start a student's program, keep it within limits, and end it."""
