"""Decals, probes, light from the screen and the first person, from a scene file to the picture."""
import json

import numpy as np

from harness import (BLACK, EAST, FROM_ABOVE, GROUND, LAMBERT, NO_DRIVER, SAMPLE, SOURCE, SOUTH,
                     CommandTest)

SURFACES_SAMPLE = SAMPLE.with_name("surfaces.json")
MATERIALS = {"chalk": LAMBERT, "glow": {"emissive": [2, 3, 4]}}


class SurfaceKeys(CommandTest):
    def test_each_part_of_the_sample_shows(self):
        whole = self.render(SURFACES_SAMPLE)
        for change in ["decals.0.order=-1", "decals.0.receivers=9",
                       "decals.0.normal_opacity=0", "decals.0.roughness_opacity=1",
                       "objects.1.decal_mask=0", "probes.0.ambient=false", "probes.0.blend=0",
                       "probes.0.offset=[1,0,0]", "indirect.occlusion_radius=0.2",
                       "indirect.contact_shadows=0", "indirect.reflection_roughness=0.05",
                       "decals.0.color_opacity=0", "decals.1.softness=1", "probes.0.bounces=2",
                       "probes.0.range=1", "first_person=80", "first_person.hidden=true"]:
            with self.subTest(change):
                changed = self.render(SURFACES_SAMPLE, "--set", change)
                self.assertGreater(np.abs(changed - whole).max(), 1)

    def test_a_decal_covers_its_box(self):
        scene = self.scene(
            environment=BLACK, camera=FROM_ABOVE, materials=MATERIALS, objects=[GROUND],
            decals=[{"material": "glow", "size": [2, 1, 0.5], "position": [0.5, 0, -0.5],
                     "rotation": [0, 90, 0], "emission_opacity": 0.5}])
        inside = (np.abs(EAST - 0.5) < 0.25) & (np.abs(SOUTH + 0.5) < 1)
        np.testing.assert_allclose(self.render(scene), inside[..., None] * [1, 1.5, 2], atol=1e-4)
        tilted = "--set", "decals.0.rotation=[30,0,0]"
        self.assertGreater(self.render(scene, *tilted).max(), 1)
        self.assertEqual(self.render(scene, *tilted, "--set", "decals.0.fade=[10,25]").max(), 0)

    def test_a_decal_rests_on_the_terrain_and_paints_it_if_it_may(self):
        scene = self.scene(
            environment=BLACK, camera={**FROM_ABOVE, "on_ground": True}, materials=MATERIALS,
            terrain={"fractal": {"height_range": [40, 41]}, "size": 33, "grass": False},
            decals=[{"material": "glow", "size": 2, "on_ground": True}])
        inside = (np.abs(EAST) < 1) & (np.abs(SOUTH) < 1)
        np.testing.assert_array_equal(self.render(scene)[..., 0] > 1, inside)
        self.assertEqual(self.render(scene, "--set", "decals.0.receivers=5").max(), 0)

    def test_mistakes_are_refused(self):
        for keys, words in [
                ({"decals": [{}]}, ["decals[0]", "material"]),
                ({"decals": [{"material": "glw"}]}, ["decals[0].material", "glow"]),
                ({"decals": [{"material": "glow", "size": 0}]}, ["decals[0].size"]),
                ({"decals": [{"material": "glow", "fade": [80, 60]}]}, ["decals[0].fade"]),
                ({"probes": [{}]}, ["probes[0]", "size"]),
                ({"probes": [{"size": 2, "face_size": 100}]}, ["probes[0].face_size"]),
                ({"probes": [{"size": 2}] * 257}, ["the limit is 256"]),
                ({"indirect": {"reflection_roughness": 2}}, ["from 0 to 1"])]:
            with self.subTest(json.dumps(keys)[:60]):
                self.refused(["render", self.scene(materials=MATERIALS, **keys)], *words)

    def test_the_examples_open_without_a_warning(self):
        examples = sorted((SOURCE / "examples" / "scenes" / "surfaces").glob("*.json"))
        self.assertTrue(examples)
        for example in examples:
            self.assertEqual(self.wold("info", example, env=NO_DRIVER).stderr, "")
