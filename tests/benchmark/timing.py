"""Timing whole processes, and the prompt through a real terminal."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pexpect

TALLY = str(Path(sys.executable).with_name("tally"))


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def run(*command):
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    assert status == 0, command
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(seconds, megabytes, output, usage.ru_utime + usage.ru_stime)


def side_by_side(commands, rounds, after=None):
    """Median seconds of each. They take turns, so that a busy spell falls on all alike."""
    times = [[] for _ in commands]
    for _ in range(rounds):
        for command, seconds in zip(commands, times, strict=True):
            seconds.append(run(*command).seconds)
            if after:
                after(command)
    return [statistics.median(seconds) for seconds in times]


def prompt_latencies(campaign, rounds):
    """Seconds from Enter to the reply, which is printed only once the entry is on disk."""
    prompt = pexpect.spawn(
        TALLY,
        ["play", "-c", campaign],
        dimensions=(24, 80),
        env={**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
    )
    prompt.delaybeforesend = prompt.delayafterread = None
    times = []
    for number in range(rounds):
        prompt.expect(rb"\x1b\[\?2004h")  # it is asking again
        prompt.send(f"ash persuade {number % 6 + 1} 3")
        time.sleep(0.08)  # a person's pause, in which the typing is drawn
        start = time.perf_counter()
        prompt.send("\r")
        prompt.expect(b"strong|weak|miss")
        times.append(time.perf_counter() - start)
    prompt.close()
    return times
