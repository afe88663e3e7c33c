"""Find, build and run a student's standalone program, and read its moves from its output."""
