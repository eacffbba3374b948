"""Runs the real command in a scratch folder, and makes the inputs that several tests need."""
import base64
import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

WOLD = os.path.abspath(os.environ["WOLD"])
SOURCE = Path(os.environ["WOLD_TEST_SOURCE"]).resolve()
SAMPLE = SOURCE / "tests" / "samples" / "scene-v1" / "scene.json"
SKY_SAMPLE = SAMPLE.with_name("sky.json")
FOG_SAMPLE = SAMPLE.with_name("fog.json")
MOTION_SAMPLE = SAMPLE.with_name("motion.json")
USER_CACHE = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
NO_DRIVER = {"VK_DRIVER_FILES": "no-such-driver.json", "VK_ICD_FILENAMES": "no-such-driver.json",
             "VK_ADD_DRIVER_FILES": ""}

LAMBERT = {"base_color": [0.5, 0.5, 0.5], "roughness": 1, "metallic": 0, "specular": 0}
# Sees 4 m of the ground from north to south, with east on the right.
FROM_ABOVE = {"projection": "orthographic", "position": [0, 10, 0], "look_at": [0, 0, 0],
              "height": 4}
GROUND = {"shape": "plane", "size": [100, 100], "material": "chalk"}
# The ground under each pixel of FROM_ABOVE at 64x64.
EAST, SOUTH = np.meshgrid((np.arange(64) - 31.5) / 16, (np.arange(64) - 31.5) / 16)
BLACK = {"luminance": 0}
LOOKING_DOWN = [-0.5 ** 0.5, 0, 0, 0.5 ** 0.5]


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "work"
        self.cache = Path(scratch.name) / "cache"
        self.folder.mkdir()

    def environment(self):
        # Wold's cache is private to the test. Mesa's stays shared, or every run would compile.
        return {"MESA_SHADER_CACHE_DIR": USER_CACHE, **os.environ,
                "XDG_CACHE_HOME": str(self.cache), "WOLD_VALIDATE": "1"}

    def wold(self, *arguments, status=0, env=None):
        done = subprocess.run([WOLD, *map(str, arguments)], cwd=self.folder,
                              env={**self.environment(), **(env or {})}, capture_output=True,
                              encoding="utf-8", errors="replace")
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, dict):
            contents = json.dumps(contents, ensure_ascii=False)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def scene(self, name="scene.json", **keys):
        return self.write(name, {"version": 1, **keys})

    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def info(self, *arguments):
        return json.loads(self.wold("info", *arguments, "--json", env=NO_DRIVER).stdout)

    def render(self, scene, *arguments, kinds=("radiance",), size="64x64"):
        """The arrays of `kinds`, each sampled at pixel centres; the picture is in out.png."""
        saves = [word for kind in kinds for word in ("--save", f"{kind}={kind}.npy")]
        self.wold("render", scene, "--validate", "--size", size, "--samples", 1, "-o", "out.png",
                  "--set", "quality.antialiasing=none", *saves, *arguments)
        arrays = [np.load(self.folder / f"{kind}.npy") for kind in kinds]
        return arrays[0] if len(arrays) == 1 else arrays

    def refused(self, arguments, *words):
        """One line that has all of `words`, exit status 2, no device and no new file."""
        before = self.files()
        done = self.wold(*arguments, status=2, env=NO_DRIVER)
        self.assertEqual(done.stdout, "")
        self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
        for word in words:
            self.assertIn(word, done.stderr)
        self.assertEqual(self.files(), before)


def tile_model(size=2.0, material=None, nodes=(), **more):
    """A glTF whose node 0 is a level square, `size` a side, that faces up."""
    half = size / 2
    corners = [(-half, 0, -half), (-half, 0, half), (half, 0, half), (half, 0, -half)]
    data = b"".join(struct.pack("<3f", *corners[i]) for i in (0, 1, 2, 0, 2, 3))
    lambert = {"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": 0},
               "extensions": {"KHR_materials_specular": {"specularFactor": 0}}}
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(data).decode()}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                       "min": [-half, 0, -half], "max": [half, 0, half]}],
        "materials": [material or lambert],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "nodes": [{"mesh": 0}, *nodes],
        "scenes": [{"nodes": list(range(1 + len(nodes)))}],
        **more,
    }


def staged_tile_model():
    """The tile with a 100 lux light above it, and cameras `high` and `low`, 5 m and 2 m up."""
    return tile_model(
        nodes=[{"camera": 0, "translation": [0, 5, 0], "rotation": LOOKING_DOWN},
               {"camera": 1, "translation": [0, 2, 0], "rotation": LOOKING_DOWN},
               {"rotation": LOOKING_DOWN, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        cameras=[{"name": name, "type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}}
                 for name in ("high", "low")],
        extensions={"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 100}]}})


def with_clips(model, **clips):
    """Adds clips, each a (node, seconds, start, end) that translates at a constant speed."""
    for name, (node, seconds, start, end) in clips.items():
        data = struct.pack("<8f", 0, seconds, *start, *end)
        view, first = len(model["bufferViews"]), len(model["accessors"])
        model["bufferViews"].append({"buffer": len(model["buffers"]), "byteLength": len(data)})
        model["buffers"].append({"byteLength": len(data), "uri": (
            "data:application/octet-stream;base64," + base64.b64encode(data).decode())})
        floats = {"bufferView": view, "componentType": 5126, "count": 2}
        model["accessors"] += [{**floats, "type": "SCALAR", "min": [0], "max": [seconds]},
                               {**floats, "type": "VEC3", "byteOffset": 8}]
        model.setdefault("animations", []).append({
            "name": name, "samplers": [{"input": first, "output": first + 1}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": "translation"}}]})
    return model


def lift_model():
    """A tile, node `deck`, that `rise` takes 2 m up in 2 s and `sink` from -1 m to -5 m in 4 s."""
    model = with_clips(tile_model(size=0.25), rise=(0, 2, [0, 0, 0], [0, 2, 0]),
                       sink=(0, 4, [0, -1, 0], [0, -5, 0]))
    model["nodes"][0]["name"] = "deck"
    return model
