"""What the record of a failing call shows: its lines, its values and its tree."""
