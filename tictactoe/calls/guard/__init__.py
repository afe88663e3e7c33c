"""Run a reader's code within limits of time, memory and depth."""
