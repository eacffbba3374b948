#!/usr/bin/env python3
"""Times Wold on terrain: its culling tiers, a meadow, a forest and a flight.

OUT gets the scene files, and each run's report, log and picture."""
import argparse
import json
import statistics
import subprocess
from pathlib import Path

import shapes
from glb import Json, Scene
from make_scenes import DAY_SKY_NITS, SUN_TRAVEL
from measure import HERE, WARMUP, wold_command

TIERS = ["distance", "frustum", "march", "pyramid", "horizon"]
COUNTS = ["visible_instances", "impostors", "grass_clumps", "terrain_triangles"]
COLUMNS = ["frame_ms", "cpu_ms", *COUNTS]
# The x and z of a walker's eye, and of what it looks at.
HILL_VIEWS = [((0, 0), (300, -200)), ((-350, 250), (0, 0)), ((400, 380), (100, 0))]


def save_models(folder: Path) -> None:
    tree = Scene(14.5, DAY_SKY_NITS)
    tree.place(tree.mesh("trunk", shapes.lathe(8, 4, 4, lambda u, v: 0.3 - 0.1 * v),
                         tree.material("bark", (0.12, 0.08, 0.05))))
    tree.place(tree.mesh("crown", shapes.ball(32, 16, 2.6, lumps=0.2),
                         tree.material("leaves", (0.05, 0.1, 0.025))), (0, 3, 0))
    tree.save(folder / "tree.glb")
    rock = Scene(14.5, DAY_SKY_NITS)
    rock.place(rock.mesh("rock", shapes.ball(24, 12, 1.2, lumps=0.12),
                         rock.material("granite", (0.3, 0.29, 0.27))))
    rock.save(folder / "rock.glb")


def walker_at(eye: tuple[int, int], target: tuple[int, int], height_m: float = 1.7) -> Json:
    return {"position": [eye[0], height_m, eye[1]], "look_at": [target[0], 2, target[1]],
            "on_ground": True}


def sunlit(terrain: Json, camera: Json, **quality: object) -> Json:
    return {"version": 1, "terrain": terrain, "camera": camera, "exposure": {"ev100": 14.5},
            "environment": {"luminance": DAY_SKY_NITS},
            "lights": [{"type": "directional", "direction": SUN_TRAVEL, "lux": 100000}],
            "quality": {"antialiasing": "taa", "terrain_waits": True, "ambient_occlusion": False,
                        "reflections": False, **quality}}


def hills(camera: Json, tier: str, occlusion: bool) -> Json:
    """1 km square, with grass, and about 20,000 trees and rocks that are all drawn as meshes."""
    terrain = {"fractal": {"seed": 3, "height_range": [0, 110], "hill_size": 400},
               "size": [513, 513], "grass": {"density": 8},
               "scatter": [{"model": "tree.glb", "density": 0.006},
                           {"model": "rock.glb", "density": 0.014, "seed": 1, "sway": 0,
                            "sink": 0.3}]}
    # Shadows cost the same in every tier, and would bury the differences.
    return sunlit(terrain, camera, terrain_culling=tier, occlusion_culling=occlusion,
                  impostor_size=0, shadows=False)


def meadow(tier: str) -> Json:
    """A little over 500,000 clumps lie within the grass's range."""
    terrain = {"fractal": {"seed": 3, "height_range": [0, 15]}, "size": [513, 513],
               "grass": {"density": 27}}
    return sunlit(terrain, walker_at((0, 0), (30, -20)), terrain_culling=tier)


def forest(height_m: float) -> Json:
    """A little over 1,000,000 trees on 8 km square."""
    terrain = {"fractal": {"seed": 3}, "size": [4097, 4097],
               "scatter": [{"model": "tree.glb", "density": 0.0151, "slope": [0, 90]}]}
    return sunlit(terrain, walker_at((-3000, 3000), (-2200, 2200), height_m))


def time_scene(name: str, scene: Json, given: argparse.Namespace) -> Json:
    path = given.out / f"{name}.json"
    path.write_text(json.dumps(scene))
    report = given.out / f"wold-{name}.json"
    with report.with_suffix(".log").open("w") as log:
        subprocess.run([*wold_command(), "bench", str(path), "--size", given.size,
                        "--frames", str(given.frames + WARMUP), "--json", str(report),
                        "-o", str(report.with_suffix(".png"))], stdout=log, check=True)
    row: Json = json.loads(report.read_text())
    return row


def print_row(name: str, rows: list[Json], columns: list[str]) -> None:
    """Prints the mean of each column."""
    means = [statistics.mean(row[column] for row in rows) for column in columns]
    print(name, *(f"{mean:.2f}" if column.endswith("_ms") else round(mean)
                  for column, mean in zip(columns, means)), sep="\t", flush=True)


def time_tiers(given: argparse.Namespace) -> None:
    print("tier", *COLUMNS, sep="\t")
    for tier, occlusion in [(tier, False) for tier in TIERS] + [("frustum", True),
                                                                ("horizon", True)]:
        name = f"{tier}+hi-z" if occlusion else tier
        print_row(name, [time_scene(f"tiers-{name}-{i}", hills(walker_at(*view), tier, occlusion),
                                    given) for i, view in enumerate(HILL_VIEWS)], COLUMNS)


def time_meadow(given: argparse.Namespace) -> None:
    print("scene", *COLUMNS, sep="\t")
    for name, tier in ("meadow", "horizon"), ("meadow-unculled", "distance"):
        print_row(name, [time_scene(name, meadow(tier), given)], COLUMNS)


def time_forest(given: argparse.Namespace) -> None:
    columns = [*COLUMNS, "plants", "load_ms"]
    print("scene", *columns, sep="\t")
    for name, height_m in ("forest-on-foot", 1.7), ("forest-from-the-air", 400):
        print_row(name, [time_scene(name, forest(height_m), given)], columns)


def time_flight(given: argparse.Namespace) -> None:
    output = subprocess.run([given.flight, *given.size.split("x"), str(given.flight_frames),
                             str(given.memory)], stdout=subprocess.PIPE, check=True).stdout
    (given.out / "wold-flight.json").write_bytes(output)
    for name, value in json.loads(output).items():
        print("flight", name, value, sep="\t")


def main() -> None:
    runs = {"tiers": time_tiers, "meadow": time_meadow, "forest": time_forest,
            "flight": time_flight}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("runs", nargs="+", choices=runs)
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--frames", type=int, default=5)
    parser.add_argument("--flight", default=HERE.parent / "build/bin/flight", help="the program")
    parser.add_argument("--flight-frames", type=int, default=500, help="for its 45 km")
    parser.add_argument("--memory", type=int, default=256, help="its budget, in MB")
    given = parser.parse_args()
    given.out.mkdir(parents=True, exist_ok=True)
    save_models(given.out)
    for name in given.runs:
        runs[name](given)


if __name__ == "__main__":
    main()
