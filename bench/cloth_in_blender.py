"""Simulates a flag in the wind, and exports it as an OBJ sequence, a PC2 and an MDD.

blender -b -P cloth_in_blender.py -- FOLDER SIDE FRAMES

The flag has SIDE by SIDE vertices, and is 2 m wide. Every exporter keeps its default settings."""
import math
import os
import sys

import addon_utils
import bpy


def make_flag(side: int, frames: int) -> None:
    bpy.ops.object.effector_add(type="WIND", rotation=(0, math.radians(90), math.radians(15)))
    bpy.context.object.field.strength, bpy.context.object.field.noise = 6000, 3
    bpy.ops.object.effector_add(type="TURBULENCE")
    bpy.context.object.field.strength = 2000

    bpy.ops.mesh.primitive_grid_add(x_subdivisions=side - 1, y_subdivisions=side - 1, size=2,
                                    location=(1, 0, 2), rotation=(math.radians(90), 0, 0))
    bpy.ops.object.transform_apply()
    bpy.ops.object.shade_smooth()
    flag = bpy.context.object
    flag.data.materials.append(bpy.data.materials.new("flag"))
    pole = flag.vertex_groups.new(name="pole")
    pole.add([vertex.index for vertex in flag.data.vertices if vertex.co.x < 1e-4], 1, "REPLACE")
    cloth = flag.modifiers.new("cloth", "CLOTH")
    cloth.settings.vertex_group_mass = "pole"
    cloth.settings.mass = 0.3 * (20 / side) ** 2
    cloth.point_cache.frame_end = frames
    bpy.ops.ptcache.bake_all(bake=True)


def main() -> None:
    folder, side, frames = sys.argv[sys.argv.index("--") + 1:]
    os.makedirs(folder, exist_ok=True)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for addon in "io_export_pc2", "io_shape_mdd":
        addon_utils.enable(addon)
    last = bpy.context.scene.frame_end = int(frames)
    make_flag(int(side), last)
    stem = os.path.join(os.path.abspath(folder), "flag")
    bpy.ops.wm.obj_export(filepath=f"{stem}.obj", export_animation=True, start_frame=1,
                          end_frame=last, export_selected_objects=True)
    bpy.ops.export_shape.pc2(filepath=f"{stem}.pc2", range_start=1, range_end=last)
    bpy.ops.export_shape.mdd(filepath=f"{stem}.mdd", frame_start=1, frame_end=last)


if __name__ == "__main__":
    main()
