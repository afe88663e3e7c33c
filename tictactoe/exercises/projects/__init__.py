"""How each of the four projects is judged."""
