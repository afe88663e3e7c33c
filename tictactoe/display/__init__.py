"""Colours, the HTML board, feedback panels and progress bars."""
