"""A check's three stages, the one judge, and the four rules for a player."""
