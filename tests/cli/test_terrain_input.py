"""Elevation files as inputs, what they imply, and mistakes in `terrain`. No device is needed."""
import csv
import gzip
import json
import os
import zipfile
from pathlib import Path

import jsonschema
import numpy as np
from numpy.testing import assert_allclose
from PIL import Image

from harness import NO_DRIVER, SAMPLE, SOURCE, CommandTest

HILLS = {"fractal": {}, "size": 65}
BOX = {"shape": "box"}
# What the files that do not say need, and the centres of the projected ones by `gdalinfo`.
GREY = ["terrain.height_range=[144,1908]", "terrain.cell_size=[66.6,92.6]"]
KEYS_OF = {"white_mountains_16bit.png": GREY, "white_mountains.r16": GREY,
           "fuji_mapbox.png": ["terrain.encoding=mapbox", "terrain.cell_size=124"]}
CENTRE_OF = {"nz_elev.tif": (-40.9471, 172.4411),
             "eu_dem_N2000000E3000000.TIF": (45.0933, -0.4509)}


def sets(*overrides):
    return [word for override in overrides for word in ("--set", override)]


def hill(side, top_m):
    along = np.linspace(-1, 1, side)
    return top_m * np.exp(-8 * (along[:, None] ** 2 + along[None, :] ** 2))


class TerrainTest(CommandTest):
    def tile(self, name, top_m=1000):
        return self.write(name, hill(1201, top_m).astype(">i2").tobytes())

    def warnings(self, *arguments):
        return self.wold("info", *arguments, env=NO_DRIVER).stderr


class RealFiles(TerrainTest):
    def test_each_agrees_with_the_truth(self):
        if not os.environ.get("WOLD_TEST_DATA"):
            self.skipTest("needs WOLD_TEST_DATA")
        folder = Path(os.environ["WOLD_TEST_DATA"], "terrain")
        rows = list(csv.DictReader((folder / "truth.csv").read_text().splitlines()))
        self.assertEqual(len(rows), 9)
        for row in rows:
            with self.subTest(row["file"]):
                keys = KEYS_OF.get(row["file"], [])
                self.check(row, self.info(folder / row["file"], *sets(*keys))["terrain"])

    def check(self, row, terrain):
        size = int(row["width"]), int(row["height"])
        self.assertEqual((terrain["width"], terrain["height"]), size)
        self.assertEqual(terrain["voids"], int(row["nodata_cells"]))
        heights = (144, 1908) if row["type"] == "UInt16" else (float(row["min"]), float(row["max"]))
        assert_allclose((terrain["min"], terrain["max"]), heights, atol=0.01)
        cell = float(row["cell_x"] or "nan")
        if cell < 0.01:
            centre = (float(row["north"]) - cell * size[1] / 2,
                      float(row["west"]) + cell * size[0] / 2)
            assert_allclose((terrain["latitude"], terrain["longitude"]), centre, atol=1e-6)
            sphere = np.radians(cell) * 6371e3 * np.array([np.cos(np.radians(centre[0])), 1])
            assert_allclose(terrain["cell_size"], sphere, rtol=0.004)
        elif row["file"] in CENTRE_OF:
            assert_allclose((terrain["latitude"], terrain["longitude"]), CENTRE_OF[row["file"]],
                            atol=1e-4)
            assert_allclose(terrain["cell_size"], cell, rtol=0.004)
        else:
            self.assertNotIn("latitude", terrain)


class BareFiles(TerrainTest):
    def test_packed_and_upper_case_files_are_the_same(self):
        plain = self.info(self.tile("N44W072.hgt"))
        self.assertEqual((plain["objects"], plain["terrain"]["max"]), (0, 1000))
        data = (self.folder / "N44W072.hgt").read_bytes()
        with zipfile.ZipFile(self.folder / "N44W072.hgt.zip", "w") as archive:
            archive.writestr("N44W072.hgt", data)
        self.write("N44W072.hgt.gz", gzip.compress(data, 1))
        for name in "N44W072.hgt.zip", "N44W072.hgt.gz", self.write("höhe 1/N44W072.HGT", data):
            self.assertEqual(self.info(name), plain, name)

    def test_an_ascii_grid_is_known_under_any_name(self):
        grid = b"ncols 2\nnrows 2\ncellsize 30\n1 2\n3 4\n"
        expected = self.info(self.write("maps/grid.asc", grid))
        self.assertEqual(self.info(self.write("maps/grid.txt", grid)), expected)

    def test_the_sun_is_low_in_the_west_wherever_the_place_is(self):
        for name in "N44W072", "S44E170", "N00W180", "S01E179", "N78E015", "S85W100":
            sun = self.info(self.tile(name + ".hgt"))["sun"]
            assert_allclose(sun["elevation"], 20, atol=2, err_msg=name)
            self.assertTrue(sun["azimuth"] > 170, (name, sun))

    def test_a_stated_site_wins_key_by_key(self):
        def sun(*arguments):
            return self.info(*arguments, *sets("site.time=2026-03-01T15:00Z"))["sun"]
        tile = self.tile("N44W072.hgt")
        self.assertEqual(sun(tile), sun(self.scene(terrain=tile)))
        for keys, latitude in ([], 44.5), (sets("site.latitude=-10"), -10):
            expected = sun(self.scene(site={"latitude": latitude, "longitude": -71.5}))
            assert_allclose([*sun(tile, *keys).values()], [*expected.values()], atol=1e-6)

    def test_layers_follow_the_latitude_the_heights_and_the_cells(self):
        def layers(*arguments):
            return set(self.info(*arguments)["terrain"]["layers"])
        self.assertEqual(layers(self.tile("N05E010.hgt", 2500)),
                         {"grass", "forest", "rock", "track"})
        self.assertLessEqual({"alpine", "scree", "snow"}, layers(self.tile("S62E010.hgt", 2500)))
        self.assertNotIn("forest", layers("N05E010.hgt", *sets("terrain.grass=true")))
        self.assertIn("forest", layers("N05E010.hgt", *sets("terrain.cell_size=3")))
        self.assertNotIn("forest", layers("N05E010.hgt", *sets("terrain.cell_size=2")))
        self.assertEqual(layers(self.scene(terrain=HILLS)), {"grass", "dirt", "rock", "track"})

    def test_the_camera_sees_the_summit_under_side_light(self):
        def bearing(info):
            east, _, south = np.subtract(info["camera"]["look_at"], info["camera"]["position"])
            return np.degrees(np.arctan2(east, -south))
        tile = self.tile("N44W072.hgt", 4000)
        for azimuth in 90, 200:
            info = self.info(tile, *sets(f"environment.sun.azimuth={azimuth}"))
            self.assertLess(abs(np.cos(np.radians(bearing(info) - azimuth))), 0.6)
            self.assertLess(np.hypot(*info["camera"]["look_at"][::2]), 4000)
        assert_allclose(bearing(self.info(tile, *sets("camera.azimuth=270"))), 90, atol=6)

    def test_a_summit_at_the_western_edge_gets_the_morning_sun(self):
        self.write("N44W072.hgt", np.roll(hill(1201, 1000), -560).astype(">i2").tobytes())
        self.assertLess(self.info("N44W072.hgt")["sun"]["azimuth"], 90)

    def test_a_country_is_mapped_from_above(self):
        self.write("land.r16", hill(64, 60000).astype("<u2").tobytes())
        camera = self.info("land.r16", *sets("terrain.cell_size=9000"))["camera"]
        assert_allclose([camera["position"][::2], camera["look_at"][::2]], 0, atol=1)
        self.assertEqual(camera["projection"], "orthographic")
        self.assertGreater(camera["height"], 63 * 9000)

    def test_an_ambiguous_file_names_the_key_that_settles_it(self):
        heights = (hill(32, 60000)).astype(np.uint16)
        Image.fromarray(heights).save(self.folder / "grey.png")
        for key in "terrain.cell_size", "terrain.height_range":
            self.assertIn(key, self.warnings("grey.png"))
        keys = sets("terrain.cell_size=3", "terrain.height_range=[0,10]")
        self.assertEqual(self.warnings("grey.png", *keys), "")
        raw = self.write("oblong.raw", heights[:12].astype("<u2").tobytes())
        self.refused(["info", raw, *keys], "oblong.raw", "terrain.size")
        self.assertEqual(self.info(raw, *keys, *sets("terrain.size=[32,12]"))["terrain"]["height"],
                         12)

    def test_the_picture_never_replaces_the_heights(self):
        Image.fromarray(hill(32, 60000).astype(np.uint16)).save(self.folder / "grey.png")
        self.refused(["render", "grey.png"], "grey.png", "-o")

    def test_missing_and_damaged_files(self):
        self.refused(["render", "absent.tif"], "absent.tif")
        for name in "a.tif", "N44W072.hgt", "a.asc", "a.png", "a.hgt.zip":
            self.refused(["render", self.write(name, "not heights")], name)
        self.refused(["render", self.scene(terrain="a.tif")], "scene.json: terrain.file", "a.tif")


class Keys(TerrainTest):
    def test_the_samples_and_the_manual_are_valid(self):
        schema = json.loads(self.wold("schema").stdout)
        for name in "terrain.json", "fractal.json":
            jsonschema.validate(json.loads(SAMPLE.with_name(name).read_text()), schema)
            self.assertEqual(self.warnings(SAMPLE.with_name(name)), "")
        page = (SOURCE / "docs" / "scene-file-terrain.md").read_text(encoding="utf-8")
        jsonschema.validate(json.loads(page.split("```json\n")[1].split("```")[0]), schema)

    def test_mistakes(self):
        (self.folder / "empty").mkdir()
        for keys, *words in [
                ({"file": "a.tif"}, "both a file and a fractal"),
                ({"fractal": False}, "needs a file or a fractal"),
                ({"fractal": {"height_range": [9, 1]}}, "height_range must be [low, high]"),
                ({"size": 64.5}, "terrain.size", "whole"),
                ({"size": 1000000, "cell_size": 1000}, "terrain cannot be made"),
                ({"soil": "cley"}, "terrain.soil", 'did you mean "clay"?'),
                ({"grass": 1}, "true, false or an object"),
                ({"grass": {"near": 90}}, "near must be less than far"),
                ({"grass": {"far": 2000}}, "terrain.grass", "limit", "density or far"),
                ({"grass": {"tip_colors": [0.1, 0.2, 0.3]}}, "tip_colors must be a list of 2,"),
                ({"layers": [{}] * 9}, "terrain.layers has 9 items"),
                ({"layers": [{"kind": "rocks"}]}, 'did you mean "rock"?'),
                ({"layers": [{}, {"slope": [60, 30]}]}, "layers[1].slope must be [low, high]"),
                ({"layers": [{}, {"mask": "absent.png"}]}, "layers[1].mask", "absent.png"),
                ({"layers": [{"normal": "n.png"}]}, "layers[0].albedo is missing"),
                ({"layers": [{"folder": "absent"}]}, "layers[0].folder", "not a folder"),
                ({"layers": [{"folder": "empty"}]}, "has no albedo.png"),
                ({"layers": [{"roughness": 2}]}, "an image's path, or a number from 0 to 1"),
                ({"photo": "absent.jpg"}, "terrain.photo", "absent.jpg"),
                ({"roads": [{"points": [[0, 0]]}]}, "points must be a list of 2 or more"),
                ({"roads": [{"points": [[0, 0], [1]]}]}, "points[1] must be a list of 2 or 3"),
                ({"roads": [{"points": [[0, 0], [9, 9]], "layer": "trak"}]}, '"track"?'),
                ({"roads": [{"points": [[1, 1], [1, 1]]}]}, "roads[0]", "in one place"),
                ({"clearings": [{}]}, "clearings[0].position is missing"),
                ({"scatter": [{}]}, "scatter[0] needs a model or a shape"),
                ({"scatter": [{"model": "absent.glb"}]}, "scatter[0].model", "absent.glb"),
                ({"scatter": [{**BOX, "material": "oak"}]}, "scatter[0].material"),
                ({"scatter": [{**BOX, "layers": [4]}]}, "scatter[0].layers[0] 4 is not there"),
                ({"layers": [{}, {}, {}], "scatter": [{**BOX, "layers": ["dirt"]}]}, "several"),
                ({"scatter": [{**BOX, "area": [5, 0, 1, 9]}]}, "area must be the least"),
                ({"size": 16385, "scatter": [{**BOX, "density": 1}]}, "limit", "smaller area")]:
            with self.subTest(keys):
                self.refused(["render", self.scene(terrain={**HILLS, **keys})], *words)
        self.refused(["render", self.scene(terrain={**HILLS, "grass": True},
                                           objects=[{**BOX, "bends_grass": 1}] * 65)], "64")

    def test_what_is_ignored_gets_a_warning(self):
        grounded = {**BOX, "on_ground": True}
        for keys, words in [
                ({"objects": [grounded]}, "objects[0].on_ground has no effect without a terrain"),
                ({"camera": {"on_ground": True}}, "camera.on_ground has no effect"),
                ({"wind": {}}, "wind has no effect"),
                ({"objects": [{**BOX, "align": 1}]}, "align has no effect without on_ground"),
                ({"terrain": HILLS, "objects": [BOX, {**grounded, "attach": 0}]}, "with attach"),
                ({"terrain": HILLS, "objects": [{**grounded, "position": [99, 0, 0]}]},
                 "no ground at x = 99"),
                ({"terrain": HILLS, "camera": {"position": [0, -1, 0]}}, "camera.on_ground"),
                ({"terrain": {**HILLS, "roads": [{"points": [[0, 4e6], [9, 4e6]]}]}},
                 "roads[0] lies outside the terrain, whose z runs from -64 to 64"),
                ({"terrain": {**HILLS, "clearings": [{"position": [-99, 0]}]}}, "whose x runs"),
                ({"terrain": {**HILLS, "scatter": [{**BOX, "altitude": [500, 900]}]}},
                 "altitude misses the ground"),
                ({"terrain": {**HILLS, "height_range": [0, 9]}}, "has no effect on a fractal"),
                ({"terrain": {**HILLS, "layers": [{"slope": [0, 9]}]}}, "on the first layer"),
                ({"terrain": {**HILLS, "scatter": [{**BOX, "area": [99, 0, 199, 9]}]}},
                 "lies outside the terrain")]:
            with self.subTest(keys):
                lines = self.warnings(self.scene(**keys)).splitlines()
                self.assertEqual(len(lines), 1, lines)
                self.assertIn(words, lines[0])

    def test_overrides_reach_into_switches_and_lists(self):
        road = {"points": [[0, 5, -20], [0, 5, 20]]}
        scene = self.scene(terrain={**HILLS, "grass": True, "roads": [road]},
                           camera={"position": [0, 1, 0], "on_ground": True})
        raised = self.info(scene, *sets("terrain.roads.0.points.0.1=9",
                                        "terrain.roads[0].points[1]=[0,9,20]"))
        assert_allclose(raised["camera"]["position"], [0, 10, 0], atol=1e-3)
        self.refused(["info", scene, *sets("terrain.grass.far=2000")], "limit")
        self.info(scene, *sets("terrain.grass.far=2000", "terrain.grass=false"))
