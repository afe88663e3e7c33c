"""Put boards to a program that reads one and prints its move."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

from tictactoe.board import Board
from tictactoe.checking.answers import NEVER_CAME_BACK, Answer, Fault
from tictactoe.checking.judge import Findings
from tictactoe.display.progress import progress_bar
from tictactoe.notation.cells import EMPTY
from tictactoe.programs.build import Built
from tictactoe.programs.reading.habits import Habits, converse, study
from tictactoe.programs.reading.transcript import Said, changed_cells, move_in, read
from tictactoe.programs.running.runner import Runner
from tictactoe.programs.running.runs import FLOOD_READ, SECONDS, Ending, Launch, Run
from tictactoe.programs.running.usage import cores

MOST_STOPS = 100  # runs that have to be stopped, before no more boards are asked
MOST_STOPS_IN_A_ROW = 8
ENDING_FAULTS = {
    Ending.OUT_OF_TIME: Fault.DID_NOT_END,
    Ending.FLOODED: Fault.FLOOD,
    Ending.TOO_BIG: Fault.TOO_BIG,
}


@dataclass(frozen=True, kw_only=True)
class ProgramAnswer(Answer):
    run: Run
    said: Said


def program_answers(findings: Findings) -> list[ProgramAnswer]:
    return [answer for answer in findings.answers if isinstance(answer, ProgramAnswer)]


class Session:
    """A program that is built and studied, and ready for any board."""

    def __init__(
        self, built: Built, runners: list[Runner], extra_seconds: Callable[[Board], float]
    ) -> None:
        self.built, self.runners, self.extra_seconds = built, runners, extra_seconds
        self.seconds = SECONDS + extra_seconds(Board("XOX/OXO/..."))
        self.habits = study(runners[0], built.launch, self.seconds)
        self.slowest, self.has_hung = 0.0, False
        self.folder = f"{built.program.folder}{os.sep}"

    def ask(self, boards: Sequence[Board]) -> list[ProgramAnswer]:
        answers: list[ProgramAnswer | None] = [None] * len(boards)
        numbers, stops = iter(range(len(boards))), []

        def work(runner: Runner) -> None:
            for number in numbers:
                answer = answers[number] = self.answer(runner, self.built.launch, boards[number])
                if answer.fault in NEVER_CAME_BACK:
                    stops.append(number)
                if stops and _last_to_ask(sorted(stops)) is not None:
                    return

        with ThreadPoolExecutor(len(self.runners)) as pool, progress_bar(len(boards)) as show:
            try:
                working = [pool.submit(work, runner) for runner in self.runners]
                while futures.wait(working, timeout=0.2).not_done:
                    show(len(boards) - answers.count(None))
                for each in working:
                    each.result()
            except BaseException:
                for runner in self.runners:
                    runner.close()
                raise
        done = [answer for answer in answers if answer]
        last = _last_to_ask(sorted(stops))
        return done if last is None else [*done[:last], replace(done[last], is_last=True)]

    def answer(
        self, runner: Runner, launch: Launch, board: Board, seconds: float = 0
    ) -> ProgramAnswer:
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
        return answer_in(board, replace(run, output=output), self.habits)

    def has_a_prompt(self) -> bool:
        """Does it print anything before it first waits? Nothing is typed, so it soon gives up."""
        heard: list[str] = []

        def listen(prompts: Sequence[str]) -> None:
            heard.append(prompts[0])

        run = self.runners[0].run(self.built.launch, listen, self.seconds, lambda _: bool(heard))
        return bool((heard[0] if heard else run.output).strip())

    def dialogue(self, board: Board, habits: Habits, runner: Runner | None = None) -> Run:
        seconds = SECONDS + self.extra_seconds(board)
        return converse(runner or self.runners[0], self.built.launch, habits, board, seconds)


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
    with ExitStack() as stack:
        runners = [stack.enter_context(Runner(built.sandbox)) for _ in range(workers or cores())]
        yield Session(built, runners, extra_seconds)


def answer_in(board: Board, run: Run, habits: Habits) -> ProgramAnswer:
    said = read(board, run.output, habits.layout) if habits.reads_a_board else Said()
    cell = move_in(board, said.after)
    kept = replace(run, output=run.output[:3000], screen="")
    fault = None if cell is not None else _fault(board, said, run, habits)
    return ProgramAnswer(board, cell, fault, kept.output, run=kept, said=said)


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
