"""The labels of each kind of thing. A pose and its bounds must hold the pixels that show it."""
import json

import numpy as np

from harness import SOURCE, CommandTest, lift_model, tile_model, with_clips
from recipes import PAGE, corners, place, unproject

SAMPLE = SOURCE / "tests" / "samples" / "labels-v1.json"
SAMPLE_SCENE = SAMPLE.with_name("labels-v1-scene.json")
PUPPET = SOURCE / "tests" / "memory" / "puppet.gltf"
ODD = 'a "b"\\ \n ü 木 🌲 %s'
PLAIN = {"environment": {"luminance": 100},
         "camera": {"position": [0, 6, 12], "look_at": [0, 0, 0], "fov_y": 45}}


def own_points(points, pose):
    origin, *tips = place(np.eye(4)[:, 1:], pose)
    return (points - origin) @ np.linalg.inv(np.array(tips) - origin)


def is_within(points, thing, margin_m):
    own = own_points(points, thing["pose"])
    return ((own > np.array(thing["bounds"]["min"]) - margin_m)
            & (own < np.array(thing["bounds"]["max"]) + margin_m)).all(axis=1)


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(keys_in, value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


class Labels(CommandTest):
    def label(self, scene, *arguments, size="192x128"):
        self.ids, depth = self.render(scene, "--save", "labels=labels.json", *arguments,
                                      kinds=("id", "depth"), size=size)
        self.text = (self.folder / "labels.json").read_text(encoding="utf-8")
        self.labels = json.loads(self.text)
        self.points = unproject(depth, self.labels)
        return {thing["name"]: thing for thing in self.labels["objects"]}

    def assert_holds_its_pixels(self, thing, margin_m=0.002):
        points = self.points[self.ids == thing["id"]]
        held = [is_within(points, part, margin_m) for part in thing.get("parts", [thing])]
        self.assertTrue(np.any(held, axis=0).all(), thing["name"])

    def test_objects(self):
        self.write("lift.gltf", lift_model())
        named = self.label(self.scene(**PLAIN, classes={"house": 40}, objects=[
            {"shape": "box", "hidden": True},
            {"shape": "box", "size": [1, 2, 3], "position": [-5, 0, 0], "rotation": [20, 200, 70]},
            {"name": ODD, "shape": "sphere", "radius": 0.7, "position": [0.1, 1e-7, 1 / 3],
             "class": "house"},
            {"name": "mirrored", "shape": "box", "scale": [1, -2, 0.5], "position": [3, 0, 3]},
            {"name": "cart", "shape": "box", "scale": [3, 1, 1], "path": [
                {"time": 0, "position": [0, 0, -5]}, {"time": 2, "position": [4, 0, -5]}]},
            {"name": "load", "shape": "box", "position": [0, 1.5, 0], "rotation": [0, 0, 30],
             "attach": {"to": "cart", "scaled": True}},
            {"name": "lift", "model": "lift.gltf", "animation": "rise", "scale": [6, 1, 6],
             "position": [5, 0, 0]},
            {"name": "rider", "shape": "box", "size": [0.5, 0.5, 0.5], "position": [0, 0.25, 0],
             "attach": {"to": "lift", "joint": "deck"}},
            {"name": "left", "shape": "box", "id": 77, "position": [-3, 0, 4]},
            {"name": "right", "shape": "sphere", "id": 77, "position": [-1, 0, 4]},
            {"name": "behind", "shape": "box", "position": [0, 6, 20]},
            {"name": "covered", "shape": "sphere", "radius": 0.2}]), "--time", 1)
        self.assertEqual(set(named), {"objects[1]", ODD, "mirrored", "cart", "load", "lift",
                                      "rider", "left"})
        for thing in named.values():
            self.assert_holds_its_pixels(thing)
        self.assertEqual(named["objects[1]"]["bounds"],
                         {"min": [-0.5, -1, -1.5], "max": [0.5, 1, 1.5]})
        self.assertEqual(named[ODD]["pose"]["position"], [0.1, 1e-7, 1 / 3])
        self.assertEqual((named[ODD]["class"], named[ODD]["index"]), ("house", 2))
        self.assertEqual(self.labels["classes"]["house"], 40)
        self.assertEqual([name for name in named if "sheared" in named[name]["pose"]], ["load"])
        np.testing.assert_allclose(named["rider"]["pose"]["position"], [5, 1.25, 0], atol=1e-6)
        np.testing.assert_allclose(np.ptp(corners(named["cart"]), axis=0), [3, 1, 1], atol=1e-6)
        self.assertEqual([part["name"] for part in named["left"]["parts"]], ["left", "right"])
        self.assertEqual([self.labels[key] for key in ("site", "sun", "moon")], [None] * 3)
        self.assertNotIn(str(self.folder.parent), self.text)

    def test_a_saved_camera_shows_the_same_when_it_is_given_back(self):
        boxes = {"environment": PLAIN["environment"], "objects": [
            {"shape": "box", "class": ODD, "size": [7, 1, 3], "rotation": [10, 20, 30]}]}
        lens = {"fx": 150, "fy": 170, "cx": 80.25, "cy": 70}
        named = self.label(self.scene(**boxes, cameras={
            ODD: {"position": [5, 6, 12], "look_at": [1, 0, 0], **lens}}))
        camera, points = self.labels["camera"], self.points
        self.assertEqual((camera["name"], named["objects[0]"]["class"]), (ODD, ODD))
        self.assertEqual(self.labels["classes"][ODD], 32)
        self.label(self.scene(**boxes, camera={
            key: camera[key] for key in (*lens, "camera_to_world")}))
        np.testing.assert_allclose(self.points, points, atol=1e-3)

    def test_a_first_person_object_is_placed_in_the_world(self):
        named = self.label(self.scene(**PLAIN, first_person={"fov_y": 45}, objects=[
            {"name": "torch", "shape": "box", "size": [0.1, 0.1, 0.4], "first_person": True,
             "position": [0.2, -0.1, -0.8], "rotation": [10, 30, 0]}]))
        self.assertTrue(named["torch"]["first_person"])
        self.assertEqual(self.labels["camera"]["first_person_fov_y"], 45)
        self.assert_holds_its_pixels(named["torch"])

    def test_an_orthographic_camera(self):
        camera = {"projection": "orthographic", "position": [3, 6, 12], "look_at": [0, 0, 0],
                  "height": 4}
        named = self.label(self.scene(environment={"sun": {"azimuth": 90, "elevation": 30}},
                                      camera=camera, objects=[{"shape": "box", "size": [9, 1, 2]}]))
        self.assert_holds_its_pixels(named["objects[0]"])
        self.assertTrue(named["objects[0]"]["truncated"])
        self.assertEqual(self.labels["camera"]["fy"], 128 / 4)
        np.testing.assert_allclose(self.labels["sun"]["direction"], [0.75 ** 0.5, 0.5, 0],
                                   atol=1e-9)
        self.assertIsNone(self.labels["moon"])

    def test_the_nodes_of_a_bare_model(self):
        model = tile_model(nodes=[
            {"name": "empty"},
            {"name": "ramp", "mesh": 0, "translation": [3, 0, 0], "scale": [0.5, 1, 1.5],
             "rotation": [0.2, 0, 0, 0.96 ** 0.5]}])
        self.write("still.gltf", model)
        self.write("moving.gltf", with_clips(model, rise=(0, 2, [0, 0, 0], [0, 2, 0])))
        for name, height_m in (("still.gltf", 0), ("moving.gltf", 0.5)):
            named = self.label(name, "--time", 0.5, "--set", "camera.elevation=50",
                               "--set", "environment.luminance=100")
            self.assertEqual({key: (thing["kind"], thing["index"]) for key, thing in named.items()},
                             {"nodes[0]": ("node", 0), "ramp": ("node", 2)})
            np.testing.assert_allclose(named["nodes[0]"]["pose"]["position"], [0, height_m, 0])
            for thing in named.values():
                self.assertEqual(thing["bounds"], {"min": [-1, 0, -1], "max": [1, 0, 1]})
                self.assert_holds_its_pixels(thing)

    def test_a_skinned_node_has_the_models_frame_and_all_that_it_passes_through(self):
        """The skin's own node is far off, which glTF says to ignore."""
        puppet = json.loads(PUPPET.read_text())
        puppet["nodes"][0].update(name="skin", translation=[50, 0, 0])
        puppet["images"][0]["uri"] = self.write(
            "tiles.png", (PUPPET.parent / puppet["images"][0]["uri"]).read_bytes())
        self.write("puppet.gltf", puppet)
        extents = []
        for clip in ("none", "bow"):
            skin = self.label(
                "puppet.gltf", "--time", 0.9, "--set", f"objects.0.animation={clip}",
                "--set", "objects.0.position=[1, 2, 3]", "--set", "environment=uniform")["skin"]
            self.assertEqual((skin["kind"], skin["index"], skin["id"]), ("node", 0, 1))
            self.assertEqual(skin["pose"]["position"], [1, 2, 3])
            self.assert_holds_its_pixels(skin)
            self.assertLess(np.ptp(corners(skin), axis=0).max(), 3)
            extents.append(np.ptp(self.points[self.ids == 1], axis=0))
        np.testing.assert_allclose(extents[0], [1, 2, 0], atol=0.1)
        self.assertGreater(abs(extents[1] - extents[0]).max(), 0.3)

    def test_puddles_are_one_object_of_water(self):
        puddles = self.label(self.scene(
            environment="uniform", camera={"position": [0, 3, 2], "look_at": [0, 0, 0]},
            terrain={"size": 9, "layers": [{}], "soil": {"preset": "mud", "wetness": 1}},
            spoil={"thrown": False}, wheels=[{"load": 8000, "path": [
                {"time": 0, "position": [-2, 0, 0]}, {"time": 1, "position": [2, 0, 0]}]}]),
            "--time", 3)["puddles"]
        self.assertEqual([puddles[key] for key in ("id", "kind", "class")],
                         [2 ** 32 - 256, "puddles", "water"])
        self.assertEqual([puddles[key] for key in ("index", "pose", "bounds")], [None] * 3)
        points = self.points[self.ids == puddles["id"]]
        self.assertEqual(len(points), puddles["pixels"])
        self.assertGreater(len(points), 100)
        self.assertLess(points[:, 1].max(), 0, "they lie in the rut")
        self.assertLess(abs(points[:, 2]).max(), 0.4)

    def assert_subset(self, old, new, where):
        """Poses that are simulated, and so pixels, may differ between machines."""
        if isinstance(old, dict):
            for key in old:
                self.assertIn(key, new, where)
                self.assert_subset(old[key], new[key], f"{where}.{key}")
            return
        self.assertIs(type(new), type(old), where)
        if isinstance(old, list) and old and isinstance(old[0], dict):
            by_name = {entry["name"]: entry for entry in new}
            for entry in old:
                name = entry["name"]
                self.assert_subset(entry, by_name.get(name, {}), f"{where}.{name}")
        elif isinstance(old, list):
            self.assert_subset(old[0], new[0], where)
        elif isinstance(old, str):
            self.assertEqual(new, old, where)
        elif where.startswith((".camera", ".s", ".moon", ".classes", ".version")) and old:
            self.assertAlmostEqual(new, old, 4, where)

    def test_a_landscape_and_the_sample_of_version_1(self):
        named = self.label(SAMPLE_SCENE, "--time", 2)
        sample = json.loads(SAMPLE.read_text(encoding="utf-8"))
        # Clods in flight are smaller than a pixel, so they show by chance.
        sample["objects"] = [thing for thing in sample["objects"] if thing["kind"] != "spoil"]
        self.assert_subset(sample, self.labels, "")
        self.assertEqual({key for key in keys_in(self.labels) - keys_in(self.labels["classes"])
                          - keys_in(self.labels["conventions"])
                          if f"`{key}`" not in PAGE and f".{key}`" not in PAGE}, set())
        self.assertEqual({thing["kind"] for thing in named.values()} - {"spoil", "puddles"}, {
            "object", "vehicle", "wheel", "scatter", "terrain", "grass", "water", "particles"})
        for name in ("beacon", "ford"):
            self.assert_holds_its_pixels(named[name], 0.01)
        self.assert_holds_its_pixels(named["meadow"], 0.1)  # ruts have raised rims
        self.assert_holds_its_pixels(named["wheels[0]"], 0.05)
        lorry = named["lorry"]
        self.assertGreater(is_within(self.points[self.ids == lorry["id"]], lorry, 0.1).mean(), 0.95)
        np.testing.assert_allclose(named["beacon"]["pose"]["position"],
                                   place([0, 3.2, -2], lorry["pose"]), atol=1e-5)
