"""Game values: what happens when both sides play their best."""
