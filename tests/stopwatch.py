"""Processor time for the benchmarks, with that of every process started. Linux only."""

import ctypes
import os
from contextlib import suppress

ADOPT_ORPHANS = 36  # PR_SET_CHILD_SUBREAPER: or a process whose parent was killed goes uncounted


def processor_time(work):
    ctypes.CDLL(None).prctl(ADOPT_ORPHANS, 1)
    before = sum(os.times()[:4])
    work()
    with suppress(ChildProcessError):
        while os.wait():
            pass
    return sum(os.times()[:4]) - before
