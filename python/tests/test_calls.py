"""Long calls: Ctrl-C, progress, threads and memory."""

import multiprocessing
import signal
import subprocess
import sys
import threading

import pytest

import linsep
from linsep import Kernel, Language

ENDLESS = 10**18
WORDS, _ = Language("pt:ab & !dcbadcba").sample(1500, lengths=400, seed=1)


def census(**limits):
    return linsep.census(2, 8, budget=ENDLESS, **limits)


def one_value(**limits):
    return Kernel("subsequence").exact("abcd" * 50_000, "dcab" * 50_000, budget=ENDLESS, **limits)


@pytest.mark.parametrize("call", [census, one_value])
def test_ctrl_c_stops_a_call_that_would_take_hours(call):
    # A process that is started in the background inherits a SIGINT that is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can only run because the call has released the GIL.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_progress_is_heard_and_may_stop_the_call():
    def listener(task, done, total):
        raise TimeoutError(task)

    with pytest.raises(TimeoutError, match="census"):
        census(progress=listener)


@pytest.mark.parametrize(
    "call",
    [
        'Kernel("subsequence").exact("abcd" * 50_000, "dcab" * 50_000, budget=10**18)',
        "census(2, 8, budget=10**18, progress=lambda *progress: None)",
        '[Language("pt:ab").check_pt() for _ in iter(int, 1)]',
    ],
)
def test_a_daemon_thread_is_silent_at_exit(call):
    program = f"""
import threading, time
from linsep import Kernel, Language, census

class SlowExit:
    # On Windows, time.sleep fails once Python has begun to shut down.
    def __del__(self, lock=threading.Lock()):
        lock.acquire()
        lock.acquire(timeout=0.3)

slow = SlowExit()
names = dict(Kernel=Kernel, Language=Language, census=census)
threading.Thread(target=eval, args=({call!r}, names), daemon=True).start()
time.sleep(0.3)
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (run.returncode, run.stderr) == (0, b"")


def gram_sum():
    return Kernel("parikh")(["ab", "b"]).sum()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can fork a process with threads")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_has_threads_of_its_own():
    assert gram_sum() == 5
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(gram_sum).get(timeout=60) == 5


def test_a_matrix_is_the_librarys_own_on_any_number_of_threads():
    kernel = Kernel("spectrum", length=3)
    one, three = kernel(WORDS, threads=1), kernel(WORDS, threads=3)
    assert (one == three).all()
    assert not one.flags.owndata and one.flags.writeable and one.flags.c_contiguous
