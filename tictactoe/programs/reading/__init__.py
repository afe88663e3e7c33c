"""Learn how a program asks, draws and speaks, and read its answers."""
