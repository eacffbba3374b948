"""A visit to the demo in a window. With WOLD_TEST_BUILD, its screenshots stay in test-logs/."""
import os
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import numpy as np

from desktop import Desktop, Viewer, difference

BUILD = os.environ.get("WOLD_TEST_BUILD")


def is_cloak(picture):
    red, green, blue = np.moveaxis(picture, 2, 0)
    return (red > 2 * green) & (red > 2 * blue) & (red > 25)


def has_character(picture):
    height, width, _ = picture.shape
    return is_cloak(picture[height // 2:][:height // 8, width // 2 - 4:][:, :8]).mean() > 0.7


def has_alarm(picture):
    red, green, blue = np.moveaxis(picture[-16:-10, -100:-20], 2, 0)
    return (red > 2 * np.maximum(green, blue) + 15).mean() > 0.9


class Visit(unittest.TestCase):
    def screenshot(self, name):
        picture = self.viewer.screenshot()
        if BUILD:
            Path(BUILD, "test-logs").mkdir(exist_ok=True)
            shutil.copy(self.viewer.last_screenshot, Path(BUILD, "test-logs", f"viewer-{name}.png"))
        return picture

    def drive_into_the_wallow(self):
        """It is 13 by 8 m, around x = 49, z = 86, and the truck starts 17 m east of that."""
        viewer = self.viewer
        viewer.press("t")
        viewer.until("a driver's seat, or the reason for none", lambda: (
            "without ODE" in viewer.log
            or "(drive)" in viewer.xdotool("getwindowname", viewer.window)))
        if "without ODE" in viewer.log:
            return
        self.assertFalse(has_alarm(viewer.grab()))
        with viewer.holding("w"):
            viewer.shows("that it is stuck", has_alarm)
        viewer.press("t", "F9")
        x, z = map(float, re.findall(r"= (-?[\d.]+)", viewer.says("the truck stands at")))
        self.assertAlmostEqual(x, 49, delta=6.5 + 2)  # its front wheels are 2 m ahead of that
        self.assertAlmostEqual(z, 86, delta=4)
        self.assertIn(".wsoil", viewer.says("wrote"))

    def test_it_opens_walks_changes_the_time_resizes_gets_stuck_and_quits(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        # tests/demo leaves the generated files here.
        cache = Path(BUILD, "demo-cache") if BUILD else None
        viewer = self.viewer = Viewer(
            self.addCleanup, Desktop(self.addCleanup), Path(scratch.name), "demo", "--size",
            "400x240", "--set", "quality.shadows=true", cache=cache)
        viewer.is_titled("demo (loading)")
        viewer.shows("the progress bar", lambda seen: (seen[..., 0] > seen[..., 2] + 80).any())
        viewer.says("opened demo")
        viewer.press("Tab")
        valley = self.screenshot("valley")
        sky, meadow = valley[:20, 250:].mean(axis=(0, 1)), valley[-40:, 250:].mean(axis=(0, 1))
        self.assertGreater(sky[2], 120)
        self.assertGreater(meadow[1], 1.5 * meadow[2])
        self.assertFalse(has_character(valley))

        viewer.press("c")
        viewer.shows("the character", has_character)
        standing = self.screenshot("standing")
        with viewer.holding("Shift_L", "a"):
            viewer.shows("other ground", lambda seen: difference(seen, standing) > 0.35)
        walked = self.screenshot("walked")
        self.assertTrue(has_character(walked))

        # The square, by the Sky tab's slider at noon and at nine in the evening.
        viewer.press("8", "Tab")
        viewer.says("camera 8 square")
        viewer.shows("the tabs", lambda seen: seen[11, 100:380].max() < 62)
        viewer.click(112, 26)
        viewer.shows("the Sky tab", lambda seen: seen[51, 100:370].max() < 62)
        viewer.click(293, 66)
        noon = self.screenshot("noon")
        viewer.click(352, 66)
        night = self.screenshot("night")
        self.assertLess(night.mean(), 0.6 * noon.mean())

        def lamplight(picture):
            return ((picture[..., 0] > 200) & (picture[..., 2] < 0.7 * picture[..., 0])).sum()
        # The houses are on the left, clear of the yellow tree.
        self.assertGreater(lamplight(night[:, :200]), 20 + 3 * lamplight(noon[:, :200]))

        viewer.resize(300, 300)
        viewer.shows("the new size", lambda seen: seen.shape[:2] == (300, 300))
        square = self.screenshot("resized")
        self.assertEqual(square.shape, (300, 300, 3))
        self.assertGreater(lamplight(square), 20)

        self.drive_into_the_wallow()
        viewer.quit()
