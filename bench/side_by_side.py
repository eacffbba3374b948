#!/usr/bin/env python3
"""Times each renderer on each scene, one after another.

OUT gets results.jsonl, each run's picture and log, and a contact sheet for each scene. A renderer
is any command that takes `SCENE.glb WxH FRAMES OUT.png` and ends with measure.py's line of JSON.
A scene that is a .json file is timed with Wold alone, whose full report goes to OUT."""
import argparse
import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

from measure import HERE, WARMUP, wold_command

COLUMNS = ["wall_ms", "cpu_ms", "first_wall_s", "first_cpu_s", "rss_sum_mb", "rss_largest_mb",
           "load"]
ALONE_COLUMNS = ["instances", "skinned_instances", "frame_ms", "advance_ms", "cpu_ms"]
Row = dict[str, Any]


def named_words(text: str) -> tuple[str, list[str]]:
    name, words = text.split("=", 1)
    return name, shlex.split(words)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("scenes", nargs="+", type=Path)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--frames", default="5")
    parser.add_argument("--timeout", type=int, default=300, help="seconds for one run")
    parser.add_argument("--peers", default="wold,filament,godot")
    parser.add_argument("--add", action="append", default=[], type=named_words,
                        metavar="NAME=COMMAND", help="another renderer")
    parser.add_argument("--options", action="append", default=[], type=named_words,
                        metavar="NAME=OPTIONS", help="further options for one renderer")
    return parser.parse_args()


def time_once(command: list[str], log_path: Path, timeout_s: int) -> Row:
    with log_path.open("w") as log:
        # In a session of its own, so that its X server and browser can be ended with it.
        child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True,
                                 start_new_session=True)
    try:
        output, _ = child.communicate(timeout=timeout_s)
    except subprocess.TimeoutExpired:
        return {"error": f"over {timeout_s} s"}
    finally:
        if child.poll() is None:
            os.killpg(child.pid, signal.SIGTERM)
            child.wait()
    if child.returncode:
        return {"error": f"exit {child.returncode}"}
    row: Row = json.loads(output.splitlines()[-1])
    return row


def stack_pictures(pictures: list[Path], sheet: Path) -> None:
    inputs = [word for picture in pictures for word in ("-i", str(picture.resolve()))]
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *inputs, "-filter_complex",
                    f"vstack={len(pictures)},scale=960:-1", str(sheet.resolve())], check=True)


def time_scene(scene: Path, renderers: dict[str, list[str]],
               given: argparse.Namespace) -> dict[str, Row]:
    """Gives the rows of the renderers that finished."""
    rows, pictures = {}, []
    for name, command in renderers.items():
        picture = given.out / f"{name}-{scene.stem}.png"
        job = [str(scene), given.size, given.frames, str(picture)]
        row = time_once(command + job + dict(given.options).get(name, []),
                        picture.with_suffix(".log"), given.timeout)
        with (given.out / "results.jsonl").open("a") as results:
            print(json.dumps({**row, "peer": name, "scene": scene.stem}), file=results)
        if "error" in row:
            print(scene.stem, name, row["error"], sep="\t", flush=True)
            continue
        print(scene.stem, name, *(row[column] for column in COLUMNS), sep="\t", flush=True)
        rows[name] = row
        pictures.append(picture)
    if len(pictures) > 1:
        stack_pictures(pictures, given.out / f"sheet-{scene.stem}.png")
    return rows


def time_alone(scene: Path, given: argparse.Namespace) -> None:
    """`advance_ms` is the CPU's time in posing, and `cpu_ms` its time in wold_view_draw."""
    report = given.out / f"wold-{scene.stem}.json"
    with report.with_suffix(".log").open("w") as log:
        subprocess.run([*wold_command(), "bench", str(scene), "--size", given.size,
                        "--frames", str(int(given.frames) + WARMUP), "--json", str(report),
                        "-o", str(report.with_suffix(".png")),
                        *dict(given.options).get("wold", [])],
                       stdout=log, check=True, timeout=given.timeout)
    row = json.loads(report.read_text())
    print(scene.stem, *(row[column] for column in ALONE_COLUMNS), sep="\t", flush=True)


def main() -> None:
    given = parse_arguments()
    renderers = {name: [str(HERE / f"time_{name}")] for name in given.peers.split(",") if name}
    renderers.update(given.add)
    given.out.mkdir(parents=True, exist_ok=True)

    alone = [scene for scene in given.scenes if scene.suffix == ".json"]
    shared = [scene for scene in given.scenes if scene not in alone]
    if shared:
        print("scene", "renderer", *COLUMNS, sep="\t")
    results = [(scene.stem, time_scene(scene, renderers, given)) for scene in shared]
    for scene, rows in results:
        for name, row in rows.items():
            if "wold" in rows and name != "wold" and row["wall_ms"]:
                ratio = rows["wold"]["wall_ms"] / row["wall_ms"]
                print(f"{scene}: wold takes {ratio:.2f} of {name}'s time", file=sys.stderr)
    if alone:
        print("scene", *ALONE_COLUMNS, sep="\t")
    for path in alone:
        time_alone(path, given)


if __name__ == "__main__":
    main()
