"""Run somebody's function or program within limits, and record what it did. It judges nothing."""
