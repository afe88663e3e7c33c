"""Arguments in, text out."""

from tictactoe.cli.commands import main

__all__ = ["main"]
