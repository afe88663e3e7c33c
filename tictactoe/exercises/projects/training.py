"""Check the learning project: train it on two kinds of game, and count its players' misses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product

from tictactoe.board import empty_cells, unfinished, winning_line
from tictactoe.calls.guard.limits import DidNotEnd
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.diagnosis.finding_words import error_parts
from tictactoe.display.panel import Part, code
from tictactoe.errors import brief
from tictactoe.exercises.projects import three_loses
from tictactoe.exercises.projects.miss_counts import misses_of
from tictactoe.exercises.projects.small_games import THREE_LOSES, TIC_TAC_TOE
from tictactoe.exercises.projects.trained_players import (
    GIVES_A_PLAYER,
    MADE_WORSE,
    TrainedPlayer,
    shared_data,
    trained,
    what_training_did,
)
from tictactoe.exercises.tasks.callbacks import shown_as_a_function
from tictactoe.exercises.tasks.comparisons import RIGHT_MOVE
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.judging.judge import JudgedReplies
from tictactoe.judging.rules import RULES
from tictactoe.judging.verdict import Explanation
from tictactoe.notation.cells import EMPTY, INDEXES, Cells, X, is_whole_number
from tictactoe.players.move import NoMove

GAMES, FEW_GAMES = 20_000, 20
TRAINED_UNDER, UNTRAINED_OVER = 150, 500  # misses
LUCK = 100  # misses: two players who both move by chance differ by far less
SECONDS = 60  # for one training


@cache
def _ending(cells: Cells) -> int | None:
    if line := winning_line(cells):
        return 1 if cells[line[0]] == X else -1
    return None if EMPTY in cells else 0


@shown_as_a_function("result")
@dataclass(unsafe_hash=True)
class GameResult:
    """The `result(board)` function that the reader's training is given, which logs its calls."""

    line_is_worth: int
    calls: int = field(default=0, compare=False)
    seen: set[Cells] = field(default_factory=set, compare=False)

    def __call__(self, board: Sequence[int]) -> int | None:
        self.calls += 1
        try:
            ending = _ending(cells := tuple(board))
        except (TypeError, IndexError):
            raise NoMove(f"`result` needs a board of nine codes, not {brief(board)}.") from None
        self.seen.add(cells)
        return ending and ending * self.line_is_worth

    def __repr__(self) -> str:
        return "result"


def _ordinary_cases() -> Iterable[Case]:
    for board in unfinished():
        yield Case((list(board), board.turn), RULES["perfect"].allowed(board, board.turn), board)


TASKS = {
    1: (TIC_TAC_TOE, OnCases(_ordinary_cases, RIGHT_MOVE, INDEXES, is_a_sample=True)),
    -1: (
        THREE_LOSES,
        OnCases(three_loses.cases, three_loses.COMPARISON, INDEXES, is_a_sample=True),
    ),
}


def _short_trainings() -> list[Case]:
    pairs = product((0, FEW_GAMES), TASKS)
    return [Case((GameResult(sign), n), [], caption=f"For {TASKS[sign][0]}.") for n, sign in pairs]


@dataclass(frozen=True, eq=False)
class TrainingReply(Reply):
    """A reply whose result is a trained player's number of misses, or None for an illegal move."""

    # These are only for explaining.
    learner: TrainedPlayer | None = None
    judged: JudgedReplies | None = None
    seen: frozenset[Cells] = frozenset()  # the boards that training gave to `result`
    calls: int = 0  # of `result`


class Training:
    """A task that counts a learner's misses at each of two games, before and after training."""

    def plan(self, runner: FunctionRunner) -> Sequence[Case]:
        pairs = product(TASKS, (0, GAMES))
        return [
            Case((GameResult(sign), games), accepts=_has_fitting_misses) for sign, games in pairs
        ]

    def run(self, runner: FunctionRunner, cases: Sequence[Case]) -> Sequence[Reply]:
        trainings = []
        for case in cases:
            trainings.append(_training(runner, case))
            if trainings[-1].error:
                return trainings[-1:]
        # Only now are they tried, in case one training has spoilt the player of another.
        replies: list[Reply] = []
        for training in trainings:
            replies.append(_tried(training))
            if not replies[-1].is_right:
                break
        return replies

    def explain(self, runner: FunctionRunner, judged: JudgedReplies) -> Explanation:
        last = judged.replies[-1]
        result, games = last.case.inputs
        game, task = TASKS[result.line_is_worth]
        assert isinstance(last, TrainingReply)
        if last.error:
            call = code(f"train(result, {games})")
            how_far = _how_far(runner, last) if games and last.error.is_a(DidNotEnd) else ""
            words = (*error_parts(last.error), how_far)
            return Explanation((f"This failed, for {game}:", call, *words))
        assert last.learner and last.judged
        said: list[Part] = [_score(reply) for reply in judged.replies if reply.result is not None]
        if judged.passed:
            return Explanation(tuple(said))
        if last.result is None:
            said = [f"Its player for {game}, after {games:,} games, does not always give a move."]
        elif games == 0:
            why = f"With no games it should have over {UNTRAINED_OVER}, since it has yet to learn."
            return Explanation((*said, why, shared_data(last.learner)))
        else:
            is_worse = last.result > judged.replies[-2].result + LUCK
            said += [MADE_WORSE if is_worse else "", f"It should have under {TRAINED_UNDER}."]
            said += [_never_reached(last), shared_data(last.learner)]
        if games and isinstance(untrained := judged.replies[-2], TrainingReply):
            assert untrained.learner
            short = Case((result, FEW_GAMES))
            said.append(what_training_did(untrained.learner, last.learner, runner, short))
        failure = task.explain(last.learner.player, last.judged)
        return replace(failure, parts=(*said, *failure.parts))


# A slip shows in a short training, long before a whole one would end.
train = OnCases(_short_trainings, GIVES_A_PLAYER, is_a_sample=True), Training()


def _has_fitting_misses(reply: Reply) -> bool:
    if reply.error or type(reply.result) is not int:
        return False
    _, games = reply.case.inputs
    return reply.result < TRAINED_UNDER if games else reply.result > UNTRAINED_OVER


def _training(runner: FunctionRunner, case: Case) -> TrainingReply:
    asked, seen = GameResult(case.inputs[0].line_is_worth), set[Cells]()

    def train(result: GameResult, games: int) -> object:
        player = runner.function(asked, games)
        seen.update(asked.seen)  # now, because its player may go on asking
        return player

    reply, learner = trained(runner, train, case, SECONDS, _some_cases())
    return TrainingReply(
        case, error=reply.error, learner=learner, seen=frozenset(seen), calls=asked.calls
    )


def _how_far(runner: FunctionRunner, stopped: TrainingReply) -> str:
    """Return a sentence that estimates how many games a stopped training had played, or "".

    The estimate compares its calls of `result` with those of a short training.
    """
    asked = GameResult(stopped.case.inputs[0].line_is_worth)
    with runner.ready():
        short = runner.reply(Case(), instead=lambda: runner.function(asked, FEW_GAMES))
    if short.error or not asked.calls:
        return ""
    played = round(stopped.calls * FEW_GAMES // asked.calls, -2)
    return f"By its calls of `result`, it had played about {played:,} games."


@cache
def _some_cases() -> list[Case]:
    return list(_ordinary_cases())[::150]


def _tried(training: TrainingReply) -> TrainingReply:
    _, task = TASKS[training.case.inputs[0].line_is_worth]
    assert training.learner
    misses, judged = misses_of(training.learner.player, task, _is_a_move)
    return replace(training, result=misses, judged=judged)


def _is_a_move(reply: Reply) -> bool:
    return is_whole_number(reply.result) and reply.result in empty_cells(reply.case.board)


def _score(reply: Reply) -> str:
    result, games = reply.case.inputs
    game, _ = TASKS[result.line_is_worth]
    return f"After {games:,} games of {game}, its player has {reply.result:,} misses."


def _never_reached(training: TrainingReply) -> str:
    """Return a hint if a player fails only through positions that its training never met.

    A game has to ask `result` about each of its boards, unless it skips the first few.
    """
    missed = training.judged.wrong if training.judged else ()
    unseen = sum(reply.case.board not in training.seen for reply in missed)
    has_asked_early = any(board.count(EMPTY) >= 8 for board in training.seen)
    if not has_asked_early or len(missed) - unseen >= TRAINED_UNDER:
        return ""
    return (
        f"Its games never reached {unseen:,} of those positions: it never called `result` on them. "
        f"On those that it did reach, it has only {len(missed) - unseen:,} misses."
    )
