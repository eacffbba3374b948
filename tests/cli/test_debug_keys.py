"""`debug`, --debug and `quality.preset`."""
import json

import jsonschema
import numpy as np
from PIL import Image

from harness import SAMPLE, CommandTest

DEBUG_SAMPLE = SAMPLE.with_name("debug.json")
BARE = ("--set", "terrain=null", "--set", "fog=null")
UNFROZEN = ("--set", "debug.culling_camera=null")


class DebugKeys(CommandTest):
    def picture(self, *arguments):
        self.render(DEBUG_SAMPLE, *BARE, *arguments)
        return np.asarray(Image.open(self.folder / "out.png"), int)

    def stats(self, *arguments):
        self.render(DEBUG_SAMPLE, "--stats", "stats.json", *UNFROZEN, *arguments)
        return json.loads((self.folder / "stats.json").read_text())

    def test_the_sample_fits_the_schema(self):
        jsonschema.validate(json.loads(DEBUG_SAMPLE.read_text()),
                            json.loads(self.wold("schema").stdout))

    def test_each_view_shows_something_else(self):
        views = ("none", "wireframe", "lod", "clusters", "cascades", "atlas", "image:depth")
        pictures = [self.picture(*UNFROZEN, "--debug", view) for view in views]
        for i, view in enumerate(views):
            for other, picture in zip(views, pictures[:i]):
                self.assertGreater(np.abs(pictures[i] - picture).mean(), 1, (view, other))
        np.testing.assert_array_equal(self.picture(*UNFROZEN, "--set", "debug=lod"), pictures[2])
        brighter = self.picture(*UNFROZEN, "--debug", "image:depth", "--set", "debug.gain=4")
        self.assertGreater(brighter.mean(), pictures[-1].mean() + 5)

    def test_culling_goes_by_the_named_or_stated_camera(self):
        guard = json.loads(DEBUG_SAMPLE.read_text())["cameras"]["guard"]
        self.assertIn(3, self.render(DEBUG_SAMPLE, *BARE, *UNFROZEN, kinds=("id",)))
        by_name = self.render(DEBUG_SAMPLE, *BARE, kinds=("id",))
        self.assertIn(2, by_name)
        self.assertNotIn(3, by_name)
        np.testing.assert_array_equal(by_name, self.render(
            DEBUG_SAMPLE, *BARE, "--set", f"debug.culling_camera={json.dumps(guard)}",
            kinds=("id",)))

    def test_an_unknown_image_lists_the_names(self):
        done = self.wold("render", DEBUG_SAMPLE, *BARE, "--size", "16x16", "--samples", 1,
                         "--debug", "image:nonsense", status=2)
        self.assertRegex(done.stderr, '"nonsense".* depth,')
        self.assertEqual(self.files(), [])

    def test_bad_values_are_refused(self):
        scene = self.scene()
        for words, expected in ((["--debug", "wirefame"], 'did you mean "wireframe"'),
                                (["--debug", "image"], "debug.image"),
                                (["--debug", "lod:2"], "image:NAME"),
                                (["--set", "debug.culling_camera=x"], "debug.culling_camera"),
                                (["--set", "debug.culling_camera.attach=0"], "attach"),
                                (["--set", "quality.preset=best"], '"ultra"')):
            with self.subTest(words):
                self.refused(["render", scene, *words], expected)

    def test_lower_presets_draw_less_in_less_memory(self):
        low, medium, high = (self.stats("--set", f'quality={{"preset":"{preset}"}}')
                             for preset in ("low", "medium", "high"))
        for count in ("grass_clumps", "device_memory_bytes"):
            self.assertTrue(low[count] < medium[count] < high[count], count)
        self.assertEqual((low["shadowed_lights"], medium["shadowed_lights"]), (0, 1))
        self.assertGreater(low["pipelines_compiled"], 0)
