"""Learn a program's formats for input and output, and read its moves from what it prints."""
