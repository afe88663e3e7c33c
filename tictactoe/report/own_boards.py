"""Read the boards that a report's author gives, from a file or a list, and sort them by kind."""

from collections.abc import Iterable
from pathlib import Path

from tictactoe.board import Board
from tictactoe.dialogue import SAMPLES
from tictactoe.errors import BoardError, InputError
from tictactoe.report.board_kinds import kind_of
from tictactoe.report.boards_file import BoardLine, board_lines


def own_boards(source: Path | Iterable[object]) -> dict[str, Board]:
    if isinstance(source, Path):
        entries: list[tuple[str, object]] = list(board_lines(source))
        if not entries:
            raise InputError(f"{source} holds no board: put one on a line, like 1 0 1 2 2 0 0 0 0.")
    else:
        entries = [(f"board {number}", entry) for number, entry in enumerate(source, start=1)]

    boards: dict[str, Board] = {}
    places: dict[str, str] = {}
    for place, entry in entries:
        try:
            board = entry.board() if isinstance(entry, BoardLine) else Board.parse(entry)
            if board in SAMPLES:
                raise BoardError(
                    "This is one of the three samples, which every report has already."
                )
            kind = kind_of(board)
            if kind in boards:
                raise BoardError(
                    f'This is of the same kind ("{kind}") as {places[kind]}: keep one.'
                )
        except BoardError as error:
            where = f"{source}, {place}" if isinstance(source, Path) else place.capitalize()
            raise InputError(f"{where}: {error}") from None
        boards[kind], places[kind] = board, place
    return boards
