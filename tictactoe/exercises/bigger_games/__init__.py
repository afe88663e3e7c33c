"""The tasks on games that are too big to try in full. The .txt files hold their positions."""
