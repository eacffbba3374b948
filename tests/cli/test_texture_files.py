"""DDS and KTX2 files as they are drawn, against Pillow's decoder; and compression at load."""
import json
import struct

import numpy as np
from PIL import Image

from harness import BLACK, FROM_ABOVE, SOURCE, CommandTest, tile_model

TEXTURES = SOURCE / "tests" / "samples" / "textures"
# DXGI's number, the bytes in a block, and the mode that Pillow decodes to.
FORMATS = {1: (71, 8, "RGBA"), 2: (74, 16, "RGBA"), 3: (77, 16, "RGBA"), 4: (80, 8, "L"),
           5: (83, 16, "RGB"), 7: (98, 16, "RGBA")}
RED_BLOCK, GREEN_BLOCK = (struct.pack("<2HI", color, 0, 0) for color in (0xF800, 0x07E0))


def dds(dxgi, width, height, levels, layers=1):
    return (struct.pack("<4s7I44x2I4s20x5I", b"DDS ", 124, 0x21007, height, width, 0, 0,
                        len(levels), 32, 4, b"DX10", 0x1000, 0, 0, 0, 0)
            + struct.pack("<5I", dxgi, 3, 0, layers, 0) + b"".join(levels))


def rgba_of(image):
    texels = np.array(image.convert("RGBA"), float)
    if image.mode == "RGB":  # BC5, whose blue Wold reads as 1
        texels[..., 2] = 255
    return texels


def encoded(linear):
    return 255 * np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


class TextureFiles(CommandTest):
    def shown(self, files, width, height, *arguments):
        """The RGBA bytes that are drawn for each file: colour in one row of tiles, alpha below."""
        materials, objects = {}, []
        for i, file in enumerate(files):
            texture = {"file": str(file), "mag_filter": "nearest", "min_filter": "nearest",
                       "mip_filter": "none"}
            glow = {"base_color": [0, 0, 0], "specular": 0, "emissive": 1}
            materials[f"color{i}"] = {**glow, "emissive_map": texture}
            materials[f"alpha{i}"] = {**glow, "base_color_map": texture, "alpha_mode": "blend"}
            objects += [{"shape": "plane", "size": [width, height], "material": f"{kind}{i}",
                         "position": [(i + 0.5 - len(files) / 2) * width, 0, south * height]}
                        for kind, south in (("color", -0.5), ("alpha", 0.5))]
        scene = self.scene(environment=BLACK, camera={**FROM_ABOVE, "height": 2 * height},
                           materials=materials, objects=objects)
        drawn = self.render(scene, *arguments, size=f"{len(files) * width}x{2 * height}")
        return np.split(np.dstack([encoded(drawn[:height]), 255 * drawn[height:, :, 0]]),
                        len(files), axis=1)

    def test_files_from_other_tools(self):
        names = [f"ramp-{kind}.dds" for kind in ("bc1", "bc1a", "bc2", "bc3", "bc4", "bc5")]
        packed = [f"ramp-bc3-{packing}.ktx2" for packing in ("bare", "zstd", "zlib")]
        files = [TEXTURES / name for name in (*names, *packed, "ramp-rgb.dds")]
        expected = [rgba_of(Image.open(TEXTURES / name))
                    for name in (*names, *3 * ["ramp-bc3.dds"], "ramp.png")]
        for file, found, texels in zip(files, self.shown(files, 18, 10), expected):
            with self.subTest(file.name):
                np.testing.assert_allclose(found, texels, atol=2.1)

    def test_random_blocks_on_the_host_and_on_the_device(self):
        """A file without mips is decoded on the host."""
        random = np.random.default_rng(1)
        files, expected = [], []
        for kind, (dxgi, block_bytes, mode) in FORMATS.items():
            blocks = random.integers(0, 256, (1024, block_bytes), np.uint8)
            if kind == 7:  # every mode with every partition, twice
                start = (np.arange(1024) // 8 * 2 + 1) << np.arange(1024) % 8
                blocks[:, 0], blocks[:, 1] = start % 256, start >> 8 & 63 | blocks[:, 1] & 192
            level = blocks.tobytes()
            for levels in ([level], [level, level[:len(level) // 4]]):
                files.append(self.write(f"bc{kind}-{len(levels)}.dds", dds(dxgi, 128, 128, levels)))
                expected.append(rgba_of(Image.frombytes(mode, (128, 128), level, "bcn", kind)))
        for file, found, texels in zip(files, self.shown(files, 128, 128), expected):
            with self.subTest(file):
                np.testing.assert_allclose(found, texels, atol=0.6 if "bc7" in file else 2.1)

    def floor(self, material, *arguments, kinds=("radiance",), **keys):
        scene = self.scene(environment={"luminance": 1}, camera=FROM_ABOVE,
                           materials={"floor": {"specular": 0, **material}},
                           objects=[{"shape": "plane", "size": [4, 4], "material": "floor"}],
                           **keys)
        return self.render(scene, *arguments, kinds=kinds)

    def test_the_files_own_mips_are_used(self):
        self.write("two.dds", dds(71, 8, 8, [4 * RED_BLOCK, GREEN_BLOCK]))
        for scale, color in ((1, [1, 0, 0]), (64, [0, 1, 0])):
            drawn = self.floor({"base_color_map": {"file": "two.dds", "scale": scale}})
            np.testing.assert_allclose(drawn[32, 32], color, atol=0.001)

    def test_two_channels_make_a_whole_normal(self):
        """0.6 along the tangent and -0.2 along the bitangent, which points north."""
        plain, signed = (struct.pack("<B7xB7x", *ends) for ends in ((204, 102), (76, 256 - 25)))
        for dxgi, levels in ((83, [plain]), (83, 3 * [plain]), (84, 3 * [signed])):
            self.write("bumps.dds", dds(dxgi, 4, 4, levels))
            normal = self.floor({"normal_map": "bumps.dds"}, kinds=("normal",))
            np.testing.assert_allclose(normal[32, 32], [0.6, 0.6 ** 0.5, 0.2], atol=0.007)

    def textured_tile(self, images, texture, **more):
        model = tile_model(images=[{"uri": uri} for uri in images], textures=[texture], **more)
        model["materials"][0]["pbrMetallicRoughness"] = {"metallicFactor": 0,
                                                         "baseColorTexture": {"index": 0}}
        self.write("tile.gltf", model)
        return self.scene(environment={"luminance": 1}, camera=FROM_ABOVE,
                          objects=[{"model": "tile.gltf"}])

    def test_gltf_names_them_plainly_or_by_extension(self):
        self.write("red.dds", dds(71, 4, 4, 3 * [RED_BLOCK]))
        self.write("cut.dds", dds(71, 4, 4, 3 * [RED_BLOCK])[:-1])
        Image.new("RGB", (1, 1), "blue").save(self.folder / "blue.png")
        extended = {"source": 1, "extensions": {"MSFT_texture_dds": {"source": 0}}}
        for first, texture, color in (("red.dds", {"source": 0}, [1, 0, 0]),
                                      ("red.dds", extended, [1, 0, 0]),
                                      ("cut.dds", extended, [0, 0, 1])):
            scene = self.textured_tile([first, "blue.png"], texture,
                                       extensionsRequired=["MSFT_texture_dds"])
            np.testing.assert_allclose(self.render(scene)[32, 32], color, atol=0.001)

    def test_compression_at_load_keeps_the_picture(self):
        x, y = np.meshgrid(np.linspace(0, 1, 62), np.linspace(0, 1, 62))
        colors = np.dstack([x, 0.5 + 0.4 * np.sin(5 * y), x * y, 1 - y])
        Image.fromarray(np.uint8(255 * colors)).save(self.folder / "faded.png")
        Image.fromarray(np.uint8(255 * colors[..., :3])).save(self.folder / "solid.png")
        files = ["faded.png", "solid.png"]
        for file, found in zip(files, self.shown(files, 62, 62, "--set",
                                                 "quality.compress_textures=true")):
            error = found - np.array(Image.open(self.folder / file).convert("RGBA"))
            self.assertTrue(0.5 < np.sqrt(np.mean(error ** 2)) < 4, file)

        # Shorter than 1, as a mip's are.
        normals = np.dstack([0.5 * (x - 0.5), 0.5 * (y - 0.5), np.full_like(x, 0.6)])
        Image.fromarray(np.uint8(128 + 127 * normals)).save(self.folder / "bumps.png")
        whole, packed = (self.floor({"normal_map": "bumps.png"}, kinds=("normal",),
                                    quality={"compress_textures": on}) for on in (False, True))
        self.assertTrue(0 < np.abs(whole - packed).max() < 0.015)

    def test_compression_at_load_shrinks_a_models_textures(self):
        Image.new("RGB", (1024, 1024), "teal").save(self.folder / "large.png")
        scene = self.textured_tile(["large.png"], {"source": 0})
        uploaded = []
        for on in ("false", "true"):
            self.render(scene, "--set", f"quality.compress_textures={on}", "--stats", "stats.json")
            uploaded.append(json.loads((self.folder / "stats.json").read_text())["uploaded_bytes"])
        self.assertAlmostEqual((uploaded[0] - uploaded[1]) / 1024 ** 2, 3.5 * 4 / 3, delta=0.01)

    def test_what_cannot_be_read_is_named(self):
        def changed(at, number):
            whole = (TEXTURES / "ramp-bc3-zstd.ktx2").read_bytes()
            return whole[:at] + struct.pack("<I", number) + whole[at + 4:]

        bare = (TEXTURES / "ramp-bc3-bare.ktx2").read_bytes()
        upside_down = bare.replace(b"\0rd\0", b"\0ru\0")
        swizzled = bare.replace(b"KTXorientation\0rd", b"KTXswizzle\0bgra\0\0")
        for contents, words in ((changed(12, 0), "Basis Universal"), (changed(36, 6), "a cube"),
                                (changed(12, 157), "another format"), (changed(44, 9), "packed"),
                                (changed(40, 6), "6 mips"), (changed(20, 64), "does not hold"),
                                (changed(84, 1), "past its end"), (changed(20, 16385), "limit"),
                                (upside_down, "top left"), (swizzled, "another order"),
                                (changed(212, 0x01020182), "premultiplied"),
                                (changed(48, 9999), "descriptor"), (bare[:-1], "past its end"),
                                (dds(95, 4, 4, [bytes(16)]), "BC6H"),
                                (dds(71, 4, 4, [bytes(16)], layers=2), "an array"),
                                (dds(71, 16384, 16384, [bytes(16)]), "cut short")):
            with self.subTest(words):
                scene = self.scene(materials={"a": {"normal_map": self.write("bad", contents)}})
                self.refused(["render", scene], "materials.a.normal_map", words)
