"""What stopped a reader's code, in plain words."""

from tictactoe.notation.errors import InputError
from tictactoe.players.move import NoMove
from tictactoe.running.guard import Outcome
from tictactoe.running.lines import CodeLine
from tictactoe.running.stops import EndlessLoop, WantsInput


def explain_error(error: BaseException, printed: str = "") -> str:
    if isinstance(error, EndlessLoop):
        return (
            "It was stopped, because it seems to be in an endless loop. "
            "What would have to happen for the loop to end, and can that happen here?"
        )
    if isinstance(error, RecursionError):
        return (
            "It calls itself without end (RecursionError). A recursive function needs a case "
            "that stops, and each call must come closer to that case."
        )
    if isinstance(error, SystemExit):
        return "It called exit(), which ends a whole program. Use return to leave a function."
    if isinstance(error, WantsInput):
        return "It called input(), but nobody is typing: it has to work from what it is given."
    if isinstance(error, InputError | NoMove):
        return str(error)
    return f"It stopped with an error. {type(error).__name__}: {str(error)[:300]}"


def error_with_line(outcome: Outcome) -> str:
    assert outcome.error is not None
    where = f"\n{quoted(outcome.line)}" if outcome.line else ""
    return explain_error(outcome.error) + where


def quoted(line: CodeLine) -> str:
    place = f"Line {line.number}, in {line.function}"
    return f"{place}: {line.text[:200]}" if line.text else place
