"""Judge a function or a program on every position, and explain what went wrong."""
