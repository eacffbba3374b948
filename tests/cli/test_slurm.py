"""The scripts of examples/slurm, on the real Slurm that scripts/with-slurm starts."""
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import GROUND, LAMBERT, SOURCE, WOLD
from videos import VideoTest, is_running, needs_ffmpeg, until

WITH_SLURM = SOURCE / "scripts" / "with-slurm"
SCENE = {"materials": {"chalk": LAMBERT}, "objects": [GROUND, {"shape": "sphere"}],
         "camera": {"path": [{"time": 0, "position": [-2, 1, 4], "look_at": [0, 0, 0]},
                             {"time": 1, "position": [2, 3, 4], "look_at": [0, 0, 0]}]}}
SMALL = "--size", "48x32", "--samples", "1", "--fps", "6"

needs_slurm = unittest.skipUnless(
    WITH_SLURM.exists() and shutil.which("slurmctld", path="/usr/sbin"),
    "Slurm is not installed: run `scripts/with-slurm true`")


class Cluster:
    """Slurm runs until this is stopped, or until this process ends."""

    def __init__(self):
        self.script = subprocess.Popen([WITH_SLURM, "sh", "-c", 'echo "$SLURM_CONF"; cat; exit 7'],
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.configuration = Path(self.script.stdout.readline().strip())
        # Without it, the commands below would talk to whatever cluster the machine is part of.
        assert self.configuration.is_file(), "Slurm did not start"

    def stop(self):
        self.script.communicate()
        return self.script.returncode

    def run(self, *command, status=0, env=os.environ, cwd=None):
        env = {name: value for name, value in env.items()
               if not name.startswith(("SLURM_", "SBATCH_", "SCANCEL_", "SQUEUE_"))}
        done = subprocess.run(command, env={**env, "SLURM_CONF": str(self.configuration)}, cwd=cwd,
                              capture_output=True, text=True)
        logs = [path.read_text() for path in cwd.glob("slurm-*.out")] if cwd else []
        assert done.returncode == status, (done, logs)
        return done

    def jobs(self, *options):
        return self.run("squeue", "--noheader", "--format=%T", *options).stdout.split()


@needs_slurm
@needs_ffmpeg
class Films(VideoTest):
    @classmethod
    def setUpClass(cls):
        cls.cluster = Cluster()
        cls.addClassCleanup(cls.cluster.stop)

    def submit(self, *arguments, status=0):
        return self.cluster.run(SOURCE / "examples/slurm/submit", *arguments, status=status,
                                env={**self.environment(), "WOLD": WOLD}, cwd=self.folder)

    def contents(self):
        return {name: (self.folder / name).read_bytes() for name in self.files()
                if (self.folder / name).is_file()}

    def test_shards_make_the_files_of_one_run_whatever_their_names(self):
        scene, video = "-it's a $(touch x) scene.json", "-y \"100%\" `touch x`;*.mp4"
        arguments = (*SMALL, "--frames", "2:8", "-o", video, "--save", "depth=a=b 50%/%02d.npy",
                     "--save=normal=$HOME.webm", "--set", 'objects.1.name="a  ball"',
                     "--save", "labels=%d.json", "--", scene)
        self.scene(scene, **SCENE)
        self.wold("render", *arguments)
        expected = self.contents()

        self.folder = self.folder.with_name("a 'cluster' $HOME 100%")
        self.scene(scene, **SCENE)
        ids = self.submit("3", "--wait", "--at-once=2", "--", "--stats", "stats.json", *arguments)
        self.assertEqual(len(ids.stdout.split()), 3)
        made = self.contents()
        self.assertEqual([name for name in expected if made.get(name) != expected[name]], [])
        self.assertEqual([name for name in made if name not in expected
                          and ".frames/" not in name and not name.startswith("slurm-")],
                         ["stats.0.json", "stats.1.json", "stats.2.json"])
        self.assertEqual(len(self.probe(video)[1]), 7)

    def test_a_lost_shard_is_named_and_only_it_is_drawn_again(self):
        arguments = ("--", self.scene(**SCENE), *SMALL, "--frames=0:5", "--hdr10", "-o", "film.mp4",
                     "--save", "hdr10=f%d.png", "--save", "id=id%d.npy")
        array, last = self.submit("3", "--hold", *arguments).stdout.split()
        self.cluster.run("scancel", f"{array}_1")
        self.cluster.run("scontrol", "release", f"{array}_[0,2]", last)
        until(lambda: not self.cluster.jobs())
        self.assertEqual(self.cluster.jobs("--states=all", f"--jobs={last}"), ["FAILED"])
        self.assertEqual((self.folder / f"slurm-{last}.out").read_text().splitlines(),
                         [f"wold: error: {pattern}: 2 of 6 frames are missing: 2:3"
                          for pattern in ("f%d.png", "id%d.npy")])
        self.assertNotIn("film.mp4", self.files())

        finished = {path: path.stat().st_mtime_ns for path in self.folder.glob("*[0-9].[np][pn]?")}
        self.assertEqual(len(finished), 8)
        self.submit("2", "--wait", *arguments)
        self.assertEqual({path: path.stat().st_mtime_ns for path in finished}, finished)
        stream, frames = self.probe("film.mp4")
        self.assertEqual((stream["color_transfer"], len(frames)), ("smpte2084", 6))

    def test_waiting_fails_if_the_frames_do_not_come(self):
        done = self.submit("1", "--wait", "--", "absent.json", "--frames", "0:1", "-o", "%d.png",
                           status=1)
        self.assertIn("ended as FAILED", done.stderr)

    def test_waiting_fails_if_the_frames_are_of_another_film(self):
        film = self.scene(**SCENE), *SMALL, "--frames", "0:1", "-o", "%d.png"
        self.wold("render", *film)
        done = self.submit("2", "--wait", "--", *film, "--seed", "1", status=1)
        self.assertIn("a shard of job", done.stderr)

    def test_mistakes_are_refused_before_anything_is_submitted(self):
        before = self.cluster.jobs("--states=all")
        film = "scene.json", "--frames", "0:3", "-o", "film.mp4"
        for arguments, words in ((("0", "--", *film), "number of shards"),
                                 (("2", *film), "-- and the arguments"),
                                 (("2", "--array=1-2", "--", *film), "instead of --array"),
                                 (("2", "--", *film, "--smaples", "4"), "no option --smaples"),
                                 (("2", "--", *film, "--shard", "0/2"), "instead of --shard"),
                                 (("2", "--", film[0], *film[3:]), "--frames"),
                                 (("2", "--", *film[:4], "still.png"), "numbered frames")):
            self.assertIn(words, self.submit(*arguments, status=2).stderr)
        self.assertEqual(self.cluster.jobs("--states=all"), before)


@needs_slurm
class Daemons(VideoTest):
    def test_they_keep_to_loopback_and_leave_nothing_behind(self):
        cluster = Cluster()
        try:
            state = cluster.configuration.parent
            cluster.run("sbatch", "--wrap", "echo $$ >pid && mv pid job.pid && exec sleep 600",
                        cwd=self.folder)
            until((self.folder / "job.pid").exists)
            pid_files = *state.glob("*.pid"), self.folder / "job.pid"
            pids = [int(path.read_text()) for path in pid_files]
            self.assertEqual([is_running(pid) for pid in pids], [True] * 4)
            sockets = cluster.run("ss", "--listening", "--tcp", "--udp", "--numeric", "--processes")
            self.assertEqual([line.split()[4].rpartition(":")[0]
                              for line in sockets.stdout.splitlines()
                              if any(f"pid={pid}," in line for pid in pids)], ["127.0.0.1"] * 2)
        finally:
            status = cluster.stop()
        self.assertEqual(status, 7)
        self.assertEqual([pid for pid in pids if is_running(pid)], [])
        self.assertFalse(state.exists())
