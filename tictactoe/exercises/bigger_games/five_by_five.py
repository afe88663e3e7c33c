"""The workbook's last task: a player for 5×5, with four in a row."""

from tictactoe.exercises.bigger_games.matches import with_a_match
from tictactoe.exercises.bigger_games.moves import Duties
from tictactoe.exercises.bigger_games.required_moves import FIVE, duty_on_five_by_five


class Lines(list[list[int]]):
    """A list of lines whose repr is just "lines", so that feedback can quote a call briefly."""

    def __repr__(self) -> str:  # they would fill the screen
        return "lines"


Lines.__name__ = "list"  # as Python's errors will call it
DUTIES = Duties(FIVE, duty_on_five_by_five, 2, (Lines(map(list, FIVE.start.lines)),))
FIVE_BY_FIVE = with_a_match(DUTIES, "five_by_five")
