"""`render --frames`: its names, kinds and cameras, and what it refuses before it starts."""
import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from films import RISING, FilmTest
from harness import NO_DRIVER, SOURCE


class Refusals(FilmTest):
    def test_bad_values(self):
        scene = self.scene(**RISING)
        wrong = {"--frames": ["5:4", "-1:4", "0:", ":4", "0-4", "0:4:2", "0:10000000", "1.5"],
                 "--shard": ["3/3", "1", "0/0", "-1/3", "a/b"],
                 "--seed": ["-1", "1.5", "4294967296"],
                 "--depth-range": ["5", "9:1", "0:1", "1:inf"],
                 "--motion-range": ["0", "nan"]}
        for option, values in wrong.items():
            for value in values:
                self.refused(["render", scene, option, value], option, f'"{value}"')

    def test_a_shard_counted_from_1_is_told_what_is_left(self):
        self.refused(["render", self.scene(**RISING), "--shard", "3/3"], "counts from 0", "0/3")

    def test_options_that_do_not_go_together(self):
        still = ["render", self.scene(**RISING)]
        film = [*still, "--frames", "0:11"]
        self.refused([*still, "--resume"], "--resume needs --frames")
        self.refused([*still, "--shard", "0/2"], "--shard needs --frames")
        self.refused([*still, "-o", "a.mp4"], "a.mp4", "needs --frames")
        self.refused([*film, "--shard", "0/2", "-o", "a.mp4"], "a.mp4", "wold encode")
        self.refused([*film, "--hdr10", "-o", "%d.jpg"], "--hdr10", ".png")
        self.refused([*film, "--hdr10", "-o", "%d.exr"], "--hdr10", "radiance")
        self.refused([*film, "--save", "labels=%d.txt"], ".json")
        self.refused([*film, "--save", "soil=%d.wsoil"], "--time")
        self.refused([*film, "--camera", "far"], '"far"', "0 front, 1 back/lot")
        self.refused([*film, "--camera", "2"], '"2"')
        self.refused([*still, "--frames", "9999999", "--fps", "0.001"], "clock")

    def test_no_file_may_replace_another(self):
        film = ["render", self.scene("3.json", **RISING), "--frames", "0:11"]
        self.refused([*film, "-o", "a.png"], "a.png", "%04d")
        self.refused([*film, "-o", "100%done.png"], "%04d")
        self.refused([*film, "--camera", "all", "-o", "new/%d.png"], "{camera}")
        self.refused([*film, "-o", "%d.png", "--save", "id=./%d.png"], "two outputs")
        self.refused([*film, "-o", "f%d.png", "--save", "id=f1%d.png"], "f10.png", "two outputs")
        self.refused([*film, "--save", "labels=a%d.json", "--stats", "a7.json"], "two outputs")
        self.refused([*film, "--save", "labels=%d.json"], "3.json", "this is the input")

    def test_a_place_that_cannot_be_written(self):
        film = ["render", self.scene(**RISING), "--frames", "0:11"]
        self.write("file", "")
        (self.folder / "7.png").mkdir()
        self.refused([*film, "-o", "file/%d.png"], "file/0.png")
        self.refused([*film, "-o", "new/%d.png", "--save", "depth=file/%d.npy"], "file/0.npy")
        self.refused([*film, "-o", "file/a.mp4"], "file/a.mp4")
        self.refused([*film, "-o", "%d.png"], "7.png", "folder")
        self.write("shots/9", "")
        self.refused([*film, "-o", "shots/%d/a.png"], "shots/9")

    def failed_early(self, *arguments, env=None):
        scene = self.scene(**RISING)
        said = self.wold("render", scene, *arguments, status=1, env={**NO_DRIVER, **(env or {})})
        self.assertEqual(self.files(), [scene])
        line, = said.stderr.splitlines()
        return line

    def test_a_missing_ffmpeg(self):
        self.assertRegex(self.failed_early("--frames", "0:9", "-o", "new/a.mp4",
                                           env={"PATH": str(self.folder)}),
                         "new/a.mp4: a video needs the ffmpeg program")

    def test_arrays_that_no_disk_holds(self):
        self.assertRegex(self.failed_early("--frames", "0:99999", "--size", "16384x16384",
                                           "-o", "new/%d.npy"), r"need 322\.1 TB")

    def test_a_spare_shard_has_nothing_to_do(self):
        done = self.wold("render", self.scene(**RISING), "--frames", "0:1", "--shard", "2/3",
                         env=NO_DRIVER)
        self.assertIn("no frames", done.stderr)
        self.assertEqual(self.files(), ["scene.json"])


class Files(FilmTest):
    def test_each_camera_s_frames_are_at_their_times_under_odd_names(self):
        odd = "-it's \"50%\" %s $(x) ü {camera} "
        kinds = {"depth": "npy", "id": "npy", "class": "npy", "albedo": "npy", "labels": "json",
                 "picture": "jpg"}
        saves = [word for kind, ending in kinds.items()
                 for word in ("--save", f"{kind}={odd}{kind}/%d.{ending}")]
        done = self.film("3:5", "--time", 1, "--fps", 4, "--camera", "all", "-o", odd + "%03d.png",
                         *saves, "--stats", "-")
        self.assertEqual(len(self.contents()), 2 * 3 * (1 + len(kinds)))
        for camera, distance_m in (("front", 5), ("back_lot", 9)):
            start = odd.replace("{camera}", camera)
            for frame in (3, 4, 5):
                depth, ids, classes, albedo = (np.load(self.folder / f"{start}{kind}/{frame}.npy")
                                               for kind in ("depth", "id", "class", "albedo"))
                assert_allclose(depth[16, 16], distance_m - 0.1 * (1 + frame / 4), 1e-5)
                assert_allclose(albedo[16, 16], [0.6, 0.3, 0.1], atol=0.01)
                assert_array_equal(classes != 0, ids == 7)
                labels = json.loads((self.folder / f"{start}labels/{frame}.json").read_text())
                self.assertEqual(labels["frame"], frame)
                self.assertEqual([seen["id"] for seen in labels["objects"]], [7])
                png, jpeg = (np.asarray(Image.open(self.folder / (start + name)))[16, 16, :3]
                             for name in (f"{frame:03}.png", f"picture/{frame}.jpg"))
                assert_allclose(jpeg, png, atol=12)

        stats = json.loads(done.stdout)
        self.assertEqual([stats[key] for key in ("first_frame", "frames", "frames_written",
                                                 "cameras", "queue_waits", "queue_wait_ms")],
                         [3, 3, 3, 2, 0, 0])
        self.assertGreater(stats["encode_ms"], 0)
        then = json.loads((SOURCE / "tests" / "samples" / "film-stats-v1.json").read_text())
        self.assertEqual({key: type(stats[key]) for key in then},
                         {key: type(value) for key, value in then.items()})
        self.assertRegex(done.stderr, r"2 of 3 frames written \(66%\), .* left\n")
        self.assertRegex(done.stderr, "encoding .* waiting")
        self.assertNotIn("\r", done.stderr)

    def test_a_still_has_the_same_cameras_and_kinds(self):
        self.wold("render", self.scene(**RISING), "--size", "32x32", "--samples", 1, "--time", 2,
                  "--camera", 1, "--camera", "front", "--hdr10", "--seed", 5,
                  "--save", "depth={camera}.npy", "--save", "labels={camera}.json",
                  "--save", "picture={camera}-light.npy")
        for camera, distance_m in (("front", 5), ("back_lot", 9)):
            assert_allclose(np.load(self.folder / f"{camera}.npy")[16, 16], distance_m - 0.2, 1e-5)
            assert_allclose(np.load(self.folder / f"{camera}-light.npy")[0, 0], 1, 0.01)
            self.assertIn(b"cICP\x09\x10", (self.folder / f"scene_{camera}.png").read_bytes())
            labels = json.loads((self.folder / f"{camera}.json").read_text())
            self.assertEqual([seen["id"] for seen in labels["objects"]], [7])
