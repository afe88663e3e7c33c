"""The course's example program, which a report uses by default and which earns no mark."""

from pathlib import Path

from tictactoe.programs.finding import Program, words_in

OUR_PROGRAM = Path(__file__).with_name("top_row_program.py")


def is_the_example(program: Program) -> bool:
    return words_in(program.files[0]) == words_in(OUR_PROGRAM)
