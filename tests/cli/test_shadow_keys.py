"""Each key of the shadows reaches the renderer, from scene files, --set and glTF extras."""
import json

import numpy as np
from numpy.testing import assert_allclose

from harness import (BLACK, EAST, FROM_ABOVE, GROUND, LAMBERT, LOOKING_DOWN, SOUTH, CommandTest,
                     tile_model)

# A square 1 m up. It faces down, so the camera sees through it to its shadow.
PLATE = {"shape": "plane", "position": [0, 1, 0], "rotation": [180, 0, 0]}
SUN = {"type": "directional", "lux": 100}
LAMP = {"type": "point", "position": [0, 2, 0], "candela": 100, "range": 1000}
SPOT = {**LAMP, "type": "spot", "inner_angle": 60, "outer_angle": 65}
FROM_MIDDLE = np.maximum(abs(EAST), abs(SOUTH))


class ShadowTest(CommandTest):
    def stage(self, lights, objects=(PLATE,), **keys):
        return self.scene(**{"camera": FROM_ABOVE, "environment": BLACK, "lights": lights,
                             "materials": {"chalk": LAMBERT}, "objects": [GROUND, *objects],
                             **keys})

    def lit_share(self, scene, kind, *overrides):
        """The ground's light, over what SUN or LAMP would give it with nothing in the way."""
        radiance = self.render(scene, *[word for text in overrides for word in ("--set", text)])
        lux = 100 if kind == "directional" else 100 * 2 / (EAST ** 2 + 4 + SOUTH ** 2) ** 1.5
        return radiance[..., 1] / (0.5 * lux / np.pi)

    def assert_shadow(self, is_cast, scene, kind, *overrides):
        share = self.lit_share(scene, kind, *overrides)
        edge = 0.5 if kind == "directional" else 1
        assert_allclose(share[FROM_MIDDLE < edge - 0.07], 0 if is_cast else 1, atol=0.01)
        assert_allclose(share[FROM_MIDDLE > edge + 0.07], 1, atol=0.01)


class Switches(ShadowTest):
    def test_only_a_directional_light_has_them_unasked(self):
        for light, by_default in ((SUN, True), (LAMP, False), (SPOT, False)):
            with self.subTest(light["type"]):
                scene = self.stage([light])
                self.assert_shadow(by_default, scene, light["type"])
                self.assert_shadow(not by_default, scene, light["type"],
                                   f"lights.0.shadows={json.dumps(not by_default)}")

    def test_quality_turns_them_all_off(self):
        for light in SUN, LAMP:
            self.assert_shadow(False, self.stage([{**light, "shadows": True}]), light["type"],
                               "quality.shadows=false")

    def test_an_object_may_cast_none_and_still_receive_them(self):
        self.assert_shadow(False, self.stage([SUN]), "directional", "objects.1.shadows=false")
        self.assert_shadow(True, self.stage([SUN]), "directional", "objects.0.shadows=false")


class Models(ShadowTest):
    def model(self, kind, light=None, light_node=None, plate_node=None, plate_mesh=None):
        """The whole stage in one glTF. Each argument is the "shadows" of that part's extras."""
        def extras(value):
            return {} if value is None else {"extras": {"shadows": value}}
        model = tile_model(
            size=10,
            nodes=[{"mesh": 1, "translation": [0, 1, 0], "rotation": [1, 0, 0, 0],
                    "scale": [0.1] * 3, **extras(plate_node)},
                   {"translation": [0, 2, 0], "rotation": LOOKING_DOWN, **extras(light_node),
                    "extensions": {"KHR_lights_punctual": {"light": 0}}}],
            extensions={"KHR_lights_punctual": {"lights": [
                {"type": kind, "intensity": 100, **extras(light)}]}})
        model["meshes"].append({**model["meshes"][0], **extras(plate_mesh)})
        return self.write("stage.gltf", model)

    def check(self, cases):
        for is_cast, kind, extras, *overrides in cases:
            with self.subTest(kind=kind, extras=extras, overrides=overrides):
                self.assert_shadow(is_cast, self.model(kind, **extras), kind,
                                   f"camera={json.dumps(FROM_ABOVE)}", "environment.luminance=0",
                                   *overrides)

    def test_its_lights_follow_the_default_then_extras_then_the_object(self):
        self.check([(True, "directional", {}),
                    (False, "point", {}),
                    (True, "point", {"light": True}),
                    (True, "point", {"light_node": True}),
                    (True, "point", {"light": False}, "objects.0.light_shadows=true"),
                    (False, "directional", {}, "objects.0.light_shadows=false")])

    def test_a_node_a_mesh_or_the_whole_model_may_cast_none(self):
        self.check([(False, "directional", {"plate_node": False}),
                    (False, "directional", {"plate_mesh": False}),
                    (True, "directional", {"plate_mesh": False, "plate_node": True}),
                    (False, "directional", {"plate_node": True}, "objects.0.shadows=false")])


class Settings(ShadowTest):
    def blur_m(self, scene, kind, *overrides):
        """The width of a ramp that is as far from black and white as the shadow's edge is."""
        share = self.lit_share(scene, kind, *overrides)
        self.assertLess(share[32, 32], 0.01)
        perimeter_m = 4 if kind == "directional" else 8
        return 6 * (share * (1 - share)).sum() / 16 ** 2 / perimeter_m

    def test_they_reach_as_far_as_distance_and_not_much_farther(self):
        for splits in "visible", "fixed":
            scene = self.stage([SUN], camera={**FROM_ABOVE, "position": [0, 30, 0]},
                               shadows={"splits": splits})
            self.assert_shadow(True, scene, "directional", "shadows.distance=31")
            self.assert_shadow(False, scene, "directional", "shadows.distance=15")

    def test_soft_cascades_give_the_lights_own_penumbra(self):
        scene = self.stage([{**SUN, "angular_diameter": 20}])
        assert_allclose(self.blur_m(scene, "directional"), 2 * np.tan(np.radians(10)), rtol=0.25)
        self.assertLess(self.blur_m(scene, "directional", "shadows.soft_cascades=0"), 0.03)

    def test_larger_cascades_and_visible_splits_give_a_sharper_edge(self):
        # Sees the same ground as FROM_ABOVE.
        camera = {"position": [0, 10, 0], "look_at": [0, 0, 0],
                  "fov_y": 2 * np.degrees(np.arctan(0.2))}
        scene = self.stage([SUN], [{**PLATE, "rotation": [180, 20, 0]}], camera=camera, shadows={
            "splits": "fixed", "cascade_size": 256, "distance": 2000, "soft_cascades": 0})
        coarse_m = self.blur_m(scene, "directional")
        for finer in "shadows.cascade_size=2048", "shadows.splits=visible":
            self.assertLess(self.blur_m(scene, "directional", finer), coarse_m / 2, finer)

    def test_a_larger_atlas_gives_a_sharper_edge(self):
        scene = self.stage([{**LAMP, "shadows": True}], [{**PLATE, "rotation": [180, 20, 0]}])
        self.assertLess(self.blur_m(scene, "point"),
                        self.blur_m(scene, "point", "shadows.atlas_size=512") / 2)


class Reports(ShadowTest):
    def setUp(self):
        super().setUp()
        self.lit = self.stage([SUN, {**LAMP, "shadows": True}, {**SPOT, "shadows": True}, LAMP],
                              shadows={"splits": "fixed", "cascade_size": 512, "atlas_size": 1024})

    def bench(self, *arguments):
        return self.wold("bench", self.lit, "--validate", "--size", "32x32", "--frames", 5,
                         *arguments)

    def test_a_still_counts_what_it_drew(self):
        def counts(*arguments):
            report = json.loads(self.wold("render", self.lit, "--validate", "--size", "32x32",
                                          "--samples", 1, "--stats", "-", *arguments).stdout)
            return [report[key] for key in (
                "shadowed_lights", "lights_without_tile", "tiles_drawn", "tiles_patched",
                "cascades_drawn", "cascades_patched", "shadow_triangles")]
        *drawn, triangles = counts()
        self.assertEqual(drawn, [2, 0, 2, 0, 4, 0])
        self.assertGreaterEqual(triangles, 3 * 2, "each light has the plate")
        self.assertEqual(counts("--set", "quality.shadows=false"), [0] * 7)

    def test_bench_times_frames_whose_caches_are_full(self):
        self.assertRegex(self.bench().stdout, "2 point and spot lights with a shadow, 0 without.*"
                                              "\n.* 0 tiles drawn")
        cached, uncached = [json.loads(self.bench("--json", "-", "-o", f"{value}.png", "--set",
                                                  f"shadows.caching={value}").stdout)
                            for value in ("true", "false")]
        self.assertEqual((cached["tiles_drawn"], uncached["tiles_drawn"]), (0, 2))
        self.assertLess(cached["cascades_drawn"], uncached["cascades_drawn"])
        self.assertEqual((self.folder / "true.png").read_bytes(),
                         (self.folder / "false.png").read_bytes())
