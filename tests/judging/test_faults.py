"""Whatever goes wrong in a check, at any step of it, there is no pass that was not earned."""

from contextlib import ExitStack, contextmanager
from functools import cache, partial
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from readers import run_cell, slipped
from tree_searches import CLASSES
from workbook_answers import ANSWERS

from tictactoe import check, players
from tictactoe.calls import replies, runner
from tictactoe.calls.guard import guarded_calls
from tictactoe.calls.replies import Case, Reply
from tictactoe.calls.runner import FunctionRunner
from tictactoe.calls.seeding import RandomGenerators
from tictactoe.diagnosis import edited_functions, failed_call, findings, suspects
from tictactoe.display import panel
from tictactoe.exercises import catalogue
from tictactoe.exercises.bigger_games import matches
from tictactoe.exercises.catalogue import EXERCISES
from tictactoe.exercises.projects import (
    miss_counts,
    train_four,
    training,
    tree_search_misses,
    tree_search_rounds,
)
from tictactoe.exercises.projects.train_four import TrainingAndMatches
from tictactoe.exercises.projects.tree_search_misses import FewMisses
from tictactoe.exercises.tasks import exercise as exercises
from tictactoe.exercises.tasks import on_a_board, on_cases
from tictactoe.exercises.tasks.code_requirements import CodeRequirement
from tictactoe.exercises.tasks.exercise import tasks_of
from tictactoe.exercises.tasks.on_a_board import OnABoard
from tictactoe.exercises.tasks.on_cases import OnCases
from tictactoe.exercises.tasks.search_size import FewCalls
from tictactoe.grading.one_submission.marker import mark_student
from tictactoe.grading.submissions import submissions_in
from tictactoe.judging import player_task, player_words, rule_cases, stages
from tictactoe.judging.judge import judge
from tictactoe.judging.rule_cases import RuleCases
from tictactoe.programs import check_program, session
from tictactoe.programs.likeness import OUR_PROGRAM
from tictactoe.programs.session import Session
from tictactoe.search.connect_four import best_cells
from tictactoe.views import check_exercise

FAULTS = {
    "an error": RuntimeError,
    "an exit": SystemExit,
    "an interrupt": KeyboardInterrupt,
    "an early end": StopIteration,  # which map(), filter() and all() take for the last item
}
# Every kind of task is found by itself, so a new one is tried too. A subclass would repeat a step.
ALL_TASKS = [type(task) for each in EXERCISES.values() for task in tasks_of(each)]
TASKS = [task for task in dict.fromkeys(ALL_TASKS) if task.__base__ is object]


def steps(table):
    """Return each step as the class or module in which it is looked up, and its name there."""
    return [(owner, step.__name__) for owner, its_steps in table.items() for step in its_steps]


# The tables hold the functions themselves, so a tool that renames one renames it here too.
RUNNING_AND_JUDGING = steps(
    {
        **{task: [task.plan] for task in TASKS},
        OnCases: [OnCases.plan, OnCases.prepared, OnCases._accepts],
        CodeRequirement: [CodeRequirement.plan, CodeRequirement.run],
        FewCalls: [FewCalls.plan, FewCalls.run],
        FunctionRunner: [FunctionRunner.run, FunctionRunner.reply],
        Case: [Case.fresh_inputs],
        RandomGenerators: [RandomGenerators.seed, RandomGenerators.has_drawn],
        RuleCases: [RuleCases.planned, RuleCases.case],
        Session: [Session.ask, Session.reply],
        runner: [RandomGenerators, runner.reply_to],
        replies: [replies.PrintedText, replies.within_limits, replies.plain],
        guarded_calls: [guarded_calls.stand_ins],
        stages: [judge],
        rule_cases: [rule_cases.move_in_reply],
        exercises: [exercises.run_and_judge, judge],
        on_a_board: [on_a_board.reply_to],
        matches: [matches.match, matches._margin],
        training: [training.trained, training._is_a_move, training._has_fitting_misses],
        miss_counts: [judge],
        tree_search_misses: [tree_search_misses.misses_of, tree_search_misses._has_few_misses],
        tree_search_rounds: [
            tree_search_rounds._watched,
            tree_search_rounds._meets_its_requirement,
            tree_search_rounds._no_growth,
        ],
        train_four: [
            train_four.trained,
            train_four.with_a_count,
            train_four.match,
            train_four._lead,
        ],
        session: [session.reply_in],
    }
)
EXPLAINING = steps(
    {
        **{task: [task.explain] for task in TASKS},
        findings: [
            findings.common_slips_that_matter,
            findings.origin_of,
            findings.values_at,
            findings.small_tree,
            findings.left_behind,
            findings.suspects_in_function,
            findings.never_true,
            findings.best_effort,
        ],
        failed_call: [failed_call.FunctionCopier, failed_call.record],
        edited_functions: [edited_functions.hunt, edited_functions.edits_of],
        player_task: [
            player_task.failure_parts,
            player_task.headline,
            player_task.other_rule_passed,
            player_task.remarks_on_a_pass,
        ],
        player_words: [player_words.miss_parts, player_words.pattern_in],
        catalogue: [catalogue.watching_parts],
        exercises: [exercises.has_a_gap, exercises.unfinished_helper, exercises.cautions_on_a_pass],
        on_cases: [on_cases.cause_parts],
        train_four: [train_four.what_training_did],
        check_program: [
            check_program.suspects_in_script,
            check_program.dialogue_findings,
            check_program.program_explanation,
            check_program.other_rule_passed,
        ],
        panel: [panel.parts_html],
    }
)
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
    untrained, best_cells = leftmost(games), hidden.search
    return (lambda board, me: best_cells(tuple(board), me, 2)[0] % 7) if games else untrained
"""


@cache
def names():
    """The search is hidden in a namespace, or the check would refuse it as borrowed."""
    return run_cell(
        "".join(ANSWERS.values()) + CLASSES + MORE,
        good=players.rules,
        hidden=SimpleNamespace(search=best_cells),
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


@contextmanager
def watched(step, fault=None, at=1):
    """Count the calls of a step, and from the call with this number on, let it fail."""
    real, calls = getattr(*step), []

    def stand_in(*inputs, **named):
        calls.append(1)
        if fault and len(calls) >= at:
            raise fault
        return real(*inputs, **named)

    with patch.object(*step, stand_in):
        yield calls


def calls_of(table, run):
    with ExitStack() as stack:
        counts = {step: stack.enter_context(watched(step)) for step in table}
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
    monkeypatch.setattr(suspects, "MOST_WORK", 100_000)  # a short hunt will do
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
    owner, real = {
        "a board": (OnABoard, OnABoard.run),
        "a count of calls": (FewCalls, FewCalls.run),
        "a match": (matches.Match, matches.Match.run),
        "training": (training.Training, training.Training.run),
        "training and matches": (TrainingAndMatches, TrainingAndMatches.run),
        "a tree search": (FewMisses, FewMisses.run),
        "a program": (Session, Session.ask),
    }.get(kind, (FunctionRunner, FunctionRunner.run))
    with patch.object(owner, real.__name__, lambda *inputs, **named: real(*inputs, **named)[kept]):
        result = KINDS[kind][0](tmp_path)
    assert (result.passed, result.explanation.is_our_fault) == (False, True)


@pytest.mark.parametrize("fault", [RuntimeError, SystemExit, StopIteration, "no replies"])
def test_a_fault_in_marking_gives_no_mark_and_asks_for_a_look(fault, tmp_path):
    (tmp_path / "class").mkdir()
    text = OUR_PROGRAM.read_text("utf-8").replace("Enter board", "Type the board")
    (tmp_path / "class/a.py").write_text(f"{text}\nmine = 1\n", "utf-8")
    [student] = submissions_in(tmp_path / "class")
    step = Session, Session.ask.__name__
    with patch.object(*step, lambda *_: []) if fault == "no replies" else watched(step, fault):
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
