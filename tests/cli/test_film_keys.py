"""The keys for films and data sets: classes, intrinsics, the seed and the site's rate."""
import json

import jsonschema
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from harness import FROM_ABOVE, NO_DRIVER, SAMPLE, CommandTest, tile_model

FILM_SAMPLE = SAMPLE.with_name("film.json")
SPOIL_ID = 2 ** 32 - 4
LEVEL = [[1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]]


def boxes(*names):
    return [{"shape": "box", "class": name} for name in names]


class KeysTest(CommandTest):
    def refuses(self, words, **keys):
        self.refused(["info", self.scene(**keys)], words)

    def warnings(self, *arguments, **keys):
        return self.wold("info", self.scene(**keys), *arguments, env=NO_DRIVER).stderr


class Classes(KeysTest):
    def test_own_ones_take_the_free_numbers_by_their_names(self):
        self.write("tile.gltf", tile_model(size=0.5))
        things = [{"shape": "box", "size": [0.5] * 3, "class": name}
                  for name in ("zebra", "water", "mill", "barn")]
        things += [{"model": "tile.gltf", "class": "cart"}, {"shape": "sphere", "radius": 0.25}]
        things = [{**thing, "position": [0.6 * i - 1.5, 0, 0]} for i, thing in enumerate(things)]
        scene = self.scene(camera=FROM_ABOVE, environment="uniform", classes={"mill": 33},
                           objects=[*things, {"shape": "box", "class": "hen", "hidden": True}])
        ids, classes = self.render(scene, kinds=("id", "class"))
        self.assertEqual([list(np.unique(classes[ids == i])) for i in range(7)],
                         [[0], [36], [5], [33], [32], [34], [1]])

    def test_clashes_and_too_many_are_refused(self):
        self.refuses('classes.b cannot be 40, which "a" is', classes={"a": 40, "b": 40})
        self.refuses("classes.water is built in as 5", classes={"water": 40})
        self.refuses("classes.hut must be from 32 to 255", classes={"hut": 1})
        self.refuses("classes.hut must be a whole number from 0 to 255", classes={"hut": 256})
        self.refuses('objects[0].class cannot be "sky"', objects=boxes("sky"))
        self.refuses("objects[0].class must be a name", objects=boxes(""))
        names = [f"kind_{i}" for i in range(224)]
        self.assertEqual(self.warnings(objects=boxes(*names, "road", *names)), "")
        self.refuses('objects[223].class "kind_223" is one class too many',
                     objects=boxes(*names), classes={"other": 255})

    def test_only_likely_typos_get_a_warning(self):
        for names, meant in ((["terain"], "terrain"), (["Water"], "water"), (["raod"], "road"),
                             (["building", "buildings", "buildings"], "building")):
            text = self.warnings(objects=boxes(*names))
            self.assertEqual(text.count(f'did you mean "{meant}"?'), 1, text)
        self.assertEqual(self.warnings(objects=boxes("glass", "roof", "car", "cart", "roads"),
                                       classes={"roads": 99}), "")


class Cameras(KeysTest):
    def test_a_point_lands_where_opencv_projects_it(self):
        pose = json.loads(FILM_SAMPLE.read_text())["cameras"]["mast"]["camera_to_world"]
        seen = np.array([0.8, -0.5, 4])
        ball = {"shape": "sphere", "radius": 0.15, "position": (pose @ np.r_[seen, 1])[:3].tolist()}
        scene = self.scene(environment="uniform", objects=[ball], camera={
            "camera_to_world": pose, "fx": 150, "fy": 180, "cx": 40.25, "cy": 60.5})
        rows, columns = np.nonzero(self.render(scene, kinds=("id",), size="128x96"))
        assert_allclose([columns.mean(), rows.mean()],
                        seen[:2] / seen[2] * [150, 180] + [40.25, 60.5], atol=0.2)

    def test_conflicts_are_named(self):
        for words, camera in (
                ("camera.fov_y has no effect on a camera that has fx", {"fx": 9, "fov_y": 9}),
                ("camera.cx has no effect on a camera that is orth", {**FROM_ABOVE, "cx": 9}),
                ("clearance has no effect without a terrain",
                 {"path": {"clearance": 1, "keys": [{"time": 0}]}})):
            self.assertIn(words, self.warnings(camera=camera))
        self.assertIn("no effect but in a camera's path", self.warnings(
            objects=[{"shape": "box", "path": [{"time": 0, "fov_y": 9}]}]))
        self.refuses("camera.fy must be within a factor of 4", camera={"fx": 100, "fy": 401})
        self.refuses("cameras.a.fy must be within", camera="a", cameras={"a": {"fx": 9, "fy": 1}})
        self.refuses("camera.cx 200 is too far outside", camera={"cx": 200, "image_size": [64, 48]})
        self.refuses("need an image_size", camera={"fx": 90, "path": [{"time": 0, "fov_y": 9}]})
        for words, pose in (("is it transposed", [*LEVEL[:3], [4, 0, 0, 1]]),
                            ("not this list of 3", [[0.123456] * 4] * 3),
                            ("mirrors", [[-1, 0, 0, 0], *LEVEL[1:]]),
                            ("must only turn and move", [[2, 0, 0, 0], *LEVEL[1:]])):
            self.refuses(words, camera={"camera_to_world": pose})

    def test_a_bad_lens_is_refused_though_another_camera_is_chosen(self):
        zoom = [{"time": 0, "fov_y": 9}]
        for words, spare in (("fy must be within", {"fx": 9, "fy": 1}),
                             ("cx 200 is too far outside", {"cx": 200, "image_size": [64, 48]}),
                             ("fx is in pixels", {"fx": 0.01, "image_size": [64, 48]}),
                             ("path has a fov_y", {"fx": 90, "path": zoom})):
            self.refuses(f"cameras.spare.{words}", camera="a", cameras={"a": {}, "spare": spare})
        self.assertEqual(self.warnings(camera="a", cameras={"a": {}, "b": {"cx": 4000}}), "")

    def test_a_pose_replaces_the_watch_of_the_camera_that_it_starts_from(self):
        pose = [[1, 0, 0, 0], [0, -1, 0, 5], *LEVEL[2:]]
        camera = self.info(self.scene(
            terrain={"size": 65, "soil": True}, vehicles=[{"name": "van", "position": [9, 9]}],
            cameras={"a": {"watch": "van", "fx": 500}},
            camera={"use": "a", "camera_to_world": pose}))["camera"]
        assert_allclose([camera["position"], camera["look_at"]], [[0, 5, 0], [0, 5, -1]])

    def test_an_override_replaces_the_other_kind_of_lens(self):
        for camera, change, fov_y in (({"fx": 100}, "fov_y=30", 30), ({"fov_y": 30}, "fx=50", 90)):
            scene = self.scene(camera={**camera, "image_size": [100, 100]},
                               terrain={"size": 9, "soil": True})
            done = self.wold("info", scene, "--json", "--set", f"camera.{change}", env=NO_DRIVER)
            self.assertEqual(done.stderr, "")
            self.assertAlmostEqual(json.loads(done.stdout)["camera"]["fov_y"], fov_y, places=4)

    def test_a_centre_far_from_the_picture_asks_for_its_size(self):
        scene = self.scene(environment="uniform", camera={"fx": 500, "cx": 320, "cy": 240})
        self.assertIn("camera.cx 320 is too far outside the picture; image_size",
                      self.wold("render", scene, "--size", "64x48", status=2).stderr)


class Film(KeysTest):
    def test_the_sample_fits_the_schema(self):
        jsonschema.validate(json.loads(FILM_SAMPLE.read_text()),
                            json.loads(self.wold("schema").stdout))

    def test_the_rate_multiplies_the_sites_time(self):
        fast = self.info(FILM_SAMPLE, "--time", 6)
        later = self.info(FILM_SAMPLE, "--set", "site.time=2026-06-21T18:00Z")
        self.assertEqual(fast["sun"], later["sun"])
        self.refused(["info", FILM_SAMPLE, "--time", 1e8], "out of the years")

    def test_the_seed_moves_what_grows_and_leaves_the_ground(self):
        (depth, classes), (other_depth, other) = [
            self.render(FILM_SAMPLE, "--set", f"seed={seed}", "--set", "quality.preset=low",
                        "--set", "quality.grass_reach=1", "--set", "environment=uniform",
                        "--set", "fog=null", kinds=("depth", "class")) for seed in (0, 7)]
        boulder, pasture, weeds, building = 32, 33, 34, 40
        self.assertEqual(set(np.unique(classes)), {0, boulder, pasture, weeds, building})
        for grown in (boulder, weeds):
            here, there = classes == grown, other == grown
            self.assertLess((here & there).sum(), 0.8 * (here | there).sum())
        ground = (classes == pasture) & (other == pasture)
        assert_array_equal(depth[ground], other_depth[ground])

    def test_the_seed_throws_other_spoil(self):
        scene = self.scene(
            environment="uniform", terrain={"size": 9, "soil": "mud", "layers": [{}]},
            camera={**FROM_ABOVE, "height": 3}, quality={"preset": "low"},
            wheels=[{"spin": 900, "path": [{"time": at, "position": [0, 0, 0]} for at in (0, 2)]}])
        first, other, again = [
            self.render(scene, "--seed", seed, "--time", 1, kinds=("id",), size="96x96") == SPOIL_ID
            for seed in (1, 2, 1)]
        assert_array_equal(first, again)
        self.assertGreater(min(first.sum(), other.sum()), 20)
        self.assertLess((first & other).sum(), 0.8 * (first | other).sum())

    def test_the_seed_reaches_clouds_fog_and_particles(self):
        camera = {"position": [0, 1, 6], "look_at": [0, 3, 0]}
        # Endless fog looks the same however it is spread, so it needs something behind it.
        wall = {"shape": "box", "size": [40, 40, 1], "position": [0, 0, -20]}
        fog = {"extinction": 0.05, "noise": 1, "albedo": 0.1}
        for keys in ({"clouds": 0.5},
                     {"environment": "uniform", "fog": fog, "objects": [wall]},
                     {"environment": "uniform", "emitters": ["fire"]}):
            scene = self.scene(camera=camera, quality={"preset": "low"}, **keys)
            first, other, again = [self.render(scene, "--seed", seed, "--time", 2, size="32x32")
                                   for seed in (1, 2, 1)]
            assert_array_equal(first, again)
            self.assertGreater(np.abs(other / first - 1).max(), 0.02, keys)
