"""Films that are interrupted, fail or are held up, and what is left of them."""
import contextlib
import json
import os
import pty
import re
import resource
import shlex
import shutil
import signal

import numpy as np
from numpy.testing import assert_allclose
from PIL import Image

from films import FilmTest
from harness import NO_DRIVER
from videos import needs_ffmpeg

ENDLESS = "0:99999"


class Resuming(FilmTest):
    def test_only_frames_with_a_missing_or_damaged_file_are_drawn_again(self):
        endings = ("png", "jpg", "webp", "exr", "npy")
        saves = [word for ending in endings for word in ("--save", f"depth=%d.{ending}")]
        film = ["0:14", *saves, "--save", "labels=%d.json", "--resume"]
        self.film(*film)
        whole = self.contents()
        for frame, ending in enumerate((*endings, "json")):
            self.write(f"{frame}.{ending}", whole[f"{frame}.{ending}"][:-3])
            self.write(f"{frame + 6}.{ending}", b"")
        (self.folder / "scene_0013.png").unlink()
        untouched = (self.folder / "12.npy").stat()
        done = self.film(*film, "--stats", "-")
        self.assertIn("damaged", done.stderr)
        stats = json.loads(done.stdout)
        self.assertEqual((stats["frames_written"], stats["frames_skipped"]), (13, 2))
        self.assertEqual((self.folder / "12.npy").stat().st_ino, untouched.st_ino)
        self.assert_same_files(self.contents(), whole)

        self.assertIn("all drawn", self.film(*film, env=NO_DRIVER).stderr)
        self.remove_records()
        self.refused(self.arguments(*film, "--size", "16x16"), "is 32x32", "same options")
        self.refused(self.arguments(*film, "--hdr10"), "not HDR10")

    def test_a_shard_removes_what_was_left_of_its_own_frames_alone(self):
        run = self.start(ENDLESS, "--size", "256x256", "--save", "normal=%d.exr")
        self.wait_for(run, "0.exr")
        while not (found := list(self.folder.glob(".wold-f*"))) or not self.freeze(run, found[0]):
            self.assertIsNone(run.poll())
        run.kill()
        run.wait()
        frame = re.match(r"\.wold-f(\d+)", found[0].name)[1]
        theirs = [self.write(found[0].name.replace(f"f{frame}x", "f100001x"), ""),
                  self.write(".wold-f100000x00000000-1-0.tmp", ""), self.write(".notes.tmp", "")]
        own = self.write(found[0].name.replace(f"f{frame}x", "f100000x"), "")
        self.film("100000:100001", "--shard", "0/2", "--save", "normal=%d.exr")
        self.assertNotIn(own, self.files())
        self.assertLessEqual({found[0].name, *theirs}, set(self.files()))
        self.film(frame, "--save", "normal=%d.exr")
        self.assertNotIn(found[0].name, self.files())

    def freeze(self, run, path):
        """Leaves it stopped if the file is still there."""
        run.send_signal(signal.SIGSTOP)
        os.waitpid(run.pid, os.WUNTRACED)
        if not path.exists():
            run.send_signal(signal.SIGCONT)
            return False
        return True


class Failures(FilmTest):
    def test_a_disk_that_fills_costs_no_finished_frame(self):
        run = self.start(ENDLESS, "-o", "%d.png", "--save", "depth=%d.npy")
        self.wait_for(run, "2.npy")
        resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (3000, 3000))  # a .png still fits
        said = run.stderr.read()
        self.assertEqual(run.wait(), 1, said)
        self.assertEqual(said.count("error:"), 1, said)
        self.assertIn("--resume", said)
        frames = {name.split(".")[0] for name in self.contents()}
        self.assertIn(f"with {len(frames)} of 100000 frames finished", said)
        self.assertEqual(len(self.contents()), 2 * len(frames))
        for frame in frames:
            Image.open(self.folder / f"{frame}.png").load()
            assert_allclose(np.load(self.folder / f"{frame}.npy")[16, 16], 5 - int(frame) / 300,
                            1e-5)

    def test_frames_that_are_unlikely_to_fit_are_warned_of(self):
        self.keys = {"objects": [{"shape": "sphere"}]}
        large = ["--size", "768x768", "--save", "normal=%d.exr"]
        self.film("0", *large)
        count = 2 * shutil.disk_usage(self.folder).free // (self.folder / "0.exr").stat().st_size
        run = self.start(f"1:{count}", *large)
        self.wait_for(run, "1.exr")
        run.terminate()
        self.assertRegex(run.stderr.read(),
                         f"warning: .*: judging by this frame, the other {count - 1} need")

    def test_stepping_to_a_late_frame_is_shown_and_can_be_stopped(self):
        self.keys = {**self.keys, "stains": [{}]}
        run = self.start("9999999", "-o", "%d.png")
        self.assertTrue(any("frames stepped through" in line for line in run.stderr))
        run.terminate()
        said = run.stderr.read()
        self.assertEqual(run.wait(), -signal.SIGTERM, said)
        self.assertIn("stopped with 0 of 1", said)
        self.assertEqual(self.contents(), {})

    def test_a_hang_up_stops_it_cleanly_except_under_nohup(self):
        for through, ended_by in (((), signal.SIGHUP), (("nohup",), signal.SIGTERM)):
            folder = ended_by.name
            run = self.start(ENDLESS, "-o", f"{folder}/%d.png",
                             through=("env", "--default-signal=HUP", *through))
            self.wait_for(run, f"{folder}/1.png")
            run.send_signal(signal.SIGHUP)
            if through:
                self.wait_for(run, f"{folder}/{len(self.contents(folder)) + 50}.png")
                run.terminate()
            said = run.stderr.read()
            self.assertEqual(run.wait(), -ended_by, said)
            count = len(self.contents(folder))
            self.assertIn(f"stopped with {count} of", said)
            self.assertEqual(set(self.contents(folder)), {f"{i}.png" for i in range(count)})


class Terminal(FilmTest):
    def test_a_bar_is_redrawn_in_place_and_then_removed(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        run = self.start("0:19", env={"TERM": "xterm"}, stderr=theirs)
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # how a terminal tells that its other end is closed
            while more := os.read(ours, 4096):
                shown += more
        self.assertEqual(run.wait(), 0, shown)
        self.assertRegex(shown, rb"\r\[#{10}-{10}\] 10 of 20 frames written \(50%\), [\d.]+ s left")
        self.assertRegex(shown, rb"\r +\rwold: wrote scene_%04d.png: 20 frames\r\n")
        self.assertNotIn(b"left\r\n", shown)


@needs_ffmpeg
class Videos(FilmTest):
    def assert_shows(self, video, pattern, count, size=32):
        frames = self.decode(video, size, size)
        self.assertEqual(len(frames), count)
        pictures = [np.asarray(Image.open(self.folder / pattern.format(i)))[..., :3] / 255
                    for i in range(count)]
        self.assertLess(np.abs(frames - pictures).mean(axis=(1, 2, 3)).max(), 0.02)

    def test_ctrl_c_leaves_a_video_of_every_finished_frame(self):
        for name in ("-it's \"a\" 100% %04d.mp4", "a:b.webm"):
            run = self.start(ENDLESS, "--fps", 1, "-o", name, "--save", "picture=f/%d.png")
            self.wait_for(run, "f/5.png")
            os.killpg(run.pid, signal.SIGINT)
            said = run.stderr.read()
            self.assertEqual(run.wait(), -signal.SIGINT, said)
            count = len(self.contents("f"))
            self.assertIn(f"stopped with {count} of", said)
            self.assert_shows(name, "f/{}.png", count)
            shutil.rmtree(self.folder / "f")
            (self.folder / name).unlink()
            self.assertEqual(self.files(), ["scene.json"])

    def test_a_whole_video_is_skipped_only_if_it_is_of_this_film(self):
        film = ["0:1", "-o", "a.mp4"]
        self.film(*film, "--resume")
        self.assertIn("drawing frames", self.film(*film, "--resume", "--time", 20).stderr)
        later = self.contents()
        self.film(*film)
        self.assertEqual(self.files(), ["a.mp4", "scene.json"])
        self.assertNotEqual(self.contents(), later)
        self.film(*film, "--resume", "--time", 20)
        self.assert_same_files(self.contents(), later)

    def test_a_video_without_kept_frames_says_where_to_go_on(self):
        run = self.start(ENDLESS, "-o", "a.mp4", "--save", "depth=%d.npy")
        self.wait_for(run, "3.npy")
        run.terminate()
        said = run.stderr.read()
        self.assertIn(f"--frames {len(self.probe('a.mp4')[1])}:99999", said)

    def test_a_killed_video_is_resumed_to_the_same_bytes(self):
        for folder, more in (("sdr", []), ("hdr", ["--hdr10"])):
            killed = ["--fps", 1, *more, "--resume", "-o", f"{folder}/killed.mp4"]
            run = self.start(ENDLESS, *killed)
            self.wait_for(run, f"{folder}/killed.mp4.frames/0000005.png")
            run.kill()
            self.assertEqual(run.wait(), -signal.SIGKILL)
            last = 3 + max(int(re.search(r"\d+", name)[0])
                           for name in self.contents(f"{folder}/killed.mp4.frames"))
            self.assertIn("still lack", self.film(f"0:{last}", *killed).stderr)
            self.assertIn("whole already", self.film(f"0:{last}", *killed, env=NO_DRIVER).stderr)

            self.film(f"0:{last}", "--fps", 1, *more, "-o", f"{folder}/whole.mp4")
            stream, frames = self.probe(f"{folder}/whole.mp4")
            self.assertEqual((len(frames), stream["color_transfer"] == "smpte2084"),
                             (last + 1, bool(more)))
            whole = self.contents(folder)["whole.mp4"]
            self.assert_same_files(self.contents(folder), {"whole.mp4": whole, "killed.mp4": whole})

    def test_drawing_goes_on_without_the_encoder_until_the_queue_is_full(self):
        self.write("bin/ffmpeg", f"""#!/bin/sh
case "$*" in *.tmp*) while [ ! -e go ] && [ -e scene.json ]; do sleep 0.02; done ;; esac
exec {shlex.quote(shutil.which("ffmpeg"))} "$@"
""")
        (self.folder / "bin/ffmpeg").chmod(0o755)
        held = {"PATH": f"{self.folder / 'bin'}:{os.environ['PATH']}"}

        def stats_of(count, written_while_held):
            run = self.start(f"0:{count - 1}", "--size", "256x256", "-o", "a.mp4", "--save",
                             f"picture={count}/%d.png", "--stats", "stats.json", env=held)
            self.wait_for(run, f"{count}/{written_while_held - 1}.png")
            self.write("go", "")
            said = run.stderr.read()
            self.assertEqual(run.wait(), 0, said)
            (self.folder / "go").unlink()
            self.assert_shows("a.mp4", f"{count}/{{}}.png", count, size=256)
            return json.loads((self.folder / "stats.json").read_text())

        short = stats_of(8, 8)
        self.assertEqual((short["queue_waits"], short["queue_wait_ms"]), (0, 0))
        self.assertGreater(short["queue_peak"], 4)
        limit = short["queue_limit"]
        long = stats_of(limit + 6, limit)
        self.assertEqual(long["queue_peak"], limit)
