"""What the checks of the two learning projects share."""

from tictactoe.calls.replies import Reply
from tictactoe.calls.runner import Runner
from tictactoe.display.panel import Part
from tictactoe.errors import brief
from tictactoe.exercises.marking.comparisons import Comparison
from tictactoe.plain import is_code


def _explain_player(reply: Reply) -> list[Part]:
    return [
        f"It returned {brief(reply.result)}, and should return a player: a function of "
        "(board, me). Define one inside it, and return that one's name, without brackets."
    ]


GIVES_A_PLAYER = Comparison(lambda reply: is_code(reply.result), _explain_player)


def shared_data(runner: Runner) -> list[Part]:
    return [
        f"Its calls change `{name}`, which no call makes afresh, so all its players share it."
        for name in runner.kept_data.changed()[:1]
    ]
