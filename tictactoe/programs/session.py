"""Put boards to a program that reads one and prints its move."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from tictactoe.board import Board
from tictactoe.calls.replies import Case
from tictactoe.checking.moves import NEVER_CAME_BACK, Fault, MoveReply
from tictactoe.checking.player_verdict import PlayerVerdict
from tictactoe.display.progress import progress_bar
from tictactoe.notation.cells import EMPTY
from tictactoe.programs.build import Built
from tictactoe.programs.reading.habits import Habits, converse, study
from tictactoe.programs.reading.transcript import Said, changed_cells, move_in, read
from tictactoe.programs.running.pool import all_at_once, runners_for
from tictactoe.programs.running.runs import FLOOD_READ, SECONDS, Ending, Launch, ProgramRunner, Run

MOST_STOPS = 100  # runs that have to be stopped, before no more boards are asked
MOST_STOPS_IN_A_ROW = 8
ENDING_FAULTS = {
    Ending.OUT_OF_TIME: Fault.DID_NOT_END,
    Ending.FLOODED: Fault.FLOOD,
    Ending.TOO_BIG: Fault.TOO_BIG,
}


@dataclass(frozen=True, eq=False, kw_only=True)
class ProgramReply(MoveReply):
    run: Run
    said: Said


def program_replies(player: PlayerVerdict) -> list[ProgramReply]:
    return [reply for reply in player.moves if isinstance(reply, ProgramReply)]


class Session:
    """A program that is built and studied, and ready for any board."""

    def __init__(
        self, built: Built, runners: list[ProgramRunner], extra_seconds: Callable[[Board], float]
    ) -> None:
        self.built, self.runners, self.extra_seconds = built, runners, extra_seconds
        self.seconds = SECONDS + extra_seconds(Board("XOX/OXO/..."))
        self.habits = study(runners[0], built.launch, self.seconds)
        self.slowest, self.has_hung = 0.0, False
        self.folder = f"{built.program.folder}{os.sep}"

    def ask(self, boards: Sequence[Board]) -> list[ProgramReply]:
        """In the boards' order. It ends early if too many runs have to be stopped."""
        replies: list[ProgramReply | None] = [None] * len(boards)
        numbers, stops = iter(range(len(boards))), []

        def work(runner: ProgramRunner) -> Iterator[None]:
            for number in numbers:
                reply = replies[number] = self.reply(runner, self.built.launch, boards[number])
                if reply.fault in NEVER_CAME_BACK:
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
        def has_answered(output: str) -> bool:
            return move_in(board, read(board, output, self.habits.layout).after) is not None

        # One hang is given all its time. Later ones get a few times what its good runs need.
        usual = min(SECONDS, 0.1 + 5 * self.slowest) if self.has_hung else SECONDS
        typed = self.habits.typing.text(board)
        seconds = seconds or usual + self.extra_seconds(board)
        launch = replace(launch, cut_at=FLOOD_READ) if self.habits.floods else launch
        run = runner.run(launch, typed, seconds, has_answered if self.habits.never_ends else None)
        if run.ending is Ending.OUT_OF_TIME:
            self.has_hung = True
        else:
            self.slowest = max(self.slowest, run.seconds)
        # A traceback names the program by its whole path, which is nobody else's business.
        output = run.output.replace(self.folder, "")
        return reply_in(board, replace(run, output=output), self.habits)

    def has_a_prompt(self) -> bool:
        """Does it print anything before it first waits? Nothing is typed, so it soon gives up."""
        heard: list[str] = []

        def listen(prompts: Sequence[str]) -> None:
            heard.append(prompts[0])

        run = self.runners[0].run(self.built.launch, listen, self.seconds, lambda _: bool(heard))
        return bool((heard[0] if heard else run.output).strip())

    def dialogues(self, boards: Sequence[Board], habits: Habits) -> list[Run]:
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
    said = read(board, run.output, habits.layout) if habits.reads_a_board else Said()
    cell = move_in(board, said.after)
    kept = replace(run, output=run.output[:3000], screen="")
    fault = None if cell is not None else _fault(board, said, run, habits)
    return ProgramReply(
        Case(board=board), cell, None, kept.output, cell=cell, fault=fault, run=kept, said=said
    )


def _fault(board: Board, said: Said, run: Run, habits: Habits) -> Fault:
    if run.was_stopped and not habits.never_ends:
        return ENDING_FAULTS[run.ending]
    if said.after is None:
        if run.status:
            return Fault.CRASH
        return Fault.NO_NEW_BOARD
    changed = changed_cells(board, said.after)
    if len(changed) > 1:
        return Fault.CHANGED_BOARD
    return Fault.WRONG_MARK if board[changed[0]] == EMPTY else Fault.TAKEN_CELL
