"""`wold encode`: gaps, bad frames, and the colours, times and names of its videos."""
import os
import resource
import signal
import subprocess
import unittest
from fractions import Fraction
from pathlib import Path

import numpy as np

from harness import WOLD
from videos import VideoTest, hdr10_png, is_running, needs_ffmpeg, until

PATCHES = np.array([(0, 0, 0), (255, 255, 255), (118, 118, 118), (255, 0, 0), (0, 255, 0),
                    (0, 0, 255), (194, 150, 130), (87, 108, 67)])
TAGS = "pix_fmt", "color_range", "color_space", "color_primaries", "color_transfer"


def side_by_side(colors):
    return np.tile(np.repeat(colors, 32, 0), (32, 1, 1))


def greys(count, width=32, height=32):
    return [np.full((height, width, 3), 20 + 16 * i) for i in range(count)]


def noise(count, size=64):
    return np.random.default_rng(1).integers(0, 256, (count, size, size, 3))


class Checks(VideoTest):
    def test_gaps_are_named_as_ranges_for_each_pattern(self):
        self.frames(greys(12))
        for number in range(11):
            self.write(f"depth/{number}.npy", "data")
        for number in 0, 4, 5, 6:
            (self.folder / f"f_{number:04}.png").unlink()
        self.write("f_0009.png", "")
        before = self.files()
        said = self.encode(11, "--also", "depth/%d.npy", "-o", "new/film.mp4", status=2)
        self.assertEqual(said.splitlines(), [
            "wold: error: f_%04d.png: 5 of 12 frames are missing: 0, 4:6, 9",
            "wold: error: depth/%d.npy: 1 of 12 frames is missing: 11"])
        self.assertEqual(self.files(), before)
        self.assertIn("no frame", self.encode(10, pattern="depth/%d.npy"))

    def test_many_gaps_make_one_short_line(self):
        for number in range(0, 400, 2):
            self.write(f"{number}.json", "{}")
        said = self.encode(399, pattern="%d.json", status=2)
        self.assertIn("200 of 400 frames are missing: 1, 3, ", said)
        self.assertTrue(said.endswith("79, ...\n"), said)

    def test_cameras_are_found_from_the_files(self):
        for pattern in ("a/{camera}_%02d.json", "b/{camera}/%02d.json", "c/%02d/{camera}.json",
                        "d/%02d{camera}.json"):
            with self.subTest(pattern):
                self.write(f"{pattern[0]}/logs/notes.txt", "other")
                for camera, number in ("left 1", 0), ("left 1", 1), ("left 1", 2), ("2_right", 1):
                    self.write(pattern.format(camera=camera) % number, "{}")
                self.assertEqual(self.encode(2, pattern=pattern, status=2),
                                 f"wold: error: {pattern.format(camera='2_right')}: "
                                 "2 of 3 frames are missing: 0, 2\n")

    def test_every_bad_frame_is_named(self):
        self.frames(greys(6))
        self.write("f_0001.png", (self.folder / "f_0001.png").read_bytes()[:60])
        self.frames(greys(1, width=48), first=3)
        self.write("f_0004.png", hdr10_png(np.zeros((32, 32, 3))))
        damaged, wide, deep = self.encode(5, status=2).splitlines()
        self.assertRegex(damaged, "f_0001.png: .*cut short")
        self.assertIn("f_0003.png: it is 48x32, but frame 0 is 32x32", wide)
        self.assertIn("f_0004.png: it is HDR10, but frame 0 is sRGB", deep)

    def test_bad_arguments(self):
        self.frames(greys(1))
        (self.folder / "taken.mp4").mkdir()
        command = "encode", "f_%04d.png", "--frames", "0:0"
        self.refused(command[:2], "--frames")
        self.refused(("encode", "f_0000.png", *command[2:]), "%04d")
        self.refused((*command, "-o", "film.avi"), ".mp4", ".webm")
        self.refused((*command, "-o", "{camera}.mp4"), "{camera}")
        self.refused((*command, "-o", "taken.mp4"), "folder")
        self.refused((*command, "-o", "film.webm", "--fps", "2000"), "1000 frames a second")

    def test_a_missing_ffmpeg_or_encoder_is_explained(self):
        self.frames(greys(1))
        path = {"PATH": str(self.folder / "bin")}
        self.assertIn("apt install ffmpeg", self.encode(0, "-o", "a/b.mp4", status=1, env=path))
        self.write("bin/ffmpeg",
                   "#!/bin/sh\necho \"[fatal] Unknown encoder 'libx264'\" >&2\nexit 1\n")
        (self.folder / "bin/ffmpeg").chmod(0o755)
        self.assertIn("has no libx264 encoder", self.encode(0, "-o", "a/b.mp4", status=1, env=path))
        self.assertEqual(self.files(), ["bin", "bin/ffmpeg", "f_0000.png"])


@needs_ffmpeg
class Videos(VideoTest):
    def test_srgb_colors_and_tags(self):
        self.frames([side_by_side(PATCHES)] * 2)
        for name, codec, profile in ("a.mp4", "h264", "High"), ("a.WEBM", "vp9", "Profile 0"):
            with self.subTest(name):
                self.encode(1, "-o", name)
                stream, _ = self.probe(name)
                self.assertEqual((stream["codec_name"], stream["profile"]), (codec, profile))
                self.assertEqual([stream[tag] for tag in TAGS],
                                 ["yuv420p", "tv", "bt709", "bt709", "iec61966-2-1"])
                # Half a code of luma and half a code of chroma come to 1.64 codes of blue.
                colors = 255 * self.decode(name, 256, 32)[1, 16, 16::32]
                np.testing.assert_allclose(colors, PATCHES, atol=2)

    def check_display(self, frame, peak_nits):
        display, = (data for data in frame["side_data_list"] if "max_luminance" in data)
        expected = {"max_luminance": peak_nits, "red_x": 0.708, "green_y": 0.797, "blue_y": 0.046,
                    "white_point_x": 0.3127}
        for key, value in expected.items():
            self.assertAlmostEqual(float(Fraction(display[key])), value, 4, key)

    def test_hdr10_keeps_ten_bits_and_its_display(self):
        close_greys = [(code * 65535 / 876,) * 3 for code in (500, 501, 502, 503)]
        colors = np.round(np.concatenate([PATCHES * 200, close_greys]))
        self.write("f_0000.png", hdr10_png(side_by_side(colors), peak_nits=1500))
        # ITU-R BT.2100, tables 6 and 9.
        luma = colors @ [0.2627, 0.678, 0.0593] / 65535
        expected = [64 + 876 * luma, 512 + 896 * (colors[:, 2] / 65535 - luma) / 1.8814,
                    512 + 896 * (colors[:, 0] / 65535 - luma) / 1.4746]
        for name, codec, profile in ("a.mp4", "hevc", "Main 10"), ("a.webm", "vp9", "Profile 2"):
            with self.subTest(name):
                self.encode(0, "-o", name)
                stream, frames = self.probe(name)
                self.assertEqual((stream["codec_name"], stream["profile"]), (codec, profile))
                self.assertEqual([stream[tag] for tag in TAGS],
                                 ["yuv420p10le", "tv", "bt2020nc", "bt2020", "smpte2084"])
                if codec == "hevc":
                    self.check_display(frames[0], 1500)
                data = self.read_with("ffmpeg", name, "-pix_fmt", "yuv444p10le",
                                      "-f", "rawvideo", "-")
                codes = np.frombuffer(data, "<u2").reshape(3, 32, -1)[:, 16, 16::32]
                np.testing.assert_allclose(codes, expected, atol=1.5)
                self.assertEqual(len(set(codes[0, -4:])), 4)

    def test_each_camera_gets_a_video_however_narrow(self):
        for camera, width in ("left", 48), ("right", 64):
            for number, picture in enumerate(noise(6)):
                self.write(f"{camera}/{number}.png", hdr10_png(200 * picture[:32, :width]))
        self.encode(5, "-o", "{camera}.mp4", pattern="{camera}/%d.png")
        for camera, width in ("left", 48), ("right", 64):
            stream, frames = self.probe(f"{camera}.mp4")
            self.assertEqual((stream["width"], len(frames)), (width, 6))

    def test_order_times_and_odd_sizes(self):
        pictures = greys(14, width=33, height=17)
        self.frames(pictures, "f_{:04}.jpg")
        self.frames(pictures, "f_{:04}.webp")
        for name, kind, rate, size in (("a.mp4", "jpg", "30000/1001", (34, 18)),
                                       ("b.mp4", "webp", "5/2", (34, 18)),
                                       ("a.webm", "webp", "30000/1001", (33, 17))):
            with self.subTest(name):
                self.encode(13, "-o", name, "--fps", rate, pattern=f"f_%04d.{kind}")
                stream, frames = self.probe(name)
                self.assertEqual(stream["r_frame_rate"], rate)
                self.assertEqual((stream["width"], stream["height"]), size)
                np.testing.assert_allclose([float(frame["pts_time"]) for frame in frames],
                                           np.arange(14) / float(Fraction(rate)),
                                           atol=0.00051 if "webm" in name else 1e-6)
                self.assertEqual(stream.get("nb_frames"), "14" if "mp4" in name else None)
                corners = 255 * self.decode(name, *size)[:, -1, -1, 1]
                np.testing.assert_allclose(corners, np.array(pictures)[:, 0, 0, 0], atol=4)

    @unittest.skipUnless(hasattr(os, "sched_setaffinity"), "the cores cannot be chosen")
    def test_the_same_bytes_on_one_core_and_under_any_name(self):
        pictures = [np.roll(noise(1, 128)[0], 3 * i, 1) for i in range(6)]
        self.frames(pictures, "-it's 100% {:04}.png")
        for number, picture in enumerate(pictures):
            self.write(f"h{number}.png", hdr10_png(picture * 200))
        cores = os.sched_getaffinity(0)
        self.addCleanup(os.sched_setaffinity, 0, cores)
        for pattern, name in (("-it's 100% %04d.png", "-y \"a\" 'b' $(c) %s %04d.mp4"),
                              ("-it's 100% %04d.png", "pipe:1 é;|[x].webm"),
                              ("h%d.png", "concat:a|b/%d:" + "n" * 240 + ".mp4")):
            with self.subTest(name):
                plain = self.folder / ("plain" + Path(name).suffix)
                os.sched_setaffinity(0, cores)
                self.encode(5, "-o", plain.name, pattern=pattern)
                os.sched_setaffinity(0, [min(cores)])
                self.encode(5, f"--output={name}", pattern=pattern)
                self.assertEqual((self.folder / name).read_bytes(), plain.read_bytes())
        self.assertEqual([name for name in self.files() if ".tmp" in name], [])

    def test_a_bad_frame_spares_the_earlier_video(self):
        self.frames(greys(3))
        self.write("f_0002.png", "not a picture")
        self.write("film.mp4", "earlier")
        before = self.files()
        self.assertIn("f_0002.png", self.encode(2, "-o", "film.mp4", status=2))
        self.assertEqual(self.files(), before)
        self.assertEqual((self.folder / "film.mp4").read_text(), "earlier")


@needs_ffmpeg
@unittest.skipUnless(Path("/proc/self/task").is_dir(), "processes are found through /proc")
class Mishaps(VideoTest):
    def start(self, name, last, **options):
        """Of frames that are all links to a few."""
        self.frames(noise(20))
        for number in range(20, last + 1):
            os.link(self.folder / f"f_{number % 20:04}.png", self.folder / f"f_{number:04}.png")
        command = WOLD, "encode", "f_%04d.png", "--frames", f"0:{last}", "--fps", "4", "-o", name
        process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True,
                                   start_new_session=True, **options)
        self.addCleanup(process.stderr.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def temporaries(self):
        return list(self.folder.glob(".wold-video-*"))

    def start_and_find_ffmpeg(self, name):
        process = self.start(name, 5000)
        until(lambda: any(path.stat().st_size > 30000 for path in self.temporaries()))
        ffmpeg, = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        return process, int(ffmpeg)

    def test_a_full_disk_leaves_what_can_be_played(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (30000, 30000))

        self.write("kept.webm", "earlier")
        for name, kept in ("film.mp4", "film.mp4"), ("kept.webm", "kept.partial.webm"):
            with self.subTest(name):
                process = self.start(name, 19, preexec_fn=limit_files)
                said = process.stderr.read()
                self.assertEqual(process.wait(), 1, said)
                self.assertRegex(said, f"ffmpeg failed: .*File too large(?s:.*){kept}")
                self.assertIn(len(self.probe(kept)[1]), range(1, 20))
                self.assertEqual(self.temporaries(), [])
        self.assertEqual((self.folder / "kept.webm").read_text(), "earlier")

    def test_ctrl_c_leaves_as_many_frames_as_it_says(self):
        process, _ = self.start_and_find_ffmpeg("film.mp4")
        os.killpg(process.pid, signal.SIGINT)
        said = process.stderr.read()
        self.assertEqual(process.wait(), -signal.SIGINT)
        count = len(self.probe("film.mp4")[1])
        self.assertIn(f"wold: error: stopped before frame {count}\n", said)

    def test_ffmpeg_is_killed(self):
        process, ffmpeg = self.start_and_find_ffmpeg("film.mp4")
        os.kill(ffmpeg, signal.SIGKILL)
        self.assertIn("ffmpeg failed: it was ended by signal 9", process.stderr.read())
        self.assertEqual(process.wait(), 1)
        self.assertTrue(self.probe("film.mp4")[1])

    def test_wold_is_killed(self):
        process, ffmpeg = self.start_and_find_ffmpeg("film.mp4")
        process.kill()
        process.wait()
        until(lambda: not is_running(ffmpeg))
        self.assertFalse((self.folder / "film.mp4").exists())
        self.encode(0, "-o", "film.mp4")
        self.assertEqual(self.temporaries(), [])
