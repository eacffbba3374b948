"""`--resume` never joins the frames of two films."""
import json
import os
import shutil

from films import RECORDS, RISING, FilmTest
from harness import NO_DRIVER, SOURCE, tile_model
from videos import needs_ffmpeg

WITH_MODEL = {**RISING, "objects": [*RISING["objects"], {"model": "tile.gltf"}]}


class Changes(FilmTest):
    keys = WITH_MODEL

    def setUp(self):
        super().setUp()
        self.write("tile.gltf", tile_model(size=1))

    def test_each_change_is_refused_by_name(self):
        film = ["0:3", "-o", "out/%d/a.png", "--save", "depth=out/%d.png", "--resume"]
        self.film(*film, "--shard", "0/2")
        for change, name in ((["--fps", 24], "--fps"), (["--time", 1], "--time"),
                             (["--samples", 2], "--samples"), (["--size", "8x8"], "--size"),
                             (["--seed", 1], "seed"), (["--camera", 1], "--camera"),
                             (["--hdr10"], "kind"), (["--depth-range", "1:9"], "--depth-range"),
                             (["--set", "objects.0.path.1.time=9"], "scene")):
            for shard in ("0/2", "1/2"):
                self.refused(self.arguments(*film, *change, "--shard", shard), f"another {name}")
        self.write("tile.gltf", tile_model(size=2))
        self.refused(self.arguments(*film), "another model")

        self.remove_records()
        self.assertIn("all drawn", self.film(*film, "--shard", "0/2", env=NO_DRIVER).stderr)

    def test_ground_truth_counts_where_it_changes_the_terrain(self):
        self.keys = {"terrain": {"soil": {"preset": "clay"}}, "camera": RISING["cameras"]["front"]}
        self.film("0", "-o", "%d.png", "--save", "labels=%d.json")
        self.refused(self.arguments("0:1", "-o", "%d.png", "--resume"), "ground truth")

    def test_a_bare_model_s_name_need_not_be_utf8(self):
        model = self.write(os.fsdecode(b"caf\xe9.gltf"), tile_model())
        small = ["render", model, "--size", "32x32", "--samples", 1]
        self.wold(*small, "-o", "still.png")
        film = [*small, "--frames", "0", "-o", "%d.png", "--resume"]
        self.wold(*film)
        self.refused([*film, "--seed", 3], "another seed")
        self.refused([*film, "--set", "camera.azimuth=5"], "another scene")

    def test_a_moved_or_reformatted_project_is_the_same_film(self):
        small = ["--frames", "0", "--size", "32x32", "--samples", 1, "--resume"]
        self.film("0", "-o", "%d.png")
        self.wold("render", "tile.gltf", *small)
        self.folder = shutil.copytree(self.folder, self.folder.with_name("moved"))
        self.write("scene.json", json.dumps({"version": 1, **WITH_MODEL}, indent=4))
        for again in (["scene.json", "-o", "./%d.png", "--seed", 0, "--camera", "front"],
                      ["tile.gltf"]):
            again[0] = self.folder / again[0]
            self.assertIn("all drawn", self.wold("render", *again, *small, env=NO_DRIVER).stderr)

    def test_a_film_that_was_begun_over_another_does_not_keep_its_frames(self):
        self.film("0:3", "--time", 20, "-o", "new/%d.png")
        self.film("0:3", "-o", "over/%d.png")
        self.film("0:1", "--time", 20, "-o", "over/%d.png")
        self.assertNotEqual(self.contents("over"), self.contents("new"))
        said = self.film("0:3", "--time", 20, "-o", "over/%d.png", "--resume").stderr
        self.assertIn("drawing the 2 that", said)
        self.assert_same_files(self.contents("over"), self.contents("new"))

        for path in (self.folder / "over").glob("*.png"):
            path.unlink()
        self.film("0", "-o", "over/%d.png", "--resume")

    @needs_ffmpeg
    def test_encode_warns_if_the_rate_was_forgotten(self):
        self.film("0:1", "--fps", 24, "-o", "f_%04d.png")
        self.assertIn("drawn at 24 a second", self.encode(1, "-o", "a.mp4"))
        self.assertNotIn("warning", self.encode(1, "-o", "a.mp4", "--fps", 30))

    def test_a_record_of_version_1_is_read(self):
        self.film("0", "-o", "%d.png")
        record, = self.folder.glob(RECORDS)
        shutil.copy(SOURCE / "tests" / "samples" / "film-settings-v1.json", record)
        film = self.arguments("0", "-o", "%d.png", "--resume")
        self.assertIn("all drawn", self.wold(*film, env=NO_DRIVER).stderr)
        self.refused([*film, "--fps", 1], "another --fps", record.name)
