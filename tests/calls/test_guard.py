import subprocess
import sys

# Collections come often, and each lets the reader's thread run on, as a slow finalizer would.
WATCHED_DURING_COLLECTIONS = """
import gc, threading, time
from tictactoe.calls import guard

def down(depth):
    return depth and down(depth - 1)

def pause(phase, info):
    if threading.current_thread() is threading.main_thread():
        time.sleep(0.0001)

guard.TICK = 0.001
gc.callbacks.append(pause)
gc.set_threshold(50, 10**6, 10**6)
[outcome] = guard.attempt([guard.Call(lambda: sum(down(400) for _ in range(40_000)))])
print(outcome.result, gc.isenabled())
"""


def test_a_collection_while_we_look_at_its_calls_does_not_crash_python():
    command = [sys.executable, "-c", WATCHED_DURING_COLLECTIONS]
    assert subprocess.check_output(command, text=True).split() == ["0", "True"]
