"""Reading scene files and --set, as `wold info` shows it. Nothing here needs a device."""
import json
import struct
import zlib

import jsonschema

from harness import (FOG_SAMPLE, MOTION_SAMPLE, NO_DRIVER, SAMPLE, SKY_SAMPLE, SOURCE, CommandTest,
                     staged_tile_model, tile_model)

BOX = {"shape": "box"}


def fog_in(*volumes):
    return {"fog": {"volumes": list(volumes)}}


# Each breaks a rule that the schema can express too. The message must have the words.
WRONG_KEYS = [
    ({"object": []}, 'object is not a key; did you mean "objects"?'),
    ({"camera": {"lookAt": [0, 0, 1]}}, 'camera.lookAt is not a key; did you mean "look_at"?'),
    ({"camera": {"fov": 40}}, 'did you mean "fov_y"?'),
    ({"objects": [BOX, {**BOX, "postion": [0, 0, 0]}]}, "objects[1].postion", '"position"?'),
    ({"lights": [{"type": "point", "colour": [1, 1, 1]}]}, 'did you mean "color"?'),
    ({"lights": [{"type": "point", "intensity": 4}]}, "choose from", "candela"),
    ({"lights": [{"type": "piont"}]}, 'lights[0].type cannot be "piont"; did you mean "point"?'),
    ({"lights": [{"type": "area"}]}, '"directional", "point" or "spot", not "area"'),
    ({"lights": [{}]}, "lights[0].type is missing"),
    ({"lights": [{"type": "point", "candela": -1}]}, "lights[0].candela", "not -1"),
    ({"lights": [{"type": "point", "range": 0}]}, "lights[0].range must be a number above 0"),
    ({"lights": [{"type": "point", "candela": "80"}]}, 'not "80"'),
    ({"lights": {"type": "point"}}, "lights must be a list"),
    ({"materials": {"a": {"roughness": 40}}}, "materials.a.roughness", "from 0 to 1, not 40"),
    ({"materials": {"a.b": {"base_color": [255, 0, 0]}}}, '["a.b"].base_color', "[255, 0, 0]"),
    ({"materials": {"a": {"base_color": "#ff0000"}}}, "a list of 3 or 4 numbers"),
    ({"materials": {"a": {"unlit": 1}}}, "must be true or false, not 1"),
    ({"materials": {"a": {"normal_map": {"scale": 2}}}}, "normal_map.file is missing"),
    ({"objects": [{**BOX, "position": [1, 2]}]}, "objects[0].position", "3 numbers"),
    ({"objects": [{**BOX, "position": [1e10, 0, 0]}]}, "objects[0].position", "1e9"),
    ({"objects": [{**BOX, "position": None}]}, "not null"),
    ({"objects": [{**BOX, "id": 0}]}, "objects[0].id", "from 1 to 2147483647"),
    ({"objects": [{**BOX, "id": 2 ** 31}]}, "objects[0].id"),
    ({"objects": [{**BOX, "id": 1.5}]}, "whole number"),
    ({"objects": ["box"]}, "objects[0] must be an object"),
    ({"objects": [{"model": ""}]}, "objects[0].model must be a file's path"),
    ({"camera": {"fov_y": 180}}, "camera.fov_y", "180"),
    ({"cameras": {"a": {"use": "a"}}}, "cameras.a.use is not a key"),
    ({"exposure": "bright"}, 'exposure must be "auto" or a number'),
    ({"quality": {"antialiasing": "TAA"}}, 'did you mean "taa"?'),
    ({"post": {"blom": 0}}, 'did you mean "bloom"?'),
    ({"version": "1"}, 'version must be 1, not "1"'),
    ({"version": 0}, "version must be 1"),
    ({"version": 2, "portals": []}, "version 2 needs a newer Wold"),
    ({"wheels": [{}]}, "wheels[0].path is missing"),
    ({"terrain": {"file": "a.tif", "soil": []}}, "terrain.soil must be"),
    ({"environment": "atmosphre"}, 'did you mean "atmosphere"?'),
    ({"site": "Boston"}, "site must be an object"),
    ({"site": {"lat": 44}}, 'site.lat is not a key; did you mean "latitude"?'),
    ({"site": {"latitude": -122.4}}, "site.latitude", "from -90 to 90"),
    ({"site": {"longitude": "71.3 W"}}, "site.longitude must be a number"),
    ({"site": {"altitude": 1e6}}, "site.altitude", "100000"),
    ({"site": {"time": 1782054000}}, "site.time must be an ISO 8601 time with a zone"),
    ({"environment": {"sun": [180, 30]}}, "environment.sun must be an object"),
    ({"environment": {"sun": {"elevation": 91}}}, "environment.sun.elevation", "-90 to 90"),
    ({"environment": {"haze": -1}}, "environment.haze", "from 0 to 200"),
    ({"environment": {"ground_albedo": 30}}, "environment.ground_albedo", "from 0 to 1"),
    ({"environment": {"mie_anisotropy": 1}}, "environment.mie_anisotropy", "0.95"),
    ({"environment": {"clouds": {"coverage": 1}}}, "environment.clouds.coverage", '"cover"?'),
    ({"clouds": {"cover": 50}}, "clouds.cover", "from 0 to 1, not 50"),
    ({"clouds": {"wind": [1, 0, 0]}}, "clouds.wind must be a list of 2"),
    ({"clouds": {"seed": -1}}, "clouds.seed must be a whole number"),
    ({"exposure": {"night": 3}}, "exposure.night", "from 0 to 2"),
    ({"lights": [{"type": "spot", "shadows": 1}]}, "lights[0].shadows must be true or false"),
    ({"lights": [{"type": "spot", "shadow": True}]}, 'did you mean "shadows"?'),
    ({"objects": [{**BOX, "shadows": "no"}]}, 'objects[0].shadows must be true or false, not "no"'),
    ({"objects": [{**BOX, "light_shadows": "all"}]}, "light_shadows must be true or false"),
    ({"quality": {"shadows": "high"}}, "quality.shadows must be true or false"),
    ({"quality": {"fog_columns": 0}}, "quality.fog_columns must be a whole number from 1 to 512"),
    ({"shadows": False}, "shadows must be an object, not false; quality.shadows turns"),
    ({"shadows": {"splits": "fix"}}, 'shadows.splits cannot be "fix"; did you mean "fixed"?'),
    ({"shadows": {"distance": 0}}, "shadows.distance must be a number above 0"),
    ({"shadows": {"cascade_size": 8192}}, "shadows.cascade_size", "from 256 to 4096"),
    ({"shadows": {"soft_cascades": 5}}, "shadows.soft_cascades", "from 0 to 4"),
    ({"shadows": {"atlas_size": 256}}, "shadows.atlas_size", "from 512 to 8192"),
    ({"shadows": {"caching": "off"}}, "shadows.caching must be true or false"),
    ({"shadows": {"bias": 0.01}}, "shadows.bias is not a key", "choose from splits"),
    ({"fog": False}, "fog must be an object, not false", "--set fog=null"),
    ({"fog": "thick"}, 'fog must be a number from 0 to 1000, not "thick"'),
    ({"fog": {"density": 0.01}}, "fog.density is not a key", "choose from extinction"),
    ({"fog": {"extinction": -0.01}}, "fog.extinction", "from 0 to 1000, not -0.01"),
    ({"fog": {"height_falloff": -1}}, "fog.height_falloff", "from 0 to 100"),
    ({"fog": {"base_height": "2 m"}}, "fog.base_height must be a number"),
    ({"fog": {"albedo": [255, 255, 255]}}, "fog.albedo", "from 0 to 1"),
    ({"fog": {"anisotropy": 1}}, "fog.anisotropy", "from -0.95 to 0.95"),
    ({"fog": {"noise": True}}, "fog.noise must be a number from 0 to 1, not true"),
    ({"fog": {"noise_size": 0}}, "fog.noise_size", "from 0.01 to 100000"),
    ({"fog": {"wind": [1, 0]}}, "fog.wind must be a list of 3"),
    ({"fog": {"volumes": BOX}}, "fog.volumes must be a list"),
    (fog_in({}), 'fog.volumes[0].shape is missing; it must be "box" or "sphere"'),
    (fog_in({"shape": "plane"}), 'fog.volumes[0].shape must be "box" or "sphere"'),
    (fog_in({**BOX, "size": [1, 0, 1]}), "fog.volumes[0].size", "above 0"),
    (fog_in({"shape": "sphere", "radius": -1}), "fog.volumes[0].radius", "above 0"),
    (fog_in({**BOX, "position": [0, 1]}), "fog.volumes[0].position must be a list of 3"),
    (fog_in({**BOX, "rotation": 30}), "fog.volumes[0].rotation must be a list of 3"),
    (fog_in({**BOX, "extinction": 1001}), "fog.volumes[0].extinction", "from 0 to 1000"),
    (fog_in({**BOX, "albedo": 2}), "fog.volumes[0].albedo", "from 0 to 1"),
    (fog_in({**BOX, "noise": 2}), "fog.volumes[0].noise", "from 0 to 1"),
    (fog_in({**BOX, "softness": 50}), "fog.volumes[0].softness", "from 0 to 1"),
]

# These need more than one key, or another file.
WRONG_SCENES = [
    ({"objects": [{}]}, "objects[0] needs a model or a shape"),
    ({"objects": [{**BOX, "model": "tile.gltf"}]}, "both a model and a shape"),
    ({"objects": [{**BOX, "size": [1, 2]}]}, "objects[0].size of a box must be 3 numbers"),
    ({"objects": [{"shape": "plane", "size": [1, 1, 1]}]}, "of a plane must be 2 numbers"),
    ({"objects": [{**BOX, "material": "chlak"}], "materials": {"slate": {}, "chalk": {}}},
     'objects[0].material "chlak" is not in materials; did you mean "chalk"?'),
    ({"objects": [{**BOX, "material": "chalk"}]}, "the file has none"),
    ({"objects": [{"model": "absent.glb"}]}, "objects[0].model", "absent.glb"),
    ({"objects": [{"model": "models\tree.glb"}]}, "objects[0].model", "a doubled \\"),
    ({"objects": [{"model": "junk.glb"}]}, "objects[0].model", "junk.glb"),
    ({"objects": [{"model": "tile.gltf", "scene": 1}]}, "objects[0].scene 1 is past"),
    ({"objects": [{"model": "tile.gltf", "variant": "Red"}]}, "has no variants"),
    ({"objects": [{**BOX, "size": [1e9, 1, 1], "scale": 1000}]}, "from the origin"),
    ({"camera": {"position": [1, 2, 3], "look_at": [1, 2, 3]}}, "camera.look_at must differ"),
    ({"objects": [{**BOX, "size": [1e9, 1e9, 1e9]}]}, "camera would be more than"),
    ({"camera": {"up": [0, 0, 0]}}, "camera.up must not be zero"),
    ({"camera": {"near": 0}}, "camera.near must be"),
    ({"camera": {"projection": "orthographic", "near": 5, "far": 2}}, "camera.far"),
    ({"camera": "gaet", "cameras": {"gate": {}, "well": {}}}, 'did you mean "gate"?'),
    ({"camera": 2, "objects": [{"model": "tile.gltf"}]}, "camera 2 is not there"),
    ({"lights": [{"type": "directional", "direction": [0, 0, 0]}]}, "must not be zero"),
    ({"lights": [{"type": "spot", "inner_angle": 50}]}, "inner_angle must not exceed"),
    ({"lights": [{"type": "point"}] * 65537}, "65537 lights", "65536"),
    ({"materials": {"a": {"ior": 0.5}}}, "materials.a.ior"),
    ({"materials": {"a" * 201: {}}}, "200 bytes"),
    ({"materials": {"a": {"normal_map": "junk.glb"}}}, "materials.a.normal_map", "junk.glb"),
    ({"environment": {"type": "image"}}, "environment.file is missing"),
    ({"environment": {"file": "absent.hdr"}}, "environment.file", "absent.hdr"),
    ({"site": {"time": "2026-06-21T19:45:00"}}, "site.time", "has no time zone", "add Z"),
    ({"site": {"time": "06/21/2026 19:45Z"}}, "site.time", "must be ISO 8601"),
    ({"site": {"time": "2026-02-30T12:00Z"}}, "site.time", "no such day"),
    ({"site": {"time": "0999-01-01T12:00Z"}}, "site.time", "1000 to 3000"),
    ({"environment": {"mie_scattering_per_km": [0, 0, 0.1]}},
     "environment.mie_scattering_per_km must not exceed mie_extinction_per_km, which is 0.00444"),
    ({"environment": {"ozone_peak_km": 5}}, "ozone_bottom_km must not exceed ozone_peak_km"),
    ({"environment": {"ozone_top_km": 20}}, "ozone_peak_km must not exceed ozone_top_km"),
    ({"shadows": {"cascade_size": 1000}},
     "shadows.cascade_size must be a power of two, such as 512 or 1024, not 1000"),
    ({"shadows": {"atlas_size": 8000}}, "shadows.atlas_size", "such as 4096 or 8192"),
    (fog_in(*[BOX] * 129), "fog.volumes has 129 items, and the limit is 128"),
    (fog_in(BOX, {**BOX, "scale": [1, 0, 1]}), "fog.volumes[1] must be from 0.001", "not 0"),
    (fog_in({**BOX, "size": [1e9, 1, 1], "scale": 2}), "fog.volumes[0] must be", "not 2e+09"),
]


class BadScenes(CommandTest):
    def test_each_mistake_is_named_with_its_file_and_key(self):
        self.write("tile.gltf", staged_tile_model())
        self.write("junk.glb", b"glTF\2\0\0\0 cut short")
        for keys, *words in WRONG_KEYS + WRONG_SCENES:
            with self.subTest(words[0]):
                self.refused(["render", self.scene(**keys)], "scene.json: ", *words)

    def test_broken_text_is_named_with_its_line(self):
        for text, *words in [('{"version": 1,\n\n"lights": [,]}', "line 3"),
                             ('{"version": 1,\n"lights": [],\n}', "line 3", "last comma"),
                             ('{"version": 1 // newest\n}', "line 1", "no comments"),
                             ('{"version": 1, "$schema": "C:\\wold"}', "line 1", "backslash"),
                             ('{"version": 1,\n"lights": [],\n"lights": []}', "line 3", "lights"),
                             ('{"version": 1,\n"exposure": NaN}', "line 2", "must be finite"),
                             ('{"version": 1,\n"exposure": 1e999}', "line 2"),
                             ('{"version": 1, "objects": [', "line 1"),
                             ('{"version": 1}'.encode("utf-16"), "UTF-16"),
                             ("[" * 100000, "line 1"),
                             ("", "empty"),
                             ("[]", "must be an object"),
                             ("{}", "version is missing")]:
            with self.subTest(text[:40]):
                self.refused(["render", self.write("scene.json", text)], "scene.json: ", *words)

    def test_other_kinds_of_file(self):
        self.refused(["render", self.write("a.obj", "v 0 0 0\n")], "a.obj", "not a scene file")

    def test_a_models_damaged_texture_is_refused_unless_it_has_a_fallback(self):
        whole = (SAMPLE.parent / "tiles.png").read_bytes()
        header = b"IHDR" + struct.pack(">II", 60000, 60000) + whole[24:29]
        self.write("whole.png", whole)
        self.write("cut.png", whole[:50])
        self.write("huge.png", whole[:12] + header + struct.pack(">I", zlib.crc32(header))
                   + whole[33:])

        def model(uri, texture):
            return self.write("a.gltf", tile_model(
                material={"emissiveTexture": {"index": 0}}, textures=[texture],
                images=[{"uri": uri}, {"uri": "whole.png"}]))
        for uri, cause in (("cut.png", "cut short"), ("huge.png", "60000")):
            self.refused(["render", model(uri, {"source": 0})], f"images[0] ({uri})", cause)
            spared = model(uri, {"source": 1, "extensions": {"EXT_texture_webp": {"source": 0}}})
            self.assertIn("is left out", self.wold("info", spared).stderr)


class Warnings(CommandTest):
    def warnings(self, **keys):
        return self.wold("info", self.scene(**keys), env=NO_DRIVER).stderr

    def test_keys_without_effect_are_named(self):
        self.assertIn("lights[0].lux has no effect on a point light",
                      self.warnings(lights=[{"type": "point", "lux": 5}]))
        self.assertIn("objects[0].size has no effect on a sphere",
                      self.warnings(objects=[{"shape": "sphere", "size": [1, 1, 1]}]))
        self.assertIn("camera.far has no effect", self.warnings(camera={"far": 100}))
        self.assertIn("post.distortion has no effect without sources",
                      self.warnings(post={"distortion": 2}))

    def test_keys_of_the_sky_without_effect_are_named(self):
        for keys, words in [
                ({"environment": "studio", "site": {}}, "site has no effect unless"),
                ({"environment": "studio", "clouds": 1}, "clouds has no effect unless"),
                ({"environment": "studio", "exposure": {"night": 0}}, "night has no effect unless"),
                ({"environment": {"luminance": 1, "haze": 2}}, "haze has no effect on a uniform"),
                ({"environment": {"type": "studio", "sun": {}}}, "sun has no effect on the studio"),
                ({"environment": {"scale": 2}}, "scale has no effect on the atmosphere"),
                ({"exposure": {"ev100": 9, "night": 0}}, "night has no effect unless ev100"),
                ({"environment": {"clouds": 1}, "clouds": 0}, "environment.clouds has no effect"),
                ({"environment": {"sun": {}}, "site": {"time": "2026-06-21T12:00Z"}},
                 "site.time moves only the stars")]:
            with self.subTest(words):
                warning, = self.warnings(**keys).splitlines()
                self.assertIn(words, warning)

    def test_keys_of_fog_and_shadows_without_effect_are_named(self):
        for keys, words in [
                ({"fog": {"noise": 1}}, "fog has no effect without an extinction or volumes"),
                (fog_in({**BOX, "radius": 2}), "fog.volumes[0].radius has no effect on a box"),
                ({"objects": [{**BOX, "light_shadows": True}]}, "has no effect on a box")]:
            with self.subTest(words):
                warning, = self.warnings(**keys).splitlines()
                self.assertIn(words, warning)
        self.assertEqual(self.warnings(fog={"extinction": 0}) + self.warnings(**fog_in(BOX)), "")

    def test_a_bare_model_with_nothing_to_draw_says_so(self):
        model = self.write("a.gltf", tile_model(scenes=[{}, {"nodes": [0]}]))
        self.assertIn("nothing to draw", self.wold("info", model).stderr)
        self.assertEqual(self.wold("info", model, "--set", "objects.0.scene=1").stderr, "")

    def test_a_choice_that_depends_on_the_order_of_keys_is_named(self):
        self.assertIn('the first, "well", is used', self.warnings(cameras={"well": {}, "gate": {}}))
        self.assertEqual(self.warnings(cameras={"well": {}, "gate": {}}, camera="gate"), "")

    def test_switches_of_later_features_are_accepted_in_silence(self):
        switches = ("occlusion_culling", "lod", "ambient_occlusion", "reflections")
        for value in (True, False):
            self.assertEqual(self.warnings(quality=dict.fromkeys(switches, value),
                                           post={"vignette": 0, "motion_blur": False}), "")

    def test_a_repeated_mistake_does_not_flood_the_terminal(self):
        lines = self.warnings(lights=[{"type": "point", "lux": 5}] * 500).splitlines()
        self.assertEqual(len(lines), 11)
        self.assertIn("490 more", lines[-1])

    def test_a_missing_texture_is_reported_once(self):
        material = {"base_color_map": "absent.png"}
        lines = self.warnings(materials={"a": material, "b": material}).splitlines()
        self.assertEqual(len(lines), 1)
        self.assertRegex(lines[0], "warning: .*materials.a.base_color_map.*absent.png")


class AsPeopleSaveThem(CommandTest):
    def test_a_file_from_windows_reads_like_a_clean_one(self):
        self.write("clean/tile.gltf", tile_model())
        self.write("Städte ❤/модели/TILE.GLTF", tile_model())
        clean = {"version": 1, "objects": [{"model": "tile.gltf", "id": 7}]}
        text = json.dumps({"version": 1.0, "objects": [{"model": "модели\\TILE.GLTF", "id": 7.0}]},
                          indent="\t", ensure_ascii=False).replace("\n", "\r\n")
        self.assertEqual(self.info(self.write("Städte ❤/SCENE.JSON", "\ufeff" + text)),
                         self.info(self.write("clean/scene.json", clean)))

    def test_the_contents_decide_where_the_name_does_not(self):
        self.assertEqual(self.info(self.scene("town.txt", objects=[BOX]))["triangles"], 12)
        self.assertEqual(self.info(self.write("model.json", tile_model()))["triangles"], 2)
        self.assertEqual(self.info(self.write("MODEL.GLTF", tile_model()))["triangles"], 2)

    def test_a_name_may_start_with_a_dash(self):
        done = self.wold("info", "--", self.scene("-a", objects=[BOX]))
        self.assertIn("triangles  12", done.stdout)


class Overrides(CommandTest):
    def bounds(self, scene, *overrides):
        info = self.info(scene, *[word for text in overrides for word in ("--set", text)])
        return info["bounds"]["min"] + info["bounds"]["max"]

    def test_paths_reach_into_lists_and_vectors(self):
        scene = self.scene(objects=[{**BOX, "scale": 2}])
        self.assertEqual(self.bounds(scene, "objects.0.position=[1,2,3]"), [0, 1, 2, 2, 3, 4])
        self.assertEqual(self.bounds(scene, "objects[0].position[1]=5"), [-1, 4, -1, 1, 6, 1])
        self.assertEqual(self.bounds(scene, "objects.0.scale.2=4"), [-1, -1, -2, 1, 1, 2])
        self.assertEqual(self.bounds(scene, "objects.0.scale=null"), [-.5] * 3 + [.5] * 3)
        self.assertEqual(self.bounds(scene, "objects.1.shape=sphere", "objects.1.radius=3"),
                         [-3] * 3 + [3] * 3)
        self.assertEqual(self.bounds(scene, "objects.0.scale=8", "objects.0.scale=4"),
                         [-2] * 3 + [2] * 3)

    def test_what_is_not_json_is_a_string(self):
        scene = self.scene(objects=[BOX])
        for value in ("plane", '"plane"'):
            self.assertEqual(self.info(scene, "--set", f"objects.0.shape={value}")["triangles"], 2)
        self.assertEqual(self.info(scene, '--set=cameras["a.b=c"].fov_y=9')["cameras"], ["a.b=c"])

    def test_a_bare_model_is_object_0(self):
        model = self.write("tile.gltf", tile_model())
        self.assertEqual(self.bounds(model, "objects.0.scale=3"), [-3, 0, -3, 3, 0, 3])

    def test_its_files_are_relative_to_the_current_folder(self):
        self.write("tile.gltf", tile_model(size=2))
        self.write("far/tile.gltf", tile_model(size=8))
        scene = self.scene("far/scene.json", objects=[{"model": "tile.gltf"}])
        self.assertEqual(self.bounds(scene, "objects.0.id=3")[3], 4)
        self.assertEqual(self.bounds(scene, "objects.0.model=tile.gltf")[3], 1)
        self.assertEqual(self.bounds(scene, 'objects=[{"model": "tile.gltf"}]')[3], 1)

    def test_null_removes_what_is_not_built_yet(self):
        scene = self.scene(wheels=[{"radius": 1}], objects=[BOX])
        self.assertEqual(self.info(scene, "--set", "wheels=null", "--set", "terrain.soil=null"),
                         self.info(self.scene(objects=[BOX])))

    def test_mistakes_are_blamed_on_the_override(self):
        scene = self.scene(objects=[BOX])
        for override, *words in [
                ("camera.fov_y", "KEY.PATH=VALUE"), ("=1", "KEY.PATH=VALUE"),
                ("camera..fov_y=1", "KEY.PATH=VALUE"), ("objects[0=1", "KEY.PATH=VALUE"),
                ("objects[0]", "KEY.PATH=VALUE"),
                ("qualty.lod=false", 'did you mean "quality"?'),
                ("qualty=null", 'did you mean "quality"?'),
                ("quality.antialiasing=nome", 'did you mean "none"?'),
                ("quality.lod=False", "true or false"),
                ("objects.5.id=1", "objects has no item 5"),
                ("objects.first.id=1", "takes an index"),
                ("objects.0=null", "cannot be removed"),
                ("objects.0.id.x=1", 'objects[0].id has no part "x"'),
                ("objects.0.position.3=1", "objects[0].position must be a list of 3"),
                ("environment={type:uniform}", "quoting"),
                ("camera={fov_y:30}", "quoting"),
                ('camera={"near":1,"near":2}', "duplicate"),
                ("site.time=2026-06-21 19:45", "site.time", "has no time zone"),
                ("terrain.soil=7", "terrain.soil must be")]:
            with self.subTest(override):
                self.refused(["render", scene, "--set", override], "--set: ", *words)


class Info(CommandTest):
    def test_counts(self):
        self.write("tile.gltf", staged_tile_model())
        tile = {"model": "tile.gltf"}
        info = self.info(self.scene(
            objects=[BOX, tile, {**tile, "lights": False}, {**tile, "hidden": True}],
            environment="studio", lights=[{"type": "point"}], cameras={"mine": {}}))
        self.assertEqual({key: info[key] for key in info if key != "bounds"},
                         {"version": 1, "objects": 3, "instances": 3, "triangles": 16, "lights": 2,
                          "models": 1, "cameras": ["mine", "high", "low", "high", "low"],
                          "clips": []})

    def test_a_bare_model_counts_its_nodes(self):
        model = self.write("tiles.gltf", tile_model(nodes=[{"mesh": 0}, {}, {"mesh": 0}]))
        self.assertEqual(self.info(model)["objects"], 3)


class Schema(CommandTest):
    def test_the_committed_copies_are_current(self):
        for name, options in (("scene-file.schema.json", []),
                              ("scene-file-reference.md", ["--markdown"])):
            self.assertEqual(self.wold("schema", *options).stdout,
                             (SOURCE / "docs" / name).read_text(encoding="utf-8"),
                             f"run: wold schema {' '.join(options)} > docs/{name}")

    def test_it_agrees_with_the_reader(self):
        schema = json.loads(self.wold("schema").stdout)
        jsonschema.Draft7Validator.check_schema(schema)
        validator = jsonschema.Draft7Validator(schema)
        for sample in SAMPLE, SKY_SAMPLE, FOG_SAMPLE, MOTION_SAMPLE:
            validator.validate(json.loads(sample.read_text(encoding="utf-8")))
        for keys, *words in WRONG_KEYS:
            self.assertFalse(validator.is_valid({"version": 1, **keys}), words)

    def test_the_manuals_example_is_valid(self):
        page = (SOURCE / "docs" / "scene-file.md").read_text(encoding="utf-8")
        example = page.split("```json\n")[1].split("```")[0]
        jsonschema.validate(json.loads(example), json.loads(self.wold("schema").stdout))
        self.write("house.glb", tile_model())
        self.assertEqual(self.info(self.write("example.json", example))["objects"], 3)
