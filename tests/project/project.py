"""What the tests of the build share."""
import os
import re
import subprocess
from pathlib import Path

SOURCE = Path(os.environ["WOLD_TEST_SOURCE"])
BUILD = Path(os.environ["WOLD_TEST_BUILD"])
PUBLIC_HEADERS = sorted((SOURCE / "include/wold").glob("*.h"))


def run(*command, cwd=None, env=None):
    """Gives a command's standard output, or fails the test with all that it printed."""
    done = subprocess.run([str(word) for word in command], cwd=cwd, text=True, capture_output=True,
                          env={**os.environ, **(env or {})})
    if done.returncode:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def cached(variable):
    """A setting of the build under test."""
    text = (BUILD / "CMakeCache.txt").read_text()
    return re.search(rf"^{variable}:\w+=(.*)$", text, re.MULTILINE)[1]


def headers_reached_from(*names):
    reached = [SOURCE / "include/wold" / name for name in names]
    for header in reached:
        for name in re.findall(r"^#include <(wold/.+)>", header.read_text(), re.MULTILINE):
            if SOURCE / "include" / name not in reached:
                reached.append(SOURCE / "include" / name)
    return set(reached)


def core_headers():
    """The public headers of libwold."""
    return headers_reached_from("wold.h", "display.h")


def sim_headers():
    """Those of libwold_sim. The rest are libwold_io's."""
    return headers_reached_from("sim.h") - core_headers()
