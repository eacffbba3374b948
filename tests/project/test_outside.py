"""Builds the examples outside the checkout, in each way that a user can, and looks at the pictures.

The package is installed and then moved, and every path has a space in it."""
import base64
import json
import shlex
import shutil
import struct
import tarfile
import tempfile
import unittest
from pathlib import Path

import numpy
from PIL import Image

from project import BUILD, SOURCE, cached, run


def green_square():
    """A glTF model of two triangles that face +Z."""
    corners = struct.pack("<18f", 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0)
    uri = "data:application/octet-stream;base64," + base64.b64encode(corners).decode()
    green = {"baseColorFactor": [0.02, 0.8, 0.02, 1], "metallicFactor": 0}
    return json.dumps({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": green}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": len(corners)}],
        "buffers": [{"byteLength": len(corners), "uri": uri}]})


def load(path):
    with Image.open(path) as image:
        return numpy.asarray(image.convert("RGB"), dtype=float)


class Outside(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.top = Path(tempfile.mkdtemp(prefix="wold outside "))
        cls.addClassCleanup(shutil.rmtree, cls.top)
        run("cmake", "--install", BUILD, "--prefix", cls.top / "first prefix")
        cls.prefix = (cls.top / "first prefix").rename(cls.top / "moved prefix")
        cls.libraries = cls.prefix / cached("CMAKE_INSTALL_LIBDIR")

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=self.top))
        shutil.copytree(SOURCE / "examples", self.folder, dirs_exist_ok=True)

    def build_with_cmake(self, *options):
        run("cmake", "-S", self.folder, "-B", self.folder / "out", *options)
        run("cmake", "--build", self.folder / "out", "--parallel", 2)

    def build_host(self, *options):
        shutil.copy(SOURCE / "tests/project/host/CMakeLists.txt", self.folder)
        self.build_with_cmake(*options)

    def pkg_config(self, *options):
        path = {"PKG_CONFIG_PATH": str(self.libraries / "pkgconfig")}
        return shlex.split(run("pkg-config", *options, env=path))

    def compile(self, *flags):
        run(cached("CMAKE_C_COMPILER"), "first_picture.c", "-o", "program", *flags, cwd=self.folder)

    def check_first_picture(self, program, shared):
        program = self.folder / program
        self.assertEqual("libwold.so" in run("objdump", "--private-headers", program), shared)
        run(program, cwd=self.folder)
        picture = load(self.folder / "first_picture.png")
        (self.folder / "first_picture.png").unlink()
        self.assertEqual(picture.shape, (360, 640, 3))

        red, green, blue = numpy.moveaxis(picture, 2, 0)
        self.assertGreater(blue[10, 10], red[10, 10] + 20, "the sky is blue")
        self.assertGreater(picture[350, 10].min(), 40, "the floor is lit")
        self.assertGreater(red[170, 350], red[230, 270] + 20, "the sun is up to the right")
        # A ball of 1 m, 4.03 m away, through a 55 degree lens.
        radius = 180 / numpy.tan(numpy.radians(55 / 2)) / numpy.sqrt(4 ** 2 + 0.5 ** 2 - 1)
        ball = (red > 1.5 * green).sum()
        self.assertAlmostEqual(ball / (numpy.pi * radius ** 2), 1, delta=0.1)

    def check_short_film(self, program):
        run(self.folder / program, cwd=self.folder)
        columns = []
        for frame in range(6):
            stem = self.folder / f"short_film_{frame}"
            things = json.loads(stem.with_suffix(".json").read_text())["objects"]
            ball, = (thing for thing in things if thing["class"] == "toy")
            self.assertAlmostEqual(ball["pose"]["position"][0], -2 + 0.8 * frame, places=4)
            is_ball = numpy.load(stem.with_suffix(".npy")) == ball["id"]
            self.assertEqual(is_ball.sum(), ball["pixels"])
            red, green, _ = load(stem.with_suffix(".png"))[is_ball].mean(axis=0)
            self.assertGreater(red, 1.5 * green)
            columns.append(numpy.nonzero(is_ball)[1].mean())
        self.assertGreater(numpy.diff(columns).min(), 30, "it rolls to the right")

    def check_ruts(self, program):
        rows = [line.split() for line in run(self.folder / program).splitlines()[1:]]
        depths = [float(row[-1]) for row in rows]
        self.assertGreater(depths[0], 0.01, "dry loam takes a rut")
        self.assertGreater(depths[-1], 3 * depths[0], "and wet loam a deeper one")

    def test_installed_command(self):
        command = self.prefix / "bin/wold"
        self.assertIn(str(self.prefix), run("ldd", command))
        self.assertNotIn(str(BUILD), run("ldd", command))
        self.assertIn(self.pkg_config("--modversion", "wold")[0], run(command, "--version"))
        (self.folder / "square.gltf").write_text(green_square())
        run(command, "render", "square.gltf", "--size", "64x36", cwd=self.folder)
        red, green, _ = load(self.folder / "square.png")[18, 32]
        self.assertGreater(green, red + 30)

    def test_nothing_installed_names_the_checkout_or_the_prefix(self):
        texts = [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]
        self.assertIn("wold.pc", [text.name for text in texts])
        for text in texts:
            for path in f"{SOURCE}/include", str(BUILD) + "/", "first prefix":
                self.assertNotIn(path, text.read_text(), text.name)

    def test_cmake_package(self):
        self.build_with_cmake(f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.check_first_picture("out/first_picture", shared=True)

        (self.folder / "square.gltf").write_text(green_square())
        run(self.folder / "out/load_model", "square.gltf", "square.png", cwd=self.folder)
        picture = load(self.folder / "square.png")
        is_green = picture[..., 1] > picture[..., 0] + 30
        self.assertTrue(is_green[180, 320])
        self.assertFalse(is_green[[0, -1]].any() or is_green[:, [0, -1]].any(), "it is framed")

        run(self.folder / "out/real_sky", cwd=self.folder)
        day, sunset, night = (load(self.folder / f"real_sky_{i}.png")[:220] for i in range(3))
        self.assertGreater(day[..., 2].mean(), day[..., 0].mean() + 20, "the day is blue")
        self.assertGreater(sunset[-20:, :, 0].mean(), sunset[-20:, :, 2].mean() + 20, "dusk is red")
        self.assertLess(night.mean(), day.mean() / 2)

        run(self.folder / "out/lamp_in_fog", cwd=self.folder)
        red = load(self.folder / "lamp_in_fog.png")[..., 0]
        # Both are 110 pixels from the lamp, past the ends of the bars; one is in line with a bar.
        self.assertGreater(red[152, 426], red[180, 430] + 10, "the halo has shafts")

        run(self.folder / "out/sparks", cwd=self.folder)
        bright = load(self.folder / "sparks.png")[..., 0] > 200
        self.assertGreater(bright[100:260].sum(), 500, "they fly")
        self.assertEqual(bright[:40].sum(), 0, "and fall back")

        self.check_ruts("out/ruts")
        self.check_short_film("out/short_film")

        run(self.folder / "out/meadow", cwd=self.folder)
        picture = load(self.folder / "meadow.png")
        sky, grass = picture[:20].mean(axis=(0, 1)), picture[-60:, :160].mean(axis=(0, 1))
        self.assertTrue(sky[2] > sky[0] and grass[1] > grass[2] + 10)

    def test_cmake_package_static(self):
        self.build_host(f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.check_first_picture("out/with_static", shared=False)
        self.check_ruts("out/static_ruts")

    def test_pkg_config_of_soil_alone(self):
        run(cached("CMAKE_C_COMPILER"), "ruts.c", "-o", "program", "-l:libwold_sim.a",
            "-l:libwold.a", "-Wl,--as-needed",
            *self.pkg_config("--static", "--cflags", "--libs", "wold_sim"), cwd=self.folder)
        self.check_ruts("program")

    def test_pkg_config(self):
        self.compile(*self.pkg_config("--cflags", "--libs", "wold_io"),
                     f"-Wl,-rpath,{self.libraries}")
        self.check_first_picture("program", shared=True)

    def test_pkg_config_static_beside_a_host_with_its_own_vma(self):
        (self.folder / "own.c").write_text(
            "#include <stdlib.h>\nvoid vmaCreateAllocator(void) { abort(); }\n")
        self.compile("own.c", "-l:libwold_io.a", "-l:libwold_sim.a", "-l:libwold.a",
                     "-Wl,--as-needed",
                     *self.pkg_config("--static", "--cflags", "--libs", "wold_io"))
        self.check_first_picture("program", shared=False)

    def test_fetch_content(self):
        # A repository of the files as they are now, whether they are committed or not.
        origin = self.folder / "origin"
        for name in "cmake", "include", "scripts", "src":
            shutil.copytree(SOURCE / name, origin / name)
        shutil.copy(SOURCE / "CMakeLists.txt", origin)
        alone = {"GIT_CONFIG_GLOBAL": "/dev/null"}
        run("git", "init", "--initial-branch=main", cwd=origin, env=alone)
        run("git", "add", ".", cwd=origin, env=alone)
        run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "All",
            cwd=origin, env=alone)

        self.build_host(f"-DWOLD_GIT_URL={origin.as_uri()}", "-GNinja",
                        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DWOLD_USE_ODE=OFF",
                        f"-DWOLD_VMA_INCLUDE_DIR={cached('WOLD_VMA_INCLUDE_DIR')}")
        self.check_first_picture("out/with_shared", shared=True)
        self.check_first_picture("out/with_static", shared=False)

        self.check_ruts("out/static_ruts")
        self.assertNotIn("libode", run("ldd", self.folder / "out/with_shared"))

        # Shaders are compiled again when a file that they include changes, and only then.
        self.assertNotIn("Compiling shader", run("cmake", "--build", self.folder / "out"))
        # Only small shaders include this one.
        (self.folder / "out/_deps/wold-src/src/shading/night.glsl").touch()
        self.assertIn("Compiling shader", run("cmake", "--build", self.folder / "out"))

        for entry in json.loads((self.folder / "out/compile_commands.json").read_text()):
            self.assertNotIn("-Werror", entry["command"])
            if entry["file"].endswith("first_picture.c"):
                self.assertNotRegex(entry["command"], r" -[WDf]", "a flag leaked to the host")

    def test_cpack(self):
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        with tarfile.open(next(self.folder.glob("wold-*.tar.gz"))) as archive:
            packed = {member.name.partition("/")[2] for member in archive if not member.isdir()}
        self.assertEqual(packed, {path.relative_to(self.prefix).as_posix()
                                  for path in self.prefix.rglob("*") if not path.is_dir()})
