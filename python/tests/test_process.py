"""How the package behaves in a process that it shares."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest
import rootward

# The search is far from a proof, and has no limit. Another thread speaks only if it can run.
ENDLESS = """
import random, threading, rootward
rng = random.Random(1)
pairs = [(page, rng.randrange(20000)) for page in range(20000) for _ in range(3)]
question = rootward.Reach(pairs, home=0, time_limit=float("inf"))
threading.Timer(0.3, print, ["searching"], {"flush": True}).start()
try:
    question.solve()
except KeyboardInterrupt:
    print(rootward.quorum([("a", "r")]).plan)
"""


def test_other_threads_run_during_a_search_and_ctrl_c_stops_it():
    with subprocess.Popen([sys.executable, "-c", ENDLESS], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"searching\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"['a']\n"
        finally:
            child.kill()


def test_other_threads_run_during_reading():
    os.mkfifo("pipe")

    def feed():
        with open("pipe", "w") as pipe:
            pipe.write("(a:1,b:2);")

    threading.Timer(0.05, feed).start()
    assert rootward.prune("pipe", tips=1).plan == ["b"]


def test_importing_brings_in_no_other_package():
    script = "import sys, rootward; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "rootward._native" in loaded
    assert not {"numpy", "pandas", "polars", "typing_extensions", "json"} & set(loaded)


def test_answers_come_back_from_other_processes():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        [answer] = pool.map(partial(rootward.prune, tips=8), ["examples/mammals.nwk"])
    assert answer.value == 989


def test_the_command_has_its_exit_status(command):
    with pytest.raises(subprocess.CalledProcessError) as raised:
        command("quorum", "no such file")
    assert raised.value.returncode == 2
