"""The geometry and textures of the benchmark's scenes. Metres, with +Y up."""
import math
import random
import struct
import zlib
from dataclasses import dataclass, field
from math import cos, pi, sin
from typing import Callable, Sequence

Vector = Sequence[float]


@dataclass
class Geometry:
    positions: list[Vector] = field(default_factory=list)
    normals: list[Vector] = field(default_factory=list)
    uvs: list[Vector] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)
    joints: list[Vector] = field(default_factory=list)  # four a vertex, or none
    weights: list[Vector] = field(default_factory=list)


def normalized(vector: Vector) -> Vector:
    length = math.sqrt(sum(x * x for x in vector)) or 1.0
    return [x / length for x in vector]


def normal_at(point: Callable[[float, float], Vector], u: float, v: float) -> Vector:
    step = 1e-4
    v = min(max(v, 1e-3), 1 - 1e-3)  # a pole has no tangent
    a = [p - q for p, q in zip(point(u + step, v), point(u - step, v))]
    b = [p - q for p, q in zip(point(u, v + step), point(u, v - step))]
    return normalized([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                       a[0] * b[1] - a[1] * b[0]])


def surface(columns: int, rows: int, point: Callable[[float, float], Vector],
            uv_scale: Vector = (1, 1)) -> Geometry:
    """Tessellates point(u, v) over the unit square."""
    geometry = Geometry()
    for row in range(rows + 1):
        for column in range(columns + 1):
            u, v = column / columns, row / rows
            geometry.positions.append(point(u, v))
            geometry.normals.append(normal_at(point, u, v))
            geometry.uvs.append((u * uv_scale[0], v * uv_scale[1]))
            if column < columns and row < rows:
                here = row * (columns + 1) + column
                above = here + columns + 1
                geometry.indices += [here, here + 1, above + 1, here, above + 1, above]
    return geometry


def joined(*parts: Geometry) -> Geometry:
    whole = Geometry()
    for part in parts:
        whole.indices += [index + len(whole.positions) for index in part.indices]
        whole.positions += part.positions
        whole.normals += part.normals
        whole.uvs += part.uvs
    return whole


def quad(corner: Vector, side_u: Vector, side_v: Vector, cells: int = 1,
         texture_m: float = 2.0) -> Geometry:
    return surface(cells, cells,
                   lambda u, v: [c + u * a + v * b for c, a, b in zip(corner, side_u, side_v)],
                   (math.hypot(*side_u) / texture_m, math.hypot(*side_v) / texture_m))


def box(width: float, height: float, depth: float, bottom: float = 0.0) -> Geometry:
    x, z, up = width / 2, depth / 2, (0, height, 0)
    return joined(quad((-x, bottom, z), (width, 0, 0), up),
                  quad((x, bottom, -z), (-width, 0, 0), up),
                  quad((x, bottom, z), (0, 0, -depth), up),
                  quad((-x, bottom, -z), (0, 0, depth), up),
                  quad((-x, bottom + height, z), (width, 0, 0), (0, 0, -depth)),
                  quad((-x, bottom, -z), (width, 0, 0), (0, 0, depth)))


def ground(size: float, cells: int) -> Geometry:
    return quad((-size / 2, 0, size / 2), (size, 0, 0), (0, 0, -size), cells, texture_m=4)


def lathe(columns: int, rows: int, height: float,
          radius: Callable[[float, float], float]) -> Geometry:
    return surface(columns, rows, lambda u, v: (radius(u, v) * sin(2 * pi * u), v * height,
                                                radius(u, v) * cos(2 * pi * u)))


def ball(columns: int, rows: int, radius: float, lumps: float = 0.0) -> Geometry:
    def point(u: float, v: float) -> Vector:
        r = radius * (1 + lumps * sin(10 * pi * u) * sin(5 * pi * v))
        return (r * sin(pi * v) * sin(2 * pi * u), radius - r * cos(pi * v),
                r * sin(pi * v) * cos(2 * pi * u))
    return surface(columns, rows, point)


def urn(columns: int, rows: int) -> Geometry:
    return lathe(columns, rows, 1.0, lambda u, v:
                 (0.2 + 0.17 * sin(5.2 * v)) * min(1, (1.001 - v) * 12) + 0.06 * sin(pi * v))


def fluted_column() -> Geometry:
    shaft = lathe(48, 12, 3.4, lambda u, v: 0.3 - 0.05 * v * v + 0.012 * cos(24 * pi * u))
    return joined(shaft, box(0.8, 0.25, 0.8), box(0.8, 0.2, 0.8, 3.4))


def arch() -> Geometry:
    return surface(24, 8, lambda u, v: ((1.5 + 0.25 * cos(2 * pi * v)) * cos(pi * u),
                                        3.6 + (1.1 + 0.25 * cos(2 * pi * v)) * sin(pi * u),
                                        0.3 * sin(2 * pi * v)))


def pantile_roof() -> Geometry:
    return surface(48, 2, lambda u, v: (3 * u - 1.5, 5.32 + 1.8 * v + 0.05 * (1 - cos(16 * pi * u)),
                                        2.5 - 4.5 * v), (1.5, 2))


def png(size: int, texel: Callable[[int, int], Vector]) -> bytes:
    def chunk(tag: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    rows = b"".join(
        b"\0" + bytes(max(0, min(255, int(value))) for x in range(size) for value in texel(x, y))
        for y in range(size))
    header = struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0)  # 8-bit RGB
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


def masonry(seed: int, block: tuple[int, int], stagger: int, color: Vector, joint: Vector) -> bytes:
    """A PNG of courses of blocks, each `block` texels in size and with a tint of its own."""
    size, (width, height) = 256, block
    rng = random.Random(seed)
    tints = [rng.uniform(0.82, 1.1) for _ in range(997)]

    def texel(x: int, y: int) -> Vector:
        course = y // height
        x = (x + course % 2 * stagger) % size
        if x % width < 2 or y % height < 2:
            return joint
        shade = tints[(course * 37 + x // width) % len(tints)] * rng.uniform(0.95, 1.05)
        return [value * shade for value in color]
    return png(size, texel)
