"""A class's submissions in, marks and feedback out."""
