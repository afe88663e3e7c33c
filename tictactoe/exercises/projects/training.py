"""Judge a learner: it trains on two games, and we count its players' misses."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from typing import Any

from tictactoe.board import empty_cells, unfinished, winning_line
from tictactoe.calls.asking.dice import Draws, Luck
from tictactoe.calls.asking.examiner import Examiner, Reply
from tictactoe.calls.guard import Call, Outcome, attempt
from tictactoe.checking.rules import RULES
from tictactoe.diagnosis.words import error_parts
from tictactoe.display.panel import Part, code
from tictactoe.display.progress import progress_bar
from tictactoe.errors import brief
from tictactoe.exercises.marking.cases import RIGHT_MOVE, Attempt, Case, Standard
from tictactoe.exercises.marking.kinds import OnCases
from tictactoe.exercises.marking.result import Result, not_right, right
from tictactoe.exercises.projects import three_loses
from tictactoe.notation.cells import EMPTY, INDEXES, Cells, X, is_whole_number

GAMES, FEW_GAMES = 20_000, 20
TRAINED_UNDER, UNTRAINED_OVER = 150, 500  # misses
SECONDS = 60  # for one training


@cache
def _ending(cells: Cells) -> int | None:
    if line := winning_line(cells):
        return 1 if cells[line[0]] == X else -1
    return None if EMPTY in cells else 0


@dataclass
class GameResult:
    """The result(board) that the reader's train is given. Its calls move the progress bar."""

    line_is_worth: int
    calls: int = 0

    def __call__(self, board: Sequence[int]) -> int | None:
        self.calls += 1
        ending = _ending(tuple(board))
        return ending and ending * self.line_is_worth

    def __repr__(self) -> str:
        return "result"


def _ordinary_cases() -> Iterable[Case]:
    for board in unfinished():
        yield Case((list(board), board.turn), RULES["perfect"].allowed(board, board.turn), board)


TASKS = {
    1: ("tic-tac-toe", OnCases(_ordinary_cases, RIGHT_MOVE, INDEXES, is_a_sample=True)),
    -1: (
        "the game where three loses",
        OnCases(three_loses.cases, three_loses.STANDARD, INDEXES, is_a_sample=True),
    ),
}


def _gave_a_player(attempt: Attempt) -> bool:
    player: Any = attempt.result
    return bool(inspect.signature(player).bind("board", "me"))  # an error counts as a no


def _explain_player(attempt: Attempt) -> list[Part]:
    return [
        f"It returned {brief(attempt.result)}, and should return a player: a function of "
        "(board, me). Define one inside train, and return its name, without brackets."
    ]


def _short_trainings() -> list[Case]:
    pairs = product((0, FEW_GAMES), TASKS)
    return [Case((GameResult(sign), n), [], caption=f"For {TASKS[sign][0]}.") for n, sign in pairs]


_starts = OnCases(_short_trainings, Standard(_gave_a_player, _explain_player), is_a_sample=True)


def train(function: Any) -> Result:
    trainer = Examiner(function)
    if not (result := _starts(function)):  # a slip shows here, long before a whole training ends
        return result
    trainer.memory.restore()
    players: dict[tuple[int, int], Any] = {}
    for sign, games in product(TASKS, (0, GAMES)):
        outcome = _training(trainer, sign, games)
        if outcome.error is not None:
            call = code(f"train(result, {games})")
            return not_right(f"This failed, for {TASKS[sign][0]}:", call, *error_parts(outcome))
        players[sign, games] = outcome.result
    # Only now are they tried, in case one training has spoilt the player of another.
    said: list[Part] = []
    for (sign, games), player in players.items():
        game, task = TASKS[sign]
        examiner = Examiner(player)
        questions = [task.question(case) for case in task.make_cases()]
        replies = examiner.ask_once(questions)
        misses = [reply for reply in replies if not reply.is_right]
        if faults := [reply for reply in misses if not _is_a_move(reply)]:
            said = [f"Its player for {game}, after {games:,} games, does not always give a move."]
            return _before(said, task.failed(examiner, questions, faults))
        said.append(f"After {games:,} games of {game}, its player has {len(misses):,} misses.")
        if games == 0 and len(misses) <= UNTRAINED_OVER:
            why = f"With no games it should have over {UNTRAINED_OVER}, since it has yet to learn."
            return not_right(*said, why, *_shared_data(trainer))
        if games and len(misses) >= TRAINED_UNDER:
            said += [f"It should have under {TRAINED_UNDER}.", *_shared_data(trainer)]
            return _before(said, task.failed(examiner, questions, replies))
    return right(*said)


def _training(trainer: Examiner, sign: int, games: int) -> Outcome:
    def run(result: GameResult, games: int, on_tick: Callable[[], object]) -> Outcome:
        call = partial(trainer.dice.roll, Luck(), Draws(), partial(trainer.function, result, games))
        with trainer.dice.borrowed():
            return attempt([Call(call, 0, SECONDS)], on_tick)[0]

    sample, result = GameResult(sign), GameResult(sign)
    run(sample, min(games, FEW_GAMES), lambda: None)
    calls_a_game = max(1, sample.calls / FEW_GAMES)
    with progress_bar(games, "Training", "games") as show:
        return run(result, games, lambda: show(min(games, int(result.calls / calls_a_game))))


def _is_a_move(reply: Reply) -> bool:
    cell, case = reply.outcome.result, reply.question.subject
    is_free = is_whole_number(cell) and cell in empty_cells(case.board)
    return is_free and reply.inputs == case.inputs


def _shared_data(trainer: Examiner) -> list[Part]:
    return [
        f"Its calls change `{name}`, which no call makes afresh, so all its players share it."
        for name in trainer.memory.changed()[:1]
    ]


def _before(words: list[Part], result: Result) -> Result:
    return replace(result, _details=(*words, *result._details))
