"""The course's exercises and questions, their checks, and saving a reader's program to a file."""
