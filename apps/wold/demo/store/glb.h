/* A small writer of binary glTF. */
#ifndef DEMO_GLB_H
#define DEMO_GLB_H

#include "../kit/mesh.h"
#include "../kit/rig.h"
#include "../paint/materials.h"

#include <stddef.h>

/* A vertex's `sky` is the u of its second UV set. That looks up this image, whose red is u, as the
 * occlusion map: it is how glTF can say per vertex that only the sky's light is dimmed. */
#define SKY_RAMP_FILE "sky-ramp.png"
#define SKY_RAMP_SIZE 64

#define CLIP_NAME "loop"

typedef struct file_name {
    char text[64];
} file_name;

/* The image, beside the models, that holds one map of a texture. */
file_name texture_file(const texture_recipe *recipe, texture_map map);

typedef struct glb_contents {
    const mesh *fixed;
    float chunk_m;  /* if not 0, it is cut into such squares, which the renderer can cull */
    const rig *rig; /* skins and animates `fixed`, which is its mesh; may be null */
} glb_contents;

/* The bytes of the file, or null without memory. free() them. Its first scene shows all. Each of
 * the mesh's things also has a scene of its name, in which it stands alone at the origin. */
void *glb_encode(const glb_contents *contents, size_t *size);

#endif
