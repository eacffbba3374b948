"""`wold bake`, and caches in scene files."""
import os
import struct
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from harness import (BLACK, EAST, FROM_ABOVE, NO_DRIVER, SAMPLE, SOUTH, CommandTest, lift_model,
                     tile_model)

CACHE_SAMPLE = SAMPLE.parent.parent / "cache-v1" / "flag.wcache"
DATA = os.environ.get("WOLD_TEST_DATA")
SQUARE = [(-1, 0, -1), (-1, 0, 1), (1, 0, 1), (1, 0, -1)]


def square(height=0, faces="f 1 2 3 4\n"):
    return "".join(f"v {x} {height} {z}\n" for x, _, z in SQUARE) + faces


def mdd(frames, times):
    values = np.array([*times, *np.ravel(frames)], ">f4")
    return struct.pack(">2i", len(frames), len(frames[0])) + values.tobytes()


def pc2(frames, spacing=1):
    return (struct.pack("<12siiffi", b"POINTCACHE2", 1, len(frames[0]), 0, spacing, len(frames))
            + np.array(frames, "<f4").tobytes())


class Bake(CommandTest):
    def bake(self, *arguments):
        return self.wold("bake", *arguments, env=NO_DRIVER).stderr

    def heights(self, cache, seconds, **more):
        scene = self.scene(environment=BLACK, camera=FROM_ABOVE, objects=[{"cache": cache, **more}])
        return 10 - self.render(scene, "--time", seconds, kinds=("depth",))[32, 32]

    def test_a_sequence_plays_by_its_keys(self):
        for number, height in (9, 0), (10, 1), (11, 4):
            self.write(f"take 2/lid_{number}.obj", square(height))
        said = self.bake("take 2/lid_9.obj", "--fps=2")
        self.assertIn("3 frames of 4 points at 2 a second", said)
        for keys, seconds, height in [({}, 0.75, 2.5), ({}, 1.25, 2), ({"loop": False}, 9, 4),
                                      ({"start": 3, "speed": -2, "offset": 1}, 3.25, 1)]:
            self.assertAlmostEqual(self.heights({"file": "lid.wcache", **keys}, seconds), height, 3)
        self.assertAlmostEqual(self.heights("lid.wcache", 0.5, position=[0, 2, 0], scale=3), 5, 2)
        self.assertEqual(self.info("lid.wcache")["triangles"], 2)
        np.testing.assert_allclose(self.info("lid.wcache")["bounds"]["max"], [1, 4, 1], atol=2e-4)

    def test_a_sequence_that_may_be_wrong_gets_a_warning(self):
        for number in range(3):
            self.write(f"lid{number}.obj", square(faces="f 4 3 2 1\n") if number == 2 else square())
        self.assertIn("lid2.obj: its faces are not", self.bake("lid0.obj"))
        self.assertIn("leaves out lid1.obj", self.bake("lid2.obj"))

    def test_point_caches_keep_their_own_time_and_find_their_up(self):
        self.write("lid.obj", square())
        frames = np.array([SQUARE, np.add(SQUARE, [0, 1, 0])], float)
        z_up = frames[..., [0, 2, 1]] * [1, -1, 1]
        for name, contents, seconds in [("a.mdd", mdd(z_up, [1, 3]), 1),
                                        ("b.pc2", pc2(frames, 6), 0.125)]:
            self.bake(self.write(name, contents), "--mesh", "lid.obj", "-o", "new/lid.wcache")
            self.assertAlmostEqual(self.heights("new/lid.wcache", seconds), 0.5, 3)

    def test_parts_take_materials_by_name_and_keep_their_uvs_and_edges(self):
        roof = ("\ufeffv -1 0 -1\r\nv -1 0 1\r\nv 0 1 1 0.5 0.5 0.5\r\n"
                "v 0 1 -1\r\nv 1 0 1\r\nv 1 0 -1\r\n"
                "vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\ns %s\nusemtl west #2\nf 1/1 2/2 3/3 4/4\n"
                "usemtl east # a comment\nf -3/1 -4/2 -2/3 -1/4\n")
        Image.fromarray(np.uint8([[255], [0]])).save(self.folder / "north.png")
        north = {"file": "north.png", "mag_filter": "nearest"}
        materials = {"west #2": {"emissive": [1, 0, 0]},
                     "east": {"emissive": [0, 1, 0], "emissive_map": north}}
        scene = self.scene(environment=BLACK, camera=FROM_ABOVE, objects=[{"cache": "roof.wcache"}],
                           materials=materials)
        inside = (np.abs(EAST) < 1) & (np.abs(SOUTH) < 1)
        for smoothing, ridge_x in ("off", 0.5 ** 0.5), ("1", 0):
            self.write("roof1.obj", roof % smoothing)
            self.assertIn('["west #2", "east"]', self.bake("roof1.obj"))
            radiance, normal = self.render(scene, kinds=("radiance", "normal"))
            np.testing.assert_array_equal(radiance[..., 0] > 0.5, inside & (EAST < 0))
            np.testing.assert_array_equal(radiance[..., 1] > 0.5, inside & (EAST > 0) & (SOUTH < 0))
            self.assertAlmostEqual(normal[32, 32, 0], ridge_x, delta=0.05)

    def compare_with_the_model(self, model, clip, seconds, camera):
        self.bake(model, "--clip", clip, "--fps", 50, "-o", "baked.wcache")
        posed, baked = (self.render(self.scene(environment=BLACK, camera=camera, objects=[thing],
                                               quality={"lod": False}),
                                    "--time", seconds, kinds=("depth", "motion"))
                        for thing in ({"model": str(model), "animation": clip},
                                      {"cache": "baked.wcache"}))
        both = np.isfinite(posed[0]) & np.isfinite(baked[0])
        self.assertGreater(both.sum(), 0.97 * np.isfinite(posed[0]).sum())
        self.assertLess(np.percentile(np.abs(posed[0][both] / baked[0][both] - 1), 95), 1e-3)
        self.assertGreater(np.abs(posed[1]).max(), 0.05)
        self.assertLess(np.percentile(np.abs(posed[1] - baked[1])[both], 95), 0.05)

    def test_a_clip_of_nodes_equals_its_model(self):
        model = lift_model()
        model["nodes"][0]["scale"] = [-8, 1, 8]
        self.compare_with_the_model(self.write("lift.gltf", model), 0, 0.5,
                                    {"position": [0, 4, 2], "look_at": [0, 0, 0]})

    @unittest.skipUnless(DATA, "WOLD_TEST_DATA is not set")
    def test_skinned_and_morphed_clips_equal_their_models(self):
        for name, camera in [("CesiumMan", {"position": [1.5, 1, 1], "look_at": [0, 0.8, 0]}),
                             ("AnimatedMorphCube", {"position": [3, 3, 4], "look_at": [0, 0, 0]})]:
            model = min(Path(DATA, "gltf", name).rglob("*.gl*"))
            self.compare_with_the_model(model, 0, 0.7, camera)

    def test_the_sample_scene_flutters(self):
        scene = SAMPLE.with_name("cache.json")
        first, second = (self.render(scene, "--time", seconds) for seconds in (1.2, 0.88))
        self.assertGreater((np.abs(first - second)[:, 24:] > 1).mean(), 0.02)

    def test_mistakes_are_refused(self):
        frames = np.array([SQUARE] * 3)
        files = {"lid.obj": square(), "gap1.obj": square(), "gap3.obj": square(),
                 "fluid1.obj": square(), "fluid2.obj": square() + "v 0 0 0\n",
                 "comma1.obj": square("0,5"), "far1.obj": square(faces="f 1 2 5\n"),
                 "zero1.obj": square(faces="f 0 1 2\n"), "word1.obj": square(faces="f 1 2 3/x\n"),
                 "bare1.obj": square(faces=""), "wide1.obj": square().encode("utf-16"),
                 "ok.pc2": pc2(frames), "cut.pc2": pc2(frames)[:-1], "few.pc2": pc2(frames[:, :3]),
                 "nan.pc2": pc2([SQUARE, np.full((4, 3), np.nan)]),
                 "odd.pc2": pc2(frames * [0, 0, 0]),
                 "text.pc2": square(), "uneven.mdd": mdd(frames, [0, 1, 5]),
                 "still.gltf": tile_model(), "lift.gltf": lift_model(),
                 "cut.wcache": CACHE_SAMPLE.read_bytes()[:-9]}
        for name, contents in files.items():
            self.write(name, contents)
        mesh = "--mesh", "lid.obj"
        for arguments, words in [
                ((), ["needs a SOURCE"]), (("gap1.obj", "gap3.obj"), ["only the first"]),
                (("lid.abc",), [".pc2"]), (("lid.obj",), ["no frame number"]),
                (("none1.obj",), ["none1.obj", "cannot read"]), (("gap1.obj",), ["lacks gap2.obj"]),
                (("fluid1.obj",), ["fluid2.obj", "5 vertices"]),
                (("comma1.obj",), ["line 1", '"0,5"']),
                (("far1.obj",), ["line 5", "index 5"]), (("zero1.obj",), ["index 0"]),
                (("word1.obj",), ['"3/x"']), (("bare1.obj",), ["no faces"]),
                (("wide1.obj",), ["UTF-16"]),
                (("ok.pc2",), ["--mesh"]), (("cut.pc2", *mesh), ["cut short"]),
                (("few.pc2", *mesh), ["3 points", "4 vertices"]),
                (("text.pc2", *mesh), ["not a PC2"]),
                (("nan.pc2", *mesh), ["nan.pc2", "frame 1"]), (("odd.pc2", *mesh), ["--up"]),
                (("uneven.mdd", *mesh), ["--fps"]), (("ok.pc2", *mesh, "--up=x"), ["y or z"]),
                (("ok.pc2", *mesh, "--error=1mm"), ["--error"]),
                (("ok.pc2", *mesh, "-o", "lid.obj"), [".wcache"]),
                (("still.gltf",), ["no animation"]),
                (("lift.gltf", "--clip=2"), ['no clip "2"']),
                (("lift.gltf", *mesh), ["only a .pc2"])]:
            with self.subTest(arguments):
                self.refused(["bake", *arguments], *words)
        self.refused(["render", "cut.wcache"], "cut.wcache", "cut short")
        self.refused(["render", self.scene(objects=[{"cache": "lid.obj"}])],
                     "objects[0].cache", "wold bake")
        self.refused(["render", self.scene(objects=[{"cache": "a", "shape": "box"}])], "give one")
