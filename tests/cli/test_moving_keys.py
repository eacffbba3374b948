"""Paths, clips, attachments and the dissolve, by where things are in `depth` and `id`."""
import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from harness import (BLACK, EAST, FROM_ABOVE, GROUND, LAMBERT, LOOKING_DOWN, MOTION_SAMPLE, SOUTH,
                     CommandTest, lift_model, staged_tile_model, tile_model, with_clips)

TILE = {"shape": "plane", "size": [0.25, 0.25]}
PIXEL_M = 1 / 16


def path(*points, step=1):
    return [{"time": step * i, "position": point} for i, point in enumerate(points)]


def in_a_row(objects):
    """Side by side along x, with ids from 1."""
    return [{"position": [i / 2 - 1.75, 0, 0], **thing} for i, thing in enumerate(objects)]


class SeenFromAbove(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("lift.gltf", lift_model())

    def places(self, objects, time, **keys):
        """The middle of each id's top face: exact in y, and to half a pixel in x and z."""
        scene = self.scene(camera=FROM_ABOVE, environment=BLACK, objects=objects, **keys)
        depth, ids = self.render(scene, "--time", time, kinds=("depth", "id"))
        return {int(id): [EAST[ids == id].mean(), 10 - depth[ids == id].mean(),
                          SOUTH[ids == id].mean()] for id in np.unique(ids[ids > 0])}

    def assert_places(self, places, expected):
        self.assertEqual(sorted(places), sorted(expected))
        for id, place in expected.items():
            assert_allclose(places[id][::2], place[::2], atol=PIXEL_M / 2, err_msg=f"id {id}")
            self.assertAlmostEqual(places[id][1], place[1], delta=1e-3, msg=f"id {id}")

    def heights(self, objects, time):
        places = self.places(in_a_row(objects), time)
        return [places[id][1] for id in sorted(places)]

    def brightest(self, time, **keys):
        """Where the ground gets most light."""
        scene = self.scene(camera=FROM_ABOVE, environment=BLACK, materials={"chalk": LAMBERT},
                           **{"objects": [GROUND], **keys})
        light = self.render(scene, "--time", time)[..., 0]
        spot = light > 0.9 * light.max()
        return [EAST[spot].mean(), SOUTH[spot].mean()]


class Paths(SeenFromAbove):
    def test_objects_travel_hold_and_loop(self):
        def lane(z):
            return path([-1, 0, z], [1, 2, z], step=4)
        objects = [{**TILE, "path": lane(-1)},
                   {"model": "lift.gltf", "path": {"keys": lane(0), "loop": True}},
                   {**TILE, "path": {"keys": path([0, 0, 1], [1, 3, 1], [0, 4, 1], step=2),
                                     "smooth": False}}]
        for time, expected in ((-1, {1: [-1, 0, -1], 2: [0.5, 1.5, 0], 3: [0, 0, 1]}),
                               (1, {1: [-0.5, 0.5, -1], 2: [-0.5, 0.5, 0], 3: [0.5, 1.5, 1]}),
                               (6, {1: [1, 2, -1], 2: [0, 1, 0], 3: [0, 4, 1]})):
            with self.subTest(time):
                self.assert_places(self.places(objects, time), expected)

    def test_turning_shows_in_a_marker_on_the_objects_front(self):
        def cart(z, **keys):
            return {"shape": "plane", "size": [0.01, 0.01], "position": [0, 0, z], **keys}
        east = path([-1, 0, 0], [1, 0, 0], step=2)
        carts = [
            cart(-1.5, rotation=[0, 40, 0],
                 path=[{"time": 0}, {"time": 2, "rotation": [0, 500, 0]}]),
            cart(-1, path=[{"time": 0, "look_at": [5, 0, 4]}, {"time": 2, "look_at": [5, 0, -6]}]),
            cart(0, path={"keys": path([-1, -1, 0], [1, 1, 0], step=2), "face": True}),
            cart(0, path={"keys": east, "face": True}, rotation=[0, 180, 0]),
            cart(1, path={"keys": path([-1, -1, 1], [1, 1, 1], step=2), "face": True,
                          "pitch": True}),
            # It stands from 0.5 s to 1.5 s, between going east and going north.
            cart(0, path={"face": True, "keys": [
                {"time": time, "position": [x, 0, z]}
                for time, x, z in ((0, -2, 1.5), (0.5, -1.5, 1.5), (1.5, -1.5, 1.5),
                                   (2, -1.5, 0))]})]
        markers = [{**TILE, "attach": i, "position": [0, 0, 0.5], "id": 11 + i} for i in range(6)]
        places = self.places(carts + markers, 1)
        side = 0.5 ** 1.5
        self.assertAlmostEqual(places[15][1], side, delta=PIXEL_M / 2, msg="it is tilted")
        places[15][1] = side
        self.assert_places(places, {11: [-0.5, 0, -1.5], 12: [0.5, 0, -1], 13: [0.5, 0, 0],
                                    14: [-0.5, 0, 0], 15: [side, side, 1],
                                    16: [side - 1.5, 0, 1.5 - side]})

    def test_lights_travel_and_turn(self):
        spot = {"type": "spot", "position": [0, 1, 0], "outer_angle": 4}
        for light, expected in (
                ({"type": "point", "path": path([-1, 0.5, 0], [1, 0.5, 2], step=4)}, [-0.5, 0.5]),
                ({**spot, "path": [{"time": 0}, {"time": 2, "rotation": [0, 0, 90]}]}, [1, 0]),
                ({**spot, "path": [{"time": 1, "look_at": [0, 0, -1]}, {"time": 2}]}, [0, -1])):
            with self.subTest(expected):
                assert_allclose(self.brightest(1, lights=[light]), expected, atol=PIXEL_M)

    def test_cameras_travel_unless_they_are_placed_anew(self):
        descent = {**FROM_ABOVE, "path": path([0, 9, 0], [0, 5, 0], step=4)}
        scene = self.scene(camera="crane", cameras={"crane": descent}, environment=BLACK,
                           objects=[{"shape": "plane", "size": [9, 9]}])
        for changes, depth in (([], 8), (["--set", "cameras.crane.path.1.time=2"], 7),
                               (["--set", "camera.position=[0,3,0]"], 3)):
            with self.subTest(changes):
                assert_allclose(self.render(scene, "--time", 1, *changes, kinds=["depth"]), depth,
                                atol=1e-3)

    def test_framing_covers_the_whole_path(self):
        scene = self.scene(objects=[{"shape": "box", "path": path([0, 0, 0], [20, 0, 0])}])
        self.assertEqual(np.round(self.info(scene)["bounds"]["max"], 3).tolist(), [20.5, 0.5, 0.5])


class Clips(SeenFromAbove):
    def test_each_way_to_name_and_time_a_clip(self):
        cases = [("rise", 0.5), (1, -3.5), ("none", 0), ("auto", 0.5),
                 ({"clip": "rise", "loop": False}, 2),
                 ({"clip": "rise", "speed": 0.5, "start": 1, "offset": 0.25}, 1),
                 ({"clip": "sink", "start": 3, "loop": False}, -1)]
        lifts = [{"model": "lift.gltf", "animation": animation} for animation, _ in cases]
        assert_allclose(self.heights(lifts + [{"model": "lift.gltf"}], 2.5),
                        [height for _, height in cases] + [0], atol=1e-3)

    def test_timelines_fade_from_clip_to_clip(self):
        def then(*entries, **keys):
            return {"clip": "rise", "timeline": list(entries), **keys}
        cases = [(then({"clip": "sink", "start": 2}), 1.5),
                 (then({"clip": "sink", "start": 1, "fade": 0}), -1.5),
                 (then({"clip": "sink", "start": 1, "fade": 1}), (1.5 - 1.5) / 2),
                 (then({"clip": "none", "start": 1, "fade": 1}), 1.5 / 2),
                 (then({"clip": "sink", "start": 0.5, "fade": 2},
                       {"clip": "none", "start": 1, "fade": 1}), (1.5 - 2) / 4),
                 (then({"clip": "sink", "start": 0.5}, period=1.25, fade=0.5), (0.25 - 2) / 2),
                 ({"timeline": [{"clip": "sink", "start": 2}]}, -4.5),
                 ({"timeline": [{"clip": "sink", "start": 0.75}], "period": 1}, -1.75)]
        lifts = [{"model": "lift.gltf", "animation": animation} for animation, _ in cases]
        assert_allclose(self.heights(lifts, 1.5), [height for _, height in cases], atol=1e-3)

    def bare_heights(self, model, *changes):
        depth, ids = self.render(model, "--time", 1, "--set", f"camera={json.dumps(FROM_ABOVE)}",
                                 *changes, kinds=("depth", "id"))
        return [10 - depth[ids == id].mean() for id in np.unique(ids[ids > 0])]

    def test_a_bare_model_plays_its_first_clip_or_all_that_are_independent(self):
        assert_allclose(self.bare_heights("lift.gltf"), [1], atol=1e-3)
        assert_allclose(self.bare_heights("lift.gltf", "--set", "objects.0.animation=none"), [0],
                        atol=1e-3)
        pair = self.write("pair.gltf", with_clips(
            tile_model(size=0.5, nodes=[{"mesh": 0}]), left=(0, 2, [-1, 0, 0], [-1, 2, 0]),
            right=(1, 4, [1, 0, 0], [1, 8, 0])))
        assert_allclose(self.bare_heights(pair), [1, 2], atol=1e-3)
        self.assertEqual(self.info(pair)["bounds"]["max"], [1.25, 8, 0.25])

    def test_a_bare_model_stays_in_the_picture(self):
        runner = self.write("run.gltf", with_clips(tile_model(), run=(0, 1, [0, 0, 0], [9, 0, 0])))
        columns = []
        for time in 0, 0.999:
            seen = self.render(runner, "--time", time, kinds=["id"]) > 0
            self.assertEqual(seen[1:-1, 1:-1].sum(), seen.sum())
            columns.append(np.nonzero(seen)[1].mean())
        self.assertGreater(columns[1] - columns[0], 32)

    def test_a_models_camera_and_light_follow_its_clip_and_its_path(self):
        self.write("crane.gltf", with_clips(staged_tile_model(), drop=(1, 4, [0, 5, 0], [0, 1, 0])))
        assert_allclose(self.render("crane.gltf", "--time", 1, kinds=["depth"])[32, 32], 4, 1e-4)
        carried = self.scene(environment=BLACK, objects=[
            {"model": "crane.gltf", "path": path([0, 0, 0], [8, 8, 8], step=2)}])
        assert_allclose(self.render(carried, "--time", 1, kinds=["depth"])[32, 32], 5, 1e-4)

        lamp = {"rotation": LOOKING_DOWN, "extensions": {"KHR_lights_punctual": {"light": 0}}}
        self.write("lamp.gltf", with_clips(
            tile_model(size=9, nodes=[lamp],
                       extensions={"KHR_lights_punctual": {"lights": [{"type": "point"}]}}),
            pass_by=(1, 2, [0, 0.5, 0], [2, 0.5, -2])))
        assert_allclose(self.brightest(1, objects=[{"model": "lamp.gltf", "animation": 0}]),
                        [1, -1], atol=PIXEL_M)

    def test_info_lists_them(self):
        self.assertEqual(self.info("lift.gltf")["clips"], [
            {"model": "lift.gltf", "index": 0, "name": "rise", "duration": 2},
            {"model": "lift.gltf", "index": 1, "name": "sink", "duration": 4}])
        self.assertIn('"sink", 4 s', self.wold("info", "lift.gltf").stdout)


class Attachments(SeenFromAbove):
    LIFT = {"name": "lift", "model": "lift.gltf", "animation": "rise", "scale": 2,
            "rotation": [0, 90, 0], "path": path([0, 0, 0], [-2, 0, 0], step=2)}
    DECK = {"to": "lift", "joint": "deck", "scaled": True}

    def test_objects_follow_objects_and_joints_in_any_order(self):
        objects = [{**TILE, "attach": {"to": "rider", "scaled": True}, "position": [0.5, 0.25, 0]},
                   {**TILE, "name": "rider", "attach": self.DECK, "position": [0, 0, 0.5]},
                   {**TILE, "attach": {"to": "lift", "scaled": True}, "position": [-0.5, 0, 0]},
                   {**TILE, "attach": {"to": "lift", "joint": "deck"}, "position": [1, 0.5, 0]},
                   self.LIFT,
                   {"name": "post", "shape": "box", "size": [0.25, 8, 0.25], "position": [1, 0, 1]},
                   {**TILE, "attach": "post", "path": path([0, 0, 0], [0, 2, -2], step=2)}]
        self.assert_places(self.places(objects, 1), {
            1: [0, 2.5, -1], 2: [0, 2, 0], 3: [-1, 0, 1], 4: [-1, 2.5, -1], 5: [-1, 2, 0],
            6: [1, 4, 1], 7: [1, 1, 0]})

    def test_a_light_follows_a_joint(self):
        torch = {"type": "spot", "attach": self.DECK, "direction": [0, -1, 0.5], "outer_angle": 3}
        assert_allclose(self.brightest(1, objects=[GROUND, self.LIFT], lights=[torch]), [0, 0],
                        atol=PIXEL_M)

    def test_a_camera_follows_a_joint_even_of_a_hidden_object(self):
        scene = self.scene(environment=BLACK, camera={"attach": self.DECK, "position": [0, 1, 0]},
                           objects=[{"shape": "plane", "size": [50, 50]}, self.LIFT])
        for hidden, middle in (("false", 2), ("true", 4)):
            depth = self.render(scene, "--time", 1, "--set", f"objects.1.hidden={hidden}",
                                kinds=["depth"])
            assert_allclose([depth[0, 0], depth[32, 32]], [4, middle], 1e-4)

    def test_what_is_attached_to_a_hidden_object_is_hidden(self):
        info = self.info(self.scene(
            objects=[{**self.LIFT, "hidden": True}, {**TILE, "attach": 0}, TILE],
            lights=[{"type": "point", "attach": 1}, {"type": "point", "attach": 2}]))
        self.assertEqual((info["objects"], info["lights"]), (1, 1))


class Dissolve(CommandTest):
    def ids(self, *changes):
        """A roof (1) over a player (2), who is at x = 1 by now and holds a hat (3) above it."""
        scene = self.scene(
            camera={"position": [0, 100, 0], "look_at": [0, 0, 0], "fov_y": 2.3}, environment=BLACK,
            objects=[{"shape": "plane", "size": [9, 9], "position": [0, 2, 0]},
                     {"name": "player", "shape": "box", "size": [0.5, 1, 0.5],
                      "path": path([-1, 0, 0], [1, 0, 0])},
                     {**TILE, "attach": "player", "position": [0, 3, 0.25]}],
            dissolve={"target": "player", "radius": 0.75, "softness": 0})
        return self.render(scene, "--time", 1, *[word for c in changes for word in ("--set", c)],
                           kinds=["id"])

    def assert_hole(self, ids, east, south):
        from_middle = np.hypot(EAST - east, SOUTH - south)
        self.assertFalse((ids[from_middle < 0.65] == 1).any())
        self.assertTrue((ids[from_middle > 0.85] == 1).all())

    def test_the_hole_follows_its_target_which_stays_whole(self):
        ids = self.ids()
        self.assert_hole(ids, 1, 0)
        self.assertEqual(np.unique(ids).tolist(), [0, 1, 2, 3])

    def test_offsets_and_positions(self):
        self.assert_hole(self.ids("dissolve.offset=[0,0,0.5]"), 1, 0.5)
        self.assert_hole(self.ids("dissolve.target=[-1,0,0]", "dissolve.target.2=-1",
                                  "objects.2.hidden=true"), -1, -1)

    def test_objects_choose_for_themselves(self):
        self.assertEqual(np.unique(self.ids("objects.0.dissolves=false",
                                            "objects.2.dissolves=true")).tolist(), [1])

    def test_softness_dithers_the_rim(self):
        rim = self.ids("dissolve.softness=1")[abs(np.hypot(EAST - 1, SOUTH) - 0.45) < 0.05]
        self.assertTrue(0.2 < (rim == 1).mean() < 0.9)


class Quality(CommandTest):
    def bench(self, *changes):
        scene = self.scene(
            camera={"position": [0, 0, 30], "look_at": [0, 0, 0]}, environment="studio",
            objects=[{"shape": "box", "size": [9, 9, 1], "rotation": [0, 0, 20]},
                     {"shape": "sphere", "position": [0, 0, -9]},
                     {"shape": "sphere", "position": [12, 0, 0]}])
        done = self.wold("bench", scene, "--size", "96x96", "--frames", 3, "--json", "-", "-o",
                         "last.png", *[word for c in changes for word in ("--set", c)])
        return json.loads(done.stdout), (self.folder / "last.png").read_bytes()

    def test_each_key_reaches_the_view(self):
        usual, picture = self.bench()
        self.assertEqual(usual["visible_instances"], 2)
        unculled = self.bench("quality.occlusion_culling=false")[0]
        self.assertEqual(unculled["visible_instances"], 3)
        for finer in "quality.lod=false", "quality.lod_error=0.01", "objects.2.lod=false":
            self.assertGreater(self.bench(finer)[0]["merged_triangles"], usual["merged_triangles"])
        others = [self.bench("quality." + change)[1]
                  for change in ("render_scale=0.5", "antialiasing=fxaa", "antialiasing=none")]
        self.assertEqual(len({picture, *others}), 4)


class Bench(CommandTest):
    def test_the_scene_gains_a_sixtieth_of_a_second_a_frame(self):
        scene = self.scene(camera={**FROM_ABOVE, "position": [0, 1, 0]}, environment=BLACK,
                           exposure=0, materials={"glow": {"emissive": 1}},
                           objects=[{**TILE, "material": "glow",
                                     "path": path([-30, 0, 0], [30, 0, 0], step=2)}],
                           quality={"antialiasing": "none"}, post={"bloom": 0})
        done = self.wold("bench", scene, "--size", "64x64", "--time", 1, "--frames", 3, "--json",
                         "-", "-o", "last.png")
        seen = np.asarray(Image.open(self.folder / "last.png"))[..., 0] > 100
        self.assertAlmostEqual(EAST[seen].mean(), 1, delta=PIXEL_M)
        report = json.loads(done.stdout)
        self.assertTrue(0 < report["advance_ms"] < report["frame_ms"])
        self.assertEqual(report["skinned_instances"], 0)


class Sample(CommandTest):
    def test_all_of_it_shows_through_the_wall(self):
        done = self.wold("render", MOTION_SAMPLE, "--time", 3, "--size", "160x90", "--samples", 1,
                         "--save", "id=id.npy")
        self.assertNotIn("motion.json", done.stderr)
        assert_array_equal(np.unique(np.load(self.folder / "id.npy")), range(6))
