"""An X server of the test's own, and a window of Wold's on it, driven by real keys and clicks."""
import contextlib
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

WOLD = os.path.abspath(os.environ["WOLD"])
SOURCE = Path(os.environ["WOLD_TEST_SOURCE"]).resolve()
USER_CACHE = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
NO_DISPLAY = {name: value for name, value in os.environ.items()
              if name not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")}
PATIENCE_S = 240  # for a hang to end in a failure; nothing that passes waits this out


def stop(process):
    if process.poll() is None:
        process.kill()
    process.wait()


def difference(first, second):
    """The share of pixels that differ plainly."""
    return (np.abs(first - second).max(axis=2) > 24).mean()


class Desktop:
    def __init__(self, cleanup, size="800x600"):
        for program in "Xvfb", "xdotool", "xwininfo", "openbox":
            if not shutil.which(program):
                raise unittest.SkipTest(f"{program} is not installed")
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
             f"{size}x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cleanup(server.wait)
        cleanup(server.terminate)
        with server.stdout:
            self.display = ":" + server.stdout.readline().strip()
        self.environment = {**NO_DISPLAY, "DISPLAY": self.display, "SDL_VIDEODRIVER": "x11"}
        # It runs the command once it manages the screen.
        manager = subprocess.Popen(["openbox", "--sm-disable", "--startup", "echo ready"],
                                   env={**self.environment, "XDG_CONFIG_HOME": os.devnull},
                                   stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cleanup(manager.stdout.close)
        cleanup(stop, manager)
        while manager.stdout.readline() not in ("ready\n", ""):
            pass

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment,
                              capture_output=True, encoding="utf-8").stdout.strip()


class Viewer:
    COMMAND = "view"

    def __init__(self, cleanup, desktop, folder, *arguments, cache=None, env=None):
        self.desktop, self.folder, self.xdotool = desktop, folder, desktop.xdotool
        self.log_path, self.read_to = folder / "viewer.log", 0
        environment = {"MESA_SHADER_CACHE_DIR": USER_CACHE, **desktop.environment,
                       "XDG_CACHE_HOME": str(cache or folder / "cache"), **(env or {})}
        with self.log_path.open("wb") as log:
            self.process = subprocess.Popen(
                [WOLD, self.COMMAND, "--validate", *map(str, arguments)],
                cwd=folder, env=environment, stderr=log)
        cleanup(stop, self.process)
        self.window = self.until("a window", lambda: self.xdotool(
            "search", "--onlyvisible", "--pid", self.process.pid))
        self.xdotool("windowactivate", "--sync", self.window)

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def until(self, what, condition):
        deadline = time.monotonic() + PATIENCE_S
        while True:
            has_ended = self.process.poll() is not None
            result = condition()
            if isinstance(result, np.ndarray) or result:
                return result
            if has_ended or time.monotonic() > deadline:
                said = "\n".join(self.log.splitlines()[-12:])
                raise AssertionError(f"waited in vain for {what}; the viewer last said:\n{said}")
            time.sleep(0.03)

    def says(self, words):
        """The next whole line of standard error that has these words."""
        def find():
            lines = self.log.split("\n")[:-1]
            for index in range(self.read_to, len(lines)):
                if words in lines[index]:
                    self.read_to = index + 1
                    return lines[index]
            return None
        return self.until(repr(words), find)

    def is_titled(self, words):
        self.until(f"the title {words!r}",
                   lambda: words in self.xdotool("getwindowname", self.window))

    def shows(self, what, condition):
        """The first picture of the window, as the X server has it, that meets the condition."""
        def look():
            picture = self.grab()
            return picture if condition(picture) else None
        return self.until(what, look)

    def grab(self):
        left, top, width, height = self.area()
        picture = ImageGrab.grab((left, top, left + width, top + height),
                                 xdisplay=self.desktop.display)
        return np.asarray(picture.convert("RGB"), dtype=int)

    def area(self):
        said = subprocess.run(["xwininfo", "-id", self.window], env=self.desktop.environment,
                              capture_output=True, text=True).stdout
        values = dict(line.strip().split(":", 1) for line in said.splitlines() if ":" in line)
        return [int(values.get(name, 1)) for name in
                ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")]

    def press(self, *keys):
        self.xdotool("key", *keys)

    @contextlib.contextmanager
    def holding(self, *keys):
        self.xdotool("keydown", *keys)
        try:
            yield
        finally:
            self.xdotool("keyup", *keys)

    def point(self, x, y):
        return "mousemove", "--window", self.window, x, y

    def click(self, x, y, button=1):
        self.xdotool(*self.point(x, y), "click", button)

    def drag(self, start, end, button=1):
        self.xdotool(*self.point(*start), "mousedown", button, *self.point(*end), "mouseup", button)

    def resize(self, width, height):
        self.xdotool("windowsize", "--sync", self.window, width, height)

    def screenshot(self):
        self.press("F12")
        self.last_screenshot = self.folder / self.says("wrote ").split("wrote ")[1]
        with Image.open(self.last_screenshot) as picture:
            return np.asarray(picture.convert("RGB"), dtype=int)

    def rests(self):
        """Waits until it draws no more. Drawing takes about five ticks for each reading."""
        readings = []

        def is_idle():
            fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")")[-1]
            readings.append(sum(map(int, fields.split()[11:13])))
            return len(readings) > 30 and readings[-1] - readings[-30] <= 5
        self.until("it to rest", is_idle)

    def quit(self):
        self.press("Escape")
        self.ends()

    def ends(self):
        """With --validate, a message of the validation layer makes the status 1."""
        if self.process.wait(PATIENCE_S) != 0 or "Validation" in self.log:
            raise AssertionError(f"it ended with {self.process.returncode}:\n{self.log}")
