import ast
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter

import nbformat
from support import NOTEBOOKS, ROOT

import tictactoe
from tictactoe import report, views

ROOMS = [
    {"errors"},
    {"host"},
    {"plain_data"},
    {"files"},
    {"notation"},
    {"display"},
    {"board"},
    {"search"},
    {"players"},
    {"game", "match", "dialogue"},
    {"calls"},
    {"diagnosis"},
    {"judging"},
    {"programs"},
    {"checker"},
    {"exercises"},
    {"views"},
    {"report"},
    {"grading"},
    {"cli"},
    {"__init__", "__main__"},
]
FLOOR = {name: floor for floor, room in enumerate(ROOMS) for name in room}


def imports_in(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports would hide from this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def ours(source):
    return [name for name in imports_in(source) if name.startswith("tictactoe.")]


def test_imports_point_up_the_table():
    for path in (ROOT / "tictactoe").rglob("*.py"):
        room = path.relative_to(ROOT / "tictactoe").parts[0].removesuffix(".py")
        for name in ours(path.read_bytes()):
            assert FLOOR[name.split(".")[1]] <= FLOOR[room], f"{path.name} imports {name}"


def test_no_files_import_each_other():
    paths = (ROOT / "tictactoe").rglob("*.py")
    files = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in paths
    }
    imports = {}
    for module, path in files.items():
        names = ours(path.read_bytes())
        imports[module] = {name if name in files else name.rpartition(".")[0] for name in names}
    assert set(TopologicalSorter(imports).static_order()) == set(files)


def test_the_assignments_program_stands_alone():
    source = (ROOT / "tictactoe" / "programs" / "top_row_program.py").read_bytes()
    assert list(imports_in(source)) == ["sys"]


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, tictactoe; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "tictactoe" in loaded
    assert not {"matplotlib", "ipywidgets", "typst"} & set(loaded)


def test_checking_a_function_loads_nothing_for_programs():
    code = (
        "import sys; from tictactoe import check, views\n"
        "check(lambda board: 0, 'top-row'), views.check_exercise('own-winner', len)\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "tictactoe.judging.judge" in loaded
    assert "tictactoe.programs" not in loaded


def test_no_module_reaches_for_the_private_parts_of_another():
    not_ours = {
        "_dom_classes",
        "_lru_cache_wrapper",
        "_module",
        "_malloc",
        "_mallinfo",
        "_free",
        "_exit",
    }
    for path in (ROOT / "tictactoe").rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        own = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
        own |= {getattr(node, "name", None) or getattr(node, "id", None) for node in nodes}
        used = {node.attr for node in attributes if not node.attr.endswith("_")} - own - not_ours
        used |= {name.split(".")[-1] for name in ours(path.read_bytes())}
        assert [name for name in used if name.startswith("_")] == [], path.name


def test_only_the_judge_decides_a_pass_and_every_verdict_comes_from_it():
    def files_that_call(name):
        return [
            path.name
            for path in (ROOT / "tictactoe").rglob("*.py")
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.Call)
            and name in (getattr(node.func, "id", None), *(word.arg for word in node.keywords))
        ]

    assert files_that_call("JudgedReplies") == ["judge.py"]
    assert files_that_call("Verdict") == ["verdict.py"]
    assert files_that_call("passed") == []


def test_no_two_classes_share_a_name():
    paths = [*(ROOT / "tictactoe").rglob("*.py"), *(ROOT / "tools").rglob("*.py")]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert counts["Board"] == 1
    assert [name for name, count in counts.items() if count > 1] == []


def test_no_folder_is_crowded():
    for folder in {path.parent for path in (ROOT / "tictactoe").rglob("*.py")}:
        assert len(list(folder.glob("[!_]*.py"))) <= 15, folder.name


def test_the_notebooks_use_only_public_names_and_every_view():
    cells = [cell for path in NOTEBOOKS for cell in nbformat.read(path, 4).cells]
    used = {name for cell in cells if cell.cell_type == "code" for name in ours(cell.source)}
    public = {f"{m.__name__}.{name}" for m in (tictactoe, views, report) for name in m.__all__}
    assert used <= public
    assert {name for name in public if ".views." in name} <= used
