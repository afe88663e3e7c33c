import nbformat
from support import run_notebook

CHECK = "print(check(choose, 'top-row').passed)"
FOR_THE_PAGE = {
    "display(board, clear=True)": "",
    "clear_output(); show(board)": "from IPython.display import clear_output, display as show",
    "display(board, 'to move')": "from mine import display",
    "sleep(board)": "from mine import sleep",
}


def test_in_a_kernel_nothing_reaches_the_page_or_ends_the_kernel(tmp_path):
    mine = "def display(board, words): words.upper()\ndef sleep(board): len(board)"
    (tmp_path / "mine.py").write_text(mine, encoding="utf-8")
    start = "import sys; sys.path.insert(0, '.'); from tictactoe import check, players"
    shows = [
        f"{imports}\ndef choose(board):\n    {line}\n    return players.top_row(board)\n{CHECK}"
        for line, imports in FOR_THE_PAGE.items()
    ]
    fails = [
        f"{imports}\nprint(check(lambda board: {call}, 'top-row'))"
        for imports, call in [("", "exit()"), ("", "quit()"), ("", "show('a board')")]
    ]
    cells = map(nbformat.v4.new_code_cell, [start, *shows, *fails, "show(7)"])
    notebook = run_notebook(nbformat.v4.new_notebook(cells=list(cells)), tmp_path)
    outputs = [cell.outputs for cell in notebook.cells[1:]]
    assert [[out.get("text") for out in each] for each in outputs[:4]] == [["True\n"]] * 4
    assert ["called exit()" in out.text for [out] in outputs[4:6]] == [True, True]
    assert "It printed:\n    a board" in outputs[6][0].text
    assert outputs[7][0].data == {"text/plain": "7"}
