"""Soil, wheels and vehicles through the command, and the ground as files."""
import json

import numpy as np

from harness import FROM_ABOVE, SOURCE, CommandTest

LEVEL = {"size": 33, "soil": {"preset": "mud", "wetness": 0}}
WHEEL = {"load": 4000, "tread": "smooth",
         "path": [{"time": 0, "position": [-3, 0, 0]}, {"time": 1, "position": [3, 0, 0]}]}
PLAIN = {"environment": "uniform", "camera": FROM_ABOVE, "spoil": {"thrown": False},
         "quality": {"antialiasing": "none"}}
AREA = ("--heightmap-area", "-4,-1,4,1")


class MudKeys(CommandTest):
    def ground(self, scene: str, *arguments: object) -> dict:
        """The report of a run that also saves heights.npy."""
        return json.loads(self.wold("render", scene, "--size", "8x8", "--samples", 1, "--stats",
                                    "-", "--save", "heightmap=heights.npy", *arguments).stdout)

    def heights(self) -> np.ndarray:
        return np.load(self.folder / "heights.npy")

    def test_ruts_are_drawn_saved_and_loaded(self) -> None:
        # The camera starts too far off for the rut to be drawn.
        path = [{"time": 0, "position": [900, 10, 0], "look_at": [900, 0, 0]},
                {"time": 8, "position": [0, 10, 0], "look_at": [0, 0, 0]}]
        scene = self.scene(terrain=LEVEL, wheels=[WHEEL], **{**PLAIN, "camera": {
            "projection": "orthographic", "height": 4, "path": path}})
        depth = self.render(scene, "--time", 9, *AREA, "--save", "soil=ruts.wsoil",
                            "--save", "heightmap=heights.npy", kinds=("depth",))
        heights = self.heights()
        self.assertEqual(heights.shape, (41, 161))
        self.assertLess(heights[20, 80], -0.1)
        self.assertGreater(heights[:, 80].max(), 0.02)
        self.assertEqual(heights[0, 0], 0)
        self.assertAlmostEqual(depth[32, 32] - depth[0, 32], -heights[20, 80], delta=0.01)

        touched = self.info("ruts.wsoil")["soil"]["touched"]
        self.assertTrue(touched[0] < -3 and touched[2] > 3 and touched[3] - touched[1] < 4)
        loaded = self.scene("loaded.json", **PLAIN, terrain={
            **LEVEL, "soil": {**LEVEL["soil"], "file": "ruts.wsoil"}})
        self.ground(loaded, *AREA, "--save", "soil=again.wsoil")
        np.testing.assert_array_equal(self.heights(), heights)
        self.assertEqual((self.folder / "again.wsoil").read_bytes(),
                         (self.folder / "ruts.wsoil").read_bytes())
        self.refused(["render", loaded, "--save", "soil=ruts.wsoil"], "the input reads this file")

        whole = (self.folder / "ruts.wsoil").read_bytes()
        self.write("ruts.wsoil", whole[:len(whole) // 2])
        self.refused(["render", loaded], "terrain.soil.file cannot be used")
        self.refused(["info", "ruts.wsoil"], ".wsoil")
        self.refused(["render", "ruts.wsoil"], "terrain.soil.file")

    def test_the_version_1_sample(self) -> None:
        sample = SOURCE / "tests" / "samples" / "scene-v1" / "mud.json"
        report = self.ground(sample, "--time", 1.5, "--heightmap-area", "0,0,1,12")
        heights = self.heights()
        self.assertAlmostEqual(heights[0, 0], -0.045, delta=0.001)  # the saved rut
        self.assertAlmostEqual(heights[-1, 0], -0.2, delta=0.01)  # the wheel, on the wallow's floor
        self.assertLess(report["vehicles"][0]["position"][2], -1)

    def test_a_heightmap_reads_back_as_the_terrain_that_it_was(self) -> None:
        scene = self.scene(terrain={**LEVEL, "position": [0, -2, 1]}, wheels=[WHEEL], **PLAIN)
        for name, step in ("ruts.r16", 1e-4), ("ruts.png", 1 / 256):
            with self.subTest(name):
                report = self.ground(scene, "--time", 0.8, "--save", f"heightmap={name}")
                facts, heights = report["heightmap"], self.heights()
                self.assertEqual(list(heights.shape[::-1]), facts["size"])
                self.assertGreater(np.ptp(heights), 0.1)
                (x, z), cell = facts["corner"], facts["cell_size"]
                rows, columns = heights.shape
                inner = x + cell, z + cell, x + (columns - 2) * cell, z + (rows - 2) * cell
                back = self.scene("back.json", terrain={**facts["terrain"], "soil": True}, **PLAIN)
                self.ground(back, "--heightmap-area", ",".join(map(str, inner)))
                np.testing.assert_allclose(self.heights(), heights[1:-1, 1:-1], atol=step / 2)

    def test_a_driven_truck_leaves_two_ruts(self) -> None:
        scene = self.scene(terrain={**LEVEL, "soil": "sandy_loam"}, **PLAIN,
                           vehicles=[{"axles": 2, "position": [-6, 0], "route": [[9, 0]]}])
        report = self.ground(scene, "--time", 1e6, "--heightmap-area", "0,-2,1,2",
                             "--save", "motion=motion.npy")
        if report["vehicles"][0]["distance"] == 0:
            self.skipTest("built without ODE")
        self.assertAlmostEqual(report["vehicles"][0]["position"][0], 9, delta=2)
        across = self.heights()[:, 10]
        self.assertLess(max(across[20], across[60]), -0.01)
        self.assertEqual(across[40], 0)
        self.wold("bench", scene, "--size", "8x8", "--frames", 2, "--time", 1)

    def test_mistakes(self) -> None:
        fast = {"path": [WHEEL["path"][0], {"time": 0.01, "position": [3, 0, 0]}]}
        truck = {"name": "truck"}
        for keys, *words in (
                ({"terrain": None, "wheels": [WHEEL]}, "wheels need a terrain", '{"soil": "clay"}'),
                ({"soil": "clay"}, "soil is a key of the terrain"),
                ({"wheels": [fast]}, "wheels[0].path[1]", "600 m/s"),
                ({"wheels": [{"path": [{"time": 0}]}]}, "wheels[0].path[0] needs a position"),
                ({"wheels": [WHEEL] * 129}, "wheels has 129 items"),
                ({"vehicles": [{"position": [99, 0]}]}, "vehicles[0].position", "no ground"),
                ({"vehicles": [{"mass": 100, "power": 500}]}, "vehicles[0].power", "at most 100"),
                ({"vehicles": [{"controls": [{"time": 2}, {"time": 1}]}]}, "controls[1].time"),
                ({"vehicles": [{"route": [[0, 0, 0]]}]}, "vehicles[0].route[0]", "2 numbers"),
                ({"vehicles": [{"model": "none.glb"}]}, "vehicles[0].model", "none.glb"),
                ({"vehicles": [truck, {**truck, "position": [9, 0]}]}, "vehicles[1].name"),
                ({"vehicles": [{}, {}]}, "vehicles[1].position is inside vehicles[0]"),
                ({"vehicles": [truck], "camera": {"watch": "truk"}}, 'did you mean "truck"'),
                ({"vehicles": [truck], "emitters": [{"effect": "smoke", "attach": "truck"}]},
                 "emitters[0] cannot ride on a vehicle"),
                ({"stains": [{"normal": [0, 0, 0]}]}, "stains[0].normal must not be zero")):
            with self.subTest(words):
                stated = {key: value for key, value in {"terrain": LEVEL, **keys}.items() if value}
                self.refused(["render", self.scene(**stated)], *words)
        scene = self.scene()
        for arguments, *words in (
                (["--save", "soil=a.wsoil"], "has no soil"),
                (["--save", "soil=a.png"], "writes a .wsoil"),
                (["--save", "heightmap=a.jpg"], ".r16"),
                (["--heightmap-cell", "1"], "need --save heightmap"),
                (["--save", "heightmap=a.r16", "--heightmap-area", "0,0,500,1",
                  "--heightmap-cell", "0.05"], "10001 vertices a side"),
                (["--heightmap-area", "0,0,1"], "least x and z")):
            with self.subTest(words):
                self.refused(["render", scene, *arguments], *words)

    def test_a_route_that_leaves_the_terrain_is_warned_of(self) -> None:
        scene = self.scene(terrain=LEVEL, vehicles=[{"route": [[9, 0], [99, 0]]}])
        self.assertIn("vehicles[0].route ends early", self.wold("info", scene).stderr)

    def test_the_examples_open_without_a_warning(self) -> None:
        examples = sorted((SOURCE / "examples" / "scenes" / "mud").glob("*.json"))
        self.assertEqual(len(examples), 4)
        for example in examples:
            self.assertEqual(self.wold("info", example).stderr, "")
