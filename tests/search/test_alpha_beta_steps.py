import operator

import oracle

from tictactoe import Board
from tictactoe.search.alpha_beta_steps import record_search
from tictactoe.search.tree import top_of_tree


def test_all_that_a_recorded_search_claims_is_true():
    holds = {"≤": operator.le, "≥": operator.ge}
    for cells in [board for board in oracle.UNFINISHED if board.count(0) < 7][::5]:
        tree = top_of_tree(cells, oracle.turn(cells), 9, 14)
        steps = record_search(tree, oracle.turn(cells))
        for step in steps:
            for path, label in step.values.items():
                shown = int(label.lstrip("≤≥").replace("−", "-"))
                assert holds.get(label[0], operator.eq)(oracle.value_for_x(tree[path]), shown)
        last = steps[-1]
        assert last.path == ""
        assert last.values[""][0] not in holds
        assert {step.path for step in steps} == set(tree) - last.cut


def test_each_cut_gets_a_sentence():
    steps = record_search(top_of_tree(Board("XXO/O.X/.O."), 1, 9, 14), 1)
    assert [step.path for step in steps if "Cut:" in step.sentence] == ["G", "I"]
    assert steps[-1].cut == {"GI", "GIE", "IG", "IGE"}
