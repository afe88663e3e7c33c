"""Read the recording of a failing call: the lines that mattered, its values and its call tree."""
