"""Reads and plays the demo's .glb files with numpy alone, apart from Wold's own loader."""
import json
import struct

import numpy as np
from PIL import Image, ImageDraw


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        text_size, = struct.unpack_from("<I", data, 12)
        self.document = json.loads(data[20:20 + text_size])
        self.binary = data[28 + text_size:]

    def array(self, index):
        accessor = self.document["accessors"][index]
        view = self.document["bufferViews"][accessor["bufferView"]]
        kind = np.dtype({5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[
            accessor["componentType"]])
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        return np.ndarray((accessor["count"], width), kind, self.binary,
                          view["byteOffset"] + accessor["byteOffset"],
                          (view.get("byteStride", kind.itemsize * width), kind.itemsize))

    def primitives(self):
        return [primitive for mesh in self.document["meshes"] for primitive in mesh["primitives"]]

    def placed_primitives(self):
        """Each of the first scene's, with its positions there. Its nodes have no children."""
        for index in self.document["scenes"][0]["nodes"]:
            node = self.document["nodes"][index]
            turn, = rotation_matrices(np.array([node["rotation"]], np.float32))
            for part in self.document["meshes"][node["mesh"]]["primitives"]:
                positions = self.array(part["attributes"]["POSITION"])
                yield part, np.float32(positions @ turn.T + node["translation"])


def rotation_matrices(quaternions):
    unit = quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)
    cross = np.cross(np.eye(3), unit[:, None, :3])
    return np.eye(3) + 2 * unit[:, 3, None, None] * cross + 2 * cross @ cross


class Figure(Glb):
    """A skinned model, sampled between its keys over one lap and on into the next."""
    STEP_S = 1 / 47

    def __init__(self, path):
        super().__init__(path)
        self.name = path.stem
        self.rest, self.joints, self.weights = (
            np.concatenate([self.array(part["attributes"][key]) for part in self.primitives()])
            for key in ("POSITION", "JOINTS_0", "WEIGHTS_0"))
        skin, = self.document["skins"]
        self.joint_names = [self.document["nodes"][node]["name"] for node in skin["joints"]]
        world = self.play()
        self.places = {name: world[node][:, :3, 3]
                       for name, node in zip(self.joint_names, skin["joints"])}
        inverse_binds = self.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).swapaxes(1, 2)
        self.skinning = np.stack([world[node] for node in skin["joints"]], 1) @ inverse_binds
        self.speed = np.linalg.norm(np.diff(self.places["root"], axis=0), axis=1) / self.STEP_S

    def play(self):
        clip, = self.document["animations"]
        key_times = self.array(clip["samplers"][0]["input"])[:, 0]
        self.lap_s = key_times[-1]
        times = np.arange(0, self.lap_s + 1, self.STEP_S) % self.lap_s
        local = np.tile(np.eye(4), (len(self.document["nodes"]), len(times), 1, 1))
        for channel in clip["channels"]:
            keys = self.array(clip["samplers"][channel["sampler"]]["output"])
            values = np.stack([np.interp(times, key_times, column) for column in keys.T], 1)
            if channel["target"]["path"] == "rotation":
                local[channel["target"]["node"], :, :3, :3] = rotation_matrices(values)
            else:
                local[channel["target"]["node"], :, :3, 3] = values
        waiting = list(self.document["scenes"][0]["nodes"])
        for node in waiting:
            for child in self.document["nodes"][node].get("children", ()):
                local[child] = local[node] @ local[child]
                waiting.append(child)
        return local

    def skinned(self, chosen):
        """Positions by time and vertex."""
        points = np.c_[self.rest[chosen], np.ones(len(self.rest[chosen]))]
        return sum(self.weights[chosen, slot, None] * np.einsum(
            "tvij,vj->tvi", self.skinning[:, self.joints[chosen, slot], :3], points)
            for slot in range(4))

    def soles(self):
        """The skinned vertices that touch the floor at rest, by the name of their foot."""
        owners = np.array([name.replace("toes", "foot") for name in self.joint_names])
        owners = owners[self.joints[:, 0]]
        low = self.rest[:, 1] < 0.004
        return {owner: self.skinned(low & (owners == owner)) for owner in set(owners[low])
                if "foot" in owner or "hoof" in owner}

    def is_down(self, sole):
        """By time: whether some part of the sole moves at under 3 cm/s."""
        return np.linalg.norm(np.diff(sole, axis=0), axis=2).min(axis=1) < 0.03 * self.STEP_S


class Plan:
    """The village from above: the tops of its cobbles, and what stands on them."""
    REACH_M, CELL_M, CELLS = 36, 0.05, 1440

    def __init__(self, path):
        village = Glb(path)
        paving, others = [], []
        for part, positions in village.placed_primitives():
            triangles = positions[village.array(part["indices"]).reshape(-1, 3)]
            triangles = triangles[(np.abs(triangles) < self.REACH_M - 1).all(axis=(1, 2))]
            material = village.document["materials"][part["material"]]["name"]
            (paving if "cobble" in material else others).append(triangles)
        paving, others = np.concatenate(paving), np.concatenate(others)
        corners = paving.reshape(-1, 3)
        self.heights = np.full((self.CELLS, self.CELLS), -np.inf, np.float32)
        np.maximum.at(self.heights, self.cells(corners), corners[:, 1])
        for axis in (0, 1):  # a sole bridges the joints between stones
            self.heights = np.max([np.roll(self.heights, by, axis) for by in range(-2, 3)], 0)
        # The ground slopes only from south to north, so one level serves for each row of cells.
        above = others[..., 1] - self.heights.max(axis=1)[self.cells(others)[0]]
        in_the_way = others[(above.max(axis=1) > 0.25) & (above.min(axis=1) < 1.8)]
        picture = Image.new("1", (self.CELLS, self.CELLS))
        pen = ImageDraw.Draw(picture)
        for outline in np.stack(self.cells(in_the_way)[::-1], -1).reshape(-1, 6).tolist():
            pen.polygon(outline, fill=1)
        self.taken = np.asarray(picture)

    def cells(self, points):
        return tuple(((points[..., axis] + self.REACH_M) / self.CELL_M).astype(int)
                     for axis in (2, 0))

    def height(self, points):
        return self.heights[self.cells(points)]

    def is_taken(self, points):
        return self.taken[self.cells(points)]
