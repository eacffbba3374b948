"""blender -b --python-exit-code 1 -P cycles_reference.py -- SCENE.glb WxH SAMPLES OUT.exr [options]

A path-traced reference: a 32-bit linear EXR in cd/m², the same as OUT.npy with the top row first,
and an exposed sRGB picture OUT.png."""
import argparse
import math
import os
import sys
from typing import Any

import bpy
import numpy


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glb")
    parser.add_argument("size")
    parser.add_argument("samples", type=int)
    parser.add_argument("exr")
    parser.add_argument("--bounces", type=int, default=8, help="0 gives direct light only")
    parser.add_argument("--ambient", type=float,
                        help="a uniform world in cd/m² (default: the scene's extras, else black)")
    parser.add_argument("--lambert", action="store_true",
                        help="replace every material by its purely diffuse base colour")
    parser.add_argument("--sun-diameter", type=float, default=0, help="in degrees")
    parser.add_argument("--box-filter", action="store_true",
                        help="average each pixel's own square, as Wold's stills do")
    parser.add_argument("--no-point-shadows", action="store_true")
    parser.add_argument("--no-range", action="store_true",
                        help="leave out glTF's window, clamp(1 - (d / range)^4)")
    return parser.parse_args(sys.argv[sys.argv.index("--") + 1:])


def limit_range(light: Any, range_m: float) -> None:
    light.use_nodes = True
    tree = light.node_tree
    value = tree.nodes.new("ShaderNodeLightPath").outputs["Ray Length"]
    for operation, *operands in ("DIVIDE", range_m), ("POWER", 4), ("MULTIPLY_ADD", -1, 1):
        node = tree.nodes.new("ShaderNodeMath")
        node.operation, node.use_clamp = operation, True
        tree.links.new(value, node.inputs[0])
        for slot, operand in enumerate(operands, start=1):
            node.inputs[slot].default_value = operand
        value = node.outputs[0]
    tree.links.new(value, tree.nodes["Emission"].inputs["Strength"])


def make_lambertian(material: Any) -> None:
    tree = material.node_tree
    principled, output = (next(node for node in tree.nodes if node.type == kind)
                          for kind in ("BSDF_PRINCIPLED", "OUTPUT_MATERIAL"))
    base_color = principled.inputs["Base Color"]
    diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs["Color"].default_value = base_color.default_value
    if base_color.links:
        tree.links.new(base_color.links[0].from_socket, diffuse.inputs["Color"])
    tree.links.new(diffuse.outputs[0], output.inputs["Surface"])


def set_up_cycles(scene: Any, samples: int, bounces: int) -> None:
    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.samples, cycles.seed = samples, 0
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = bounces
    # Their defaults lose energy.
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = 0
    cycles.light_sampling_threshold = cycles.blur_glossy = 0


def render(scene: Any, exr: str, exposure: float) -> None:
    settings = scene.render.image_settings
    settings.file_format, settings.color_depth = "OPEN_EXR", "32"
    scene.render.filepath = exr
    bpy.ops.render.render(write_still=True)

    settings.file_format = "PNG"
    scene.view_settings.view_transform = "Standard"
    scene.view_settings.exposure = math.log2(exposure)
    bpy.data.images["Render Result"].save_render(os.path.splitext(exr)[0] + ".png")

    image = bpy.data.images.load(exr)
    width, height = image.size
    rows = numpy.array(image.pixels[:], numpy.float32).reshape(height, width, 4)[..., :3]
    numpy.save(os.path.splitext(exr)[0] + ".npy", rows[::-1])
    print("CENTRE cd/m^2", *(f"{nits:.3f}" for nits in rows[height // 2, width // 2]))


def main() -> None:
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))  # Blender does not add it
    import blender_common

    given = parse_arguments()
    scene, lights, exposure = blender_common.load(os.path.abspath(given.glb), given.size,
                                                  given.ambient)
    for light, source in lights:
        if source["type"] == "directional":
            light.angle = math.radians(given.sun_diameter)
        else:
            light.cycles.cast_shadow = not given.no_point_shadows
            if "range" in source and not given.no_range:
                limit_range(light, source["range"])
    if given.lambert:
        for material in bpy.data.materials:
            make_lambertian(material)
    set_up_cycles(scene, given.samples, given.bounces)
    if given.box_filter:
        scene.cycles.pixel_filter_type = "BOX"
    render(scene, os.path.abspath(given.exr), exposure)


if __name__ == "__main__":
    main()
