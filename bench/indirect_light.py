#!/usr/bin/env python3
"""Compares Wold with Cycles under a scene's sun and ambient light, with and without occlusion.

WOLD holds the command that runs wold (default: wold). OUT gets the images and their differences, as
direct_light.py's does. Cycles' image is kept, so delete it after changing the scene."""
import direct_light
import glb
from direct_light import draw_with_cycles, draw_with_wold, print_errors, save_difference

BOUNCES = 8


def main() -> None:
    given = direct_light.parse_arguments(__doc__)
    scene = direct_light.scene_for_wold(given)
    ambient = glb.extras_of(glb.read_json(scene))["ambient"]
    reference = draw_with_cycles(given, BOUNCES, ambient)
    for name, occlusion in ("with occlusion", "true"), ("without", "false"):
        file_name = name.replace(" ", "-")
        drawn = draw_with_wold(given, scene, file_name, [f"environment.luminance={ambient}",
                                                         f"quality.ambient_occlusion={occlusion}"])
        print_errors(f"Wold {name}", drawn, reference)
        shade = reference < 0.5 * reference.mean()
        print_errors(f"  in the {shade.mean():.0%} that is shade", drawn[shade], reference[shade])
        save_difference((drawn - reference) / reference.mean(),
                        given.out / f"difference-{file_name}.png")


if __name__ == "__main__":
    main()
