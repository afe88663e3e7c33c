"""Decide whether a check passes: its stages, the judge, the four rules and their feedback."""
