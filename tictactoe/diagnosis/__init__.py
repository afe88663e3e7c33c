"""What a failed function's code and runs show."""
