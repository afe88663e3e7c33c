"""Name the cells, and convert boards to and from text."""
