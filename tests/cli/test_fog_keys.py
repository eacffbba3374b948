"""Each key of `fog` reaches the renderer. Most cases look down through 10 m of it at a glowing
floor, where the share of light that is left gives the optical depth."""
import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from harness import BLACK, EAST, FOG_SAMPLE, FROM_ABOVE, GROUND, LAMBERT, SOUTH, CommandTest

SOOT = {**LAMBERT, "base_color": [0, 0, 0]}
CAMERA = {**FROM_ABOVE, "near": 0}
BOX = {"shape": "box", "size": [3, 4, 1], "position": [0, 5, 0], "extinction": 0.2}
BALL = {"shape": "sphere", "radius": 1.5, "position": [0, 5, 0], "extinction": 0.3}


class FogTest(CommandTest):
    def optical_depth(self, fog, *arguments):
        scene = self.scene(camera=CAMERA, environment=BLACK, objects=[GROUND], fog=fog,
                           materials={"chalk": {**SOOT, "emissive": 100}})
        return -np.log(self.render(scene, *arguments)[..., 1] / 100)

    def glow(self, fog, **keys):
        """What the fog scatters towards the camera, in front of a black floor."""
        return self.render(self.scene(camera=CAMERA, objects=[GROUND], materials={"chalk": SOOT},
                                      fog=fog, **keys))[32, 32]


class Layer(FogTest):
    def test_extinction_is_smooth_and_may_stand_alone(self):
        assert_allclose(self.optical_depth({"extinction": 0.07}), 0.7, rtol=0.01)
        assert_allclose(self.optical_depth(0.07, "--set", "fog=0.2"), 2, rtol=0.01)
        assert_allclose(self.optical_depth(0.07, "--set", "fog=null"), 0, atol=1e-3)

    def test_it_thins_above_its_base_height(self):
        fog = {"extinction": 0.1, "height_falloff": 0.3}
        from_0 = 0.1 / 0.3 * (1 - np.exp(-0.3 * 10))
        assert_allclose(self.optical_depth(fog), from_0, rtol=0.01)
        assert_allclose(self.optical_depth({**fog, "base_height": 4}), from_0 * np.exp(0.3 * 4),
                        rtol=0.01)

    def test_albedo_is_the_share_that_is_scattered(self):
        for keys, albedo in (({}, [1, 1, 1]), ({"albedo": [0.8, 0.4, 0]}, [0.8, 0.4, 0])):
            assert_allclose(self.glow({"extinction": 0.1, **keys}, environment={"luminance": 10}),
                            10 * np.array(albedo) * (1 - np.exp(-1)), rtol=0.02, atol=1e-3)

    def test_anisotropy_shapes_the_phase_function(self):
        def backwards(**keys):
            return self.glow({"extinction": 0.01, "height_falloff": 0.5, **keys},
                             environment=BLACK, lights=[{"type": "directional", "lux": 1000}])
        even = backwards(anisotropy=0)
        assert_allclose(even, 1000 * 0.02 / (4 * np.pi), rtol=0.04)
        for keys, g in (({}, 0.6), ({"anisotropy": -0.4}, -0.4)):
            assert_allclose(backwards(**keys) / even, (1 - g) / (1 + g) ** 2, rtol=0.02)

    def test_noise_makes_patches_of_its_size_and_keeps_the_mean(self):
        def roughness(depth):
            return np.diff(depth).std() / depth.std()
        fog = {"extinction": 0.1, "noise": 1, "noise_size": 0.5}
        small, faint, large = [self.optical_depth({**fog, **keys})
                               for keys in ({}, {"noise": 0.3}, {"noise_size": 4})]
        assert_allclose(small.mean(), 1, rtol=0.05)
        self.assertGreater(small.std(), 0.03)
        self.assertLess(faint.std(), small.std() / 2)
        self.assertLess(roughness(large), roughness(small) / 2)

    def test_wind_carries_the_patches(self):
        fog = {"extinction": 0.1, "noise": 1, "noise_size": 2, "wind": [0.25, 0, -0.5]}
        before, after = [self.optical_depth(fog, "--time", time) for time in (0, 2)]
        self.assertGreater(abs(after - before).mean(), 0.03)
        # Half a metre east is 8 columns, and a metre north 16 rows.
        assert_allclose(after[:-16, 8:], before[16:, :-8], atol=0.01)


class Volumes(FogTest):
    def assert_box(self, depth, half_east, half_south, inside, outside=0):
        beyond = np.maximum(abs(EAST) - half_east, abs(SOUTH) - half_south)
        assert_allclose(depth[beyond < -0.15], inside, rtol=0.03)
        assert_allclose(depth[beyond > 0.15], outside, atol=0.01)

    def test_a_box_alone_has_no_layer_around_it(self):
        self.assert_box(self.optical_depth({"volumes": [BOX]}), 1.5, 0.5, 0.8)

    def test_it_is_scaled_then_turned(self):
        turned = {**BOX, "scale": [1, 0.5, 2], "rotation": [0, 0, 90]}
        self.assert_box(self.optical_depth({"volumes": [turned]}), 1, 1, 0.6)

    def test_volumes_add_to_each_other_and_to_the_layer(self):
        lower = {"shape": "box", "size": [3, 4, 1], "position": [0, 3, 0]}
        self.assert_box(self.optical_depth({"extinction": 0.02, "volumes": [BOX, lower]}),
                        1.5, 0.5, 0.8 + 0.4 + 0.2, outside=0.2)

    def test_a_sphere_is_as_thick_as_its_chord(self):
        depth = self.optical_depth({"volumes": [{**BALL, "position": [0.4, 5, -0.3]}]})
        offset = np.hypot(EAST - 0.4, SOUTH + 0.3)
        assert_allclose(depth[offset < 1.2], 0.6 * np.sqrt(1.5 ** 2 - offset[offset < 1.2] ** 2),
                        rtol=0.04)
        assert_allclose(depth[offset > 1.65], 0, atol=0.01)

    def test_softness_thins_it_towards_its_edge(self):
        for softness in 0.5, 1:
            depth = self.optical_depth({"volumes": [{**BALL, "softness": softness}]})
            assert_allclose(depth[32, 32], 0.9 * (1 - softness / 2), rtol=0.04)

    def test_its_noise_and_albedo_are_its_own(self):
        slab = {**BOX, "size": [3, 4, 9]}
        depth = self.optical_depth({"extinction": 0.02, "noise_size": 1,
                                    "volumes": [{**slab, "noise": 1}]})
        self.assertGreater(depth[abs(EAST) < 1.3].std(), 0.05)
        assert_allclose(depth[abs(EAST) > 1.7], 0.2, rtol=0.01)
        glow = self.glow({"albedo": 0, "volumes": [{**slab, "albedo": [0.2, 0.5, 1]}]},
                         environment={"luminance": 10})
        assert_allclose(glow, 10 * np.array([0.2, 0.5, 1]) * (1 - np.exp(-0.8)), rtol=0.03)

    def test_fewer_columns_blur_its_edge(self):
        def blurred_pixels(*arguments):
            depth = self.optical_depth({"volumes": [{**BOX, "size": [2.3, 4, 9]}]}, *arguments)
            return ((depth[32] > 0.05) & (depth[32] < 0.75)).sum()
        self.assertLessEqual(blurred_pixels(), 4)
        self.assertGreater(blurred_pixels("--set", "quality.fog_columns=8"), 8)


class WholeScenes(CommandTest):
    def test_the_version_1_sample(self):
        done = self.wold("render", FOG_SAMPLE, "--validate", "--size", "96x54", "--samples", 1,
                         "--save", "radiance=foggy.npy", "--save", "id=id.npy", "--stats", "-")
        self.assertNotIn("fog.json", done.stderr)
        self.assertEqual(json.loads(done.stdout)["shadowed_lights"], 1)
        foggy, foggy_ids = np.load(self.folder / "foggy.npy"), np.load(self.folder / "id.npy")
        clear, ids = self.render(FOG_SAMPLE, "--set", "fog=null", kinds=("radiance", "id"),
                                 size="96x54")
        assert_array_equal(foggy_ids, ids)
        self.assertGreater(foggy[ids == 0, 0].mean(), 2 * clear[ids == 0, 0].mean(), "a halo")
