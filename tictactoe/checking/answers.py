"""What a function or a program did on one board."""

from dataclasses import dataclass

from tictactoe.board import Board


@dataclass(frozen=True)
class Answer:
    board: Board
    cell: int | None = None  # a legal move; without one, kind and trouble say why not
    kind: str = ""
    trouble: str = ""
    line: str = ""  # the code at fault
    returned: object = None  # what came back in place of a legal move
    ends_the_check: bool = False
