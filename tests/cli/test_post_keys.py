"""The keys of `post`, from a scene file to the picture."""
import json

import numpy as np
from PIL import Image

from harness import BLACK, NO_DRIVER, SAMPLE, SOURCE, CommandTest

POST_SAMPLE = SAMPLE.with_name("post.json")
EFFECTS = ["bloom_threshold", "motion_blur", "depth_of_field", "distortion", "lens_dirt", "flare",
           "vignette", "chromatic_aberration", "sharpen", "white_balance", "grading", "lut"]


class PostKeys(CommandTest):
    def picture(self, scene, *changes, more=()):
        sets = [word for change in changes for word in ("--set", change)]
        self.render(scene, *sets, *more, kinds=())
        return np.asarray(Image.open(self.folder / "out.png").convert("RGB"), dtype=float)

    def test_each_effect_of_the_sample_shows(self):
        whole = self.picture(POST_SAMPLE)
        for key in EFFECTS:
            with self.subTest(key):
                without = self.picture(POST_SAMPLE, f"post.{key}=0")
                self.assertGreater(np.abs(without - whole).max(), 1)

    def test_false_is_as_if_the_key_were_left_out(self):
        np.testing.assert_array_equal(
            self.picture(POST_SAMPLE, *(f"post.{key}=false" for key in EFFECTS)),
            self.picture(POST_SAMPLE, "post=null"))

    def test_a_stills_streak_is_speed_times_shutter_at_any_frame_rate(self):
        scene = self.scene(
            environment=BLACK, exposure={"ev100": 0}, materials={"glow": {"emissive": 1}},
            camera={"projection": "orthographic", "position": [0, 0, 9], "look_at": [0, 0, 0],
                    "height": 64},
            objects=[{"shape": "box", "size": [2, 8, 1], "material": "glow", "path": [
                {"time": 0, "position": [-600, 0, 0]}, {"time": 4, "position": [600, 0, 0]}]}],
            post={"motion_blur": 0.04, "bloom": False, "tone_map": "linear"})
        for fps in 24, 240:
            row = self.picture(scene, more=("--time", 2, "--fps", fps))[32, :, 1]
            light = ((row / 255 + 0.055) / 1.055) ** 2.4
            self.assertEqual(np.count_nonzero(light > light.max() / 2), 300 * 0.04)

    def test_shorthands_stand_for_their_objects(self):
        self.write("look.cube", POST_SAMPLE.with_name("warm.cube").read_bytes())
        np.testing.assert_array_equal(
            self.picture(POST_SAMPLE, "post.lut=look.cube", "post.lut.strength=0.8",
                         "post.white_balance=5000", "post.white_balance.tint=0.2",
                         "post.motion_blur=0", "post.motion_blur.shutter=0.02", "post.flare=0.3"),
            self.picture(POST_SAMPLE))

    def test_mistakes_are_refused(self):
        self.write("short.cube", "LUT_3D_SIZE 2\n0 0 0\n")
        for post, words in [
                ({"lut": "short.cube"}, ["post.lut", "short.cube", "1 of the 8 entries"]),
                ({"lut": {"file": "none.cube"}}, ["post.lut", "none.cube"]),
                ({"lens_dirt": "none.png"}, ["post.lens_dirt", "none.png"]),
                ({"lens_dirt": [1]}, ["from 0 to 1, a file's path, or an object"]),
                ({"vignette": 2}, ["post.vignette must be true (0.35), false or a number"]),
                ({"motion_blur": 60}, ["post.motion_blur must be a number from 0 to 1"]),
                ({"depth_of_field": {"focus": 2}}, ["focus_distance"]),
                ({"white_balance": 100}, ["from 2000 to 15000"]),
                ({"distortion": {"sources": [{}] * 257}}, ["the limit is 256"])]:
            with self.subTest(json.dumps(post)[:60]):
                self.refused(["render", self.scene(post=post)], *words)

    def test_the_examples_open_without_a_warning(self):
        examples = sorted((SOURCE / "examples" / "scenes" / "lens").glob("*.json"))
        self.assertTrue(examples)
        for example in examples:
            self.assertEqual(self.wold("info", example, env=NO_DRIVER).stderr, "")
