"""Scene files and glTF say the same of layers and glass, and each key reaches the picture."""
import base64
import json
import math
import struct

import numpy as np
from PIL import Image

from harness import FROM_ABOVE, SAMPLE, SOURCE, CommandTest, tile_model

BASE = {"base_color": [0.8, 0.7, 0.6], "roughness": 0.3}
# Each key, its value, and its extension and name in glTF.
KEYS = [
    ("clearcoat", 0.9, "clearcoat", "clearcoatFactor"),
    ("clearcoat_roughness", 0.6, "clearcoat", "clearcoatRoughnessFactor"),
    ("clearcoat_map", "a.png", "clearcoat", "clearcoatTexture"),
    ("clearcoat_roughness_map", "b.png", "clearcoat", "clearcoatRoughnessTexture"),
    ("clearcoat_normal_map", "c.png", "clearcoat", "clearcoatNormalTexture"),
    ("sheen_color", [0.9, 0.5, 0.2], "sheen", "sheenColorFactor"),
    ("sheen_roughness", 0.8, "sheen", "sheenRoughnessFactor"),
    ("sheen_color_map", "a.png", "sheen", "sheenColorTexture"),
    ("sheen_roughness_map", "b.png", "sheen", "sheenRoughnessTexture"),
    ("anisotropy", 0.7, "anisotropy", "anisotropyStrength"),
    ("anisotropy_rotation", 40, "anisotropy", "anisotropyRotation"),
    ("anisotropy_map", "a.png", "anisotropy", "anisotropyTexture"),
    ("iridescence", 0.9, "iridescence", "iridescenceFactor"),
    ("iridescence_ior", 1.9, "iridescence", "iridescenceIor"),
    ("iridescence_thickness", [250, 330], "iridescence", "iridescenceThickness"),
    ("iridescence_map", "b.png", "iridescence", "iridescenceTexture"),
    ("iridescence_thickness_map", "a.png", "iridescence", "iridescenceThicknessTexture"),
    ("transmission", 0.8, "transmission", "transmissionFactor"),
    ("transmission_map", "b.png", "transmission", "transmissionTexture"),
    ("thickness", 0.5, "volume", "thicknessFactor"),
    ("thickness_map", "a.png", "volume", "thicknessTexture"),
    ("attenuation_color", [0.3, 0.6, 0.9], "volume", "attenuationColor"),
    ("attenuation_distance", 0.4, "volume", "attenuationDistance"),
]
TEXELS = {"a.png": (190, 90, 200, 150), "b.png": (130, 210, 60, 170), "c.png": (150, 110, 250, 255)}


def gltf_with_every_key():
    extensions = {}
    for key, value, extension, name in KEYS:
        members = extensions.setdefault(f"KHR_materials_{extension}", {})
        if key == "iridescence_thickness":
            members[name + "Minimum"], members[name + "Maximum"] = value
        elif key.endswith("_map"):
            members[name] = {"index": list(TEXELS).index(value)}
        else:
            members[name] = math.radians(value) if key == "anisotropy_rotation" else value
    pbr = {"baseColorFactor": [*BASE["base_color"], 1], "metallicFactor": 0,
           "roughnessFactor": BASE["roughness"]}
    model = tile_model(1, {"pbrMetallicRoughness": pbr, "extensions": extensions},
                       images=[{"uri": name} for name in TEXELS],
                       textures=[{"source": i} for i in range(len(TEXELS))],
                       extensionsRequired=list(extensions))
    uvs = struct.pack("<12f", 0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0)
    model["buffers"].append({"byteLength": len(uvs), "uri": "data:application/octet-stream;base64,"
                             + base64.b64encode(uvs).decode()})
    model["bufferViews"].append({"buffer": 1, "byteLength": len(uvs)})
    model["accessors"].append({"bufferView": 1, "componentType": 5126, "count": 6, "type": "VEC2"})
    model["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = 1
    return model


class MaterialKeys(CommandTest):
    def test_each_key_counts_and_gltf_agrees(self):
        """A row of tiles: the model, the same from keys, and then one without each key."""
        for name, texel in TEXELS.items():
            Image.new("RGBA", (1, 1), texel).save(self.folder / name)
        every = {**BASE, **{key: value for key, value, _, _ in KEYS}}
        materials = {"every": every}
        materials.update({left_out: {key: value for key, value in every.items() if key != left_out}
                          for left_out, _, _, _ in KEYS})
        objects = [{"model": self.write("tile.gltf", gltf_with_every_key())}]
        objects += [{"shape": "plane", "size": [1, 1], "material": name} for name in materials]
        for i, tile in enumerate(objects):
            tile["position"] = [2 * i + 1 - len(objects), 0, 0]
        # In the coat's highlight: beside that, a coat adds about what it takes away.
        scene = self.scene(
            environment={"luminance": 1}, camera={**FROM_ABOVE, "height": 2}, materials=materials,
            objects=objects,
            lights=[{"type": "directional", "direction": [-0.7, -2, -0.5], "lux": 9,
                     "shadows": False}])
        tiles = self.render(scene, size=f"{8 * len(objects)}x8")[4, 4::8]
        np.testing.assert_allclose(tiles[0], tiles[1], rtol=2e-4)
        for (key, _, _, _), tile in zip(KEYS, tiles[2:]):
            self.assertGreater(np.abs(tile / tiles[1] - 1).max(), 0.001, key)

    def test_keys_without_effect_warn(self):
        Image.new("RGB", (1, 1)).save(self.folder / "a.png")
        for material, words in (({"clearcoat_normal_map": "a.png"}, "while clearcoat is 0"),
                                ({"thickness": 1}, "while transmission is 0"),
                                ({"transmission": 1, "attenuation_color": 0.5},
                                 "while thickness is 0")):
            self.assertIn(words, self.wold("info", self.scene(materials={"a": material})).stderr)

    def test_the_sample_has_every_key_and_the_examples_open(self):
        sample = SAMPLE.with_name("materials.json")
        used = {key for material in json.loads(sample.read_text())["materials"].values()
                for key in material}
        self.assertLessEqual({key for key, _, _, _ in KEYS}, used)
        for scene in (sample, *(SOURCE / "examples" / "scenes" / "materials").glob("*.json")):
            self.assertEqual(self.wold("info", scene).stderr, "")
