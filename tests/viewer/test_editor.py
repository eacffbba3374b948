"""`wold edit`, by mouse and keys alone. Starting is slow, so one editor builds a world from an
empty folder, and the cases go on from there."""
import base64
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import NO_DISPLAY, PATIENCE_S, USER_CACHE, WOLD, Desktop, Viewer, difference
from dropping import drop

WIDTH, HEIGHT = 960, 540
# It is only shown: these take longest to compile and to draw, and are no part of the editing.
LOOK = ["--set", "clouds=null", "--set", "terrain.grass=false", "--set", "quality.shadows=false",
        "--set", "quality.ambient_occlusion=false"]
LIBRARY, HOUSE_ROW, LAMP_ROW, UNDO = (155, 66), (100, 90), (100, 110), (165, 26)
HILL, SUMMIT, HOUSE, LAMP, MEADOW = (580, 225), (580, 152), (540, 400), (400, 440), (280, 300)
ROAD = [(240, 430), (380, 330), (400, 250)]
KEY_STEP_S = 2


class Editor(Viewer):
    COMMAND = "edit"

    def is_changed(self, expected):
        self.until(f"a title that is {'' if expected else 'not '}starred", lambda: self.xdotool(
            "getwindowname", self.window).startswith("*") == expected)

    def save(self):
        self.press("ctrl+s")
        self.says("Saved")

    def place(self, row, spot):
        self.click(*row)
        self.click(*spot)
        self.press("Escape", "Escape")


def is_sky(picture, spot):
    red, green, blue = picture[spot[1], spot[0]]
    return blue > 120 and blue >= green - 10


def triangle_gltf():
    corners = np.array([[-3, 0, 0], [3, 0, 0], [0, 6, 0]], "<f4").tobytes()
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"doubleSided": True, "pbrMetallicRoughness": {
            "baseColorFactor": [1, 0, 1, 1], "metallicFactor": 0}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [-3, 0, 0], "max": [3, 6, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,"
                     + base64.b64encode(corners).decode()}]})


def magenta(picture):
    return np.minimum(picture[..., 0], picture[..., 2]) > 1.5 * picture[..., 1] + 25


class Editing(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.world = cls.folder / "world"
        cls.world.mkdir()
        cls.path, cls.autosave = cls.world / "scene.json", cls.world / "scene.autosave.json"
        cls.desktop = Desktop(cls.addClassCleanup, "1100x700")
        cls.start()
        cls.build(cls.editor)

    @classmethod
    def start(cls):
        cls.editor = Editor(cls.addClassCleanup, cls.desktop, cls.folder, "world",
                            "--size", f"{WIDTH}x{HEIGHT}", *LOOK)
        cls.editor.says("editing")

    @classmethod
    def build(cls, editor):
        editor.xdotool(*editor.point(480, 400), "click", 5)  # a notch back from the file's camera
        editor.press("4", *["bracketright"] * 3)
        editor.shows("sky where the hill will be", lambda seen: is_sky(seen, SUMMIT))
        editor.xdotool(*editor.point(*HILL), "mousedown", 1)
        editor.shows("the hill, while it rises", lambda seen: not is_sky(seen, SUMMIT))
        editor.xdotool("mouseup", 1)
        editor.press("5")
        for spot in ROAD:
            editor.click(*spot)
        editor.press("Return")
        editor.click(*LIBRARY)
        editor.place(HOUSE_ROW, HOUSE)
        editor.place(LAMP_ROW, LAMP)
        editor.press("k")
        editor.is_changed(True)
        editor.save()
        editor.is_changed(False)
        cls.built = json.loads(cls.path.read_text())

    def render(self, scene):
        """Its picture, and its depths."""
        subprocess.run([WOLD, "render", scene, "--size", f"{WIDTH}x{HEIGHT}", "--samples=1",
                        "--time", str(KEY_STEP_S), "--set", "quality.preset=low", *LOOK,
                        "-o", "still.png", "--save", "depth=depth.npy"],
                       cwd=self.folder, check=True, capture_output=True,
                       env={"MESA_SHADER_CACHE_DIR": USER_CACHE, **os.environ,
                            "XDG_CACHE_HOME": str(self.folder / "cache")})
        with Image.open(self.folder / "still.png") as still:
            return np.asarray(still.convert("RGB"), int), np.load(self.folder / "depth.npy")

    def saved(self, path=None):
        return json.loads((path or self.path).read_text())

    def change(self):
        self.editor.place(LAMP_ROW, MEADOW)
        self.editor.is_changed(True)

    def test_a_hill_a_road_a_house_and_a_lamp_are_saved_and_render_as_they_are_seen(self):
        built, editor = self.built, self.editor
        self.assertTrue(built["clouds"] and built["terrain"]["grass"] and "quality" not in built)
        self.assertTrue((self.world / built["terrain"]["sculpt"]["file"]).is_file())
        road, = built["terrain"]["roads"]
        self.assertEqual(len(road["points"]), len(ROAD))
        self.assertEqual(len(built["lights"]), 1)
        self.assertLess({"House", "Street lamp"}, {entry["name"] for entry in built["objects"]})

        meadow = {key: built[key] for key in built if key not in ("objects", "lights")}
        meadow["terrain"] = {key: value for key, value in built["terrain"].items()
                             if key not in ("sculpt", "roads")}
        (self.folder / "meadow.json").write_text(json.dumps(meadow))
        before, depth_before = self.render("meadow.json")
        after, depth_after = self.render(self.path)
        self.assertTrue(np.isinf(depth_before[SUMMIT[::-1]]) and depth_after[SUMMIT[::-1]] < 200)

        editor.press("Tab")
        self.addCleanup(editor.press, "Tab")
        seen = editor.shows("the still", lambda seen: difference(seen, after) < 0.01)
        print(f"the window differs in {difference(seen, after):.2%} of its pixels, and from the "
              f"bare meadow in {difference(seen, before):.2%}")
        self.assertGreater(difference(seen, before), 0.04)
        # Each is where it was clicked, and the window has it too. That is drawn at half size, where
        # a thin post keeps about half of its contrast; what is missing has none.
        for name, (x, y) in [("hill", SUMMIT), ("road", ROAD[1]), ("house", HOUSE), ("lamp", LAMP)]:
            near = np.s_[y - 20:y + 10, x - 15:x + 15]
            added, shown = (after - before)[near], (seen - before)[near]
            with self.subTest(name):
                self.assertGreater((np.abs(added).max(axis=2) > 24).sum(), 20)
                self.assertGreater((shown * added).sum() / (added * added).sum(), 0.25)
        editor.rests()

    def test_a_model_is_dropped_at_the_pointer_and_undone(self):
        editor, model = self.editor, self.folder / "un café.gltf"
        model.write_text(triangle_gltf())
        editor.xdotool(*editor.point(*MEADOW))
        drop(editor, model)
        seen = editor.shows("the model", lambda seen: magenta(seen).sum() > 500)
        rows, columns = np.nonzero(magenta(seen))
        self.assertAlmostEqual(rows.max(), MEADOW[1], delta=8)
        self.assertAlmostEqual(columns[rows > rows.max() - 8].mean(), MEADOW[0], delta=12)
        editor.press("ctrl+z")
        editor.is_changed(False)
        editor.shows("no model", lambda seen: not magenta(seen).any())
        editor.press("ctrl+y")
        editor.save()
        self.assertEqual(self.saved()["objects"][-1]["model"], "../un café.gltf")
        editor.click(*UNDO)
        editor.save()
        self.assertEqual(self.saved(), self.built)

    def test_an_outside_change_is_reloaded_but_not_over_changes(self):
        editor, original = self.editor, self.path.read_text()
        theirs = json.loads(original)
        theirs["materials"]["roof tiles"]["base_color"] = [1, 0, 1]
        self.path.write_text(json.dumps(theirs))
        editor.says("Reloaded")
        editor.shows("their roof", lambda seen: magenta(seen).sum() > 500)
        editor.is_changed(False)

        self.change()
        self.path.write_text(original)
        editor.says("Someone else")
        editor.press("ctrl+s")
        editor.says("asking: Changed on disk")
        editor.press("Escape", "ctrl+s")
        editor.says("asking: Changed on disk")
        self.assertEqual(self.path.read_text(), original)
        editor.press("r")
        editor.says("Reloaded")
        editor.shows("the first roof", lambda seen: not magenta(seen).any())

        self.change()
        self.path.write_text(json.dumps(theirs))
        editor.press("ctrl+s", "o")
        editor.says("Saved")
        self.assertEqual(len(self.saved()["lights"]), 2)
        self.assertEqual(self.saved()["materials"], self.built["materials"])
        editor.press("ctrl+z")
        editor.save()

    def test_an_image_that_is_changed_or_lost_on_disk_is_noticed(self):
        editor, original = self.editor, self.saved()
        sculpt = self.world / original["terrain"]["sculpt"]["file"]
        pixels = sculpt.read_bytes()
        sculpt.write_bytes(pixels + b"\0")
        editor.says("Reloaded")
        sculpt.unlink()
        editor.press("ctrl+q")
        editor.says("asking: Save before quitting")
        editor.press("Escape")
        editor.save()
        self.assertEqual((self.saved(), sculpt.read_bytes()), (original, pixels))

    def test_one_walks_and_drives_and_returns_to_the_same_view_and_world(self):
        editor, original = self.editor, self.saved()
        editor.press("k")
        first = editor.screenshot()
        for key, activity in ("v", "(walk)"), ("t", "(drive)"):
            editor.press(key)
            if "without ODE" in editor.until(activity, lambda: (
                    activity in editor.xdotool("getwindowname", editor.window)
                    or "without ODE" in editor.log) and editor.log):
                break
            standing = editor.screenshot()
            with editor.holding("w"):
                editor.until("some way to be made",
                             lambda: difference(editor.screenshot(), standing) > 0.03)
            editor.press(key)
            editor.is_titled("(move)")
            editor.until("the first view", lambda: difference(editor.screenshot(), first) < 0.005)
        editor.press("k")
        editor.save()
        *_, left, returned = self.saved()["camera"]["path"]
        self.assertEqual({**left, "time": left["time"] + KEY_STEP_S}, returned)
        self.assertEqual({**self.saved(), "camera": 0}, {**original, "camera": 0})

    def test_quitting_asks_and_changes_outlast_a_kill(self):
        editor, original = self.editor, self.path.read_text()
        self.change()
        editor.press("Escape", "ctrl+q")
        editor.says("asking: Save before quitting")
        editor.press("Escape")
        editor.until("an autosave", lambda: self.autosave.is_file())
        editor.process.kill()
        editor.process.wait()
        self.assertEqual(self.path.read_text(), original)

        self.start()
        editor = self.editor
        editor.says("asking: Recover")
        editor.press("Return")
        editor.is_changed(True)
        editor.press("ctrl+shift+s")
        editor.xdotool("type", "scene.json/under a file")
        editor.press("Return")
        editor.says("asking: Not saved")
        editor.press("s")
        editor.xdotool("type", "second")
        editor.press("Return")
        editor.is_titled("second.json")
        self.assertEqual(len(self.saved(self.world / "second.json")["lights"]), 2)
        self.assertEqual(self.path.read_text(), original)

        editor.press("ctrl+z", "alt+F4")
        editor.says("asking: Save before quitting")
        editor.press("Return")
        editor.ends()
        self.assertEqual(self.saved(self.world / "second.json"), json.loads(original))
        self.assertEqual(list(self.world.glob("*.autosave.json")), [])


class Starting(unittest.TestCase):
    def test_what_cannot_be_edited_says_why(self):
        desktop = Desktop(self.addCleanup)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "bad.json").write_text('{"version": 1, "objetcs": []}')
            for arguments, env, status, words in [
                    (["demo"], NO_DISPLAY, 2, "wold demo DIR"),
                    ([], {**NO_DISPLAY, "SDL_VIDEODRIVER": "offscreen"}, 1, "no display"),
                    (["bad.json"], desktop.environment, 2, "objetcs")]:
                done = subprocess.run([WOLD, "edit", *arguments], cwd=folder, capture_output=True,
                                      text=True, timeout=PATIENCE_S,
                                      env={**env, "XDG_CACHE_HOME": folder})
                self.assertEqual(done.returncode, status, done.stderr)
                self.assertIn(words, done.stderr)
