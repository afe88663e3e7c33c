"""Find the cells of an old notebook that do something which no newer notebook does.

A cell's work is its own statements, with all the earlier ones that it depends on. So a cell is run
again if any helper, table or solution that it uses has changed.
"""

import ast
import re
from collections import defaultdict


def _statements(source):
    """Yield its statements, with each imported name in a statement of its own."""
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.ImportFrom):
            yield from (ast.ImportFrom(statement.module, [name], 0) for name in statement.names)
        else:
            yield statement


def _names_in(node):
    """Return the variables that it names, and the files."""
    variables = {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}
    return variables | set(re.findall(r"\w+\.(?:py|txt|pdf)\b", ast.unparse(node)))


def _names_set_by(statement):
    match statement:
        case ast.Import(names=names) | ast.ImportFrom(names=names):
            return {alias.asname or alias.name.split(".")[0] for alias in names}
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
    names = {name for name in _names_in(statement) if "." in name}
    for node in ast.walk(statement):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            names |= _names_in(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            names |= _names_in(getattr(node.value.func, "value", ast.Pass()))  # as in row.append(1)
    return names


def _dependencies(notebook):
    """Yield each code cell's work, and the numbers of the cells that it is spread over."""
    setters = defaultdict(list)
    for number, source in enumerate(_sources(notebook)):
        needed = dict.fromkeys(_statements(source), number)
        for statement in needed:
            for name in _names_set_by(statement):
                setters[name].append((statement, number))
        waiting = [*needed]
        for statement in waiting:  # it grows as we go
            for setter, cell in [at for name in _names_in(statement) for at in setters[name]]:
                if setter not in needed:
                    needed[setter] = cell
                    waiting.append(setter)
        yield frozenset(map(ast.dump, needed)), set(needed.values())


def _sources(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def works_of(notebook):
    return [work for work, _ in _dependencies(notebook)]


def untried_cells(notebook, tried, is_wanted=lambda source: True):
    """Return the source of each wanted cell whose work is not yet tried, and of all it needs."""
    needed, sources = set(), _sources(notebook)
    for number, (work, cells) in reversed([*enumerate(_dependencies(notebook))]):
        if (work not in tried and is_wanted(sources[number])) or number in needed:
            needed |= cells
    return [source for number, source in enumerate(sources) if number in needed]
