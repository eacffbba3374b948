"""Each key reaches the renderer: what a scene file states is what physics then gives."""
import json

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from harness import (BLACK, EAST, FROM_ABOVE, GROUND, LAMBERT, SAMPLE, SOUTH, CommandTest,
                     staged_tile_model, tile_model)


def srgb_to_linear(byte):
    value = np.asarray(byte) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


class LambertPlane(CommandTest):
    def assert_lit(self, lux, floor=0, environment=BLACK, **keys):
        radiance = self.render(self.scene(camera=FROM_ABOVE, materials={"chalk": LAMBERT},
                                          environment=environment, objects=[GROUND], **keys))
        assert_allclose(radiance, np.broadcast_to(0.5 * lux / np.pi, radiance.shape), rtol=0.01,
                        atol=floor)

    def test_directional_lights_add_up(self):
        self.assert_lit(np.array([1, 0.5, 0]) * 1000 * 0.8 + 20, lights=[
            {"type": "directional", "direction": [3, -4, 0], "lux": 1000, "color": [1, 0.5, 0]},
            {"type": "directional", "lux": 20}])

    def test_point_light_with_range_and_radius(self):
        distance = np.sqrt((EAST - 0.5) ** 2 + 1 + (SOUTH + 1) ** 2)
        window = np.clip(1 - (distance / 5) ** 4, 0, 1)
        lux = 80 * window / np.maximum(distance, 1.5) ** 2 / distance
        self.assert_lit(lux[..., None], lights=[
            {"type": "point", "position": [0.5, 1, -1], "candela": 80, "range": 5, "radius": 1.5}])

    def test_spot_light(self):
        distance = np.sqrt(EAST ** 2 + 4 + SOUTH ** 2)
        inner, outer = np.cos(np.radians([20, 40]))
        cone = np.clip((2 / distance - outer) / (inner - outer), 0, 1) ** 2
        self.assert_lit((200 * cone * 2 / distance ** 3)[..., None], floor=1e-3, lights=[
            {"type": "spot", "position": [0, 2, 0], "direction": [0, -1, 0], "candela": 200,
             "inner_angle": 20, "outer_angle": 40}])

    def test_uniform_environment(self):
        self.assert_lit(np.pi * np.array([10, 20, 30]),
                        environment={"type": "uniform", "luminance": [10, 20, 30]})

    def test_16384_lights(self):
        lights = [{"type": "point", "position": [x / 4 - 16, 0.5, z / 4 - 16], "range": 0.8}
                  for x in range(128) for z in range(128)]
        lux = np.zeros_like(EAST)
        for x in range(-12, 13):
            for z in range(-12, 13):
                distance = np.sqrt((EAST - x / 4) ** 2 + 0.25 + (SOUTH - z / 4) ** 2)
                lux += np.clip(1 - (distance / 0.8) ** 4, 0, 1) * 0.5 / distance ** 3
        self.assert_lit(lux[..., None], lights=lights)


class Materials(CommandTest):
    def strips(self, materials, kinds=("radiance",), **keys):
        """Each material on its own 1 m square, in a row of 16-pixel tiles under a sky of 1."""
        objects = [{"shape": "plane", "material": str(i),
                    "position": [i - (len(materials) - 1) / 2, 0, 0]}
                   for i in range(len(materials))]
        scene = self.scene(camera={**FROM_ABOVE, "height": 1}, environment={"luminance": 1},
                           objects=objects, materials=dict(enumerate(materials)), **keys)
        return self.render(scene, kinds=kinds, size=f"{16 * len(materials)}x16")

    def image(self, name, rows):
        Image.fromarray(np.array(rows, dtype=np.uint8)).save(self.folder / name)
        return name

    def test_factors(self):
        black = {**LAMBERT, "base_color": [0, 0, 0]}
        mirror = {"base_color": [0, 0, 0], "roughness": 0}
        cases = [({**black, "emissive": [3, 4, 5]}, [3, 4, 5]),
                 ({"base_color": [1, 1, 1], "metallic": 1, "roughness": 0.5}, [1, 1, 1]),
                 (mirror, [0.04] * 3),
                 ({**mirror, "ior": 3}, [0.25] * 3),
                 ({**mirror, "specular": 0.5, "specular_color": [1, 2, 4]}, [0.02, 0.04, 0.08]),
                 ({**black, "base_color": [0, 0, 0, 0.25], "alpha_mode": "blend"}, [0.75] * 3),
                 ({**black, "base_color": [0, 0, 0, 0.6], "alpha_mode": "mask"}, [0] * 3),
                 ({**black, "base_color": [0, 0, 0, 0.6], "alpha_mode": "mask",
                   "alpha_cutoff": 0.7}, [1] * 3),
                 ({"base_color": [1, 0.5, 0], "unlit": True}, [4.8, 2.4, 0])]
        radiance = self.strips([material for material, _ in cases], exposure={"ev100": 2})
        assert_allclose(radiance[8, 8::16], [value for _, value in cases], rtol=0.02, atol=1e-3)

    def test_each_map_has_its_channel_and_colour_space(self):
        pixel = self.image("pixel.png", [[[64, 128, 192, 128]]])
        color, red, alpha = srgb_to_linear([64, 128, 192]), 64 / 255, 128 / 255
        mirror = {"base_color": [0, 0, 0], "roughness": 0}
        cases = [({**LAMBERT, "base_color_map": pixel}, 0.5 * color),
                 ({**LAMBERT, "base_color": [0, 0, 0], "emissive": 2, "emissive_map": pixel},
                  2 * color),
                 ({**LAMBERT, "occlusion_map": pixel, "occlusion_strength": 0.5},
                  [0.5 * (1 + red) / 2] * 3),
                 ({**mirror, "metallic": 1, "metallic_roughness_map": pixel},
                  [0.04 * (1 - 192 / 255)] * 3),
                 ({**mirror, "specular_map": pixel}, [0.04 * alpha] * 3),
                 ({**mirror, "specular_color_map": pixel}, 0.04 * color),
                 ({**LAMBERT, "base_color_map": "absent.png"}, [0.5] * 3)]
        tilted = {"normal_map": self.image("tilt.png", [[[204, 128, 230]]]), "normal_scale": 2}
        radiance, normal = self.strips([material for material, _ in cases] + [tilted],
                                       kinds=("radiance", "normal"))
        assert_allclose(radiance[8, 8:-16:16], [value for _, value in cases], rtol=0.02, atol=1e-3)
        assert_allclose(normal[8, -8], np.array([1.2, 0.8, 0]) / np.hypot(1.2, 0.8), atol=0.01)

    def test_coordinates_and_wrapping(self):
        dark_then_light = self.image("two.png", [[[0] * 3, [255] * 3]])
        cases = [({}, "0011"), ({"scale": 2}, "0101"), ({"offset": [0.5, 0]}, "1100"),
                 ({"scale": 2, "wrap_u": "clamp"}, "0111"),
                 ({"scale": 2, "wrap_u": "mirror"}, "0110"), ({"rotation": 180}, "1100")]
        radiance = self.strips([
            {**LAMBERT, "base_color": [1, 1, 1],
             "base_color_map": {"file": dark_then_light, "mag_filter": "nearest", **keys}}
            for keys, _ in cases])
        assert_allclose(radiance[8, 2::4, 0], [int(bit) for _, bits in cases for bit in bits],
                        atol=0.02)

    def test_a_map_reads_the_uv_set_that_it_names(self):
        uvs = np.array([[0.25, 0.5]] * 6 + [[0.75, 0.5]] * 6, "<f4")
        model = tile_model(size=1)
        model["buffers"].append({"uri": self.write("uvs.bin", uvs.tobytes()), "byteLength": 96})
        model["bufferViews"].append({"buffer": 1, "byteLength": 96})
        model["accessors"] += [{"bufferView": 1, "byteOffset": offset, "componentType": 5126,
                                "count": 6, "type": "VEC2"} for offset in (0, 48)]
        model["meshes"][0]["primitives"][0]["attributes"].update(TEXCOORD_0=1, TEXCOORD_1=2)
        red_then_green = self.image("two.png", [[[255, 0, 0], [0, 255, 0]]])
        radiance = self.render(self.scene(
            camera={**FROM_ABOVE, "height": 1}, environment=BLACK,
            materials={i: {"emissive": 1, "emissive_map": {"file": red_then_green, "uv_set": i}}
                       for i in (0, 1)},
            objects=[{"model": self.write("tile.gltf", model), "material": str(i),
                      "position": [i - 0.5, 0, 0]} for i in (0, 1)]), size="16x8")
        assert_allclose(radiance[4, 4::8], [[1, 0, 0], [0, 1, 0]], atol=0.01)


class Objects(CommandTest):
    def test_shapes_transforms_and_ids(self):
        depth, ids, normal = self.render(self.scene(camera=FROM_ABOVE, materials={
            "both": {"double_sided": True}}, environment=BLACK, objects=[
            # X then Y leaves the 3 m side along X; Y then X would leave it along Z.
            {"shape": "box", "size": [0.5, 1.5, 0.25], "scale": 2, "rotation": [90, 90, 0],
             "position": [0, 0, -1.25]},
            {"shape": "sphere", "radius": 0.75, "position": [-1, 1, 1], "id": 1},
            {"shape": "box", "hidden": True, "position": [0, 5, 0]},
            {"shape": "plane", "size": [1, 0.5], "position": [1, 3, 0]},
            {"shape": "plane", "rotation": [180, 0, 0], "position": [1, 9, 0]},
            {"shape": "plane", "rotation": [180, 0, 0], "position": [1, 0, 1], "material": "both",
             "id": 2 ** 31 - 1},
            {"shape": "box", "position": [50, 0, 0], "id": 4}]), kinds=("depth", "id", "normal"))
        assert_array_equal(ids == 2, (abs(EAST) < 1.5) & (abs(SOUTH + 1.25) < 0.5))
        assert_array_equal(ids == 5, (abs(EAST - 1) < 0.5) & (abs(SOUTH) < 0.25))
        assert_array_equal(np.unique(ids), [0, 1, 2, 5, 2 ** 31 - 1])
        assert_allclose(depth[ids == 2], 9.75, rtol=1e-3)
        offset = np.hypot(EAST + 1, SOUTH - 1)
        inside = offset < 0.6
        assert_allclose(depth[inside], 9 - np.sqrt(0.75 ** 2 - offset[inside] ** 2), rtol=1e-3)
        assert_allclose(normal[inside][:, 0], (EAST[inside] + 1) / 0.75, atol=0.01)

    def test_a_models_scene_variant_material_and_emission(self):
        glows = [{"emissiveFactor": color} for color in ([1, 0, 0], [0, 1, 0], [0, 0, 1])]
        model = tile_model(size=1, materials=glows,
                           extensions={"KHR_materials_variants": {"variants": [{"name": "Green"}]}})
        model["meshes"][0]["primitives"][0]["extensions"] = {
            "KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
        model["meshes"].append({"primitives": [{"attributes": {"POSITION": 0}, "material": 2}]})
        model["nodes"].append({"mesh": 1})
        model["scenes"].append({"name": "Blue", "nodes": [1]})
        cases = [({}, [1, 0, 0]), ({"emission_scale": 50}, [50, 0, 0]),
                 ({"variant": "Green"}, [0, 1, 0]), ({"variant": 0}, [0, 1, 0]),
                 ({"scene": "Blue"}, [0, 0, 1]), ({"scene": 1}, [0, 0, 1]),
                 ({"material": "lamp"}, [7, 7, 7])]
        name = self.write("tile.gltf", model)
        radiance = self.render(self.scene(
            camera={**FROM_ABOVE, "height": 1}, environment=BLACK,
            materials={"lamp": {"emissive": 7}},
            objects=[{"model": name, "position": [i - 3, 0, 0], **keys}
                     for i, (keys, _) in enumerate(cases)]), size="56x8")
        assert_allclose(radiance[4, 4::8], [value for _, value in cases], rtol=0.01, atol=1e-4)

    def test_a_models_lights_and_cameras_move_with_it(self):
        name = self.write("tile.gltf", staged_tile_model())
        scene = self.scene(camera="low", environment=BLACK, objects=[
            {"model": name, "position": [1e6, 5, 0], "rotation": [0, 0, 70], "scale": 3}])
        radiance, depth = self.render(scene, kinds=("radiance", "depth"))
        assert_allclose(depth, 6, rtol=1e-4)
        assert_allclose(radiance, 0.5 * 100 / np.pi, rtol=0.01)


class Pictures(CommandTest):
    def test_a_panorama_is_scaled_and_turned(self):
        sky = np.zeros((8, 16, 3), np.uint8)
        sky[:, 10:14] = 255  # the east
        Image.fromarray(sky).save(self.folder / "sky.png")
        scene = self.scene(camera={"position": [0, 0, 0], "look_at": [0, 0, -1], "fov_y": 10},
                           environment={"type": "image", "file": "sky.png", "scale": 40})
        assert_allclose(self.render(scene), 0, atol=0.01)
        assert_allclose(self.render(scene, "--set", "environment.rotation=90"), 40, rtol=0.01)

    def test_exposure_and_post(self):
        scene = self.scene(environment={"luminance": 1.2 * 2 ** 8 * 0.18}, exposure={"ev100": 8},
                           post={"tone_map": "linear", "dither": False, "bloom": 0})
        for overrides, linear in (([], 0.18), (["--set", "exposure.compensation=1"], 0.36)):
            self.render(scene, *overrides)
            picture = np.asarray(Image.open(self.folder / "out.png"))
            self.assertEqual(len(np.unique(picture)), 1)
            assert_allclose(srgb_to_linear(picture), linear, rtol=0.015)

    def test_bloom_above_1_is_taken_as_1(self):
        for name, strength in (("a.png", 1), ("b.png", 2.5)):
            done = self.wold("render", SAMPLE, "--size", "32x32", "--samples", 1, "-o", name,
                             "--set", f"post.bloom={strength}")
            self.assertEqual("post.bloom is taken as 1" in done.stderr, strength > 1)
        self.assertEqual((self.folder / "a.png").read_bytes(), (self.folder / "b.png").read_bytes())

    def test_each_setting_of_the_look_changes_the_picture(self):
        floor = "materials.tiles.base_color_map"
        pictures = []
        for change in ("version=1", "post.tone_map=aces", "post.tone_map=neutral", "post.bloom=0.5",
                       "quality.anisotropy=1", "lights.0.angular_diameter=40",
                       f"{floor}.wrap_v=clamp", f"{floor}.mip_filter=nearest"):
            self.render(SAMPLE, "--set", f"{floor}.mag_filter=linear", "--set", f"{floor}.scale=20",
                        "--set", change)
            picture = (self.folder / "out.png").read_bytes()
            self.assertFalse(picture in pictures, change)
            pictures.append(picture)

    def test_the_version_1_sample(self):
        done = self.wold("render", SAMPLE, "--validate", "--size", "96x54", "--samples", 1,
                         "--save", "id=id.npy", "--stats", "-")
        self.assertNotIn("scene.json", done.stderr)
        stats = json.loads(done.stdout)
        self.assertEqual((stats["instances"], stats["lights"], stats["ev100"]), (5, 3, 4))
        assert_array_equal(np.unique(np.load(self.folder / "id.npy")), [0, 1, 2, 3, 7])
