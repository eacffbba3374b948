"""The examples that open a window, under the validation layer."""
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from desktop import PATIENCE_S, Desktop, stop

BUILD = os.environ.get("WOLD_TEST_BUILD")


@unittest.skipUnless(BUILD, "the examples are only in a build folder")
class Examples(unittest.TestCase):
    def run_until(self, name, condition):
        """The condition is given the window's red, green and blue."""
        program = Path(BUILD, "examples", name)
        if not program.exists():
            self.skipTest("the examples were built without SDL2")
        desktop = Desktop(self.addCleanup)
        output = self.enterContext(tempfile.TemporaryFile("w+"))
        process = subprocess.Popen(
            [program], stdout=output, stderr=output,
            env={**desktop.environment, "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation"})
        self.addCleanup(stop, process)
        deadline = time.monotonic() + PATIENCE_S
        while process.poll() is None and time.monotonic() < deadline:
            screen = np.asarray(ImageGrab.grab(xdisplay=desktop.display).convert("RGB"), dtype=int)
            if condition(*np.moveaxis(screen, 2, 0)):
                break
            time.sleep(0.2)
        else:
            self.fail("the picture never came")
        process.terminate()  # which SDL turns into a request to quit
        self.assertEqual(process.wait(PATIENCE_S), 0)
        output.seek(0)
        self.assertNotIn("Validation", output.read())

    def test_the_game_loop_throws_balls_of_three_colours(self):
        self.run_until("game_loop", lambda *channels: all(
            (channels[i] > np.maximum(channels[i - 1], channels[i - 2]) + 40).sum() > 20
            for i in range(3)))

    def test_the_host_shows_the_box_from_the_side_and_from_above(self):
        def has_both_views(red, green, blue):
            box, sky = red > 2 * green + 30, blue > red + 40
            return (box[:, :400].sum() > 3 * box[:, 400:].sum() > 600
                    and sky[170:, :400].sum() > 5000 > sky[170:, 400:].sum())
        self.run_until("own_swapchain", has_both_views)
