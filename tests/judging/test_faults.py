"""Whatever goes wrong in a check, at any step of it, there is no pass that was not earned."""

from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pkgutil import resolve_name
from unittest.mock import patch

import pytest
from readers import run_cell, slipped
from tree_searches import CLASSES
from workbook_answers import ANSWERS

from tictactoe import check, players
from tictactoe.calls.replies import Case, Reply
from tictactoe.grading.one_submission.marker import mark_student
from tictactoe.grading.submissions import submissions_in
from tictactoe.judging.judge import judge
from tictactoe.programs.likeness import OUR_PROGRAM
from tictactoe.views import check_exercise

FAULTS = {
    "an error": RuntimeError,
    "an exit": SystemExit,
    "an interrupt": KeyboardInterrupt,
    "an early end": StopIteration,  # which map(), filter() and all() take for the last item
}
# Steps, by the module in which each is looked up.
RUNNING_AND_JUDGING = {
    "calls.runner": "RandomGenerators Runner.run Runner.reply reply_to",
    "calls.replies": "Case.fresh_inputs PrintedText within_limits plain",
    "calls.guard.guarded_calls": "stand_ins",
    "calls.chance": "RandomGenerators.seed RandomGenerators.has_drawn",
    "checking.stages": "judge",
    "checking.rule_cases": "RuleCases.planned RuleCases.case move_in",
    "exercises.marking.exercise": "run_and_judge judge",
    "exercises.marking.on_cases": "OnCases.plan OnCases.prepared OnCases._accepts",
    "exercises.marking.on_a_board": "OnABoard.plan reply_to",
    "exercises.marking.own_work": "CodeRequirement.plan CodeRequirement.run",
    "exercises.bigger_games.matches": "Match.plan match _margin",
    "exercises.marking.search_size": "FewCalls.plan FewCalls.run",
    "exercises.projects.training": "Training.plan trained _is_a_move _has_fitting_misses",
    "exercises.projects.miss_counts": "judge",
    "exercises.projects.search_misses": "FewMisses.plan misses_of _has_few_misses",
    "exercises.projects.search_rounds": "Rounds.plan _watched _has_no_fault _no_growth",
    "exercises.projects.train_four": "TrainingAndMatches.plan trained with_a_count match _lead",
    "programs.session": "Session.ask Session.reply reply_in",
}
EXPLAINING = {
    "diagnosis.findings": "misreadings_that_matter origin_of values_at small_tree left_behind "
    "suspects_in_function never_true found_by",
    "diagnosis.failed_call": "FunctionCopier record",
    "diagnosis.edited_functions": "hunt edits_of",
    "checking.player_task": "failure_parts headline other_rule_passed remarks_on_a_pass",
    "checking.verdict_words": "miss_parts pattern_in",
    "exercises.catalogue": "watching_parts",
    "exercises.marking.exercise": "has_a_gap unfinished_helper cautions_on_a_pass",
    "exercises.marking.on_cases": "OnCases.explain cause_parts",
    "exercises.marking.on_a_board": "OnABoard.explain",
    "exercises.marking.own_work": "CodeRequirement.explain",
    "exercises.bigger_games.matches": "Match.explain",
    "exercises.marking.search_size": "FewCalls.explain",
    "exercises.projects.training": "Training.explain",
    "exercises.projects.train_four": "TrainingAndMatches.explain what_training_did",
    "exercises.projects.search_misses": "FewMisses.explain",
    "exercises.projects.search_rounds": "Rounds.explain",
    "programs.checking": "suspects_in_script dialogue_findings program_explanation "
    "other_rule_passed",
    "display.panel": "parts_html",
}
# Right answers that take no time, and wrong ones that fail at their exercise's last task.
MORE = """
import functools, random
def has_room(a, b, c): return 0 in (a, b, c)
def never_room(a, b, c): return a == 9
def choose(a, b, c, d, e, f, g, h, i): return find_move(a, b, c, d, e, f, g, h, i)[0]
def rules(board, me): return good(board, me).cell
def first_free(board, me): return board.index(0)
def no_cache(board, me):
    count(60_000 * (board.count(0) == 9))
    return fast(board, me)
def count(n): return n and 1 + count(n // 2) + count((n - 1) // 2)
def weak(board, me, lines):
    gaps = [l[c.index(0)] for m in (me, 3 - me) for l in lines
            if (c := [board[at] for at in l]).count(m) == 3 and 0 in c]
    return gaps[0] if gaps else random.choice(empty_cells(board))
@functools.cache
def solved(board, me, result):
    if result(board) is not None: return result(board) * (3 - 2 * me)
    return max(-solved(tuple(after(board, c, me)), 3 - me, result) for c in empty_cells(board))
def knows(result, games):
    def worth(b, me, c): return games > 20 and solved(tuple(after(b, c, me)), 3 - me, result)
    return lambda b, me: min(empty_cells(b), key=lambda c: worth(b, me, c))
def never_learns(result, games): return first_free
def leftmost(games):
    count(10 * games)
    return first_free
def searches(board, me, rules, rounds):
    if len(board) > 50: return tree_search(board, me, rules, rounds)
    after = {move: tuple(rules[1](board, move, me)) for move in rules[0](board)}
    return min(after, key=lambda move: outlook(after[move], 3 - me, *rules))
@functools.cache
def outlook(board, me, *rules):
    if rules[2](board) is not None: return rules[2](board) * (3 - 2 * me)
    return max(-outlook(tuple(rules[1](board, m, me)), 3 - me, *rules) for m in rules[0](board))
def misses(board, me, rules, rounds):
    return rules[0](board)[0] if len(board) == 9 else tree_search(board, me, rules, rounds)
def knows_four(games):
    untrained, best_cells = leftmost(games), found("tictactoe.search.connect_four.best_cells")
    return (lambda board, me: best_cells(tuple(board), me, 2)[0] % 7) if games else untrained
"""


@cache
def names():
    return run_cell(
        "".join(ANSWERS.values()) + CLASSES + MORE, good=players.rules, found=resolve_name
    )


def exercise(name, right, wrong):
    return [lambda _, f=f: check_exercise(name, names().get(f, f)) for f in (right, wrong)]


def program(folder, right="", wrong=""):
    (folder / "a.py").write_text(slipped(OUR_PROGRAM.read_text("utf-8"), right, wrong)[0], "utf-8")
    return check(folder / "a.py", "top-row")


KINDS = {
    "a function": exercise("has-room", "has_room", "never_room"),
    "a board": exercise("board-codes", "2 0 1 0 1 0 0 0 0", "0 0 0 0 0 0 0 0 0"),
    "a player": exercise("patched", "rules", "first_free"),
    "check": [lambda _, f=f: check(names()[f], "top-row") for f in ("choose", "first_free")],
    "a game loop": exercise("own-play-game", "play_game", "rules"),
    "a count of calls": exercise("own-fast", "fast", "no_cache"),
    "a match": exercise("own-bigger", "bigger", "weak"),
    "training": exercise("own-train", "knows", "never_learns"),
    "training and matches": exercise("own-train-four", "knows_four", "leftmost"),
    "a tree search": exercise("own-tree-search", "searches", "misses"),
    "a program": [program, partial(program, right="f == 1", wrong="f == 2")],
}
QUICK = ("a function", "a board", "a player")
EACH_KIND = [pytest.param(k, marks=[] if k in QUICK else pytest.mark.slow) for k in KINDS]


def steps(table):
    return [f"tictactoe.{module}.{name}" for module, some in table.items() for name in some.split()]


@contextmanager
def watched(step, fault=None, at=1):
    """Count the calls of a step, and from the call with this number on, let it fail."""
    real, calls = resolve_name(step), []

    def stand_in(*inputs, **named):
        calls.append(1)
        if fault and len(calls) >= at:
            raise fault
        return real(*inputs, **named)

    with patch(step, stand_in):
        yield calls


def calls_of(table, run):
    with ExitStack() as stack:
        counts = {step: stack.enter_context(watched(step)) for step in steps(table)}
        result = run()
    return result, {step: len(calls) for step, calls in counts.items() if calls}


@cache
def steps_of_the_quick():
    """These meet each fault in the quick kinds, and so need only one in any other."""
    runs = [partial(KINDS[kind][0], None) for kind in QUICK]
    return {step for run in runs for step in calls_of(RUNNING_AND_JUDGING, run)[1]}


def figures(result):
    return result.passed, result.checked, result.failed, result.counterexample, result.game


@pytest.mark.parametrize("kind", EACH_KIND)
def test_no_fault_in_running_or_judging_gives_a_pass(kind, tmp_path):
    run = partial(KINDS[kind][0], tmp_path)
    run()  # so that its caches are as full for the count as they will be later
    result, counts = calls_of(RUNNING_AND_JUDGING, run)
    assert result.passed
    assert len(counts) >= 5
    for number, (step, count) in enumerate(counts.items()):
        for turn, fault in enumerate(FAULTS.values()):
            if kind not in QUICK and step in steps_of_the_quick() and turn != number % 4:
                continue
            # Each step fails at its first call and, in one of the ways, only at a late one.
            at = max(1, count * 9 // 10) if turn == number % 4 else 1
            with watched(step, fault, at) as calls:
                try:
                    result = run()
                except KeyboardInterrupt:
                    assert fault is KeyboardInterrupt
                    continue
            assert len(calls) >= at
            assert not result.passed, (step, fault)
            assert "a fault of the course" in repr(result), (step, fault)


@pytest.mark.parametrize("kind", EACH_KIND)
@pytest.mark.parametrize("is_right", [True, False])
def test_no_fault_in_explaining_changes_a_verdict(kind, is_right, tmp_path, monkeypatch):
    """Every kind catches these in one place, so only the quick ones get each fault at each step."""
    monkeypatch.setattr("tictactoe.diagnosis.suspects.MOST_WORK", 100_000)  # a short hunt will do
    run = partial(KINDS[kind][not is_right], tmp_path)
    sound, counts = calls_of(EXPLAINING, run)
    assert sound.passed is is_right
    assert counts
    for number, step in enumerate(counts):
        faults = [*FAULTS.values()]
        for fault in faults if kind in QUICK else [faults[number % 4]]:
            if fault is KeyboardInterrupt and kind == "a program":
                fault = RuntimeError  # there, an interrupt can only be real
            with watched(step, fault):
                result = run()
            assert figures(result) == figures(sound), (step, fault)
            assert result._repr_html_()


@pytest.mark.parametrize("kind", EACH_KIND)
@pytest.mark.parametrize("kept", [slice(0), slice(1, None), slice(-1)], ids=str)
def test_a_run_that_loses_replies_gives_no_pass(kind, kept, tmp_path):
    runs = {
        "a board": "exercises.marking.on_a_board.OnABoard.run",
        "a count of calls": "exercises.marking.search_size.FewCalls.run",
        "a match": "exercises.bigger_games.matches.Match.run",
        "training": "exercises.projects.training.Training.run",
        "training and matches": "exercises.projects.train_four.TrainingAndMatches.run",
        "a tree search": "exercises.projects.search_misses.FewMisses.run",
        "a program": "programs.session.Session.ask",
    }
    step = f"tictactoe.{runs.get(kind, 'calls.runner.Runner.run')}"
    real = resolve_name(step)
    with patch(step, lambda *inputs, **named: real(*inputs, **named)[kept]):
        result = KINDS[kind][0](tmp_path)
    assert (result.passed, result.explanation.is_our_fault) == (False, True)


@pytest.mark.parametrize("fault", [RuntimeError, SystemExit, StopIteration, "no replies"])
def test_a_fault_in_marking_gives_no_mark_and_asks_for_a_look(fault, tmp_path):
    (tmp_path / "class").mkdir()
    text = OUR_PROGRAM.read_text("utf-8").replace("Enter board", "Type the board")
    (tmp_path / "class/a.py").write_text(f"{text}\nmine = 1\n", "utf-8")
    [student] = submissions_in(tmp_path / "class")
    step = "tictactoe.programs.session.Session.ask"
    with patch(step, lambda *_: []) if fault == "no replies" else watched(step, fault):
        mark, is_kept = mark_student(student, tmp_path, is_sandboxed=False)
    assert (mark.shares, mark.needs_a_look, is_kept) == ({}, True, False)


def test_the_judge_wants_a_right_reply_to_each_case_and_to_those_that_follow():
    later = Case(accepts=lambda reply: reply.result == 2)
    first = Case(accepts=lambda reply: reply.result == 1, leads_to=lambda reply: [later])
    right = [Reply(first, 1), Reply(later, 2)]
    assert judge([first], right).passed
    assert not judge([], []).passed
    assert not judge([], right).passed
    assert judge([first], right[:1]).unanswered == (later,)
    assert not judge([first], [*right, Reply(later, 3)]).passed
    assert not judge([unjudged := Case()], [Reply(unjudged, 1)]).passed
