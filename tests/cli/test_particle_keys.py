"""`effects`, `emitters` and `colliders`, from a file to the picture."""
import numpy as np
from PIL import Image

from harness import BLACK, SAMPLE, SOURCE, CommandTest, tile_model

PARTICLE_SAMPLE = SAMPLE.with_name("particles.json")
FROM_SOUTH = {"projection": "orthographic", "position": [0, 0, 10], "look_at": [0, 0, 0],
              "height": 8}
EAST, UP = np.meshgrid((np.arange(64) - 31.5) / 8, (31.5 - np.arange(64)) / 8)
EMIT = {"do": "emit", "rate": 5}


def middle(light):
    return [(light * EAST).sum() / light.sum(), (light * UP).sum() / light.sum()]


class ParticleKeys(CommandTest):
    def test_the_sample_shows_what_its_commands_say(self):
        light = self.render(PARTICLE_SAMPLE, "--time", 2)
        np.testing.assert_allclose(middle(light[..., 0]), [1, -2], atol=0.01)
        self.assertAlmostEqual(light[..., 0].sum() / 64 / (np.pi / 48), 8 * 0.75, delta=0.15)
        np.testing.assert_allclose(middle(light[..., 1]), [0, 3], atol=0.03)
        np.testing.assert_allclose(middle(light[..., 2]), [-2, 0], atol=0.01)

    def test_a_texture_and_a_model_are_drawn(self):
        Image.new("RGBA", (4, 4), (0, 255, 0, 255)).save(self.folder / "green.png")
        self.write("tile.gltf", tile_model(material={"emissiveFactor": [1, 0, 0],
                                                     "doubleSided": True}))
        scene = self.scene(environment=BLACK, camera=FROM_SOUTH, emitters=["own"], effects={"own": [
            {"do": "emit", "count": 1, "texture": "green.png"},
            {"do": "set", "size": 2, "opacity": 0, "glow": 3, "position": [-2, 0, 0]},
            {"do": "emit", "count": 9, "model": "tile.gltf"},
            {"do": "set", "size": 0.5, "angle": 80, "position": [2, 0, 0]}]})
        light, ids = self.render(scene, kinds=("radiance", "id"))
        self.assertAlmostEqual(light[..., 1].sum() / 64, 3 * 4, delta=0.1)
        np.testing.assert_array_equal(light[..., 0] > 0, ids == 0xFFFFFFFD)
        np.testing.assert_allclose(middle(light[..., 0]), [2, 0], atol=0.1)

    def test_a_bad_program_is_refused_by_its_place_in_the_file(self):
        many = {"do": "set", "life": 1, "size": 1, "color": 1}
        for commands, *words in (
                ([EMIT, many, "wind"], "effects.own[2] (wind)", "through drag"),
                ([EMIT, many, {"do": "set", "color": -1}], "effects.own[2] (set)", "color is -1"),
                (["gravity"], "effects.own[0]", "starts with an emit"),
                ([EMIT, "gravty"], "effects.own[1]", 'did you mean "gravity"'),
                ([EMIT, "set"], "effects.own[1]", "no attribute"),
                ([EMIT, {"do": "curve", "keys": [[0, 1], [1, 0]]}], "effects.own[1]", '"of"'),
                ([EMIT, {"do": "curve", "of": "size", "keys": [[0, 1, 1], [1, 0]]}], "keys[0]"),
                ([EMIT, {"do": "spawn", "when": "death", "group": "ashs"},
                  {"do": "emit", "name": "ash"}], "effects.own[1].group", 'did you mean "ash"'),
                ([{**EMIT, "texture": "none.png"}], "effects.own[0].texture", "none.png"),
                ([EMIT] * 17, "effects.own[16]", "at most 16"),
                ([EMIT] + [many] * 90, "effects.own", "more than 256"),
                ([], "effects.own", "no commands")):
            with self.subTest(words):
                self.refused(["render", self.scene(effects={"own": commands})], *words)
        self.refused(["render", self.scene(emitters=["smok"])], "emitters[0].effect", '"smoke"')
        self.refused(["render", self.scene(colliders=[{}] * 129)], "colliders", "128")

    def test_a_full_pool_names_its_emitter(self):
        scene = self.scene(emitters=["fire", {"effect": "rain", "density": 100}])
        self.refused(["info", scene], "emitters[1]", "particle pool full")
        scene = self.scene(emitters=[{"effect": "smoke", "scale": 50}])
        self.refused(["info", scene], "emitters[0]", "the limit is 60")

    def test_a_path_that_loops_leaves_nothing_across_its_jump(self):
        path = {"loop": True, "keys": [{"time": 0, "position": [-3, 0, 0]},
                                       {"time": 0.99, "position": [3, 0, 0]}]}
        scene = self.scene(environment=BLACK, camera=FROM_SOUTH,
                           emitters=[{"effect": "own", "path": path}],
                           effects={"own": [{"do": "emit", "rate": 9000},
                                            {"do": "set", "life": 0.2, "opacity": 0, "glow": 1}]})
        light = self.render(scene, "--time", 1.09)[..., 0]
        self.assertEqual(light[abs(EAST) < 2].sum(), 0)
        self.assertGreater(min(light[EAST < 0].sum(), light[EAST > 0].sum()), 0)

    def test_the_examples_open_without_a_warning(self):
        examples = sorted((SOURCE / "examples" / "scenes" / "particles").glob("*.json"))
        self.assertGreater(len(examples), 3)
        for example in examples:
            self.assertEqual(self.wold("info", example).stderr, "")
