/* A scene as shaders see it. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_SCENE_GPU_H
#define WOLD_SCENE_SCENE_GPU_H

#include "scene/ground_gpu.h"
#include "scene/material_gpu.h"
#include "scene/vegetation_gpu.h"

/* A position as a whole number of metres and the remainder. Shaders subtract the camera's cell
 * before they go to floats, so precision depends on the distance from the camera alone, and moving
 * the camera uploads nothing. */
struct Place {
    ivec3 cell_m;
    vec3 offset_m;
};
GPU_TYPE(Place)

/* A mesh is cut into meshlets, each with MESHLET_VERTICES slots in the mesh's vertex map. Its
 * indices name those slots, so their low bits alone name a vertex within a meshlet. */
#define MESHLET_VERTEX_BITS 6U
#define MESHLET_VERTICES (1U << MESHLET_VERTEX_BITS)
#define MESHLET_TRIANGLES 124U

struct Meshlet {
    vec3 center_m;
    float radius_m;
    uint cone; /* of its normals: axis and cutoff as four signed bytes, from meshoptimizer */
    uint first_index;
    uint index_count;
    uint vertex_count;
};
GPU_TYPE(Meshlet)
#define MESHLET_WORDS 8U

/* One level of detail. A mesh's levels lie one after another in its meshlets and its indices, the
 * mesh itself first. */
#define MAX_LODS 8U

struct Lod {
    uint first_meshlet;
    uint meshlet_count;
    uint first_index;
    uint index_count;
    float error_m;
    float shape_error_m; /* without what only shading would show */
};
GPU_TYPE(Lod)
#define LOD_WORDS 6U

/* Each stream is the index of its first word in the geometry pool, or 0 if the mesh has none. */
struct Mesh {
    vec3 center_m;
    float radius_m;
    uint positions; /* three floats */
    uint normals;   /* one word: octahedral, two signed 16-bit numbers */
    uint tangents;  /* the same, with the lowest bit set if the bitangent is reversed */
    uint uv0;       /* two floats */
    uint uv1;
    uint colors; /* four unsigned 16-bit numbers */
    uint vertex_map;
    uint indices;
    uint index_count; /* of the first level */
    uint meshlets;
    uint meshlet_count; /* likewise */
    uint lods;
    uint lod_count;
    float lod_scale; /* of their errors: the most that a pose enlarges anything */
    /* Of a posed instance's own mesh, whose meshlets' bounds and cones no longer hold. 0 in any
     * other. */
    uint positions_before;
    uint corners; /* of a primitive: 3 for triangles */
    uint rest_positions;
    /* Only of a mesh of decals: each vertex's id, from 1; and a Projection for each id. */
    uint decal_ids;
    uint projections;
};
GPU_ARRAY_TYPE(Mesh)

/* From a mesh's positions at rest, with a 1 after them, to a decal's u and v, and to its depth,
 * which runs from -1 to 1. */
struct Projection {
    vec4 rows[3];
    vec4 uv_bounds; /* the least u and v, and the greatest */
    float half_depth_m;
};
GPU_TYPE(Projection)
#define PROJECTION_WORDS 17U
#define DECAL_ID_BITS 8U

#define GIVEN_FLAGS 2U /* before the vertices in a deformable mesh's pose */

/* A mesh's skin and morph targets, as streams. */
struct Rig {
    uint vertex_count;
    uint influences;
    uint morph_targets;
    uint skin;      /* a word for each influence: a joint, and above it a weight, in 16 bits each */
    uint morphs[3]; /* of positions, normals and tangents: three floats, for one target after
                       another */
};
GPU_TYPE(Rig)

#define INSTANCE_SHADOWLESS 1U
#define INSTANCE_MOVING 2U /* it has changed lately, so caches of static casters leave it out */

#define INSTANCE_NEVER_DISSOLVES 4U
#define INSTANCE_FULL_DETAIL 32U
#define INSTANCE_PLANT 64U /* it is a part of one, whose number is in the top bits */
#define INSTANCE_SWAYS 128U
/* It has motion in this frame, and the top bits are the row of its Stance a frame ago. */
#define INSTANCE_MOVED 8U
#define INSTANCE_DEFORMED 16U /* and its mesh has `positions_before` */
#define INSTANCE_STANCE_SHIFT 8U
#define INSTANCE_MOTION_BITS 0xFFFFFF18U

/* Instance.layers. Its low bits are the host's `decal_mask`. */
#define LAYER_DECALS 0xFFFFU
#define LAYER_GROUND 2U
#define LAYER_PLANTS 4U
#define LAYER_UNBLURRED 0x10000U
#define LAYER_FIRST_PERSON 0x20000U
/* A plant's number fills the top of its flags, so the row of its Stance is in these bits. */
#define LAYER_STANCE_SHIFT 18U
/* A plant's class is in its Species, so any other instance has its own in those. */
#define LAYER_CLASS_SHIFT 18U

/* Those of wold_class that shaders name. */
#define CLASS_TERRAIN 2U
#define CLASS_WATER 5U
#define CLASS_MUD 6U
#define CLASS_ROAD 7U
#define CLASS_PARTICLE 9U

struct Stance {
    Place place;
    vec3 axes[3];
};
GPU_ARRAY_TYPE(Stance)

struct Instance {
    Place place;
    vec3 axes[3];
    /* No less than the most that `axes` lengthens anything; negative if they mirror. */
    float signed_scale;
    uint mesh;
    uint material;
    uint id;
    uint flags;
    uint layers;
    uint dirt; /* its first word in the geometry pool, as dirt_gpu.h lays it out; or 0 */
};
GPU_ARRAY_TYPE(Instance)

/* Instances that one draw call can hold, in drawing order. */
#define BUCKET_OPAQUE 0U
#define BUCKET_OPAQUE_MIRRORED 1U
#define BUCKET_OPAQUE_DOUBLE_SIDED 2U
#define BUCKET_MASKED 3U
#define BUCKET_MASKED_MIRRORED 4U
#define BUCKET_MASKED_DOUBLE_SIDED 5U
#define BUCKET_DECALS 6U /* which have no depth or shade of their own */
#define BUCKET_LINES 7U
#define BUCKET_POINTS 8U
#define BUCKET_BLENDED_LINES 9U
#define BUCKET_BLENDED_POINTS 10U
#define BUCKET_BLENDED 11U
#define BUCKET_COUNT 12U

struct DirectionalLight {
    vec3 to_light;
    vec3 illuminance_lux;
    float spread; /* what its size adds to the square of GGX's alpha */
};
GPU_ARRAY_TYPE(DirectionalLight)

/* A point or spot light. A spot's cone weighs it by saturate(cos * cone_scale + cone_offset)². */
struct LocalLight {
    Place place;
    vec3 intensity_cd;
    float range_m; /* 0 is unlimited */
    float radius_m;
    vec3 direction;
    float cone_scale; /* 0 for a point light */
    float cone_offset;
};
GPU_ARRAY_TYPE(LocalLight)

/* A box or a sphere, which is 2 across in its own coordinates. */
struct FogVolume {
    Place place;
    vec3 own_from_world[3]; /* rows */
    float extinction_per_m; /* 0 in a row that is not in use */
    vec3 albedo;
    float noise;
    float softness;
    uint is_sphere;
    float radius_m; /* of a sphere around it */
};
GPU_ARRAY_TYPE(FogVolume)

/* The pattern that clouds are cut from. */
#define CLOUD_NOISE_PX 512
#define CLOUD_NOISE_CELLS 16 /* of its widest octave, across the tile */
#define CLOUD_NOISE_MEAN 4.0F

/* A camera at some other time, without jitter. */
struct Frustum {
    vec3 eye_m; /* relative to this one's */
    vec3 right;
    vec3 up;
    vec3 forward;
    vec2 half_extent;
    vec2 middle;
    uint orthographic;
};
GPU_TYPE(Frustum)

/* A capsule, relative to the eye. */
struct Dissolve {
    vec3 start_m;
    vec3 direction;
    float length_m;
    float radius_m; /* 0 if there is none */
    float softness;
    float target_y_m;
};
GPU_TYPE(Dissolve)

/* The first-person layer takes the very top of the depth buffer's range, in front of all else. */
#define FIRST_PERSON_DEPTH (1.0F - 1.0F / 512.0F)
#define FIRST_PERSON_NEAR_M 0.05F
/* It is lit as if drawn in towards the eye by this, and so stays out of the shadows inside walls.
 */
#define FIRST_PERSON_SHRINK 0.25F

#define VIEW_PLANES 6U

/* The camera and the scene's tables. Positions called `relative` are in world axes, from the eye.
 */
struct View {
    GPU_POINTER(Instance) instances;
    GPU_POINTER(Mesh) meshes;
    GPU_POINTER(Material) materials;
    GPU_POINTER(uint) geometry;
    GPU_POINTER(Stance) stances_before;
    GroundGrid ground;
    GroundLook ground_look;
    Plants plants;
    vec4 clip_columns[4]; /* take a relative position to clip space, with this sample's jitter */
    Place eye;
    vec3 right;
    vec3 up;
    vec3 forward;
    vec2 size_px;
    vec2 jitter_px;
    vec2 half_extent;  /* of the picture: tangents of angles, or metres if orthographic */
    vec2 middle;       /* of the picture, right and down from the view axis, in the same measure */
    vec2 pixel_extent; /* a pixel's width and height, in the same measure */
    float near_m;
    uint orthographic;
    uint first_sampler; /* of the set with this view's anisotropy */
    float mip_bias;
    float first_person_zoom; /* how much larger its own lens shows that layer; 0 without one */
    float lod_error_px;      /* 0 draws every mesh whole */
    uvec2 dither_phase;      /* which of how many */
    Frustum before;
    Dissolve dissolve;
    vec4 planes[VIEW_PLANES]; /* inside where the dot product with (relative, 1) is positive */
    uint culls_by_frustum;
    float draw_distance_m; /* huge if there is none */
    float curvature;       /* the drop at a distance of 1 m */
    Place ground_center;
    vec3 vantage_m;
    vec3 culled_from_m; /* 0 unless culling is frozen */
    Wind wind;
    GrassLook grass;
};
GPU_TYPE(View)

#endif
