#version 460
#define VARYING out
#include "features/plants/card.glsl"
#include "scene/motion.glsl"

GPU_ARGS(ImpostorArgs)

layout(constant_id = 0) const uint MOVES = 0U;
layout(location = 3) out vec2 motion_px;

void main()
{
    uint index = args.listed.at[gl_VertexIndex / 4];
    Plant plant = view.plants.plants.at[index];
    mat3 turn = plant_turn(plant);
    float scale = impostor_scale(plant);
    vec3 foot_m = curved(relative_to_eye(plant_place(plant)));
    vec3 middle_m = turn[1] * (scale * SPECIES_OF(plant).middle_m);
    vec3 to_eye = direction_to_eye(foot_m + middle_m);
    vec2 angles_rad = angles_of(to_eye * turn);
    vec3 point_m =
        middle_m +
        turn * card_corner_m(plant, angles_rad, uint(gl_VertexIndex) % 4U, on_card.xy) * scale;

    // The whole card leans as the plant's upper part does.
    Sway sway = plant_sway(plant, view.wind.phases);
    float leaning = 0.75 * saturate(point_m.y * sway.inverse_height);
    vec3 relative_m = foot_m + point_m + vec3(sway.bend_m.x, 0.0, sway.bend_m.y) * leaning;
    motion_px = vec2(0.0);
    if (MOVES != 0U) {
        vec2 moved_m = (sway.bend_m - plant_sway(plant, view.wind.phases_before).bend_m) * leaning;
        motion_px = stored_motion_px(relative_m, vec3(moved_m.x, 0.0, moved_m.y));
    }

    float radius_m = scale * SPECIES_OF(plant).radius_m;
    float middle_depth_m = view_depth_m(foot_m + middle_m);
    on_card.zw = vec2(view_depth_m(relative_m), radius_m * dot(to_eye, view.forward));
    vec2 place = frame_place(angles_rad);
    look = vec3(args.shows_one_frame != 0U ? floor(place + 0.5) : place, impostor_share(plant));
    names = uvec2(SPECIES_OF(plant).shape, index);
    // It is rasterised in front of all that it shows, so that a GPU can still test depth early.
    gl_Position = clip_position(relative_m);
    gl_Position.z = gl_Position.w * stored_depth(middle_depth_m - 1.8 * radius_m);
}
