#!/usr/bin/env python3
"""Compares Wold with Cycles under a scene's sun and ambient light, with and without occlusion.

WOLD holds the command that runs wold (default: wold). OUT gets the images and their differences, as
direct_light.py's does. Cycles' image is kept, so delete it after changing the scene."""
import argparse
from pathlib import Path

import direct_light
import glb
from direct_light import draw_with_cycles, draw_with_wold, print_errors, save_difference

BOUNCES = 8


def unlit_copy(source: str, copy: Path) -> str:
    document = glb.read_json(source)
    for light in document["extensions"][glb.LIGHTS]["lights"]:
        light["intensity"] = 0
    copy.parent.mkdir(parents=True, exist_ok=True)
    glb.write(copy, document, glb.read_binary(source))
    return str(copy)


def compare(given: argparse.Namespace) -> None:
    scene = direct_light.scene_for_wold(given)
    ambient = glb.extras_of(glb.read_json(scene))["ambient"]
    reference = draw_with_cycles(given, BOUNCES)
    for name, occlusion in ("with occlusion", "true"), ("without", "false"):
        file_name = name.replace(" ", "-")
        drawn = draw_with_wold(given, scene, file_name, [f"environment.luminance={ambient}",
                                                         f"quality.ambient_occlusion={occlusion}"])
        print_errors(f"Wold {name}", drawn, reference)
        save_difference((drawn - reference) / reference.mean(),
                        given.out / f"difference-{file_name}.png")


def main() -> None:
    given = direct_light.parse_arguments(__doc__)
    print("With the scene's lights")
    compare(given)
    print("Under its ambient light alone")
    given.out /= "ambient"
    given.glb = unlit_copy(given.glb, given.out / "unlit.glb")
    compare(given)


if __name__ == "__main__":
    main()
