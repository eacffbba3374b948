// For a vertex shader that draws into the faces of a shadow map.
#ifndef WOLD_SCENE_FACE_GLSL
#define WOLD_SCENE_FACE_GLSL

#include "scene/projector.glsl"

out float gl_ClipDistance[4];

// Within its own face, for a point that is given from the projector's origin.
vec4 face_clip_position(Projector projector, uint face, vec3 point_m)
{
    vec3 q = in_cube_face(in_projector(projector, point_m), projector.cube != 0U ? face : 2U);
    return projector.near_m > 0.0 ? vec4(q.xy * projector.focal, projector.near_m, q.z)
                                  : vec4(q.xy * projector.focal, q.z * CASCADE_DEPTH_PER_M, 1.0);
}

// One viewport covers every face, so each clips itself. `word` is as CasterRecord.face.
void place_in_face(vec4 clip, uint word, float inverse_target_px)
{
    gl_ClipDistance = float[](clip.w + clip.x, clip.w - clip.x, clip.w + clip.y, clip.w - clip.y);
    uvec3 face = ten_bit_fields(word);
    float half_side = float(1U << face.z) * inverse_target_px;
    vec2 middle = vec2(face.xy) * (16.0 * inverse_target_px) + half_side - 1.0;
    gl_Position = vec4(clip.xy * half_side + middle * clip.w, clip.zw);
}

#endif
