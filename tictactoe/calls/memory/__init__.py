"""What a reader's function remembers between calls, and copies of it that start cold."""
