"""The command line: the `tictactoe` command, the terminal game and the JupyterLab launcher."""

from tictactoe.cli.commands import main

__all__ = ["main"]
