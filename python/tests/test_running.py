import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import whowins

# It would take days.
ENDLESS = 10**17


def test_ctrl_c_stops_a_long_call_while_other_threads_run() -> None:
    has_started = threading.Event()

    # This thread could not run if the call kept the GIL.
    def interrupt() -> None:
        has_started.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        whowins.verify(pairs=ENDLESS, progress=lambda *_: has_started.set())
    assert whowins.cards(24).moves == [1, 2, 5]


def test_progress_is_reported_and_its_exception_stops_the_work() -> None:
    def report(done: int, total: int, unit: str) -> None:
        if done > 0:
            raise LookupError(f"{total} {unit}")

    with pytest.raises(LookupError, match=f"{ENDLESS + 1} pairs"):
        whowins.verify(pairs=ENDLESS, progress=report)


def test_the_command_has_its_statuses(program: str) -> None:
    def status(*arguments: str) -> int:
        return subprocess.run([program, *arguments], capture_output=True).returncode

    assert status("cards", "24") == 0
    assert status("verify", "cards", "--claim", "win") == 1
    assert status("cards", "--deck", "x") == 2


def test_the_command_saves_its_report_and_dies_by_ctrl_c(program: str) -> None:
    arguments = ["verify", "wythoff", "--pairs", str(ENDLESS), "--report", "r.json"]
    process = subprocess.Popen([program, *arguments])
    while not Path("r.json").exists():
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.05)
    process.send_signal(signal.SIGINT)
    assert process.wait() == -signal.SIGINT
    assert not list(Path().glob(".whowins-*"))


def test_forked_processes_share_an_open_table() -> None:
    whowins.save("t.wwt", bound=1500, values=["grundy"])
    # The table has many blocks, and each process reads them in an order of its own.
    script = """
import multiprocessing, whowins
table = whowins.open("t.wwt")
rows = [number * 617 % 1500 for number in range(200)]
expected = whowins.square(1500, "grundy")[rows, 1500].tolist()

def grundy(n):
    return table.wythoff(n, 1500, values=["grundy"]).grundy

assert grundy(rows[0]) == expected[0]
with multiprocessing.get_context("fork").Pool(4) as pool:
    assert pool.map(grundy, rows, chunksize=1) == expected
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)
