"""`wold view` on a small scene. Starting is slow, so one viewer serves all the cases of a class."""
import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import NO_DISPLAY, PATIENCE_S, SOURCE, WOLD, Desktop, Viewer, difference
from dropping import drop

RED, GREEN, BLUE = range(3)
WIDTH, HEIGHT = 480, 300
# The panels' places, in points from the window's top right corner.
TABS = {"Fog": -247, "Lens": -203, "Quality": -149, "Debug": -91, "Stats": -39}
LABEL, VALUE = -295, -100


def row(number):
    """The first is a heading."""
    return 66 + 24 * number


def scene(color=RED, **more):
    """A box on a floor, in even light."""
    return json.dumps({
        "version": 1, "environment": {"luminance": 100}, "exposure": {"ev100": 7},
        "camera": {"position": [0, 2, 8], "look_at": [0, 1, 0]},
        "cameras": {"near": {"position": [-2, 1, 4], "look_at": [-2, 1, 0]}},
        "materials": {"floor": {"base_color": [0.2, 0.2, 0.2]},
                      "paint": {"base_color": [0.6 * (i == color) for i in range(3)]}},
        "objects": [{"shape": "plane", "size": [60, 60], "material": "floor"},
                    {"shape": "box", "size": [1, 2, 1], "material": "paint",
                     "position": [-2, 1, 0]}],
        "quality": {"antialiasing": "none", "shadows": False, "ambient_occlusion": False},
        "post": {"bloom": 0}, **more})


def coloured(picture, channel):
    others = np.delete(picture, channel, axis=2).max(axis=2)
    return picture[..., channel] > 2 * others + 15


def middle(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.mean(), rows.mean()])


def has_alarm(picture):
    """Its panel is dark red, at the bottom left."""
    return coloured(picture[-16:-10, 20:100], RED).mean() > 0.9


def panels(picture):
    """They are the only thing so dark."""
    return picture.max(axis=2) < 62


class Scratch(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.path = cls.folder / "scene.json"
        cls.path.write_text(scene())


class Live(Scratch):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.shaders = cls.folder / "the src; $HOME"
        arguments = ["scene.json", "--size", f"{WIDTH}x{HEIGHT}"]
        if (SOURCE / "src").is_dir() and shutil.which("glslc"):
            arguments += ["--watch-shaders", shutil.copytree(SOURCE / "src", cls.shaders)]
        cls.viewer = Viewer(cls.addClassCleanup, Desktop(cls.addClassCleanup), cls.folder,
                            *arguments)
        cls.viewer.says("opened scene.json")
        cls.first = cls.viewer.screenshot()

    @classmethod
    def tearDownClass(cls):
        cls.viewer.quit()

    def tearDown(self):
        if self.path.read_text() != scene():
            self.save(scene())
        self.viewer.press("0", "o")
        self.assertLess(difference(self.viewer.screenshot(), self.first), 0.001)

    def save(self, text):
        self.path.write_text(text)
        self.viewer.says("reloaded")

    def open_tab(self, name):
        self.viewer.click(WIDTH + TABS[name], 26)
        self.addCleanup(self.viewer.click, WIDTH + TABS[name], 26)
        return self.viewer.shows("the tab", lambda seen: panels(seen)[50:150, -312].all())

    def until_screenshot(self, what, condition):
        def look():
            picture = self.viewer.screenshot()
            return picture if condition(picture) else None
        return self.viewer.until(what, look)

    def test_it_shows_what_render_draws_and_screenshots_leave_out_the_panels(self):
        subprocess.run([WOLD, "render", "scene.json", "--size", f"{WIDTH}x{HEIGHT}", "--samples=1",
                        "-o", "still.png"], cwd=self.folder, check=True, capture_output=True)
        with Image.open(self.folder / "still.png") as still:
            self.assertLess(difference(self.first, np.asarray(still.convert("RGB"), int)), 0.001)
        self.viewer.shows("the tabs", lambda seen: panels(seen)[10:14, -300:-20].all())
        self.viewer.press("Tab")
        self.viewer.shows("no panels", lambda seen: difference(seen[:200], self.first[:200]) == 0)
        self.viewer.press("Tab", "F1")
        self.viewer.shows("the help", lambda seen: panels(seen)[20:250, 10:14].all())
        self.viewer.press("F1")

    def test_a_screenshot_overwrites_nothing(self):
        self.viewer.screenshot()
        number = int(self.viewer.last_screenshot.stem[-3:])
        mine = self.folder / f"scene-{number + 1:03}.png"
        mine.write_text("mine")
        self.viewer.screenshot()
        self.assertEqual(self.viewer.last_screenshot.name, f"scene-{number + 2:03}.png")
        self.assertEqual(mine.read_text(), "mine")

    def test_orbit_fly_and_named_cameras(self):
        box = coloured(self.first, RED)
        # Half a turn about the middle puts the box on the other side.
        for _ in range(2):
            self.viewer.drag((20, 150), (20 + HEIGHT * 90 // 120, 150))
        behind = coloured(self.viewer.screenshot(), RED)
        np.testing.assert_allclose(middle(behind), middle(box[:, ::-1]), atol=2)
        self.viewer.press("1")
        near = coloured(self.viewer.screenshot(), RED)
        np.testing.assert_allclose(middle(near), [WIDTH / 2, HEIGHT / 2], atol=2)
        self.viewer.press("f")
        self.viewer.is_titled("(fly)")
        with self.viewer.holding("s"):
            self.viewer.shows("a smaller box",
                              lambda seen: coloured(seen, RED).sum() < near.sum() / 2)
        self.assertAlmostEqual(middle(coloured(self.viewer.screenshot(), RED))[0], WIDTH / 2,
                               delta=2)

    def test_the_character_walks_and_rides_behind_a_wall_that_dissolves(self):
        wall = {"shape": "box", "size": [40, 8, 0.2], "position": [0, 4, 4.5], "material": "paint"}
        self.save(scene(GREEN, objects=[json.loads(scene())["objects"][0], wall]))
        self.assertGreater(coloured(self.viewer.screenshot(), GREEN)[:250].mean(), 0.99)
        self.viewer.press("c")
        standing = self.until_screenshot("a cloak", lambda seen: coloured(seen, RED).sum() > 500)
        np.testing.assert_allclose(middle(coloured(standing, RED)), [WIDTH / 2, HEIGHT / 2],
                                   atol=25)
        self.assertGreater(coloured(standing, GREEN)[:200, :20].mean(), 0.99)
        with self.viewer.holding("w"):
            self.viewer.shows("the wall left behind",
                              lambda seen: not coloured(seen, GREEN).any())
        self.viewer.press("r")
        self.viewer.is_titled("(ride)")
        # The horse is a grey, and stands out from the floor below its rider.
        self.until_screenshot("a horse", lambda seen: (seen[160:230].min(axis=2) > 110).sum() > 200)

    def test_a_changed_file_reloads_and_keeps_the_camera(self):
        self.viewer.drag((100, 150), (160, 170))
        before = coloured(self.viewer.screenshot(), RED)
        self.assertGreater(np.abs(middle(before) - middle(coloured(self.first, RED))).max(), 5)
        self.save(scene(GREEN))
        np.testing.assert_allclose(middle(coloured(self.viewer.screenshot(), GREEN)),
                                   middle(before), atol=1)
        beside = self.path.with_suffix(".new")
        beside.write_text(scene(BLUE))
        beside.replace(self.path)
        self.viewer.says("reloaded")
        np.testing.assert_allclose(middle(coloured(self.viewer.screenshot(), BLUE)),
                                   middle(before), atol=1)

    def test_a_broken_file_shows_its_error_and_keeps_the_scene(self):
        text = scene(GREEN)
        with self.path.open("w") as half_written:
            half_written.write(text[:200])
            half_written.flush()
            self.assertIn("scene.json", self.viewer.says("error"))
            self.viewer.shows("the error", has_alarm)
            self.assertEqual(difference(self.viewer.screenshot(), self.first), 0)
            half_written.write(text[200:])
        self.viewer.says("reloaded")
        self.viewer.shows("the new scene",
                          lambda seen: coloured(seen, GREEN).any() and not has_alarm(seen))
        self.path.unlink()
        self.viewer.says("error")
        self.save(scene())

    def test_a_file_that_the_scene_names_is_watched_even_while_it_is_missing(self):
        materials = json.loads(scene())["materials"]
        self.path.write_text(scene(materials={**materials, "paint": {"base_color_map": "a.png"}}))
        self.assertIn("a.png", self.viewer.says("warning"))
        self.viewer.says("reloaded")
        for channel, color in (GREEN, "#00c000"), (BLUE, "#0000c0"):
            Image.new("RGB", (4, 4), color).save(self.folder / "a.png")
            self.viewer.says("reloaded")
            self.assertGreater(coloured(self.viewer.screenshot(), channel).sum(), 1000)

        self.path.write_text(scene(objects=[{"model": "a.gltf"}]))
        self.assertIn("a.gltf", self.viewer.says("error"))
        (self.folder / "a.gltf").write_text('{"asset": {"version": "2.0"}}')
        self.viewer.says("reloaded")

    def test_dropping_opens_a_file_unless_it_is_broken(self):
        other, broken = self.folder / "un café.json", self.folder / "broken.json"
        other.write_text(scene(BLUE))
        broken.write_text('{"version": 1, "objetcs": []}')
        drop(self.viewer, broken)
        self.assertIn("objetcs", self.viewer.says("error"))
        self.viewer.shows("the error", has_alarm)
        self.assertEqual(difference(self.viewer.screenshot(), self.first), 0)
        drop(self.viewer, other)
        self.viewer.says("opened")
        self.viewer.is_titled("un café.json")
        self.assertGreater(coloured(self.viewer.screenshot(), BLUE).sum(), 1000)
        drop(self.viewer, self.path)
        self.viewer.says("opened")

    def test_a_slider_changes_its_key_and_a_right_click_puts_it_back(self):
        self.open_tab("Lens")
        self.viewer.drag((WIDTH + VALUE, row(2)), (WIDTH + VALUE - 20, row(2)))
        darker = self.until_screenshot("less light",
                                       lambda seen: difference(seen, self.first) > 0.5)
        self.assertLess(darker.mean(), self.first.mean())
        np.testing.assert_allclose(middle(darker[..., RED] > 3 * darker[..., GREEN] + 5),
                                   middle(coloured(self.first, RED)), atol=2)
        self.viewer.click(WIDTH + LABEL, row(2), button=3)
        self.until_screenshot("the first picture", lambda seen: difference(seen, self.first) == 0)

    def test_debug_views_frozen_culling_and_typed_keys(self):
        self.open_tab("Debug")
        line, put_back = (WIDTH + VALUE, row(8) + 4), (WIDTH + VALUE, HEIGHT - 26)
        self.viewer.click(WIDTH + VALUE, row(5))
        self.viewer.click(WIDTH + VALUE, row(6) + 2)
        self.until_screenshot("an image", lambda seen: difference(seen, self.first) > 0.2)
        self.viewer.click(WIDTH + LABEL, row(1), button=3)
        self.until_screenshot("no image", lambda seen: difference(seen, self.first) == 0)

        # Looking away, freezing, and looking back leaves the box culled.
        self.viewer.drag((10, 100), (WIDTH - 10, 100), button=3)
        self.assertFalse(coloured(self.viewer.screenshot(), RED).any())
        self.viewer.click(WIDTH - 178, row(6))
        self.viewer.press("0")
        self.assertFalse(coloured(self.viewer.screenshot(), RED).any())
        self.viewer.click(WIDTH - 178, row(6))
        self.until_screenshot("the box", lambda seen: difference(seen, self.first) == 0)

        self.viewer.xdotool(*self.viewer.point(*line), "click", 1, "type", "fog.extintion=1")
        self.viewer.press("Return")
        self.assertIn("extintion", self.viewer.says("error"))
        self.viewer.shows("the error", has_alarm)
        self.viewer.xdotool("click", 1, "type", "materials.paint.base_color=[0,0,1]")
        self.viewer.press("Return")
        self.until_screenshot("blue paint", lambda seen: coloured(seen, BLUE).sum() > 1000)
        self.viewer.xdotool(*self.viewer.point(*put_back), "click", "--repeat", 5, 5)
        self.viewer.click(*put_back)

    def test_resizing_full_screen_and_vsync(self):
        self.viewer.resize(200, 333)
        self.viewer.shows("the new size", lambda seen: seen.shape[:2] == (333, 200))
        self.until_screenshot("a tall picture", lambda seen: seen.shape[:2] == (333, 200))
        self.viewer.resize(1, 1)
        self.until_screenshot("one pixel", lambda seen: seen.shape[:2] == (1, 1))
        self.viewer.resize(WIDTH, HEIGHT)
        self.viewer.press("v", "F11")
        self.viewer.says("vsync off")
        self.until_screenshot("the whole screen", lambda seen: seen.shape[:2] == (600, 800))
        self.viewer.press("v", "F11")
        self.until_screenshot("the window", lambda seen: seen.shape == self.first.shape)

    def test_minimised_it_draws_nothing_but_still_reloads(self):
        self.viewer.xdotool("windowminimize", "--sync", self.viewer.window)
        self.viewer.rests()
        self.save(scene(GREEN))
        self.viewer.xdotool("windowactivate", "--sync", self.viewer.window)
        self.viewer.shows("the new scene", lambda seen: coloured(seen, GREEN).sum() > 1000)

    def test_a_changed_shader_is_used_unless_it_is_broken(self):
        if not self.shaders.is_dir():
            self.skipTest("it needs Wold's source, and glslc")
        shader, = self.shaders.rglob("background.frag")
        included, text = shader.with_name("tint.glsl"), shader.read_text()
        included.write_text("const vec4 tint = vec4(0, 1, 0, 1);\n")
        end = text.rindex("}")
        shader.write_text(text[:end].replace("void main", '#include "tint.glsl"\nvoid main')
                          + "color *= tint;\n}\n")
        self.viewer.says("replaced")
        tinted = self.viewer.screenshot()
        self.assertGreater((tinted[:50, :, GREEN] - tinted[:50, :, BLUE]).min(), 50)
        included.write_text("const vec4 tint = nonsense;\n")
        self.assertIn("tint.glsl:1", self.viewer.says("error"))
        self.viewer.shows("the error", has_alarm)
        self.assertEqual(difference(self.viewer.screenshot(), tinted), 0)
        included.write_text("const vec4 tint = vec4(1);\n")
        self.viewer.says("replaced")
        self.viewer.shows("no error", lambda seen: not has_alarm(seen))
        self.assertEqual(self.viewer.log.count("replaced"), 2)


class Starting(Scratch):
    def fails(self, arguments, env, status, words):
        done = subprocess.run([WOLD, "view", *arguments], cwd=self.folder, capture_output=True,
                              text=True, env={**env, "XDG_CACHE_HOME": str(self.folder)},
                              timeout=PATIENCE_S)
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(words, done.stderr)

    def test_without_a_display_it_says_so(self):
        self.fails(["scene.json"], {**NO_DISPLAY, "SDL_VIDEODRIVER": "offscreen"}, 1, "no display")

    def test_the_command_links_no_library_of_windows(self):
        libraries = subprocess.run(["ldd", WOLD], capture_output=True, text=True, check=True).stdout
        self.assertIn("libwold", libraries)
        self.assertNotRegex(libraries, "SDL|X11|wayland")

    def test_bad_input_and_a_missing_driver(self):
        env = Desktop(self.addCleanup).environment
        self.fails(["missing.json"], env, 2, "missing.json")
        self.fails(["scene.json", "--set", "fog=-1"], env, 2, "fog")
        self.fails(["scene.json", "--watch-shaders", "."], env, 2, "src folder")
        self.fails(["scene.json", "--device", "no such device"], env, 2, "no such device")
        env.update(VK_DRIVER_FILES=os.devnull, VK_ADD_DRIVER_FILES="")
        self.fails(["scene.json"], env, 1, "driver")

    def test_a_dense_screen_gets_larger_panels_and_a_signal_ends_it_cleanly(self):
        (self.folder / "resources").write_text("Xft.dpi: 192\n")
        viewer = Viewer(self.addCleanup, Desktop(self.addCleanup, "800x1100"), self.folder,
                        "scene.json", "--size", "700x200", env={"XENVIRONMENT": "resources"})
        viewer.says("opened")
        seen = viewer.shows("the tabs", lambda seen: panels(seen)[24, -24] and seen[0].min() > 99)
        self.assertAlmostEqual(panels(seen)[24].sum(), 2 * 308, delta=4)
        viewer.process.terminate()
        self.assertEqual(viewer.process.wait(PATIENCE_S), 0, viewer.log)
