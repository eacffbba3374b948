#!/usr/bin/env python3
"""Compares Wold's direct light with Cycles', without bounces or ambient light.

WOLD holds the command that runs wold (default: wold). OUT gets both images, and difference.png:
red where Wold is brighter, blue where it is darker, at full strength for half the mean radiance.
Cycles' image is kept, so delete it after changing the scene."""
import argparse
import os
import shlex
import subprocess
from pathlib import Path

import numpy
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image

import glb
from measure import HERE

Pixels = NDArray[numpy.float64]
Mask = NDArray[numpy.bool_]

SUN_DIAMETER_DEG = 0.53  # what Wold gives a glTF's directional lights
REC709 = (0.2126, 0.7152, 0.0722)


def parse_arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("out", type=Path)
    parser.add_argument("glb")
    parser.add_argument("--size", default="640x360")
    parser.add_argument("--samples", default="64")
    parser.add_argument("--lambert", action="store_true",
                        help="make every material diffuse, which leaves only the shadows to differ")
    return parser.parse_args()


def luminance_in(path: Path) -> Pixels:
    nits: Pixels = numpy.load(path) @ REC709
    return nits


def draw_with_cycles(given: argparse.Namespace, bounces: int, *options: str) -> Pixels:
    name = f"cycles-{given.size}-{given.samples}-{bounces}{'-lambert' * given.lambert}"
    array = given.out / f"{name}.npy"
    if not array.exists():
        subprocess.run(["blender", "-b", "--python-exit-code", "1",
                        "-P", str(HERE / "cycles_reference.py"), "--",
                        given.glb, given.size, given.samples, str(array.with_suffix(".exr")),
                        "--bounces", str(bounces), *options, "--box-filter",
                        "--sun-diameter", str(SUN_DIAMETER_DEG), *["--lambert"] * given.lambert],
                       check=True, stdout=subprocess.DEVNULL)
    return luminance_in(array)


def lambertian_copy(source: str, copy: Path) -> str:
    document = glb.read_json(source)
    document.setdefault("extensionsUsed", []).append("KHR_materials_specular")
    for material in document["materials"]:
        material.setdefault("pbrMetallicRoughness", {})["metallicFactor"] = 0
        material["extensions"] = {"KHR_materials_specular": {"specularFactor": 0}}
    glb.write(copy, document, glb.read_binary(source))
    return str(copy)


def scene_for_wold(given: argparse.Namespace) -> str:
    given.out.mkdir(parents=True, exist_ok=True)
    scene: str = given.glb
    return lambertian_copy(scene, given.out / "lambert.glb") if given.lambert else scene


def draw_with_wold(given: argparse.Namespace, scene: str, name: str, own: list[str]) -> Pixels:
    array = given.out / f"{name}.npy"
    settings = [f"exposure.ev100={glb.extras_of(glb.read_json(scene))['ev100']}", "post.bloom=0",
                *own]
    subprocess.run([*shlex.split(os.environ.get("WOLD", "wold")), "render", scene,
                    "--size", given.size, "--samples", given.samples,
                    "-o", str(array.with_suffix(".png")), "--save", f"radiance={array}",
                    *(f"--set={setting}" for setting in settings)], check=True)
    return luminance_in(array)


def widened(mask: Mask) -> Mask:
    """By one pixel."""
    wider: Mask = sliding_window_view(numpy.pad(mask, 1), (3, 3)).any(axis=(2, 3))
    return wider


def regions_of(reference: Pixels, unshadowed: Pixels) -> dict[str, Mask]:
    """Sorts the pixels by how much of the light that faces them reaches them in the reference."""
    facing = unshadowed > 0.02 * reference.mean()
    some_light = widened(facing & (reference > 0.1 * unshadowed))
    some_shadow = widened(facing & (reference < 0.7 * unshadowed))
    return {"in full light": some_light & ~some_shadow,
            "at shadows' edges": some_light & some_shadow,
            "in shadow": some_shadow & ~some_light,
            "facing away, or sky": ~some_light & ~some_shadow}


def print_errors(name: str, drawn: Pixels, reference: Pixels) -> None:
    error = drawn - reference
    print(f"{name}: RMS error {numpy.sqrt((error ** 2).sum() / (reference ** 2).sum()):.2%} of the"
          f" reference's RMS; mean error {error.sum() / reference.sum():+.2%} and mean absolute"
          f" error {abs(error).sum() / reference.sum():.2%} of its mean")


def save_difference(share: Pixels, path: Path) -> None:
    brighter, darker = numpy.clip(2 * share, 0, 1), numpy.clip(-2 * share, 0, 1)
    rgb = numpy.dstack([1 - darker, 1 - brighter - darker, 1 - brighter])
    Image.fromarray(numpy.round(255 * rgb).astype(numpy.uint8)).save(path)


def main() -> None:
    given = parse_arguments(__doc__)
    scene = scene_for_wold(given)
    reference = draw_with_cycles(given, 0, "--ambient", "0")
    direct = ["environment.luminance=0", "quality.reflections=false"]
    shadowed = draw_with_wold(given, scene, "wold", direct)
    unshadowed = draw_with_wold(given, scene, "wold-unshadowed", [*direct, "quality.shadows=false"])

    print_errors("Wold", shadowed, reference)
    print_errors("Wold without shadows", unshadowed, reference)
    error = shadowed - reference
    for name, region in regions_of(reference, unshadowed).items():
        print(f"{name}: {region.mean():.1%} of the pixels,"
              f" {(error[region] ** 2).sum() / (error ** 2).sum():.1%} of the squared error,"
              f" {error[region].sum() / reference.sum():+.2%} of the mean error")
    save_difference(error / reference.mean(), given.out / "difference.png")


if __name__ == "__main__":
    main()
