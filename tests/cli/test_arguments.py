"""The command line itself: help, versions, devices, and arguments that are wrong."""
import json
import re

from harness import NO_DRIVER, SAMPLE, SOURCE, CommandTest, tile_model

COMMANDS = ("render", "view", "edit", "bench", "info", "devices", "schema", "ephemeris", "demo",
            "bake", "encode")


class Help(CommandTest):
    def test_version(self):
        self.assertRegex(self.wold("--version").stdout, r"^wold \d+\.\d+\.\d+\n$")

    def test_the_overview_names_every_command(self):
        for words in (["--help"], ["-h"], ["help"]):
            overview = self.wold(*words).stdout
            for command in COMMANDS:
                self.assertIn(f"  {command} ", overview)

    def test_no_arguments_is_an_error_that_shows_the_overview(self):
        done = self.wold(status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("Usage:", done.stderr)

    def test_the_manual_has_every_option_that_help_lists(self):
        manual = (SOURCE / "docs" / "command.md").read_text(encoding="utf-8")
        for command in COMMANDS:
            text = self.wold(command, "--help").stdout
            self.assertEqual(text, self.wold("help", command).stdout)
            for option in re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE):
                self.assertIn(option, manual)


class BadArguments(CommandTest):
    def test_words(self):
        scene = self.scene()
        self.refused(["rendre", scene], '"rendre" is not a command')
        self.refused(["render"], "needs an INPUT")
        self.refused(["render", scene, "more.json"], "one INPUT", "more.json")
        self.refused(["devices", scene], "takes no INPUT")
        self.refused(["render", "absent.json"], "absent.json")
        self.refused(["render", "absent.glb"], "absent.glb")
        self.refused(["render", "."], "folder")

    def test_the_demo_needs_one_folder_that_can_be_made(self):
        scene = self.scene()
        self.refused(["demo"], "needs a DIR", "wold render demo")
        self.refused(["demo", "here", "there"], "one DIR")
        self.refused(["demo", scene], "scene.json")

    def test_options(self):
        scene = self.scene()
        self.refused(["render", scene, "--sample", "4"], "no option --sample")
        self.refused(["render", scene, "--readback"], "render has no option --readback")
        self.refused(["render", scene, "--size"], "--size needs a value")
        self.refused(["render", scene, "-o", "--validate"], "-o needs a value")
        self.refused(["render", scene, "--validate=yes"], "takes no value")

    def test_values(self):
        scene = self.scene()
        wrong = {"--size": ["0x10", "10", "10x", "x10", "-5x5", "16385x1", "8x8x8", "1e3x9",
                            "4294967297x1"],
                 "--samples": ["0", "-1", "2.5", "4097", "many"],
                 "--time": ["nan", "inf", "1,5", "noon"],
                 "--save": ["depth", "depth=", "=a.npy", "colour=a.npy", "dep=a.npy"]}
        for option, values in wrong.items():
            for value in values:
                self.refused(["render", scene, option, value], option, f'"{value}"')
        self.refused(["bench", scene, "--frames", "0"], "--frames")

    def test_outputs_are_checked_before_a_device_is_started(self):
        scene = self.scene()
        (self.folder / "taken.png").mkdir()
        self.write("file", "not a folder")
        self.refused(["render", scene, "-o", "file/a.png"], "file/a.png")
        self.refused(["render", scene, "-o", "taken.png"], "taken.png")
        self.refused(["render", scene, "-o", "a.bmp"], "a.bmp", ".png")
        self.refused(["bench", scene, "-o", "a.exr"], "a.exr", ".png")
        self.refused(["render", scene, "--save", "depth=a.txt"], "a.txt", ".npy")
        self.refused(["render", scene, "--save", "depth=file/a.npy"], "file/a.npy")
        self.refused(["render", scene, "--stats", "file/a.json"], "file/a.json")
        self.refused(["bench", scene, "--json", "file/a.json"], "file/a.json")

    def test_no_output_may_replace_another_or_the_input(self):
        scene = self.scene()
        self.refused(["render", scene, "--stats", "./scene.json"], "this is the input")
        self.refused(["render", scene, "--save", "id=a.npy", "--save", "depth=./a.npy"], "two")
        self.refused(["render", scene, "--save", "depth=scene.png"], "two", "-o")
        self.refused(["render", scene, "--stats", "new/../scene.json"], "this is the input")
        self.refused(["render", scene, "-o", "new/a.png", "--save", "id=./new/a.png"], "two")

    def test_no_output_may_replace_a_file_that_the_input_reads(self):
        self.write("fox.png", (SAMPLE.parent / "tiles.png").read_bytes())
        model = self.write("fox.gltf", tile_model(
            material={"emissiveTexture": {"index": 0}}, textures=[{"source": 0}],
            images=[{"uri": "fox.png"}]))
        for arguments in ([model],
                          [self.scene("a.json", objects=[{"model": model}]), "--stats", model],
                          [self.scene("fox.json", environment={"file": "fox.png"})],
                          [self.scene("b.json", materials={"fur": {"normal_map": "fox.png"}}),
                           "--save", "normal=./fox.png"]):
            self.refused(["render", *arguments], "fox.", "the input reads this file")


class Devices(CommandTest):
    def test_a_device_is_chosen_by_index_or_name(self):
        listed = json.loads(self.wold("devices", "--json").stdout)
        self.assertEqual(listed["version"], 1)
        device = next(device for device in listed["devices"] if device["usable"])
        self.assertIn(device["name"], self.wold("devices").stdout)
        draw = ["render", self.scene(lights=[]), "--size", "8x8", "--samples", 1, "--stats", "-"]
        by_index = self.wold("--device", device["index"], *draw, env={"WOLD_DEVICE": "overruled"})
        by_name = self.wold(*draw, env={"WOLD_DEVICE": device["name"][:6].upper()})
        for done in (by_index, by_name):
            self.assertEqual(json.loads(done.stdout)["device"], device["name"])

    def test_an_unknown_device_is_a_bad_argument(self):
        scene = self.scene()
        self.assertIn("abacus", self.wold("render", scene, "--device", "abacus", status=2).stderr)
        self.wold("render", scene, status=2, env={"WOLD_DEVICE": "abacus"})

    def test_without_a_driver_it_says_what_to_install(self):
        scene = self.scene()
        for arguments in (["render", scene], ["bench", scene], ["devices"]):
            self.assertIn("install", self.wold(*arguments, status=1, env=NO_DRIVER).stderr)
        self.assertEqual(self.files(), [scene])
