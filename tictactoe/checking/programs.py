"""Put every position to a program that reads a board and prints its move."""

from concurrent.futures import ThreadPoolExecutor
from math import factorial
from pathlib import Path
from threading import Event

import psutil

from tictactoe.board import Board
from tictactoe.checking.answers import Answer
from tictactoe.checking.building import command_for
from tictactoe.checking.progress import progress_bar
from tictactoe.checking.runner import FLOOD, HANG, SECONDS, Run, run
from tictactoe.checking.standards import FULL_TOP_ROW, boards_for
from tictactoe.checking.transcript import answer_in, wording_remarks
from tictactoe.checking.verdict import Verdict, judge
from tictactoe.dialogue import SAMPLES
from tictactoe.notation import EMPTY, X, as_codes

PROGRAM_RULES = ("top-row", "full-board", "perfect")


def check_program(program: Path, rule: str) -> Verdict:
    # The samples go first, so that a program that never works fails on a board its author knows.
    boards = sorted(boards_for(rule, (X,)), key=lambda board: board not in SAMPLES)
    played: list[tuple[Answer, Run]] = []
    cancelled = Event()

    with command_for(program) as command, progress_bar(len(boards)) as show:

        def ask(board: Board) -> tuple[Answer, Run]:
            search_time = factorial(board.count(EMPTY)) / 6000 if rule == "perfect" else 0
            result = run(command, as_codes(board), SECONDS + search_time, cancelled=cancelled)
            return answer_in(board, result), result

        pool = ThreadPoolExecutor(psutil.cpu_count())
        try:
            for answer, result in pool.map(ask, boards):
                played.append((answer, result))
                show(len(played))
                if answer.ends_the_check:
                    break
            else:
                played.sort(key=lambda pair: -pair[0].board.count(EMPTY))
                if rule == "top-row" and (last := ask(FULL_TOP_ROW))[1].kind in (HANG, FLOOD):
                    played.append(last)
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)
    return judge(rule, (X,), [answer for answer, _ in played], remarks=wording_remarks(played))
