#!/usr/bin/env python3
"""Writes the benchmark's scenes, the same on every run.

Those for all renderers are plain .glb files. Those for Wold alone are scene files, with their
models in a folder beside them."""
import argparse
import colorsys
import json
import math
import random
from math import cos, pi, sin
from pathlib import Path

import shapes
import walker
from glb import Json, Scene

DAY_SKY_NITS = (2400, 3300, 5000)
NIGHT_SKY_NITS = (0.08, 0.11, 0.2)
SUN_TRAVEL = (0.6, -0.62, -0.35)
SUN_COLOR = (1, 0.96, 0.9)


def add_stone(scene: Scene) -> tuple[int, int]:
    paving = shapes.masonry(1, (64, 64), 0, (160, 155, 145), (80, 78, 72))
    brick = shapes.masonry(2, (64, 32), 32, (190, 160, 125), (130, 120, 105))
    return scene.material("paving", png=paving), scene.material("brick", png=brick)


def add_clay(scene: Scene) -> int:
    return scene.material("clay", (0.5, 0.2, 0.1), 0.7)


def add_cloister(scene: Scene) -> int:
    """Four roofed arcades around a paved square. Gives the column's mesh."""
    paving, brick = add_stone(scene)
    tile = scene.material("tile", roughness=0.6,
                          png=shapes.masonry(3, (32, 32), 16, (170, 80, 55), (80, 40, 30)))
    marble = scene.material("marble", (0.72, 0.7, 0.65), 0.4)
    scene.place(scene.mesh("ground", shapes.ground(80, 16), paving))
    column = scene.mesh("column", shapes.fluted_column(), marble)
    arch = scene.mesh("arch", shapes.arch(), marble)
    wall = scene.mesh("wall", shapes.box(3, 8, 0.5), brick)
    beam = scene.mesh("beam", shapes.box(3, 0.4, 4.4, 4.9), brick)
    roof = scene.mesh("roof", shapes.pantile_roof(), tile)

    def place(side: int, mesh: int, x: float, z: float, y: float = 0) -> None:
        yaw = side * pi / 2
        scene.place(mesh, (x * cos(yaw) + z * sin(yaw), y, -x * sin(yaw) + z * cos(yaw)), yaw)

    for side in range(4):
        for bay in range(-8, 8):
            x = 3 * bay + 1.5
            place(side, wall, x, -22.25)
            if -6 <= bay < 6:
                place(side, column, x - 1.5, -18)
                place(side, arch, x, -18)
                place(side, column, x, -21.4)
            if -7 <= bay < 7:
                place(side, roof, x, -20)
                place(side, beam, x, -20, y=0.01 * (side % 2))  # beams overlap at the corners
    return column


def add_props(scene: Scene, rng: random.Random) -> None:
    props = [
        scene.mesh("urn", shapes.urn(24, 16), add_clay(scene)),
        scene.mesh("bronze", shapes.ball(24, 16, 0.45),
                   scene.material("bronze", (0.9, 0.62, 0.3), 0.3, metallic=1.0)),
        scene.mesh("shrub", shapes.ball(30, 15, 0.6, lumps=0.12),
                   scene.material("leaf", (0.08, 0.22, 0.05), 0.9))]
    for i in range(-5, 6):
        for k in range(-5, 6):
            if (i, k) != (0, 0):
                prop = rng.choice(props)
                at = (2.8 * i + rng.uniform(-0.6, 0.6), 0, 2.8 * k + rng.uniform(-0.6, 0.6))
                scene.place(prop, at, yaw=rng.uniform(0, 2 * pi), scale=rng.uniform(0.7, 1.3))


def add_lamps(scene: Scene, rng: random.Random, count: int) -> None:
    """A jittered grid of coloured point lights, whose total flux does not depend on `count`."""
    side = round(math.sqrt(count))
    for lamp in range(count):
        x, z = (round(42 * ((cell + rng.uniform(0.2, 0.8)) / side - 0.5), 3)
                for cell in (lamp % side, lamp // side))
        y = round(rng.uniform(0.8, 2.6), 3)
        color = [round(value, 3) for value in colorsys.hsv_to_rgb(rng.random(), 0.75, 1)]
        scene.light({"translation": [x, y, z]}, type="point", range=4.0,
                    intensity=20 * 256 / count, color=color)


def courtyard(lamps: int = 0) -> Scene:
    """By day, or at dusk if there are lamps."""
    scene = Scene(3.0, NIGHT_SKY_NITS) if lamps else Scene(14.5, DAY_SKY_NITS)
    rng = random.Random(7)
    column = add_cloister(scene)
    add_props(scene, rng)
    scene.place(column, scale=2)
    if lamps:
        scene.sun(SUN_TRAVEL, 1.5, (1, 0.7, 0.5))
        add_lamps(scene, rng, lamps)
    else:
        scene.sun(SUN_TRAVEL, 100000, SUN_COLOR)
    scene.camera((11, 3.6, 16.5), (-3, 1.2, -4), far=200)
    return scene


def crowd_of_props() -> Scene:
    """20,000 urns, most of them behind walls."""
    scene, rng = Scene(14.5, DAY_SKY_NITS), random.Random(11)
    paving, brick = add_stone(scene)
    scene.place(scene.mesh("ground", shapes.ground(520, 32), paving))
    wall = scene.mesh("wall", shapes.box(42, 6, 0.6), brick)
    urn = scene.mesh("urn", shapes.urn(18, 14), add_clay(scene))
    for across in range(-250, 251, 50):
        for along in range(-225, 226, 50):
            scene.place(wall, (along, 0, across))
            scene.place(wall, (across, 0, along), yaw=pi / 2)
    for _ in range(20000):
        scene.place(urn, (rng.uniform(-249, 249), 0, rng.uniform(-249, 249)),
                    yaw=rng.uniform(0, 2 * pi), scale=rng.uniform(0.8, 1.8))
    scene.sun(SUN_TRAVEL, 100000, SUN_COLOR)
    scene.camera((-196, 3, 243), (-120, 1, 100), far=800)
    return scene


def calibration(sunlit: bool) -> Scene:
    """A plane of albedo 0.5 with 1,000 lux at the picture's centre: 159.155 cd/m² if Lambertian."""
    scene = Scene(9.0, (0, 0, 0))
    grey = scene.material("grey", (0.5, 0.5, 0.5), 1.0)
    scene.place(scene.mesh("plane", shapes.ground(40, 1), grey))
    if sunlit:
        scene.sun((0, -1, 0), 1000)
    else:
        scene.light({"translation": [0, 5, 0]}, type="point", intensity=25000, color=[1, 1, 1])
    scene.camera((0, 2, 1), (0, 0, 0), far=100)
    return scene


def sunlit_field(side_m: float, objects: list[Json], camera: Json) -> Json:
    return {"version": 1, "camera": camera, "exposure": {"ev100": 14.5},
            "quality": {"ambient_occlusion": False, "reflections": False},
            "environment": {"luminance": DAY_SKY_NITS},
            "lights": [{"type": "directional", "direction": SUN_TRAVEL, "lux": 100000}],
            "materials": {"grass": {"base_color": [0.16, 0.22, 0.09]}},
            "objects": [{"shape": "plane", "size": [side_m, side_m], "material": "grass"},
                        *objects]}


def walkers(folder: Path) -> Json:
    """1,000 skinned characters that walk on the spot, all in view."""
    model, rng = "models/walker.glb", random.Random(13)
    walker.walker().save(folder / model)
    crowd = [{"model": model, "animation": rng.randrange(walker.GAITS),
              "position": [round(1.2 * (i % 25 - 12) + rng.uniform(-0.3, 0.3), 2), 0,
                           round(-1.2 * (i // 25) + rng.uniform(-0.3, 0.3), 2)],
              "rotation": [0, rng.randrange(360), 0]} for i in range(1000)]
    return sunlit_field(600, crowd, {"position": [0, 8, 16], "look_at": [0, 0, -10]})


def million(folder: Path) -> Json:
    """1,000,000 static crates on 4 km square, seen from the middle."""
    model, rng = "models/million.glb", random.Random(17)
    crates = Scene(14.5, DAY_SKY_NITS)
    crates.scatter(crates.mesh("crate", shapes.box(1, 1, 1), add_clay(crates)),
                   [(rng.uniform(-2000, 2000), 0, rng.uniform(-2000, 2000))
                    for _ in range(1_000_000)])
    crates.save(folder / model)
    return sunlit_field(4000, [{"model": model}], {"position": [0, 6, 0], "look_at": [20, 0, -40]})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    (folder / "models").mkdir(parents=True, exist_ok=True)
    scenes = {"courtyard": courtyard(), "lights": courtyard(256), "lights-1024": courtyard(1024),
              "crowd-of-props": crowd_of_props(), "calib-sun": calibration(sunlit=True),
              "calib-point": calibration(sunlit=False)}
    for name, scene in scenes.items():
        path = folder / f"{name}.glb"
        scene.save(path)
        print(f"{path.name:20} {scene.summary()} {path.stat().st_size / 1e6:.2f} MB")
    for make in (walkers, million):
        path = folder / f"{make.__name__}.json"
        path.write_text(json.dumps(make(folder)))
        print(f"{path.name:20} {make.__doc__}")


if __name__ == "__main__":
    main()
