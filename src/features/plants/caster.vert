#version 460
#define VARYING out
#include "features/plants/card.glsl"
#include "scene/face.glsl"

GPU_ARGS(ImpostorArgs)

void main()
{
    Projector projector = args.projector;
    Plant plant = view.plants.plants.at[args.listed.at[gl_VertexIndex / 4]];
    mat3 turn = plant_turn(plant);
    vec2 angles_rad = angles_of(projector.rows[2].xyz * turn);
    vec3 own_m = card_corner_m(plant, angles_rad, uint(gl_VertexIndex) % 4U, on_card.xy) +
                 vec3(0.0, SPECIES_OF(plant).middle_m, 0.0);
    vec4 clip = face_clip_position(projector, 0U,
                                   relative_to(projector.origin, plant_place(plant)) +
                                       turn * own_m * plant_scale(plant));
    float radius_m = plant_radius_m(plant);
    on_card.zw = vec2(clip.z, radius_m * CASCADE_DEPTH_PER_M);
    look = vec3(frame_place(angles_rad), 1.0);
    names = uvec2(SPECIES_OF(plant).shape, 0U);
    clip.z += on_card.w;
    place_in_face(clip, face_word(projector, 0U), args.inverse_target_px);
}
