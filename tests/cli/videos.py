"""Frames to encode, and videos read back through ffmpeg."""
import json
import shutil
import struct
import subprocess
import time
import unittest
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from harness import NO_DRIVER, CommandTest

needs_ffmpeg = unittest.skipUnless(shutil.which("ffmpeg") and shutil.which("ffprobe"),
                                   "ffmpeg is not installed")


def until(condition):
    deadline = time.monotonic() + 400
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


def hdr10_png(codes, peak_nits=None):
    def chunk(name, body):
        checksum = zlib.crc32(name + body)
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", checksum)

    height, width, _ = codes.shape
    rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in codes)
    display = struct.pack(">8H2I", 35400, 14600, 8500, 39850, 6550, 2300, 15635, 16450,
                          (peak_nits or 0) * 10000, 1)
    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">II5B", width, height, 16, 2, 0, 0, 0))
            + chunk(b"cICP", bytes([9, 16, 0, 1])) + (chunk(b"mDCV", display) if peak_nits else b"")
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


class VideoTest(CommandTest):
    def frames(self, pictures, name="f_{:04}.png", first=0):
        for number, picture in enumerate(pictures, first):
            path = self.folder / name.format(number)
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray(np.asarray(picture, np.uint8)).save(path)

    def encode(self, last, *arguments, pattern="f_%04d.png", status=0, env=None):
        return self.wold("encode", "--frames", f"0:{last}", *arguments, "--", pattern,
                         status=status, env={**NO_DRIVER, **(env or {})}).stderr

    def read_with(self, program, name, *arguments):
        """What it writes; it may not complain."""
        command = program, "-v", "error", "-i", f"file:{self.folder / name}", *arguments
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return done.stdout

    def probe(self, name):
        """Its one stream, and that one's frames."""
        found = json.loads(self.read_with("ffprobe", name, "-of", "json", "-show_streams",
                                          "-show_frames"))
        stream, = found["streams"]
        return stream, found["frames"]

    def decode(self, name, width, height):
        """R'G'B' from 0 to 1, as ffmpeg makes it of the video's own tags."""
        data = self.read_with("ffmpeg", name, "-vf",
                              "scale=flags=bilinear+accurate_rnd+full_chroma_int,format=gbrpf32le",
                              "-f", "rawvideo", "-")
        planes = np.frombuffer(data, "<f4").reshape(-1, 3, height, width)
        return np.moveaxis(planes[:, [2, 0, 1]], 1, -1)
