"""Check players of 5×5 and Connect Four, which have too many positions to try them all.

The .txt files hold the positions that are tried.
"""
