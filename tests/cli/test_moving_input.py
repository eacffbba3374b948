"""What is wrong with a path, a clip, an attachment or a dissolve. Nothing here needs a device."""
import json

import jsonschema

from harness import MOTION_SAMPLE, SOURCE, CommandTest, lift_model, tile_model

BOX = {"shape": "box"}
LIFT = {"name": "lift", "model": "lift.gltf"}
KEY = {"time": 0, "position": [0, 0, 0]}


def box(**keys):
    return {"objects": [{**BOX, **keys}, LIFT]}


def playing(animation):
    return {"objects": [{**LIFT, "animation": animation}]}


def cue(start, clip="rise"):
    return {"start": start, "clip": clip}


# Each breaks a rule that the schema can express too. The message must have the words.
WRONG_KEYS = [
    (box(path=True), "objects[0].path must be a list of objects, or an object, not true"),
    (box(path=[[0, 0, 0]]), "objects[0].path[0] must be an object"),
    (box(path=[{"position": [0, 0, 0]}]), "objects[0].path[0].time is missing"),
    (box(path=[{"time": "0"}]), 'path[0].time must be a number from -1e9 to 1e9, not "0"'),
    (box(path=[{"time": 0, "pos": [0, 0, 0]}]), 'did you mean "position"?'),
    (box(path=[{"time": 0, "rotation": 90}]), "path[0].rotation must be a list of 3"),
    (box(path={"loop": True}), "objects[0].path.keys is missing"),
    (box(path={"keys": [KEY], "face": "ahead"}), "path.face must be true or false"),
    ({"camera": {"path": [{"time": 0, "look_at": [0, 0]}]}}, "camera.path[0].look_at"),
    (playing(-1), "objects[0].animation must be a name or an index, not -1"),
    (playing(True), "animation must be a name or an index, or an object, not true"),
    (playing({"speed": 1e6}), "animation.speed", "-1000 to 1000"),
    (playing({"period": 0}), "animation.period", "from 0.001"),
    (playing({"timeline": [{"clip": 0}]}), "animation.timeline[0].start is missing"),
    (playing({"timeline": [{"start": 0}]}), "animation.timeline[0].clip is missing"),
    (playing({"timeline": [{**cue(0), "fade": -1}]}), "timeline[0].fade", "not -1"),
    (box(attach={"joint": "deck"}), "objects[0].attach.to is missing"),
    (box(attach={"to": 1, "bone": "deck"}), "attach.bone is not a key", "to, joint"),
    (box(dissolves="no"), "objects[0].dissolves must be true or false"),
    ({"dissolve": True}, "dissolve must be an object, not true; a target turns it on"),
    ({"dissolve": {"radius": 1}}, "dissolve.target is missing", "3 numbers, or an object's name"),
    ({"dissolve": {"target": [0, 0]}}, "dissolve.target must be a list of 3 numbers"),
    ({"dissolve": {"target": [0, 0, 0], "radius": -1}}, "dissolve.radius", "not -1"),
    ({"dissolve": {"target": [0, 0, 0], "softness": 35}}, "dissolve.softness", "from 0 to 1"),
    ({"quality": {"render_scale": 50}}, "quality.render_scale", "from 0.25 to 1, not 50"),
    ({"quality": {"lod_error": -1}}, "quality.lod_error", "from 0 to 64"),
]

WRONG_SCENES = [
    (box(path=[]), "objects[0].path needs at least one key"),
    (box(path=[KEY, KEY]), "path[1].time must be later than the one before, which is 0"),
    ({"lights": [{"type": "point", "path": [{"time": 2}, {"time": 1}]}]}, "lights[0].path[1].time"),
    ({"cameras": {"a": {"path": []}}}, "cameras.a.path needs"),
    (box(path={"keys": [{"time": 0, "look_at": [1, 0, 0]}], "face": True}), "used with face"),
    (box(path=[KEY, {"time": 1, "position": [1e9, 0, 0]}]), "more than 1e+09 m from the origin"),
    (playing("Rise"), 'animation "Rise" is not in the model; did you mean "rise"?'),
    (playing("gallop"), "choose from rise, sink"),
    (playing(2), "objects[0].animation 2 is past the model's last, which is 1"),
    (playing({"timeline": [cue(0), cue(1, "gallop")]}), 'timeline[1].clip "gallop" is not'),
    (playing({"timeline": [cue(1), cue(1)]}), "timeline[1].start must be later"),
    (playing({"timeline": [cue(4)], "period": 4}), "timeline[0].start", "below period"),
    ({"objects": [{"model": "tile.gltf", "animation": 0}]}, "the model has no clips"),
    (box(attach="horse"), 'objects[0].attach "horse" is not an object\'s name; choose from lift'),
    (box(attach=2), "objects[0].attach 2 is not there: objects has 2"),
    (box(attach={"to": "lift", "joint": "saddle"}), 'attach.joint "saddle"', "choose from deck"),
    (box(attach="lift", name="lift"), '"lift" is the name of several objects'),
    (box(attach=0), "makes a cycle: objects[0] on objects[0]"),
    ({"objects": [{**BOX, "attach": "a"}] + [{**BOX, "name": name, "attach": to}
                                             for name, to in ("ab", "bc", "ca")]},
     'objects[3].attach makes a cycle: "a" on "b" on "c" on "a"'),
    ({"objects": [{**BOX, "attach": i + 1} for i in range(65)] + [BOX]}, "more than 64"),
    ({"objects": [BOX] + [{**BOX, "attach": i} for i in range(65)]}, "more than 64"),
    ({**box(), "lights": [{"type": "point", "attach": {"to": 0, "joint": "deck"}}]},
     "lights[0].attach.joint cannot be chosen: the object is a shape"),
    ({**box(), "camera": "auto", "cameras": {"a": {"attach": "lif"}}},
     "cameras.a.attach", '"lift"?'),
    ({**box(), "dissolve": "player"}, 'dissolve.target "player"', "choose from lift"),
]


class MovingInput(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("lift.gltf", lift_model())
        self.write("tile.gltf", tile_model())

    def test_each_wrong_value_is_named(self):
        for keys, *words in WRONG_KEYS + WRONG_SCENES:
            with self.subTest(words[0]):
                self.refused(["render", self.scene(**keys)], "scene.json: ", *words)

    def test_the_schema_agrees(self):
        validator = jsonschema.Draft7Validator(json.loads(self.wold("schema").stdout))
        for keys, *words in WRONG_KEYS:
            self.assertFalse(validator.is_valid({"version": 1, **keys}), words)
        for keys, *words in WRONG_SCENES:
            self.assertTrue(validator.is_valid({"version": 1, **keys}), words)

    def test_the_manuals_examples_fit_the_schema(self):
        validator = jsonschema.Draft7Validator(json.loads(self.wold("schema").stdout))
        page = (SOURCE / "docs" / "scene-file.md").read_text(encoding="utf-8")
        for block in page.split("```json\n")[2:]:
            keys = json.loads("{" + block.split("```")[0] + "}")
            is_of_object = "path" in keys or "animation" in keys
            validator.validate({"version": 1, **({"objects": [keys]} if is_of_object else keys)})

    def test_keys_without_effect_are_warned_of(self):
        scene = self.scene(**box(animation="rise", path={"keys": [KEY], "pitch": True}))
        warnings = self.wold("info", scene).stderr
        self.assertIn("objects[0].animation has no effect on a box", warnings)
        self.assertIn("objects[0].path.pitch has no effect without face", warnings)

    def test_the_longest_chain_is_accepted(self):
        chain = [{**BOX, "attach": i + 1, "position": [1, 0, 0]} for i in range(64)] + [BOX]
        self.assertEqual(self.info(self.scene(objects=chain))["bounds"]["max"][0], 64.5)

    def test_overrides_reach_into_both_forms_of_a_path(self):
        scene = self.scene(**box(path=[KEY, {"time": 1, "position": [1, 0, 0]}]))
        for changes in (["objects.0.path.1.position.0=7"],
                        ["objects.0.path.loop=true", "objects.0.path.keys.1.position.0=7"]):
            info = self.info(scene, *[word for change in changes for word in ("--set", change)])
            self.assertAlmostEqual(info["bounds"]["max"][0], 7.5)

    def test_fps(self):
        for fps in "0", "-30", "29,97", "30fps", "1/0", "nan":
            with self.subTest(fps):
                self.refused(["render", MOTION_SAMPLE, "--fps", fps], "--fps must be", fps)
