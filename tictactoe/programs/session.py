"""Run a built program on many boards, and read its move on each."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tictactoe.board import Board
from tictactoe.calls.replies import Case
from tictactoe.display.progress import progress_bar
from tictactoe.judging.judged_moves import JudgedMoves
from tictactoe.judging.moves import NEVER_CAME_BACK, MissKind, MoveReply
from tictactoe.notation.cells import EMPTY
from tictactoe.programs.build import Built
from tictactoe.programs.reading.habits import Habits, converse, study
from tictactoe.programs.reading.transcript import (
    ParsedOutput,
    cell_given_an_x,
    changed_cells,
    parse_output,
)
from tictactoe.programs.running.pool import all_at_once, runners_for
from tictactoe.programs.running.runs import (
    FLOOD_READ,
    SECONDS,
    Launch,
    ProgramRunner,
    Run,
    RunEnding,
)

MOST_STOPS = 100  # runs that have to be stopped, before no more boards are asked
MOST_STOPS_IN_A_ROW = 8
KIND_OF_ENDING = {
    RunEnding.OUT_OF_TIME: MissKind.DID_NOT_END,
    RunEnding.FLOODED: MissKind.FLOOD,
    RunEnding.TOO_BIG: MissKind.TOO_BIG,
}


@dataclass(frozen=True, eq=False, kw_only=True)
class ProgramReply(MoveReply):
    """A program's reply to one board: its move, its run and its parsed output."""

    run: Run
    said: ParsedOutput


def program_replies(player: JudgedMoves) -> list[ProgramReply]:
    return [reply for reply in player.moves if isinstance(reply, ProgramReply)]


class Session:
    """A built program whose input and output formats are learnt, ready to be run on any board."""

    def __init__(
        self, built: Built, runners: list[ProgramRunner], extra_seconds: Callable[[Board], float]
    ) -> None:
        self.built, self.runners, self.extra_seconds = built, runners, extra_seconds
        self.seconds = SECONDS + extra_seconds(Board("XOX/OXO/..."))
        self.habits = study(runners[0], built.launch, self.seconds)
        self.slowest, self.has_hung = 0.0, False
        self.folder = f"{built.program.folder}{os.sep}"

    def ask(self, boards: Sequence[Board]) -> list[ProgramReply]:
        """Run the program on each board, and return its replies in the same order.

        It ends early if too many runs have to be stopped.
        """
        replies: list[ProgramReply | None] = [None] * len(boards)
        numbers, stops = iter(range(len(boards))), []

        def work(runner: ProgramRunner) -> Iterator[None]:
            for number in numbers:
                reply = replies[number] = self.reply(runner, self.built.launch, boards[number])
                if reply.why_no_move in NEVER_CAME_BACK:
                    stops.append(number)
                if stops and _last_to_ask(sorted(stops)) is not None:
                    return
                yield

        with progress_bar(len(boards)) as show:
            all_at_once(self.runners, work, lambda: show(len(boards) - replies.count(None)))
        done = [reply for reply in replies if reply]
        last = _last_to_ask(sorted(stops))
        return done if last is None else done[: last + 1]

    def reply(
        self, runner: ProgramRunner, launch: Launch, board: Board, seconds: float = 0
    ) -> ProgramReply:
        """Run the program once on a board, and read its move."""

        def has_answered(output: str) -> bool:
            return (
                cell_given_an_x(board, parse_output(board, output, self.habits.layout).after)
                is not None
            )

        # One hang is given all its time. Later ones get a few times what its good runs need.
        usual = min(SECONDS, 0.1 + 5 * self.slowest) if self.has_hung else SECONDS
        typed = self.habits.typing.text(board)
        seconds = seconds or usual + self.extra_seconds(board)
        launch = replace(launch, cut_at=FLOOD_READ) if self.habits.floods else launch
        run = runner.run(launch, typed, seconds, has_answered if self.habits.never_ends else None)
        if run.ending is RunEnding.OUT_OF_TIME:
            self.has_hung = True
        else:
            self.slowest = max(self.slowest, run.seconds)
        # A traceback names the program by its whole path, which is nobody else's business.
        output = run.output.replace(self.folder, "")
        return reply_in(board, replace(run, output=output), self.habits)

    def has_a_prompt(self) -> bool:
        """Tell whether the program prints anything before it first waits for input."""
        heard: list[str] = []

        def listen(prompts: Sequence[str]) -> None:
            heard.append(prompts[0])

        run = self.runners[0].run(self.built.launch, listen, self.seconds, lambda _: bool(heard))
        return bool((heard[0] if heard else run.output).strip())

    def dialogues(self, boards: Sequence[Board], habits: Habits) -> list[Run]:
        """Run the program on each board as a person would, and return the runs."""
        runs: dict[int, Run] = {}
        waiting = enumerate(boards)

        def work(runner: ProgramRunner) -> Iterator[None]:
            for number, board in waiting:
                seconds = SECONDS + self.extra_seconds(board)
                runs[number] = converse(runner, self.built.launch, habits, board, seconds)
                yield

        all_at_once(self.runners, work)
        return [runs[number] for number in range(len(boards))]


def _last_to_ask(stops: list[int]) -> int | None:
    """Return the index of the board at which to give up, given those that had to be stopped."""
    for count, number in enumerate(stops, start=1):
        run_began = count - MOST_STOPS_IN_A_ROW
        is_in_a_row = run_began >= 0 and number - stops[run_began] == MOST_STOPS_IN_A_ROW - 1
        if count == MOST_STOPS or is_in_a_row:
            return number
    return None


@contextmanager
def session_with(
    built: Built, extra_seconds: Callable[[Board], float], workers: int = 0
) -> Iterator[Session]:
    with runners_for(built.sandbox, workers) as runners:
        yield Session(built, runners, extra_seconds)


def reply_in(board: Board, run: Run, habits: Habits) -> ProgramReply:
    """Read the move, or the reason why there is none, from one run of a program."""
    said = (
        parse_output(board, run.output, habits.layout) if habits.reads_a_board else ParsedOutput()
    )
    cell = cell_given_an_x(board, said.after)
    kept = replace(run, output=run.output[:3000], screen="")
    why_no_move = None if cell is not None else _why_no_move(board, said, run, habits)
    return ProgramReply(
        Case(board=board),
        cell,
        None,
        kept.output,
        cell=cell,
        why_no_move=why_no_move,
        run=kept,
        said=said,
    )


def _why_no_move(board: Board, said: ParsedOutput, run: Run, habits: Habits) -> MissKind:
    if run.was_stopped and not habits.never_ends:
        return KIND_OF_ENDING[run.ending]
    if said.after is None:
        if run.status:
            return MissKind.CRASH
        return MissKind.NO_NEW_BOARD
    changed = changed_cells(board, said.after)
    if len(changed) > 1:
        return MissKind.CHANGED_BOARD
    return MissKind.WRONG_MARK if board[changed[0]] == EMPTY else MissKind.TAKEN_CELL
