"""The stopwatch that the time_* programs share.

A renderer prints `DEVICE name` once, and `FRAME milliseconds` after each frame it has read back."""
import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple, Optional

HERE = Path(__file__).resolve().parent
WARMUP = max(1, int(os.environ.get("WARMUP", 3)))  # frames that are not counted


class Job(NamedTuple):
    glb: str
    size: str
    frames: int  # with the warm-up
    png: str
    options: list[str]

    def words(self) -> list[str]:
        return [self.glb, self.size, str(self.frames), self.png, *self.options]


class Usage(NamedTuple):
    """Of a process and all its descendants."""
    cpu_s: float
    rss_sum_mb: float
    rss_largest_mb: float


class Frame(NamedTuple):
    wall_ms: float
    since_start_s: float
    cpu_since_start_s: float


def parse_job(description: Optional[str]) -> Job:
    parser = argparse.ArgumentParser(description=description, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("glb")
    parser.add_argument("size", help="WxH")
    parser.add_argument("frames", type=int)
    parser.add_argument("png")
    given, options = parser.parse_known_args()
    if given.frames < 1 or not os.path.isfile(given.glb):
        parser.error("needs an existing .glb and at least one frame")
    return Job(os.path.abspath(given.glb), given.size, given.frames + WARMUP,
               os.path.abspath(given.png), options)


def wold_command() -> list[str]:
    return shlex.split(os.environ.get("WOLD", "wold"))


def usage_of(root_pid: int) -> Usage:
    ticks = rss_kb = largest_kb = 0
    pids = [str(root_pid)]
    while pids:
        process = Path("/proc", pids.pop())
        try:
            # After the name: utime, stime, cutime and cstime are the 12th to 15th fields.
            ticks += sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:15]))
            for line in (process / "status").read_text().splitlines():
                if line.startswith("VmRSS"):
                    rss_kb += int(line.split()[1])
                elif line.startswith("VmHWM"):
                    largest_kb = max(largest_kb, int(line.split()[1]))
            for task in (process / "task").iterdir():
                pids += (task / "children").read_text().split()
        except OSError:
            pass  # it has just ended
    return Usage(ticks / os.sysconf("SC_CLK_TCK"), rss_kb / 1024, largest_kb / 1024)


def summarize(frames: list[Frame], samples: list[Usage]) -> dict[str, float]:
    counted = frames[WARMUP:]
    cpu_s = [frame.cpu_since_start_s - before.cpu_since_start_s
             for frame, before in zip(counted, frames[WARMUP - 1:])]
    return {"frames": len(counted),
            "wall_ms": round(statistics.median(frame.wall_ms for frame in counted)),
            "wall_min_ms": round(min(frame.wall_ms for frame in counted)),
            "cpu_ms": round(1000 * statistics.median(cpu_s)),
            "first_wall_s": round(frames[0].since_start_s, 1),
            "first_cpu_s": round(frames[0].cpu_since_start_s, 1),
            "rss_sum_mb": round(max(sample.rss_sum_mb for sample in samples)),
            "rss_largest_mb": round(max(sample.rss_largest_mb for sample in samples)),
            "load": round(os.getloadavg()[0], 1)}


def run(peer: str, job: Job, command: list[str], env: Optional[dict[str, str]] = None) -> None:
    """Runs a renderer and prints its figures as one line of JSON."""
    start = time.monotonic()
    child = subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                             env={**os.environ, **(env or {})})
    device = ""
    frames: list[Frame] = []
    samples: list[Usage] = []

    def sample_memory() -> None:
        while child.poll() is None:
            samples.append(usage_of(child.pid))
            time.sleep(0.5)
    threading.Thread(target=sample_memory, daemon=True).start()

    for line in child.stdout or ():
        kind, _, value = line.partition(" ")
        if kind == "DEVICE":
            device = value.strip()
        elif kind == "FRAME":
            usage = usage_of(child.pid)
            samples.append(usage)
            frames.append(Frame(float(value.split()[0]), time.monotonic() - start, usage.cpu_s))
        else:
            sys.stderr.write(line)
    if child.wait() or len(frames) <= WARMUP:
        sys.exit(f"{peer} failed (exit {child.returncode}, {len(frames)} frames)")
    print(json.dumps({"peer": peer, "scene": os.path.basename(job.glb), "size": job.size,
                      **summarize(frames, samples), "device": device}))
