"""Put boards to a program that reads one and prints its move."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Event

import psutil

from tictactoe.board import Board
from tictactoe.display.progress import progress_bar
from tictactoe.notation.text import as_codes
from tictactoe.running.answers import Answer, Ask
from tictactoe.running.build import command_for
from tictactoe.running.process import SECONDS, run
from tictactoe.running.transcript import answer_in


@contextmanager
def started(program: Path, search_seconds: Callable[[Board], float]) -> Iterator[Ask]:
    with command_for(program) as command:
        yield partial(_ask, command, search_seconds)


def _ask(
    command: list[str], search_seconds: Callable[[Board], float], boards: Sequence[Board]
) -> list[Answer]:
    answers: list[Answer] = []
    cancelled = Event()

    def ask(board: Board) -> Answer:
        seconds = SECONDS + search_seconds(board)
        return answer_in(board, run(command, as_codes(board), seconds, cancelled=cancelled))

    pool = ThreadPoolExecutor(psutil.cpu_count())
    try:
        with progress_bar(len(boards)) as show:
            for answer in pool.map(ask, boards):
                answers.append(answer)
                show(len(answers))
                if answer.is_last:
                    break
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)
    return answers
