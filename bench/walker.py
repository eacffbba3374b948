"""A skinned figure of tubes, with clips that walk on the spot. It faces +Z."""
import math
from math import cos, pi, sin
from typing import NamedTuple, Optional

import shapes
from glb import Scene
from shapes import Geometry, Vector

GAITS = 16
KEYS = 24
INFLUENCES = 4


class Bone(NamedTuple):
    parent: Optional[int]
    head_m: Vector
    # Its angle about X is lean + swing * sin(2π (phase + the share of the stride)).
    lean_deg: float
    swing_deg: float
    phase: float


def skeleton() -> list[Bone]:
    """A spine of five bones, then three for each leg and arm."""
    bones = [Bone(i - 1 if i else None, (0, y, 0), 1, 1.5, 0.1 * i)
             for i, y in enumerate((0.9, 1.1, 1.3, 1.45, 1.55))]
    for side, phase in ((-1, 0.0), (1, 0.5)):
        leg, arm = len(bones), len(bones) + 3
        bones += [Bone(0, (0.1 * side, 0.9, 0), -8, 25, phase),
                  Bone(leg, (0.1 * side, 0.5, 0), 25, 25, phase - 0.25),
                  Bone(leg + 1, (0.1 * side, 0.1, 0), 0, 15, phase),
                  Bone(2, (0.23 * side, 1.42, 0), 0, 25, phase + 0.5),
                  Bone(arm, (0.23 * side, 1.15, 0), -25, 15, phase + 0.5),
                  Bone(arm + 1, (0.23 * side, 0.9, 0), 0, 10, phase + 0.5)]
    return bones


def add_part(body: Geometry, bones: list[Bone], chain: list[int], bottom_m: float, top_m: float,
             radius_m: float) -> Geometry:
    """An upright tube with closed ends. Each vertex follows the nearest bones of the chain."""
    part = shapes.lathe(12, 20, top_m - bottom_m, lambda u, v: radius_m * math.cbrt(sin(pi * v)))
    side_m = bones[chain[-1]].head_m[0]
    part.positions = [(x + side_m, y + bottom_m, z) for x, y, z in part.positions]
    whole = shapes.joined(body, part)
    whole.joints, whole.weights = list(body.joints), list(body.weights)
    for position in part.positions:
        pulls = sorted(((1 / (0.05 + math.dist(position, middle_of(bones, bone))) ** 4, bone)
                        for bone in chain), reverse=True)[:INFLUENCES]
        whole.joints.append([bone for _, bone in pulls])
        whole.weights.append([pull / sum(p for p, _ in pulls) for pull, _ in pulls])
    return whole


def middle_of(bones: list[Bone], index: int) -> Vector:
    """Half way to its first child, if it has one."""
    tail = next((bone for bone in bones if bone.parent == index), bones[index])
    return [(a + b) / 2 for a, b in zip(bones[index].head_m, tail.head_m)]


def add_gait(scene: Scene, bones: list[Bone], gait: int) -> None:
    """Each has a pace and a starting point of its own, so that a crowd is not in step."""
    stride_s, start = 0.9 + 0.03 * gait, gait * 0.382
    times = scene.accessor([[stride_s * key / KEYS] for key in range(KEYS + 1)], with_bounds=True)
    samplers = []
    for bone in bones:
        angles = [math.radians(bone.lean_deg
                               + bone.swing_deg * sin(2 * pi * (bone.phase + start + key / KEYS)))
                  for key in range(KEYS + 1)]
        rotations = [(sin(angle / 2), 0, 0, cos(angle / 2)) for angle in angles]
        samplers.append({"input": times, "output": scene.accessor(rotations)})
    scene.add("animations", name=f"gait{gait}", samplers=samplers,
              channels=[{"sampler": i, "target": {"node": i, "path": "rotation"}}
                        for i in range(len(bones))])


def walker() -> Scene:
    scene, bones = Scene(14.5, (0, 0, 0)), skeleton()
    for index, bone in enumerate(bones):
        base = (0, 0, 0) if bone.parent is None else bones[bone.parent].head_m
        children = [child for child, other in enumerate(bones) if other.parent == index]
        scene.add("nodes", translation=[a - b for a, b in zip(bone.head_m, base)],
                  **({"children": children} if children else {}))
    body = add_part(Geometry(), bones, [0, 1, 2, 3], 0.8, 1.5, 0.18)
    body = add_part(body, bones, [1, 2, 3, 4], 1.5, 1.78, 0.11)
    for leg in (5, 11):
        body = add_part(body, bones, [0, leg, leg + 1, leg + 2], 0, 0.95, 0.08)
        body = add_part(body, bones, [2, leg + 3, leg + 4, leg + 5], 0.78, 1.47, 0.05)
    unbind = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(-x for x in bone.head_m), 1) for bone in bones]
    scene.add("nodes", mesh=scene.mesh("walker", body, scene.material("cloth", (0.6, 0.35, 0.2))),
              skin=scene.add("skins", joints=list(range(len(bones))),
                             inverseBindMatrices=scene.accessor(unbind)))
    for gait in range(GAITS):
        add_gait(scene, bones, gait)
    return scene
