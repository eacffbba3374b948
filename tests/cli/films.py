"""Films that are drawn to their end, and films that are watched while they run."""
import os
import signal
import subprocess
import time

from harness import WOLD
from videos import VideoTest

# A tile that rises by 0.1 m a second, towards two cameras.
RISING = {
    "environment": {"luminance": 1},
    "exposure": {"ev100": 0},
    "camera": "front",
    "cameras": {"front": {"position": [0, 5, 0], "look_at": [0, 0, 0]},
                "back/lot": {"position": [0, 9, 0], "look_at": [0, 0, 0]}},
    "materials": {"clay": {"base_color": [0.6, 0.3, 0.1], "metallic": 0, "roughness": 1}},
    "objects": [{"shape": "plane", "size": [3, 3], "material": "clay", "id": 7, "path": [
        {"time": 0, "position": [0, 0, 0]}, {"time": 40, "position": [0, 4, 0]}]}],
}
RECORDS = ".wold-settings-*.json"


class FilmTest(VideoTest):
    keys = RISING

    def arguments(self, frames, *more):
        if not (self.folder / "scene.json").exists():
            self.scene(**self.keys)
        return ["render", "scene.json", "--frames", frames, "--size", "32x32", "--samples", "1",
                *map(str, more)]

    def film(self, frames, *more, **how):
        return self.wold(*self.arguments(frames, *more), **how)

    def start(self, frames, *more, env=None, stderr=subprocess.PIPE, through=()):
        """In a group of its own, as a shell would start it."""
        run = subprocess.Popen([*through, WOLD, *self.arguments(frames, *more)], cwd=self.folder,
                               text=True, env={**self.environment(), **(env or {})}, stderr=stderr,
                               start_new_session=True)
        self.addCleanup(run.communicate)
        self.addCleanup(lambda: run.poll() is None and os.killpg(run.pid, signal.SIGKILL))
        return run

    def wait_for(self, run, name):
        while not (self.folder / name).exists():
            if run.poll() is not None:
                self.fail(f"it ended without {name}: {run.stderr.read()}")
            time.sleep(0.002)

    def contents(self, folder="."):
        """Of each file in it but the scene's and the records of settings; hidden ones too."""
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*")
                if path.is_file() and path.name != "scene.json" and not path.match(RECORDS)}

    def remove_records(self):
        for path in self.folder.rglob(RECORDS):
            path.unlink()

    def assert_same_files(self, found, expected):
        self.assertEqual(sorted(found), sorted(expected))
        self.assertEqual([name for name in sorted(found) if found[name] != expected[name]], [])
