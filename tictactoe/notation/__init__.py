"""Cell names, and boards to and from text."""
