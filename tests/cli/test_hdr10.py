"""The HDR10 signal, read from the bytes of its PNG file."""
import math
import struct
import zlib

import numpy as np

from harness import BLACK, FROM_ABOVE, CommandTest

TEN_BITS = 1023 / 65535
# ITU-R BT.2087-0, equation 1: linear Rec.709 to linear BT.2020.
TO_BT2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])


def pq_code(nits):
    """SMPTE ST 2084, in 10-bit codes of the full range."""
    y = (np.asarray(nits, float) / 10000) ** 0.1593017578125
    return 1023 * ((0.8359375 + 18.8515625 * y) / (1 + 18.6875 * y)) ** 78.84375


def chunks_of(data):
    at = 8
    while at < len(data):
        size, = struct.unpack_from(">I", data, at)
        name_and_body = data[at + 4:at + 8 + size]
        assert struct.unpack_from(">I", data, at + 8 + size)[0] == zlib.crc32(name_and_body)
        yield name_and_body[:4].decode(), name_and_body[4:]
        at += 12 + size


def pixels_of(chunks):
    width, height = struct.unpack_from(">II", dict(chunks)["IHDR"])
    stream = zlib.decompress(b"".join(body for name, body in chunks if name == "IDAT"))
    rows = np.frombuffer(stream, np.uint8).reshape(height, -1)
    assert set(rows[:, 0]) <= {0, 1}, "only the filters None and Sub are undone here"
    stored = rows[:, 1:].reshape(height, width, 6)
    unfiltered = np.where(rows[:, :1, None] == 1, np.cumsum(stored, 1, dtype=np.uint8), stored)
    return unfiltered.view(">u2")


class Hdr10(CommandTest):
    def draw(self, colors, *arguments, white=200, **post):
        """Each colour, in cd/m², fills 8 columns. Gives the file's chunks and the 10-bit codes."""
        count = len(colors)
        scene = self.scene(
            environment=BLACK, camera={**FROM_ABOVE, "height": 1},
            exposure=math.log2(white / 1.2),
            post={"tone_map": "linear", "bloom": 0, "dither": False, "paper_white": white,
                  "peak": 10000, **post},
            materials={str(i): {"base_color": [0, 0, 0], "specular": 0, "emissive": list(color)}
                       for i, color in enumerate(colors)},
            objects=[{"shape": "plane", "size": [1, 2], "material": str(i),
                      "position": [i - (count - 1) / 2, 0, 0]} for i in range(count)])
        self.render(scene, "--save", "hdr10=hdr.png", *arguments, size=f"{8 * count}x8")
        chunks = list(chunks_of((self.folder / "hdr.png").read_bytes()))
        return chunks, pixels_of(chunks)[4, 4::8] * TEN_BITS

    def test_a_ramp_has_the_codes_of_st_2084(self):
        np.testing.assert_allclose(pq_code([100, 1000]), [519.76, 769.12], atol=0.01)
        nits = np.array([0, 0.01, 0.1, 1, 10, 100, 203, 400, 1000, 4000, 10000])
        _, codes = self.draw([(value,) * 3 for value in nits])
        np.testing.assert_allclose(codes, np.repeat(pq_code(nits)[:, None], 3, 1), atol=1)

    def test_the_primaries_land_where_bt_2087_says(self):
        _, codes = self.draw(100 * np.eye(3))
        np.testing.assert_allclose(codes, pq_code(100 * TO_BT2020.T), atol=1)

    def test_the_file_says_what_it_holds(self):
        chunks, _ = self.draw([(100, 100, 100), (500, 500, 500)], "--save", "hdr10=hdr.npy")
        names, bodies = [name for name, _ in chunks], dict(chunks)
        self.assertEqual(names[:5], ["IHDR", "cICP", "cLLI", "mDCV", "IDAT"])
        self.assertEqual(set(names[5:]) - {"IDAT"}, {"IEND"})
        self.assertEqual(struct.unpack(">IIBBBBB", bodies["IHDR"]), (16, 8, 16, 2, 0, 0, 0))
        self.assertEqual(bodies["cICP"], bytes([9, 16, 0, 1]))
        np.testing.assert_allclose(np.array(struct.unpack(">II", bodies["cLLI"])) / 10000,
                                   [500, 300], rtol=0.005)
        array = np.load(self.folder / "hdr.npy")
        self.assertEqual((array.dtype, array.shape), (np.uint16, (8, 16, 4)))
        np.testing.assert_array_equal(array[..., :3], pixels_of(chunks))

    def test_highlights_rise_to_the_peak_and_no_further(self):
        greys = [(36 * 4 ** i,) * 3 for i in range(8)]
        chunks, codes = self.draw(greys, tone_map="aces", peak=600)
        self.assertEqual(struct.unpack_from(">I", dict(chunks)["mDCV"], 16), (600 * 10000,))
        self.assertTrue((np.diff(codes[:4, 1]) > 5).all(), codes)
        self.assertTrue(pq_code(540) < codes.max() <= pq_code(600) + 1, codes)

    def test_what_cannot_hold_it_is_refused(self):
        scene = self.scene()
        for name in ("a.jpg", "a.exr"):
            self.refused(["render", scene, "--save", f"hdr10={name}"], name, ".png or .npy")
        self.refused(["render", scene, "--set", "post.peak=100"], "post.paper_white", "100")
