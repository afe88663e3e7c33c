"""Make the assignment's report: seven dialogues, a structure chart and the PDF."""

from tictactoe.report.assembly import make_report

__all__ = ["make_report"]
