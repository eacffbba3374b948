"""Holds the include graph to the rule in docs/architecture.md."""
import os
import re
import unittest
from pathlib import Path

from project import PUBLIC_HEADERS, SOURCE, core_headers

LAYERS = ["base", "astro", "heightfield", "gpu", "graph", "scene", "shading", "features", "frame"]
SUFFIXES = {".c", ".cpp", ".h", ".glsl", ".comp", ".vert", ".frag"}
SHARED_WITH_SIM = {f"src/base/{name}.h" for name in ("array", "maths", "os", "report")}
CORE_HEADERS = {header.relative_to(SOURCE).as_posix() for header in core_headers()}


def may_include(file, included):
    """Both are paths from the root of the checkout; "vulkan" stands for Vulkan's headers."""
    top, folder, feature = (file.split("/") + [""])[:3]
    their_top, their_folder, their_feature = (included.split("/") + ["", ""])[:3]
    in_core = top == "src" and folder in LAYERS
    if included == "vulkan":
        return in_core and folder not in LAYERS[:3] or file == "include/wold/vulkan.h"
    if their_top == "include":
        return included in CORE_HEADERS or not in_core
    if (top, folder) == ("src", "sim") and included in SHARED_WITH_SIM:
        return True
    if not in_core:
        return (top, folder) == (their_top, their_folder)
    if their_top != "src" or their_folder not in LAYERS:
        return False
    if folder == their_folder == "features":
        return feature == their_feature
    return LAYERS.index(their_folder) <= LAYERS.index(folder)


def includes(file):
    """The project's own files that a file includes, however it spells them."""
    for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text(), re.MULTILINE):
        if name.startswith(("vulkan/", "vk_mem_alloc")):
            yield "vulkan"
        for folder in file.parent, SOURCE / "src", SOURCE / "include", SOURCE / "apps/wold":
            if (folder / name).is_file():
                yield Path(os.path.relpath(folder / name, SOURCE)).as_posix()
                break


class Layers(unittest.TestCase):
    def test_every_include_obeys_the_rule(self):
        files = [file for top in ("src", "apps", "examples") for file in (SOURCE / top).rglob("*")
                 if file.suffix in SUFFIXES] + PUBLIC_HEADERS
        edges = [(file.relative_to(SOURCE).as_posix(), included)
                 for file in files for included in includes(file)]
        self.assertGreater(len(edges), len(files), "the includes were not found")
        self.assertEqual([edge for edge in edges if not may_include(*edge)], [])

    def test_every_folder_has_a_place(self):
        folders = {path.name for path in (SOURCE / "src").iterdir() if path.is_dir()}
        self.assertEqual(folders, {*LAYERS, "sim", "io"})

    def test_the_rule_refuses_what_it_should(self):
        for edge in [("src/gpu/a.c", "src/graph/b.h"),
                     ("src/shading/a.glsl", "src/features/cull/b.h"),
                     ("src/features/cull/a.c", "src/features/clusters/b.h"),
                     ("src/frame/a.c", "src/io/common/file.h"),
                     ("src/frame/a.c", "include/wold/model.h"),
                     ("src/io/gltf/a.c", "src/base/b.h"),
                     ("src/io/gltf/a.c", "vulkan"),
                     ("src/sim/soil/a.c", "src/scene/scene.h"),
                     ("apps/wold/a.c", "src/io/common/file.h"),
                     ("include/wold/core.h", "src/base/b.h"),
                     ("include/wold/core.h", "vulkan")]:
            self.assertFalse(may_include(*edge), edge)
