/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_MESHES_MESHES_GPU_H
#define WOLD_FEATURES_MESHES_MESHES_GPU_H

#include "scene/projector_gpu.h"
#include "scene/visible_gpu.h"
#include "shading/lighting_gpu.h"

/* The bits of a pipeline's variant. */
#define MESH_MASKED 1U /* the material may be alpha-tested */
#define MESH_BLENDED 2U
#define MESH_THIN 4U     /* lines or points */
#define MESH_UNSHADED 8U /* for the prepass */
#define MESH_FADES 16U
#define MESH_DISSOLVES 32U
#define MESH_MOVES 64U
#define MESH_LIGHTING_SHIFT 7U /* the LIGHTING_ bits follow */
#define MESH_DIRT 0x40000000U  /* above those */

struct MeshArgs {
    GPU_POINTER(DrawRecord) records;
    Lighting lighting;
    uint first_person;
    uint decal_ids;
};
GPU_TYPE(MeshArgs)

struct MeshCasterArgs {
    GPU_POINTER(CasterRecord) records;
    GPU_POINTER(Projector) projectors;
    GPU_POINTER(uint) spilled;
    uint faces_each;
    float inverse_target_px;
};
GPU_TYPE(MeshCasterArgs)

#endif
