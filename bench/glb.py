"""Writes the benchmark's .glb files, and reads back what the renderers' drivers need of them.

The scene's `extras` carry what glTF cannot: `ev100` (white is 1.2 * 2^ev100 cd/m²) and `ambient`
(a uniform sky, in RGB cd/m²)."""
import json
import math
import struct
from pathlib import Path
from typing import Any, Optional, Sequence

from shapes import Geometry, Vector, normalized

Json = dict[str, Any]

ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER = 34962, 34963
UNSIGNED_SHORT, FLOAT = 5123, 5126
TRILINEAR_REPEAT = {"magFilter": 9729, "minFilter": 9987, "wrapS": 10497, "wrapT": 10497}
LIGHTS, INSTANCING = "KHR_lights_punctual", "EXT_mesh_gpu_instancing"


def read_json(path: str) -> Json:
    with open(path, "rb") as file:
        (length,) = struct.unpack("<12xI4x", file.read(20))
        document: Json = json.loads(file.read(length))
    return document


def read_binary(path: str) -> bytes:
    data = Path(path).read_bytes()
    (json_length,) = struct.unpack_from("<12xI", data)
    return data[20 + json_length + 8:]


def write(path: Path, document: Json, binary: bytes) -> None:
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(binary), b"BIN\0") + binary)
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def extras_of(document: Json) -> Json:
    extras = document["scenes"][document.get("scene", 0)].get("extras", {})
    return {"ev100": 15, "ambient": [0, 0, 0], **extras}


def aim(direction: Vector) -> list[float]:
    """The quaternion that turns -Z towards `direction`, without roll."""
    x, y, z = normalized(direction)
    yaw, pitch = math.atan2(-x, -z) / 2, math.asin(y) / 2
    return [math.cos(yaw) * math.sin(pitch), math.sin(yaw) * math.cos(pitch),
            -math.sin(yaw) * math.sin(pitch), math.cos(yaw) * math.cos(pitch)]


class Scene:
    def __init__(self, ev100: float, ambient: Vector) -> None:
        self.extras = {"ev100": ev100, "ambient": ambient}
        self.binary = bytearray()
        self.lights: list[Json] = []
        self.extensions: set[str] = set()
        self.arrays: dict[str, list[Json]] = {
            name: [] for name in ("nodes", "meshes", "materials", "textures", "images",
                                  "accessors", "bufferViews", "cameras", "samplers", "skins",
                                  "animations")}
        self.mesh_triangles: list[int] = []

    def add(self, array: str, **item: Any) -> int:
        self.arrays[array].append(item)
        return len(self.arrays[array]) - 1

    def buffer_view(self, data: bytes, **more: Any) -> int:
        offset = len(self.binary)
        self.binary += data + b"\0" * (-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **more)

    def accessor(self, rows: Sequence[Vector], with_bounds: bool = False, component: int = FLOAT,
                 **view: Any) -> int:
        width = len(rows[0])
        row_format = struct.Struct(f"<{width}{'f' if component == FLOAT else 'H'}")
        data = b"".join(row_format.pack(*row) for row in rows)
        bounds = {}
        if with_bounds:
            columns = list(zip(*row_format.iter_unpack(data)))  # as rounded to float32
            bounds = {"min": [min(c) for c in columns], "max": [max(c) for c in columns]}
        return self.add("accessors", bufferView=self.buffer_view(data, **view),
                        componentType=component, count=len(rows),
                        type={1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"), **bounds)

    def attribute(self, rows: Sequence[Vector], with_bounds: bool = False,
                  component: int = FLOAT) -> int:
        return self.accessor(rows, with_bounds, component, target=ARRAY_BUFFER)

    def material(self, name: str, color: Vector = (1, 1, 1), roughness: float = 0.8,
                 metallic: float = 0.0, png: Optional[bytes] = None) -> int:
        pbr: Json = {"baseColorFactor": [*color, 1], "roughnessFactor": roughness,
                     "metallicFactor": metallic}
        if png:
            image = self.add("images", name=name, bufferView=self.buffer_view(png),
                             mimeType="image/png")
            pbr["baseColorTexture"] = {"index": self.add("textures", source=image, sampler=0)}
            self.arrays["samplers"] = [TRILINEAR_REPEAT]
        return self.add("materials", name=name, pbrMetallicRoughness=pbr)

    def mesh(self, name: str, geometry: Geometry, material: int) -> int:
        count = len(geometry.indices)
        view = self.buffer_view(struct.pack(f"<{count}H", *geometry.indices),
                                target=ELEMENT_ARRAY_BUFFER)
        indices = self.add("accessors", bufferView=view, componentType=UNSIGNED_SHORT, count=count,
                           type="SCALAR")
        attributes = {"POSITION": self.attribute(geometry.positions, with_bounds=True),
                      "NORMAL": self.attribute(geometry.normals),
                      "TEXCOORD_0": self.attribute(geometry.uvs)}
        if geometry.joints:
            attributes["JOINTS_0"] = self.attribute(geometry.joints, component=UNSIGNED_SHORT)
            attributes["WEIGHTS_0"] = self.attribute(geometry.weights)
        self.mesh_triangles.append(count // 3)
        return self.add("meshes", name=name, primitives=[
            {"attributes": attributes, "indices": indices, "material": material}])

    def place(self, mesh: int, at: Vector = (0, 0, 0), yaw: float = 0.0,
              scale: float = 1.0) -> None:
        transform = {"translation": [round(x, 3) for x in at]}
        if yaw:
            transform["rotation"] = [0, round(math.sin(yaw / 2), 7), 0, round(math.cos(yaw / 2), 7)]
        if scale != 1:
            transform["scale"] = [round(scale, 2)] * 3
        self.add("nodes", name=f"n{len(self.arrays['nodes'])}", mesh=mesh, **transform)

    def scatter(self, mesh: int, places: Sequence[Vector]) -> None:
        """One node for them all, which the peers do not read."""
        self.extensions.add(INSTANCING)
        self.add("nodes", mesh=mesh,
                 extensions={INSTANCING: {"attributes": {"TRANSLATION": self.accessor(places)}}})

    def light(self, transform: Json, **light: Any) -> None:
        name = f"light{len(self.lights)}"
        self.add("nodes", name=name, extensions={LIGHTS: {"light": len(self.lights)}}, **transform)
        self.extensions.add(LIGHTS)
        self.lights.append({"name": name, **light})

    def sun(self, travel: Vector, lux: float, color: Vector = (1, 1, 1)) -> None:
        self.light({"rotation": aim(travel)}, type="directional", intensity=lux, color=color)

    def camera(self, eye: Vector, target: Vector, far: float) -> None:
        lens = {"yfov": math.radians(55), "aspectRatio": 16 / 9, "znear": 0.2, "zfar": far}
        camera = self.add("cameras", type="perspective", perspective=lens)
        self.add("nodes", name="camera", camera=camera, translation=eye,
                 rotation=aim([to - start for to, start in zip(target, eye)]))

    def summary(self) -> str:
        meshes = [node["mesh"] for node in self.arrays["nodes"] if "mesh" in node]
        triangles = sum(self.mesh_triangles[mesh] for mesh in meshes)
        return f"{triangles:9} triangles {len(meshes):6} instances {len(self.lights):5} lights"

    def save(self, path: Path) -> None:
        nodes = self.arrays["nodes"]
        children = {child for node in nodes for child in node.get("children", ())}
        roots = [node for node in range(len(nodes)) if node not in children]
        document: Json = {
            **{name: items for name, items in self.arrays.items() if items},
            "asset": {"version": "2.0", "generator": "make_scenes.py"},
            "scene": 0,
            "buffers": [{"byteLength": len(self.binary)}],
            "scenes": [{"nodes": roots, "extras": self.extras}]}
        if self.extensions:
            document["extensionsUsed"] = sorted(self.extensions)
        if self.lights:
            document["extensions"] = {LIGHTS: {"lights": self.lights}}
        write(path, document, bytes(self.binary))
