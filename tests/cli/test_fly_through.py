"""Runs the blocks of docs/fly-through.md as they stand, at a small size."""
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from harness import SOURCE, WOLD
from videos import VideoTest, needs_ffmpeg

BUILD = os.environ.get("WOLD_TEST_BUILD")
DATA = os.environ.get("WOLD_TEST_DATA")
PAGE = (SOURCE / "docs" / "fly-through.md").read_text("utf-8")
WIDTH, HEIGHT, FRAMES = 128, 72, 5


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)


def hills(east, south):
    """A slope below the sea's level, which falls away under the flight's start, and a ridge."""
    ridge = 260 * np.exp(-((east + 1500) / 600) ** 2)
    return -300 + 0.04 * south - 40 * np.tanh((east - 550) / 100) + ridge


@needs_ffmpeg
class Tutorial(VideoTest):
    @classmethod
    def setUpClass(cls):
        """Generating the demo's models is slow, so the cases share those that tests/demo leaves."""
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.shared_cache = scratch.name
        if BUILD and Path(BUILD, "demo-cache").is_dir():
            shutil.copytree(Path(BUILD, "demo-cache"), scratch.name, dirs_exist_ok=True)

    def environment(self):
        folders = os.path.dirname(WOLD), os.path.dirname(sys.executable), os.environ["PATH"]
        return {**super().environment(), "XDG_CACHE_HOME": self.shared_cache,
                "PATH": os.pathsep.join(folders)}

    def follow(self, own_inputs=""):
        """Returns what the commands print."""
        self.assertEqual(PAGE.count("```"), 2 * len(blocks("(?:sh|python)")))
        self.write("flight.py", "\n".join(blocks("python")))
        inputs, *commands = blocks("sh")
        script = [inputs, f"size={WIDTH}x{HEIGHT} samples=1 fps=1/3", own_inputs, *commands]
        done = subprocess.run(["sh", "-euc", "\n".join(script)], cwd=self.folder,
                              env=self.environment(), capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertNotIn("warning", done.stderr)
        return done.stdout

    def picture(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("RGB"), float)

    def truth(self, frame):
        depth, ids = (np.load(self.folder / kind / f"{frame:04}.npy") for kind in ("depth", "id"))
        return depth, ids, json.loads((self.folder / "labels" / f"{frame:04}.json").read_text())

    def check_film(self, printed):
        stream, frames = self.probe("flight.mp4")
        self.assertEqual((stream["width"], stream["height"], len(frames)), (WIDTH, HEIGHT, FRAMES))
        truths = [self.truth(frame) for frame in range(FRAMES)]
        easts = [labels["camera"]["position"][0] for *_, labels in truths]
        self.assertTrue((np.diff(easts) < 0).all(), easts)
        for depth, ids, labels in truths:
            self.assertAlmostEqual(labels["sun"]["elevation"], -6.15, delta=0.16)
            self.assertGreater(depth.min(), 2, "the camera brushes something")
            np.testing.assert_array_equal(np.isinf(depth), ids == 0)

        depth, ids, labels = truths[3]
        classes = [thing["class"] for thing in labels["objects"]]
        self.assertGreaterEqual(classes.count("building"), 7)
        self.assertEqual({scatter["class"] for scatter in labels["plants"]}, {"tree"})
        picture = self.picture("rgb/0003.png")
        red, green, blue = picture[ids == 0].mean(axis=0)
        self.assertTrue(red < blue and red - 5 < green, f"the sky is {red, green, blue}")
        torchlit = (picture[..., 0] > 100) & (picture[..., 0] > 1.3 * picture[..., 2]) & (ids != 0)
        self.assertGreater(torchlit.mean(), 0.01)

        depth, ids, labels = truths[-1]
        self.assertIn("torch", [thing["class"] for thing in labels["objects"]])
        # The tower is 6.2 m a side, and its middle 72 m west of where the flight ends.
        tower_m = float(re.search(r"^tower 0 \[.*\] ([\d.]+) m$", printed, re.MULTILINE)[1])
        self.assertAlmostEqual(tower_m, 72 - 3.1, delta=1.5)

    def test_on_a_grid_without_a_place(self):
        axis = (np.arange(201) - 100) * 25
        rows = "\n".join(" ".join(f"{height:.3f}" for height in hills(axis, south))
                         for south in axis)
        self.write("my hills.asc",
                   f"ncols 201\nnrows 201\nxllcorner 5000\nyllcorner 5000\ncellsize 25\n{rows}\n")
        self.check_film(self.follow("heights='my hills.asc' east=400 south=-200 date=2026-06-21"))
        origin = json.loads((self.folder / "flight.json").read_text())["terrain"]["position"]
        np.testing.assert_allclose(origin, [-400, -hills(400, -200), 200], atol=0.01)

        # Fog lies low: it changes the ground much more than the top of the sky.
        misty, clear = (self.render("flight.json", "--time", 9, "--set", "quality.shadows=false",
                                    *more, size="64x36") for more in ((), ("--set", "fog=null")))
        change = np.abs(np.log(misty.sum(axis=2) / clear.sum(axis=2)))
        self.assertGreater(change[18:].mean(), 0.2)
        self.assertLess(change[:4].mean(), 0.05)

    @unittest.skipUnless(DATA, "WOLD_TEST_DATA is not set")
    def test_on_the_tile_that_the_page_names(self):
        shutil.copy(Path(DATA, "terrain", "N44W072.hgt"), self.folder)
        self.check_film(self.follow())
        self.assertTrue(self.truth(0)[2]["site"]["time"].startswith("2026-10-12T22:"))
