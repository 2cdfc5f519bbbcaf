"""Time-outs, Ctrl-C, the GIL and panics. The work here would not end by itself."""

import json
import signal
import subprocess
import sys
import threading

import gridwright
import pytest
from samples import EMPTY, SMALL

# Only so that a failure does not hang the run.
PATIENCE = 120
INSTANT = 1e-9

CHILD = """
import os, signal, threading, time
import gridwright

def threads():
    return len(os.listdir("/proc/self/task"))

def announce():
    while threads() < 3:
        time.sleep(0.01)
    print("working", flush=True)

# A shell starts a background job with SIGINT ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=announce).start()
try:
    {call}
except KeyboardInterrupt:
    while threads() > 1:
        time.sleep(0.01)
    print("stopped", gridwright.solve("{small}").status)
"""

# One more cell than there are values, which a search finds out only by trying them all.
PIGEONS = {
    "kind": "grid",
    "size": [1, 30],
    "symbols": "1-29",
    "rules": [
        {"type": "clause", "any": [f"r1c{one} != {value}", f"r1c{other} != {value}"]}
        for one in range(1, 31)
        for other in range(1, one)
        for value in range(1, 30)
    ],
}


def test_a_time_out_is_a_status():
    result = gridwright.count(EMPTY, timeout=0.05)
    assert (result.status, result.to_line()) == ("timeout", "timeout")


def test_a_time_out_in_a_batch_costs_one_puzzle():
    results = gridwright.solve_many([PIGEONS, SMALL], timeout=1)
    assert [result.status for result in results] == ["timeout", "unique"]
    assert str(results[0]) == "Out of time."


def test_a_time_out_is_raised_where_there_is_no_status():
    with pytest.raises(TimeoutError):
        list(gridwright.solutions(EMPTY, timeout=0.05))
    with pytest.raises(TimeoutError):
        gridwright.generate("sudoku", size=25, timeout=INSTANT)
    with pytest.raises(TimeoutError):
        gridwright.find_words(["a" * 200] * 200, ["a" * 50 + "b", "aab"], timeout=INSTANT)


@pytest.mark.skipif(sys.platform != "linux", reason="it watches the threads in /proc")
@pytest.mark.parametrize(
    "call",
    [
        "gridwright.count('.' * 81)",
        "gridwright.solve(pigeons)",
        "list(gridwright.solutions(pigeons))",
        "gridwright.solve_many([pigeons] * 4, threads=2)",
        "gridwright.generate('sudoku', size=25, count=10**6)",
    ],
)
def test_ctrl_c_stops_the_call_and_its_threads(call, tmp_path):
    """The child's second thread can say that work has begun only if the GIL is free."""
    file = tmp_path / "pigeons.json"
    file.write_text(json.dumps(PIGEONS))
    script = f"import pathlib\npigeons = pathlib.Path({str(file)!r})" + CHILD.format(call=call, small=SMALL)
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as child:
        watchdog = threading.Timer(PATIENCE, child.kill)
        watchdog.start()
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert (child.stdout.read(), child.wait()) == ("stopped unique\n", 0)
        finally:
            watchdog.cancel()
            child.kill()


def test_the_interpreter_exits_with_a_search_left_open():
    script = "import gridwright\nfound = gridwright.solutions('.' * 81)\nprint(next(found).status)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE, check=True)
    assert (done.stdout, done.stderr) == ("solved\n", "")


def test_a_panic_is_an_exception():
    with pytest.raises(RuntimeError, match=r"a bug in gridwright.*a rehearsal"):
        gridwright._native.rehearse_panic()
    assert gridwright.solve(SMALL).status == "unique"
