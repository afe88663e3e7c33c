"""The limits hold in the main thread, in any other, and where no thread can be started."""

import signal
import subprocess
import sys
import threading
import time
from _thread import interrupt_main
from concurrent.futures import ThreadPoolExecutor

import pytest
from readers import run_cell

from tictactoe import check
from tictactoe.calls.best_effort import best_effort
from tictactoe.calls.guard import limits
from tictactoe.calls.guard.limits import DidNotEnd, TimeLimit, TooBig
from tictactoe.calls.replies import Case, reply_to
from tictactoe.diagnosis.edited_copies.copier import FunctionCopier, OutOfSteps
from tictactoe.views import check_exercise, trace

CATCHES_EVERYTHING = """
def inner():
    while True:
        try:
            sum(n for n in range(1000))
        except:
            pass
def f(*inputs):
    while True:
        try:
            try:
                inner()
            except:
                pass
        except:
            pass
"""
RUNAWAYS = {
    "a bare loop": ("def f():\n    while True: pass", DidNotEnd),
    "it catches everything": (CATCHES_EVERYTHING, DidNotEnd),
    "it catches the stop, and returns": (
        "def f():\n    try:\n        while True: pass\n    except:\n        return 1",
        DidNotEnd,
    ),
    "it suppresses everything": (
        "from contextlib import suppress\ndef f():\n    while True:\n"
        "        with suppress(BaseException):\n            while True: pass",
        DidNotEnd,
    ),
    "a long sleep": ("import time\ndef f():\n    time.sleep(1000)", DidNotEnd),
    "many sleeps": ("from time import sleep\ndef f():\n    while True: sleep(0.1)", DidNotEnd),
    "a list that grows": ("def f():\n    kept = []\n    while True: kept += [0] * 5000", TooBig),
    "recursion": ("def f():\n    return f()", RecursionError),
    "recursion that catches its own error": (
        "def f():\n    for _ in range(4):\n        try: f()\n        except: pass",
        RecursionError,
    ),
    "recursion that raises its own limit": (
        "import sys\nfrom functools import cache\n@cache\ndef down(n): return down(n + 1)\n"
        "def f():\n    sys.setrecursionlimit(10**6)\n    return down(0)",
        RecursionError,
    ),
}


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    monkeypatch.setattr(limits, "STUCK", 0.3)
    monkeypatch.setattr(limits, "MOST_GROWTH", 30_000_000)


@pytest.fixture(params=["the main thread", "another thread", "no threads"])
def place(request, monkeypatch):
    def elsewhere(work):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(work).result()

    def refuse(thread):
        raise RuntimeError("can't start new thread")

    if request.param == "no threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)
    return elsewhere if request.param == "another thread" else lambda work: work()


def state_of_python():
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    return sys.gettrace(), sys.getrecursionlimit(), sys.stdout, time.sleep, handlers


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_is_stopped_and_leaves_python_as_it_was(name, place):
    text, kind = RUNAWAYS[name]
    limit = TimeLimit(0, 0 if kind is DidNotEnd else 30)  # or a slow machine's time would end first

    def work():
        before = state_of_python()
        reply = reply_to(run_cell(text)["f"], Case(), limit)
        assert reply.error.is_a(kind)
        assert state_of_python() == before

    place(work)


def test_a_call_that_is_traced_is_stopped_too(place, monkeypatch):
    monkeypatch.setattr("tictactoe.calls.tracer.MORE_SECONDS", 0)
    function = run_cell(CATCHES_EVERYTHING)["f"]
    assert "did not end" in place(lambda: repr(trace(function)))


def test_a_stopped_call_may_tidy_up(place):
    names = run_cell(
        "log = []\ndef f():\n    try:\n        while not log: pass\n    finally: log.append(1)"
    )
    place(lambda: reply_to(names["f"], Case(), TimeLimit(0)))
    assert names["log"] == [1]


@pytest.mark.skipif(sys.platform == "win32", reason="nothing wakes a wait there")
def test_a_wait_without_end_is_stopped():
    assert reply_to(lambda: threading.Event().wait(), Case(), TimeLimit(0)).error.kind is DidNotEnd


def test_a_limit_that_the_reader_has_raised_does_not_crash_python():
    code = """
import functools, sys, tictactoe
sys.setrecursionlimit(10**6)
down = functools.cache(lambda depth: down(depth + 1))
print(tictactoe.check(lambda board: down(0), "top-row").passed, sys.getrecursionlimit())
"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"1000000"]


def test_an_interrupt_gets_through_and_a_raised_one_is_only_an_error():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # an earlier test may have had its own
    before, catches_everything = state_of_python(), run_cell(CATCHES_EVERYTHING)["f"]

    def choose(board):
        threading.Timer(0.01, interrupt_main).start()
        catches_everything()

    with pytest.raises(KeyboardInterrupt):
        check(choose, "top-row", seconds=1000)
    assert state_of_python() == before
    assert check(run_cell("def f(b): raise KeyboardInterrupt")["f"], "never-loses").failed == 1


def test_overlapping_and_nested_calls_give_the_screen_back():
    screen, started = sys.stdout, threading.Event()

    def guarded(run):
        return reply_to(run, Case(), TimeLimit(0, 10)).result

    click = threading.Thread(target=guarded, args=[lambda: (started.set(), time.sleep(0.1))])
    click.start()
    started.wait()
    assert guarded(lambda: (time.sleep(0.3), guarded(lambda: 7)))[1] == 7
    click.join()
    assert sys.stdout is screen


def test_an_inner_check_cannot_swallow_the_stop_of_an_outer_one():
    def outer():
        while True:
            check(run_cell(CATCHES_EVERYTHING)["f"], "top-row", seconds=1000)

    assert reply_to(outer, Case(), TimeLimit(0)).error.kind is DidNotEnd


def test_an_async_function_leaves_no_warning_about_our_code(recwarn):
    async def choose(board):
        return 0

    reply = reply_to(choose, Case(([0] * 9,), (0,)), TimeLimit(0))
    assert "coroutine" in repr(reply.result)
    assert not reply.printed
    assert not recwarn.list


LINGERS = """
from time import monotonic
from tictactoe.host import DEEPEST
def down(calls, seconds):
    if calls:
        return down(calls - 1, seconds)
    end = monotonic() + seconds
    while monotonic() < end: pass
"""


def test_a_search_for_a_finding_outlives_a_tick_at_the_limit_of_depth(place):
    copier = FunctionCopier(run_cell(RUNAWAYS["recursion that catches its own error"][0])["f"])
    reply = place(lambda: best_effort(lambda: copier.reply(copier.copy(), Case(), 300_000)))
    assert reply.error.kind is OutOfSteps


def test_the_stated_depth_passes_however_long_the_deepest_call_takes(place, monkeypatch):
    monkeypatch.setattr(limits, "STUCK", 30)
    text = f"""{LINGERS}
def has_room(a, b, c):
    down(DEEPEST - 2, 0.2 if a == b == c else 0)
    return 0 in (a, b, c)"""
    assert place(lambda: check_exercise("has-room", run_cell(text)["has_room"])).passed


def test_depth_is_blamed_only_on_the_innermost_call(place, monkeypatch):
    monkeypatch.setattr(limits, "MOST_GROWTH", 250_000_000)  # so many tracebacks take some room
    function = run_cell(RUNAWAYS["recursion that catches its own error"][0])["f"]

    def outer():
        return reply_to(function, Case(), TimeLimit(0, 30)).error.is_a(RecursionError)

    assert place(lambda: reply_to(outer, Case(), TimeLimit(0, 30))).result is True
    assert place(lambda: best_effort(outer)) is True
