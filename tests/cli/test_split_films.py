"""However a film is split or broken off, its files come out the same."""
import signal

import numpy as np

from films import FilmTest
from harness import lift_model

BUSY = {
    "environment": {"sun": {"azimuth": 290, "elevation": 22}},
    "camera": {"look_at": [0, 0.3, 0], "path": [{"time": 0, "position": [2, 2.4, 4.6]},
                                                {"time": 3, "position": [-1, 1.6, 4]}]},
    "terrain": {"soil": {"preset": "clay", "wetness": 0.7}},
    "wheels": [{"load": 9000, "width": 0.4, "drawn": True, "slip": 0.5, "path": [
        {"time": 0, "position": [-3, 0, -1]}, {"time": 3, "position": [3, 0, 1]}]}],
    "objects": [{"model": "lift.gltf", "animation": "rise", "position": [1, 0.2, 0], "id": 7,
                 "scale": [4, 1, 4]}],
    "emitters": [{"effect": "smoke", "position": [-1, 0.2, 1], "scale": 0.5},
                 {"effect": "sparks", "position": [0, 0.2, 1.5]}],
    "fog": {"extinction": 0.04, "noise": 0.5, "wind": [1, 0, 0]},
    "shadows": {"cascade_size": 256},
}
KINDS = {"radiance": "exr", "depth": "npy", "id": "npy", "class": "png", "normal": "exr",
         "motion": "npy", "albedo": "jpg", "labels": "json"}
FRAMES, COUNT = "2:12", 11


def into(folder):
    saves = [word for kind, ending in KINDS.items()
             for word in ("--save", f"{kind}={folder}/{kind}_%02d.{ending}")]
    return ["--size", "64x36", "--samples", 2, "--fps", 6, "-o", f"{folder}/%02d.png", *saves]


class Splits(FilmTest):
    keys = BUSY

    def test_one_run_three_shards_and_a_killed_run_give_the_same_files(self):
        self.write("lift.gltf", lift_model())
        self.film(FRAMES, *into("whole"))
        whole = self.contents("whole")
        self.assertEqual(len(whole), COUNT * (1 + len(KINDS)))
        self.assertEqual(len({whole[f"{frame:02}.png"] for frame in range(2, 13)}), COUNT)
        self.assertIn(7, np.load(self.folder / "whole/id_04.npy"))

        with self.subTest("three shards at once"):
            shards = [self.start(FRAMES, *into("shards"), "--shard", f"{i}/3") for i in range(3)]
            for shard, frames in zip(shards, ("2 to 5", "6 to 9", "10 to 12")):
                said = shard.stderr.read()
                self.assertEqual(shard.wait(), 0, said)
                self.assertIn(frames, said)
            self.assert_same_files(self.contents("shards"), whole)

        with self.subTest("killed and resumed"):
            run = self.start(FRAMES, *into("killed"))
            self.wait_for(run, "killed/04.png")
            run.kill()
            self.assertEqual(run.wait(), -signal.SIGKILL)
            left = {name: data for name, data in self.contents("killed").items()
                    if not name.startswith(".")}
            self.assertLess(len(left), len(whole))
            self.assert_same_files(left, {name: whole[name] for name in left})
            self.film(FRAMES, *into("killed"), "--resume")
            self.assert_same_files(self.contents("killed"), whole)

        with self.subTest("another seed"):
            self.film("8", *into("other"), "--seed", 1)
            self.assertNotEqual(self.contents("other")["radiance_08.exr"], whole["radiance_08.exr"])
