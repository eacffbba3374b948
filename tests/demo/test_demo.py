"""The demo through the real command. Generating and loading it are slow, so all cases share one
cache, and most pictures come from render_many, which stays running."""
import collections
import functools
import hashlib
import itertools
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image

from models import Figure, Glb, Plan

WOLD = os.path.abspath(os.environ["WOLD"])
BUILD = os.environ.get("WOLD_TEST_BUILD")
USER_CACHE = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
LAND_CAMERAS = ("valley", "road", "forest", "hilltop")
CAMERAS = ("torches", "square", "well", "rooftops")
WALKERS = ("rider", "watchman", "pilgrim", "shopper", "woodman")
STANDERS = ("grocer", "customer", "maid", "elder")
# The sun is as high in the EVENING as at the demo's own hour.
TWILIGHT, NOON, EVENING, NIGHT, MOONLIGHT = (
    f"site.time=2026-10-24T{clock}+02:00"
    for clock in ("08:05", "13:35", "18:05", "19:34", "21:00"))
SHADOWS = ("quality.shadows=true", "shadows.cascade_size=512", "shadows.atlas_size=2048")
NO_FOG = "fog=null"
# For counting what is drawn, to which light makes no difference.
UNLIT = ('environment={"luminance": 1}', "site=null", "clouds=null", "exposure=0", "lights=null",
         "probes=null", "decals=null", "post=null",
         'indirect={"occlusion_radius": 0, "reflection_roughness": 0}')
# Loading takes longer than drawing, so a picture leaves out those of these that it can.
PARTS = frozenset(("village", "figures", "outskirts", "plants"))
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


def caching_in(folder):
    """An environment in which Wold's cache is private. Mesa's stays shared, to save compiling."""
    return {"MESA_SHADER_CACHE_DIR": USER_CACHE, **os.environ,
            "XDG_CACHE_HOME": str(folder), "LOCALAPPDATA": str(folder)}


def fingerprints(folder):
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in folder.iterdir()}


def linear(srgb_bytes):
    value = srgb_bytes / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def in_pairs(work, items):
    """Loading uses one core."""
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(work, items))


Shot = collections.namedtuple("Shot", "radiance depth picture")


class Demo(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.work = Path(scratch.name)
        cls.cache = cls.work / "dépôt caché"
        cls.written = cls.work / "new" / "la vallée"
        cls.first_runs = in_pairs(lambda words: cls.wold(*words),
                                  (("info", "demo", "--json"), ("demo", cls.written)))
        cls.folder, = (cls.cache / "wold").glob("demo-*")
        if BUILD:
            left_for_viewer = Path(BUILD, "demo-cache")
            shutil.rmtree(left_for_viewer, ignore_errors=True)
            shutil.copytree(cls.folder, left_for_viewer / "wold" / cls.folder.name)
        cls.scene = json.loads((cls.written / "scene.json").read_text())

    @classmethod
    def wold(cls, *arguments, status=0):
        done = subprocess.run([WOLD, *map(str, arguments)], cwd=cls.work, env=caching_in(cls.cache),
                              capture_output=True, encoding="utf-8")
        if done.returncode != status:
            raise AssertionError(done.stderr)
        return done

    @classmethod
    @functools.cache
    def render_many(cls):
        """A function that takes the words of `wold render`."""
        log = cls.work / "render_many.log"
        with log.open("wb") as errors:
            process = subprocess.Popen(
                [Path(BUILD, "tests", "render_many")], cwd=cls.work, env=caching_in(cls.cache),
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8")

        def finish():
            process.communicate()
            if process.returncode:
                raise AssertionError(f"status {process.returncode}: {log.read_text('utf-8')}")

        def draw(*words):
            print(json.dumps(["wold", *map(str, words)]), file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise AssertionError(f"status {process.wait()}: {log.read_text('utf-8')}")

        cls.addClassCleanup(finish)
        return draw

    @classmethod
    def leaving_out(cls, parts):
        for index, thing in enumerate(cls.scene["objects"]):
            part = ("figures" if "animation" in thing else "village" if "cache" in thing else
                    "plants" if thing.get("on_ground") else Path(thing["model"]).stem)
            if part in parts:
                yield f"objects.{index}.hidden=true"
            elif thing.get("model") == "village.glb":
                yield f"objects.{index}.lod=false"  # simplifying it takes longer than drawing it
        if "plants" in parts:
            yield from ("terrain.scatter=null", "terrain.grass=null")

    @classmethod
    @functools.cache
    def render(cls, camera, *settings, seconds=0, parts=("village",), size="160x90", source=None):
        """Shadows and the probe are slow, so they must be asked for. A `source` is given to the
        command itself, as all are in a bundle."""
        settings = (f"camera={camera}", "quality.shadows=false", "probes.0.range=1",
                    *cls.leaving_out(PARTS.difference(parts)), *settings)
        out = Path(tempfile.mkdtemp(dir=cls.work))
        words = ("render", source or "demo", "--size", size, "--samples", 1, "-o", out / "out.png",
                 "--time", seconds, *(f"--set={setting}" for setting in settings),
                 "--save", f"radiance={out}/radiance.npy", "--save", f"depth={out}/depth.npy")
        if source or not BUILD:
            json.loads(cls.wold(*words, "--stats", "-").stdout)
        else:
            cls.render_many()(*words)
        return Shot(np.load(out / "radiance.npy"), np.load(out / "depth.npy"),
                    np.asarray(Image.open(out / "out.png").convert("L")))

    def film(self, camera, last, fps, *settings, parts):
        """The picture, depth and labels of each frame."""
        out = Path(tempfile.mkdtemp(dir=self.work))
        settings = ("quality.shadows=false", "probes.0.range=1",
                    *self.leaving_out(PARTS.difference(parts)), *settings)
        self.wold("render", "demo", "--camera", camera, "--frames", f"0:{last}", "--fps", fps,
                  "--size", "96x54", "--samples", 1, *(f"--set={setting}" for setting in settings),
                  "-o", out / "%d.png", "--save", f"depth={out}/%d.npy",
                  "--save", f"labels={out}/%d.json")
        return [(np.asarray(Image.open(out / f"{k}.png").convert("RGB"), float),
                 np.load(out / f"{k}.npy"), json.loads((out / f"{k}.json").read_text()))
                for k in range(last + 1)]

    def luminances(self, *shots):
        return [self.render(*shot).radiance @ LUMINANCE for shot in shots]

    def test_two_runs_at_once_both_succeed_and_leave_only_listed_files(self):
        first, second = self.first_runs
        self.assertNotIn("warning", first.stderr + second.stderr)
        self.assertGreater(json.loads(first.stdout)["lights"], 100)
        listed = json.loads((self.folder / "manifest.json").read_text())["files"]
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"manifest.json", *listed})

    def test_the_written_files_are_readable_and_give_the_same_picture(self):
        expected = fingerprints(self.folder)
        del expected["manifest.json"]
        self.assertEqual(fingerprints(self.written), {**expected, "scene.json": mock.ANY})
        text = (self.written / "scene.json").read_text()
        self.assertLess(max(map(len, text.splitlines())), 120)
        self.assertNotIn("/", text)
        with Image.open(self.written / self.scene["terrain"]["file"]) as heights:
            self.assertEqual(heights.size, (1025, 1025))
            self.assertGreater(len(np.unique(heights)), 10000)
        ours, theirs = in_pairs(lambda source: self.render("valley", parts=PARTS, source=source),
                                ("demo", self.written / "scene.json"))
        np.testing.assert_array_equal(ours.radiance, theirs.radiance)

    def test_writing_out_spares_the_files_of_the_user(self):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for file in ("notes.txt", "oak.glb"):
                (folder / file).write_text("mine")
            before = fingerprints(folder)
            self.assertIn("oak.glb", self.wold("demo", folder, status=2).stderr)
            self.assertEqual(fingerprints(folder), before)
            shutil.copy(self.written / "oak.glb", folder)
            self.wold("demo", folder)
            self.assertEqual(fingerprints(folder),
                             {**fingerprints(self.written), "notes.txt": before["notes.txt"]})

    def test_a_second_run_writes_nothing(self):
        before = {path: path.stat().st_mtime_ns for path in self.folder.iterdir()}
        self.wold("info", "demo")
        self.assertEqual({path: path.stat().st_mtime_ns for path in self.folder.iterdir()}, before)

    def test_a_cache_that_lacks_a_file_is_made_again_with_the_same_bytes_and_tidied(self):
        before = fingerprints(self.folder)
        (self.folder / "wood-normal.png").unlink()
        ages_days = {"demo-00000000000a": 8, "demo-00000000000b": 6, "demo-of-mine": 8}
        for name, days in ages_days.items():
            other = self.folder.with_name(name)
            other.mkdir()
            (other / "village.glb").touch()
            os.utime(other, (time.time() - days * 86400,) * 2)
        self.wold("info", "demo")
        self.assertEqual(fingerprints(self.folder), before)
        self.assertEqual([name for name in ages_days if not self.folder.with_name(name).exists()],
                         ["demo-00000000000a"])

    def test_a_truncated_file_is_noticed(self):
        for name in ("village.glb", "manifest.json"):
            with self.subTest(name), tempfile.TemporaryDirectory() as cache:
                copy = shutil.copytree(self.folder, Path(cache) / "wold" / self.folder.name)
                os.truncate(copy / name, 1000)
                with subprocess.Popen([WOLD, "info", "demo"], env=caching_in(cache),
                                      stderr=subprocess.PIPE, encoding="utf-8") as process:
                    first_line = process.stderr.readline()
                    process.kill()
                self.assertIn("generating the demo", first_line)

    def test_every_vertex_is_finite_with_a_unit_normal(self):
        for path in self.folder.glob("*.glb"):
            model = Glb(path)
            for primitive in model.primitives():
                attributes = {key: model.array(at) for key, at in primitive["attributes"].items()}
                self.assertTrue(all(np.isfinite(values).all() for values in attributes.values()))
                np.testing.assert_allclose(np.linalg.norm(attributes["NORMAL"], axis=1), 1, 1e-4)

    def albedo_texels(self, document, material):
        """Linear colour and alpha."""
        pbr = material["pbrMetallicRoughness"]
        texels = np.full((1, 4), 255)
        if "baseColorTexture" in pbr:
            image = document["textures"][pbr["baseColorTexture"]["index"]]["source"]
            with Image.open(self.folder / document["images"][image]["uri"]) as picture:
                texels = np.asarray(picture.convert("RGBA")).reshape(-1, 4)
        return pbr["baseColorFactor"][:3] * linear(texels[:, :3]), texels[:, 3] / 255

    def flora(self):
        names = {scatter["model"] for scatter in self.scene["terrain"]["scatter"]}
        self.assertGreater(len(names), 15)
        return {name: Glb(self.folder / name) for name in sorted(names)}

    def test_albedo_before_dirt_and_shade_is_that_of_real_things(self):
        built = [Glb(self.folder / f"{name}.glb") for name in ("village", "outskirts", "country")]
        materials = {material["name"]: (model.document, material)
                     for model in (*built, *self.flora().values())
                     for material in model.document["materials"]}
        for name, source in materials.items():
            albedo, alpha = self.albedo_texels(*source)
            with self.subTest(name):
                # The limits are 0.03 and 0.8, give or take one step of an 8-bit sRGB value.
                self.assertGreater((albedo[alpha > 0.5] @ LUMINANCE).min(), 0.029)
                self.assertLess(albedo[alpha > 0.5].max(), 0.807)

    def test_every_plant_and_rock_reaches_below_its_foot_so_that_none_floats(self):
        for name, model in self.flora().items():
            points = np.concatenate([model.array(part["attributes"]["POSITION"])
                                     for part in model.primitives()])
            self.assertLess(points[:, 1].min(), -0.05, name)

    def test_leaves_are_cut_out_of_their_cards_and_let_light_through(self):
        bare = set()
        for name, model in self.flora().items():
            leaves = [material for material in model.document["materials"]
                      if material["alphaMode"] != "OPAQUE"]
            if not leaves:
                bare.add(Path(name).stem)
            for material in leaves:
                with self.subTest(name):
                    self.assertEqual(material["alphaMode"], "MASK")
                    self.assertIn("KHR_materials_diffuse_transmission", material["extensions"])
                    cover = (self.albedo_texels(model.document, material)[1] > 0.5).mean()
                    self.assertTrue(0.02 < cover < 0.5, cover)
        self.assertEqual(bare, {"boulder", "slab", "outcrop", "log", "stump"})

    def test_each_camera_sees_its_own_lit_picture_with_depth_and_no_edge(self):
        pictures = set()
        shots = [self.render(name, NIGHT if name == "torches" else TWILIGHT) for name in CAMERAS]
        for camera, (radiance, depth, picture) in zip(CAMERAS, shots):
            with self.subTest(camera):
                pictures.add(picture.tobytes())
                self.assertTrue(np.isfinite(radiance).all() and (radiance >= 0).all())
                self.assertTrue(25 < np.median(picture) < 150, np.median(picture))
                self.assertLess((picture > 250).mean(), 0.02)
                solid = np.isfinite(depth)
                lamplit = solid & (radiance[..., 0] > 2 * radiance[..., 2])
                self.assertGreater(lamplit.mean(), 0.05)
                self.assertGreater(depth[solid].max(), 8 * depth.min())
                self.assertTrue(solid[-25:].all(), "sky shows low in the picture")
                self.assertFalse(solid.all(), "no sky shows")
        self.assertEqual(len(pictures), len(CAMERAS))

    def test_lanterns_sway_and_flicker_and_the_dawn_camera_drifts(self):
        radiance, depth, *_ = self.render("well", TWILIGHT)
        later_radiance, later_depth, *_ = self.render("well", TWILIGHT, seconds=0.7)
        moved = depth != later_depth
        overhead = moved[:45].mean()
        self.assertTrue(0 < overhead < 0.05, overhead)
        changed = np.abs(later_radiance - radiance)[..., 0] > 0.03 * radiance[..., 0]
        self.assertGreater(changed[~moved].mean(), 0.1)
        depth, later_depth = self.render("dawn")[1], self.render("dawn", NOON, seconds=5)[1]
        self.assertGreater((depth != later_depth).mean(), 0.5)

    def test_the_probe_and_the_decals_show_and_the_held_lantern_only_when_asked(self):
        plain = self.render("well", TWILIGHT)
        probed = self.render("well", TWILIGHT, "probes.0.range=30")
        holding = self.render("well", TWILIGHT, "decals.0.color_opacity=0",
                              "first_person.hidden=false")
        ground = np.s_[50:]
        for other in probed, holding:
            changed = np.abs(other.radiance[ground] / plain.radiance[ground] - 1) > 0.05
            self.assertGreater(changed.sum(), 50)
        self.assertGreater(plain.depth.min(), 1)
        self.assertGreater((holding.depth < 1).mean(), 0.005)
        np.testing.assert_array_equal(holding.depth[ground], plain.depth[ground])

    def test_the_time_is_all_that_noon_and_moonlight_need(self):
        for name, shot, sky_nits in (("noon", self.render("dawn", NOON, seconds=5), (1e3, 2e4)),
                                     ("moon", self.render("rooftops", MOONLIGHT), (1e-3, 0.1))):
            with self.subTest(name):
                radiance, depth, picture = shot
                sky = ~np.isfinite(depth)
                self.assertTrue(sky_nits[0] < np.median(radiance[sky] @ LUMINANCE) < sky_nits[1])
                self.assertTrue(25 < np.median(picture[sky]) < 200, np.median(picture[sky]))
                self.assertGreater(np.percentile(picture[~sky], 90), 40)
                self.assertLess((picture > 250).mean(), 0.02)

    def test_each_thing_has_a_name_of_its_own_and_a_class_with_a_fixed_number(self):
        names = [thing["name"] for thing in self.scene["objects"]]
        self.assertEqual(len(set(names)), len(names))
        things = self.scene["objects"] + self.scene["terrain"]["scatter"]
        used = {thing["class"] for thing in things}
        self.assertEqual(used - {"terrain", "road"}, set(self.scene["classes"]))

    def test_the_flight_brushes_nothing_and_ends_over_the_labelled_village(self):
        frames = self.film("flight", 20, 1, NO_FOG, "terrain.grass=null", "emitters=null",
                           "quality.draw_distance=70", *UNLIT, parts=PARTS)
        self.assertGreater(min(depth.min() for _, depth, _ in frames), 5)
        seen = collections.Counter(thing["class"] for thing in frames[-1][2]["objects"])
        self.assertGreater(seen["building"], 8)
        self.assertGreater(seen["prop"], 0)

    def test_a_time_lapse_is_exposed_throughout_and_its_lamps_come_up(self):
        frames = self.film("square", 3, 0.25, "site.time=2026-10-24T17:50+02:00",
                           "site.time_rate=600", parts=("village",))
        suns = [labels["sun"]["elevation"] for *_, labels in frames]
        self.assertTrue(suns[0] > 5 and suns[-1] < -9, suns)
        for picture, *_ in frames:
            self.assertTrue(20 < np.median(picture) < 170, np.median(picture))
        first, last = (((picture[..., 0] > 200) & (picture[..., 2] < 0.7 * picture[..., 0])).mean()
                       for picture, *_ in (frames[0], frames[-1]))
        self.assertGreater(last, 0.005 + 2 * first)

    def test_land_reaches_the_skyline_and_the_air_pales_it(self):
        radiance, depth, *_ = self.render("rooftops", TWILIGHT)
        blue = [np.median(radiance[(near < depth) & (depth < far), 2])
                for near, far in ((500, 4000), (4000, 12000), (12000, 1e5))]
        self.assertTrue(blue[0] < blue[1] < blue[2], blue)
        # The camera looks down by 8.7 degrees, which puts the horizon in row 31.
        self.assertTrue(np.isfinite(depth[32:]).all(), "the land has an edge or a hole")

    def test_no_gap_shows_where_the_country_meets_the_terrain(self):
        above = json.dumps({"position": [0, 3000, 0], "look_at": [0, 0, 0],
                            "projection": "orthographic", "height": 3072})
        depth = self.render(above, NO_FOG, parts=(), size="512x512").depth
        self.assertTrue(np.isfinite(depth).all())
        # A pixel spans 6 m, so this allows a crag or the edge of a wood, but not a cliff.
        self.assertLess(max(np.abs(np.diff(depth, axis=axis)).max() for axis in (0, 1)), 40)

    def test_each_camera_on_the_land_has_a_foreground_a_middle_and_a_distance(self):
        shots = [self.render(name, parts=PARTS, source="demo") if name == "valley" else
                 self.render(name, parts=("plants",)) for name in LAND_CAMERAS]
        for camera, (_, depth, picture) in zip(LAND_CAMERAS, shots):
            with self.subTest(camera):
                shares = np.histogram(np.minimum(depth, 1e6), (1, 30, 300, 1e5, 1e7))[0]
                self.assertGreater(shares.min() / depth.size, 0.01, shares)
                self.assertTrue(40 < np.median(picture) < 170, np.median(picture))

    @unittest.skipUnless(BUILD, "count_drawn is only in a build folder")
    def test_the_hills_hide_half_of_what_is_in_ten_views_from_the_road(self):
        """The views are evenly spaced along the roads, and each turns a tenth further round."""
        hill_road, valley_road = (road["points"] for road in self.scene["terrain"]["roads"])
        way = hill_road[::-1] + valley_road
        keys = []
        for view in range(10):
            x, z = way[view * len(way) // 10]
            turn = view * np.pi / 5
            keys.append({"time": view, "position": [x, 1.7, z],
                         "look_at": [x + 20 * np.sin(turn), 1.7, z - 20 * np.cos(turn)]})
        camera = {"on_ground": True, "path": {"keys": keys, "smooth": False}}
        printed = subprocess.check_output(
            [Path(BUILD, "tests", "count_drawn"), "scene.json", f"camera={json.dumps(camera)}",
             NO_FOG, "quality.occlusion_culling=false", "quality.shadows=false",
             "terrain.grass=null", *UNLIT],
            cwd=self.written)
        frustum, default = np.array(printed.split(), int).reshape(10, 2, 2).sum(axis=2).T
        print("instances and impostors: frustum", frustum, "default", default)
        self.assertGreater(frustum.min(), 1000)
        self.assertLessEqual(default.sum(), frustum.sum() / 2)

    def test_the_fence_throws_shadows_from_a_fire_that_its_own_flames_do_not_block(self):
        kept = np.divide(*self.luminances(("torches", NIGHT, *SHADOWS), ("torches", NIGHT)))
        before_the_fence = kept[78:, 45:85]
        self.assertGreater((before_the_fence < 0.5).mean(), 0.25)
        self.assertGreater((before_the_fence > 0.75).mean(), 0.1)
        self.assertGreater(np.median(kept[15:40, 40:70]), 0.75, "the house behind it is unlit")

    def test_the_tree_cuts_the_dawn_mist_into_shafts(self):
        glow = np.subtract(*self.luminances(("dawn", *SHADOWS), ("dawn", *SHADOWS, NO_FOG)))
        uncut = np.subtract(*self.luminances(("dawn",), ("dawn", NO_FOG)))
        # A ring round the sun, wide enough to miss most of the bright sky, which fog dims.
        turn = np.radians(np.arange(0, 360, 4))
        ring = (49.7 - 18 * np.sin(turn)).astype(int), (98.4 + 18 * np.cos(turn)).astype(int)
        dim, bright = np.percentile((glow / uncut)[ring], (15, 85))
        self.assertGreater(dim, 0)
        self.assertGreater(bright, 2 * dim)

    def test_the_morning_is_misty_and_the_evening_clear_unless_fog_is_set(self):
        def veil(*settings, fog=()):
            """How much fog brightens the village."""
            near = self.render("dawn")[1] < 50
            misty, clear = self.luminances(("dawn", *settings, *fog), ("dawn", *settings, NO_FOG))
            return np.median((misty / clear)[near]) - 1

        self.assertGreater(veil(), 0.5)
        self.assertLess(abs(veil(EVENING)), 0.01)
        self.assertGreater(veil(EVENING, fog=["fog.extinction=0.02"]), 0.2)

    @classmethod
    @functools.cache
    def figures(cls):
        return {name: Figure(cls.folder / f"{name}.glb") for name in WALKERS + STANDERS}

    @classmethod
    @functools.cache
    def plan(cls):
        return Plan(cls.folder / "village.glb")

    def test_figures_are_of_true_size_with_whole_weights(self):
        for name, figure in self.figures().items():
            with self.subTest(name):
                np.testing.assert_allclose(figure.weights.sum(axis=1), 1, 1e-5)
                self.assertGreaterEqual(figure.weights.min(), 0)
                head = figure.joints[:, 0] == figure.joint_names.index("head")
                low, high = (2.4, 2.6) if name == "rider" else (1.55, 1.95)
                self.assertTrue(low < figure.rest[head, 1].max() < high)

    def test_feet_and_hooves_stay_planted_on_the_cobbles_while_the_body_moves_evenly(self):
        for name, figure in self.figures().items():
            with self.subTest(name):
                soles = list(figure.soles().values())
                self.assertEqual(len(soles), 4 if name == "rider" else 2)
                down = np.array([figure.is_down(sole) for sole in soles])
                self.assertGreaterEqual(down.sum(axis=0).min(), len(soles) / 2)
                for sole, is_down in zip(soles, down):
                    gap = (sole[..., 1] - self.plan().height(sole)).min(axis=1)[1:][is_down]
                    gap = gap[np.isfinite(gap)]  # a few cobbles are missing
                    self.assertGreater(len(gap), 0.9 * is_down.sum())
                    # The cobbles' tops differ by 16 mm, and in the lane each is a step of 23 mm.
                    self.assertLess(np.abs(gap).max(), 0.05)
                    self.assertLess(abs(np.median(gap)), 0.015)
                if name in WALKERS:
                    self.assertTrue(0.8 < figure.speed.min() <= figure.speed.max() < 1.4)
                    self.assertLess(np.ptp(figure.speed), 0.04)
                    np.testing.assert_allclose(down.mean(axis=1), 0.6, atol=0.05)
                else:
                    self.assertTrue(down.all())

    def test_the_horse_walks_in_four_even_beats_and_nods_twice_a_stride(self):
        horse = self.figures()["rider"]
        soles = horse.soles()
        order = "hind hoof.left", "fore hoof.left", "hind hoof.right", "fore hoof.right"
        # A hoof has landed when it stays down for the next quarter of a second.
        steady = [np.convolve(horse.is_down(soles[name]), np.ones(12), "valid") == 12
                  for name in order]
        times, beats = np.nonzero(np.diff(np.array(steady, int)).T == 1)
        self.assertGreater(len(beats), 50)
        self.assertTrue((np.diff(beats) % 4 == 1).all(), beats)
        np.testing.assert_allclose(np.diff(times), np.diff(times).mean(), 0.2)
        nod = (horse.places["poll"] - horse.places["low neck"])[times[0]:times[-1], 1]
        self.assertGreater(np.ptp(nod), 0.08)
        self.assertAlmostEqual((np.diff(np.sign(nod - nod.mean())) > 0).sum(), len(beats) / 2,
                               delta=1)

    def test_no_joint_jumps_where_a_clip_starts_again(self):
        for name, figure in self.figures().items():
            places = np.array(list(figure.places.values()))
            acceleration = np.linalg.norm(np.diff(places, 2, axis=1), axis=2) / Figure.STEP_S ** 2
            seam = round(figure.lap_s / Figure.STEP_S) - 3
            self.assertLess(acceleration[:, seam:seam + 5].max(),
                            1.1 * acceleration[:, 5:seam].max(), name)

    def test_no_figure_walks_through_a_prop_or_another_figure(self):
        trails = {}
        for name, figure in self.figures().items():
            points = figure.skinned(slice(None, None, 97))[::5]
            self.assertFalse(self.plan().is_taken(points).any(), name)
            trails[name] = set(zip(*self.plan().cells(points.reshape(-1, 3))))
        for first, second in itertools.combinations(trails, 2):
            self.assertFalse(trails[first] & trails[second], (first, second))

    def test_the_following_camera_sees_its_walker_through_the_stall_and_keeps_up(self):
        watchman = self.figures()["watchman"]
        opened, solid, later = (
            self.render("follow", NO_FOG, *more, seconds=at, parts=("village", "figures")).depth
            for at, *more in ((0,), (0, "dissolve=null"), (watchman.lap_s / 2,)))
        middle = np.s_[44:48, 79:81]
        self.assertTrue((opened[middle] > solid[middle] + 1).all())
        self.assertTrue((opened[:, :30] == solid[:, :30]).all())
        for depth in (opened, later):
            # He stands well before the ground that shows on either side of him.
            self.assertLess(depth[middle].max() + 1, np.median(depth[44:48, np.r_[70:73, 88:91]]))
