"""Run the course once inside Pyodide, and zip the bytecode of each module that it imported.

Compiling every module would make the download much bigger, and few of the others are ever imported.
"""

import py_compile
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

FIRST_CELLS = """
from tictactoe import check, players
from tictactoe.views import draw_board, draw_tournament, play

import tictactoe.cli.commands, tictactoe.report, tqdm

display(play(players.minimax), draw_board("1 1 0 2 0 0 0 2 0"))
display(check(lambda board, me: board[9], "full-board"))
"""

shell = import_module("pyodide_kernel").ipython_shell
shell.send_comm = lambda *message: None
shell.kernel.get_parent = dict
shell.run_cell("1 / 0")  # for the modules that show an error
shell.run_cell(FIRST_CELLS).raise_error()

loaded = {str(getattr(module, "__file__", "")) for module in list(sys.modules.values())}
loaded |= set(map(str, Path(import_module("tictactoe").__path__[0]).rglob("*.py")))
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH  # the files get new dates at each start
with ZipFile("/compiled.zip", "w") as archive:
    for source in sorted(name for name in loaded if name.endswith(".py") and Path(name).exists()):
        archive.write(str(py_compile.compile(source, doraise=True, invalidation_mode=unchecked)))
    for list_of_fonts in Path(import_module("matplotlib").get_cachedir()).glob("*.json"):
        archive.write(list_of_fonts)
