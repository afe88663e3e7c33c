"""Parse the arguments of the `tictactoe` command, and run its subcommands."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tictactoe.board import Board
from tictactoe.cli import launcher, terminal
from tictactoe.dialogue import reply
from tictactoe.errors import ArgumentError, InputError
from tictactoe.host import refuse_in_a_browser
from tictactoe.judging.rules import RULES
from tictactoe.judging.stages import without_our_errors
from tictactoe.notation.cells import listed
from tictactoe.players.names import named_players

SUCCESS, FAILED_CHECK, BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 130, 141
NO_SANDBOX = "The program runs with your own rights and is not sandboxed, so read it first."


def main(arguments: Sequence[str] | None = None) -> int:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, io.StringIO())
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is not UTF-8 by itself
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = sys.argv[1:] if arguments is None else arguments
    options = _parser().parse_args(_with_boards_shielded(words))
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:  # whoever was reading, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except ArgumentError as error:
        _note(error.for_a_terminal)
        return BAD_INPUT
    except InputError as error:
        _note(str(error))
        return BAD_INPUT
    except OSError as error:
        _note(f"I cannot use {error.filename or 'that file'}: {error.strerror}.")
        return BAD_INPUT
    except KeyboardInterrupt:
        _note("\nInterrupted.")
        return INTERRUPTED
    return status


def _with_boards_shielded(words: Sequence[str]) -> list[str]:
    """Put brackets round an argument such as --X-O----, which argparse would take for an option."""
    if list(words[:1]) != ["move"]:
        return list(words)
    return [f"[{word}]" if re.fullmatch(r"-[-xXoO\d\W_]{2,}", word) else word for word in words]


def _note(text: str) -> None:
    print(text, file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tictactoe", description="The tic-tac-toe course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    names = list(named_players())

    move = commands.add_parser("move", help="the assignment's one-move dialogue")
    move.add_argument("board", nargs="*", metavar="BOARD", help="asked for if left out")
    move.add_argument("--player", choices=names, default="top-row", help="default: top-row")
    move.set_defaults(run=_move)

    play = commands.add_parser("play", help="a whole game")
    play.add_argument("--x", choices=["human", *names], default="human", help="default: human")
    play.add_argument("--o", choices=["human", *names], default="minimax", help="default: minimax")
    play.set_defaults(run=_play)

    judge = commands.add_parser(
        "check",
        help="judge a one-move program on every position",
        description="Run a one-move program on every position with X to move. "
        "Without --sandbox it runs with your own rights and is not sandboxed, so read it first.",
    )
    judge.add_argument(
        "program",
        type=Path,
        metavar="PROGRAM",
        help="a .py or .cpp file, a folder of sources, a notebook, a report's PDF or an executable",
    )
    judge.add_argument("--rule", choices=RULES, default="top-row", help="default: top-row")
    judge.add_argument("--sandbox", action="store_true", help="for another's program; Linux only")
    judge.set_defaults(run=_check)

    report = commands.add_parser(
        "report",
        help="the assignment's PDF report, or just its seven dialogues",
        description=f"Run a program on seven boards and write the report. {NO_SANDBOX}",
    )
    add = report.add_argument
    add("program", nargs="*", type=Path, metavar="PROGRAM", help="default: the course's example")
    add("--rule", choices=RULES, default="top-row", help="for an extension; default: top-row")
    add("--name", action="append", default=[], help="an author; give it twice for a pair")
    add("--title", default="", metavar="T", help="the title on the first page")
    add("--seed", type=int, default=0, metavar="N", help="picks the last four boards; default: 0")
    add("--boards", type=Path, metavar="FILE", help="boards of your own, one to a line")
    add("--chart", type=Path, metavar="IMAGE", help="your own structure chart; C++ needs one")
    add("-o", "--output", type=Path, default="report.pdf", metavar="FILE", help=".pdf or .txt")
    report.set_defaults(run=_report)

    marking = commands.add_parser(
        "grade",
        help="mark a whole class",
        description="Mark every submission, and write marks.csv and a page of feedback for each.",
    )
    add = marking.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="Moodle's zip, or a folder")
    add("-o", "--output", type=Path, default="marks", metavar="FOLDER", help="default: marks")
    add("--worksheet", type=Path, metavar="FILE", help="Moodle's grading worksheet, to fill in")
    add("--weight", action="append", default=[], metavar="PART=N", help="like wins=30; repeatable")
    add("--steps", metavar="1-2", help="the steps of a workbook that count")
    add("--projects", metavar="1,3", help="the projects that count")
    add("--no-sandbox", action="store_true", help="run the programs with your own rights")
    marking.set_defaults(run=_grade)

    course = commands.add_parser("lessons", help="copy the notebooks and open JupyterLab")
    course.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("tictactoe-lessons"),
        metavar="FOLDER",
        help="default: tictactoe-lessons; a notebook that is already there is never overwritten",
    )
    course.add_argument("--no-open", action="store_true", help="only copy")
    course.set_defaults(run=_lessons)
    return parser


def _move(options: argparse.Namespace) -> int:
    board = Board.parse(" ".join(options.board)) if options.board else terminal.ask_for_board()
    if board.problem:
        _note(f"Note: no real game reaches this board. {board.problem}")
    print(reply(board, named_players()[options.player]))
    return SUCCESS


def _play(options: argparse.Namespace) -> int:
    players = {"human": terminal.human, **named_players()}
    terminal.play_in_a_terminal(players[options.x], players[options.o])
    return SUCCESS


def _check(options: argparse.Namespace) -> int:
    from tictactoe.programs.check_program import (
        check_program,  # only now, because it is slow to load
    )
    from tictactoe.programs.running.sandbox import why_no_sandbox

    if options.sandbox and (why := why_no_sandbox()):
        raise InputError(f"There is no sandbox here, because {why}, so I did not run the program.")
    inputs = options.program, RULES[options.rule], 0, options.sandbox
    verdict = without_our_errors(partial(check_program, *inputs))
    print(verdict)
    return SUCCESS if verdict.passed else FAILED_CHECK


def _report(options: argparse.Namespace) -> int:
    from tictactoe.report import make_report  # only now, because it loads matplotlib and typst

    report = make_report(
        options.name,
        title=options.title,
        seed=options.seed,
        program=options.program,
        boards=options.boards,
        chart=options.chart,
        output=options.output,
        rule=options.rule,
    )
    for remark in report.remarks:
        _note(remark)
    print(f"Wrote {report.path}")
    return SUCCESS if report.passed else FAILED_CHECK


def _grade(options: argparse.Namespace) -> int:
    refuse_in_a_browser("Marking a class")
    from tictactoe.grading.whole_class import grade  # only now, because it is slow to load

    ranges = {"steps": options.steps, "projects": options.projects}
    named = {option: [text] for option, text in ranges.items() if text is not None}
    named |= {"weight": options.weight} if options.weight else {}
    is_sandboxed = not options.no_sandbox
    summary = grade(options.submissions, options.output, options.worksheet, named, is_sandboxed)
    for note in summary.notes:
        _note(note)
    print(
        f"Submissions: {summary.students}. Newly marked: {summary.newly_marked}. "
        f"Needing a look: {summary.need_a_look}."
    )
    print(f"Wrote {listed(map(str, summary.written), 'and')}")
    return SUCCESS


def _lessons(options: argparse.Namespace) -> int:
    copied, kept = launcher.copy_missing(options.folder)
    if copied:
        print(f"Copied to {options.folder}: {', '.join(copied)}", flush=True)
    if kept:
        print(f"Kept as they are in {options.folder}: {', '.join(kept)}", flush=True)
    if launcher.is_on_a_hub():
        print(f"Jupyter is running already, so open {options.folder} in its file browser.")
    elif not options.no_open:
        launcher.open_jupyterlab(options.folder)
    return SUCCESS
