"""Terrain in pictures: its heights, its images, and what stands on it."""
import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from harness import BLACK, EAST, FROM_ABOVE, LAMBERT, SAMPLE, SOUTH, CommandTest, tile_model

TERRAIN_ID = 2 ** 32 - 1
PLAIN = {"kind": "plain"}
HIGH = {**FROM_ABOVE, "position": [0, 50, 0]}
NOON = {"environment": BLACK, "lights": [{"type": "directional", "lux": np.pi, "shadows": False}]}


class TerrainTest(CommandTest):
    def ground(self, heights=np.zeros((5, 5)), **keys):
        """Spans what FROM_ABOVE sees. Heights are whole millimetres."""
        self.write("ground.r16", np.round(heights * 1000).astype("<u2").tobytes())
        cell = [4 / (count - 1) for count in heights.shape[::-1]]
        return {"file": "ground.r16", "size": heights.shape[::-1], "cell_size": cell,
                "height_range": [0, 65.535], "layers": [PLAIN], "detail": 0, **keys}

    def slope(self, **keys):
        """y = 3 + x / 2."""
        return self.ground(np.tile(2 + np.arange(5) / 2, (5, 1)), **keys)

    def image(self, name, pixels):
        (self.folder / name).parent.mkdir(exist_ok=True)
        Image.fromarray(np.array(pixels, np.uint8)).save(self.folder / name)
        return name

    def from_above(self, terrain, *arguments, kinds=("radiance",), **keys):
        return self.render(self.scene(camera=HIGH, terrain=terrain, **{**NOON, **keys}), *arguments,
                           kinds=kinds)


class Heights(TerrainTest):
    def test_depth_is_that_of_the_files_triangles(self):
        heights = np.random.default_rng(1).integers(0, 2000, (7, 9)) / 1000
        terrain = self.ground(heights, vertical_scale=1.5, position=[0, 4, 0])
        depth, ids = self.from_above(terrain, kinds=("depth", "id"))
        (u, column), (v, row) = np.modf((EAST + 2) * 8 / 4), np.modf((SOUTH + 2) * 6 / 4)

        def corner(right, down):
            return heights[row.astype(int) + down, column.astype(int) + right]
        middle = np.where(u > v, corner(1, 0), corner(0, 1))
        expected = ((1 - np.maximum(u, v)) * corner(0, 0) + abs(u - v) * middle
                    + np.minimum(u, v) * corner(1, 1))
        assert_allclose(50 - depth, 4 + 1.5 * expected, atol=0.01)
        assert_array_equal(ids, TERRAIN_ID)

    def test_a_bare_file_gives_land_under_a_sky_and_a_small_one_is_whole(self):
        along = np.linspace(-1, 1, 1201)
        cone = 2500 * np.exp(-9 * np.hypot(*np.meshgrid(along, along)))
        self.write("N44W072.hgt", cone.astype(">i2").tobytes())
        land = self.render("N44W072.hgt", kinds=("id",), size="96x54") != 0
        self.assertTrue(land[-18:].all() and not land[:10].any())
        self.assertTrue(30 < np.median(np.nonzero(land[land.any(axis=1)][0])) < 66, "the summit")

        self.slope()
        self.wold("render", "ground.r16", "--size", "96x54", "--samples", 1, "--save", "id=id.npy")
        land = np.load(self.folder / "id.npy") != 0
        self.assertIn("ground.png", self.files())
        self.assertTrue(land.mean() > 0.2)
        self.assertFalse(land[[0, -1]].any() or land[:, [0, -1]].any())


class Images(TerrainTest):
    def test_a_folders_images_may_differ_in_size_and_kind(self):
        self.image("set/albedo.PNG", [[[255, 188, 0]] * 4] * 4)
        self.image("set/normal.webp", [[[128, 128, 255]] * 16] * 16)
        self.image("set/roughness.jpg", [[255] * 8] * 2)
        layer = {"folder": "set", "variation": 0, "size": 1}
        terrain = self.ground(layers=[layer])
        radiance = self.from_above(terrain)
        assert_allclose((radiance - radiance[..., 2:]).mean(axis=(0, 1)), [1, 0.5, 0], atol=0.06)

        layer["normal"] = self.image("tilted.png", [[[204, 128, 230]] * 2] * 2)
        layer["size"] = 100  # a pattern that is small in the picture is flattened
        normal = self.from_above(terrain, kinds=("normal",))
        assert_allclose(np.median(normal, axis=(0, 1)), [0.6, 0.8, 0], atol=0.01)

    def test_masks_tint_and_photo_have_north_at_the_top(self):
        def quarters(radiance):
            return radiance[8::48, 8::48].argmax(axis=-1)
        red, green, blue = 255 * np.eye(3)
        picture = self.image("map.png", np.kron([[red, green], [blue, red]], np.ones((8, 8, 1))))
        painted = [{**PLAIN, "tint": [1, 0, 0]},
                   {**PLAIN, "tint": [0, 1, 0], "mask": picture, "mask_channel": "g"},
                   {**PLAIN, "tint": [0, 0, 1], "mask": picture, "mask_channel": "b"}]
        for keys in {"layers": painted}, {"tint": picture}, {"photo": picture}:
            assert_array_equal(quarters(self.from_above(self.ground(**keys))), [[0, 1], [2, 0]])


class OnTheGround(TerrainTest):
    def test_objects_follow_it_and_may_lean_with_it(self):
        tile = {"shape": "plane", "size": [0.5, 0.5], "on_ground": True}
        objects = [{**tile, "position": [-1, 0.5, -1], "id": 1},
                   {**tile, "position": [1, 0.5, -1], "id": 2, "align": 1},
                   {**tile, "id": 3, "path": [{"time": 0, "position": [-1.5, 0.25, 1]},
                                              {"time": 3, "position": [1.5, 0.25, 1]}]}]
        depth, ids = self.from_above(self.slope(), "--time", 2, objects=objects,
                                     kinds=("depth", "id"))
        for number, height in (1, 3 + 0 * EAST), (2, 3.5 + EAST / 2), (3, 3.5 + 0 * EAST):
            self.assertGreater((ids == number).sum(), 40)
            assert_allclose(50 - depth[ids == number], height[ids == number], atol=0.005)

    def test_a_light_keeps_its_height_above_it(self):
        lamp = {"type": "point", "on_ground": True, "candela": np.pi, "position": [0, 2, 0]}
        lit = self.from_above(self.slope(), lights=[lamp])
        lamp.update(on_ground=False, position=[0, 5, 0])
        assert_allclose(lit, self.from_above(self.slope(), lights=[lamp]), rtol=1e-3)
        self.assertGreater(lit.max(), 0.2)

    def test_what_stands_on_it_keeps_plants_off_its_footprint(self):
        def plants(*objects):
            scatter = {"shape": "box", "size": [0.1] * 3, "density": 40, "margin": 0, "id": 9}
            ids = self.from_above(self.ground(scatter=[scatter]), objects=objects, kinds=("id",),
                                  materials={"unseen": {**LAMBERT, "alpha_mode": "blend"}})
            return ids == 9
        self.write("tile.gltf", tile_model(size=1))
        unseen = {"material": "unseen", "position": [0, 0.2, 0]}
        slab = {**unseen, "model": "tile.gltf", "scale": [5, 1, 1], "rotation": [0, 45, 0]}
        inside = (abs(EAST + SOUTH) < 0.4) & (abs(EAST) < 1.4)
        bare, cleared = plants(), plants(slab)
        self.assertTrue(bare[inside].any() and not cleared[inside].any())
        assert_array_equal(cleared[abs(EAST + SOUTH) > 1.3], bare[abs(EAST + SOUTH) > 1.3])
        assert_array_equal(bare, plants(
            {**slab, "clears": False}, {**slab, "position": [0, 3, 0]},
            {**slab, "path": [{"time": 0}, {"time": 1, "position": [1, 0, 0]}]}))

    def test_a_bender_moves_with_its_object(self):
        ball = {"shape": "sphere", "radius": 0.01, "bends_grass": 0.7,
                "path": [{"time": 0, "position": [-1, 0.1, 0]},
                         {"time": 1, "position": [1, 0.1, 0]}]}
        terrain = self.ground(layers=[{**PLAIN, "grass": 1}],
                              grass={"near": 60, "far": 61, "height": 0.3})
        before, after = [self.from_above(terrain, "--time", time, objects=[ball], kinds=("depth",),
                                         wind={"velocity": [0, 0]}) for time in (0, 1)]
        changed = abs(before - after) > 1e-3
        self.assertTrue(changed[EAST < 0].any() and changed[EAST > 0].any())
        self.assertFalse(changed[abs(SOUTH) > 1.5].any())


class Samples(TerrainTest):
    def test_the_sample_shows_each_part_and_reports_count_them(self):
        sample = SAMPLE.with_name("terrain.json")
        ids = self.render(sample, "--stats", "stats.json", kinds=("id",), size="128x72")
        self.assertLessEqual({0, 1, 2, 3, 4, 5}, set(np.unique(ids)))
        bench = self.wold("bench", sample, "--frames", 2, "--size", "64x36", "--json", "bench.json")
        self.assertIn("clumps of grass", bench.stdout)
        for name in "stats.json", "bench.json":
            report = json.loads((self.folder / name).read_text())
            for key in "terrain_triangles", "terrain_memory_bytes", "grass_clumps", "plants":
                self.assertGreater(report[key], 0, key)
            self.assertEqual(report["chunks_missing"], 0)
            self.assertLessEqual(report["impostors"], report["plants"])
