"""Find the state that a reader's function keeps between calls, and copy the function without it.

A copy is cold if its caches and other state are as they were when it was first defined.
"""
