/* Drawing a frame, reading it back, and what it cost. */
#ifndef WOLD_FRAME_H
#define WOLD_FRAME_H

#include <wold/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All are rows without padding, top first. Depth, id, normal, motion, albedo and class are sampled
 * at pixel centres, from the nearest opaque or alpha-tested surface, and agree with each other.
 * Water counts as opaque. */
typedef enum wold_output {
    WOLD_OUTPUT_COLOR = 1,    /* 4 bytes: the finished picture in sRGB, with alpha 255 */
    WOLD_OUTPUT_RADIANCE = 2, /* 3 floats: cd/m², before exposure and lens effects */
    WOLD_OUTPUT_DEPTH = 4,    /* 1 float: metres along the view axis; infinity for sky */
    WOLD_OUTPUT_ID = 8,       /* 1 uint32_t: the instance's id; 0 for sky */
    WOLD_OUTPUT_NORMAL = 16,  /* 3 floats: in world space, as shaded; 0 for sky */
    /* 2 floats: the pixels, right and down, by which the point has moved; for sky, by the camera's
     * turning. See wold_view_start_motion. */
    WOLD_OUTPUT_MOTION = 32,
    /* 4 uint16_t: the finished picture as an HDR10 signal, in BT.2020 and ST 2084 over the full
     * range, with alpha 65535. */
    WOLD_OUTPUT_HDR10 = 64,
    /* 3 floats: the linear base colour, with textures, decals and dirt, and no light; 0 for sky. */
    WOLD_OUTPUT_ALBEDO = 128,
    WOLD_OUTPUT_CLASS = 256 /* 1 uint32_t: a wold_class, or the `semantic_class` that was given */
} wold_output;

/* Bytes that one pixel of an output takes; 0 if `output` is not exactly one of the above. */
WOLD_API size_t wold_output_pixel_bytes(wold_output output);

#define WOLD_MAX_SAMPLES 4096
#define WOLD_MAX_BOX_QUERIES 65536

typedef struct wold_frame_desc {
    size_t struct_size;
    /* 0 draws a live frame, which builds on the view's earlier ones. 1 or more draws a still: the
     * view is reset and this many samples are averaged, at higher precision, so that the result
     * depends on the scene and the settings alone. */
    uint32_t still_samples;
    uint32_t outputs; /* the wold_output values to read back, joined by | */
    float elapsed_s;  /* since the view's last live frame, or wold_view_start_motion */
    uint32_t box_count;
    /* For wold_view_read_boxes. Each places a cube 1 m across that is centred on the origin. */
    const wold_transform *boxes;
} wold_frame_desc;

static inline wold_frame_desc wold_frame_defaults(void)
{
    wold_frame_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.outputs = WOLD_OUTPUT_COLOR;
    desc.elapsed_s = 1.0F / 60;
    return desc;
}

/* A claim on one frame's outputs. It holds their memory until it is released. */
typedef struct wold_ticket {
    uint32_t index, generation;
} wold_ticket;

/* Submits a frame, and waits only if the device is `frames_in_flight` behind, or as
 * WOLD_SPLITS_VISIBLE says. `ticket` may be null when there are no outputs and no boxes. */
WOLD_API wold_result wold_view_draw(wold_view *view, const wold_frame_desc *desc,
                                    wold_ticket *ticket);

/* Compiles, while the host is loading, the pipelines that this view's live pictures could need for
 * any mesh, material, light, decal, probe, lens effect or overlay. For that it draws a few small
 * frames, with 19 instances, 3 lights, a decal and a probe of its own in the scene, and waits for
 * them. The view is reset, and the scene's motion starts anew. Call it again after changing the
 * view's quality, shadows or indirect light; or after giving the scene its first fog, clouds,
 * terrain, grass, plants or emitter, or another kind of environment. */
WOLD_API wold_result wold_view_prepare(wold_view *view);

/* Whether wold_view_read would return without waiting. */
WOLD_API bool wold_view_ready(wold_view *view, wold_ticket ticket);

/* Waits for the frame and copies one output. `size_bytes` must be exactly its size. */
WOLD_API wold_result wold_view_read(wold_view *view, wold_ticket ticket, wold_output output,
                                    void *pixels, size_t size_bytes);

/* Waits for the frame and gives its picture's exposure. wold_stats has only the newest frame's. */
WOLD_API wold_result wold_view_read_ev100(wold_view *view, wold_ticket ticket, float *ev100);

/* Whether any part of each of the frame's boxes is in the picture, and in front of what is opaque.
 * It errs towards true, by a few pixels. `count` must be the frame's `box_count`. Ask once
 * wold_view_ready says so, and nothing waits. */
WOLD_API wold_result wold_view_read_boxes(wold_view *view, wold_ticket ticket, bool *visible,
                                          uint32_t count);

WOLD_API wold_result wold_view_release(wold_view *view, wold_ticket ticket);

typedef struct wold_pass_time {
    const char *name; /* such as "forward"; valid as long as the library is loaded */
    double device_ms;
} wold_pass_time;

typedef struct wold_stats {
    size_t struct_size;
    uint64_t frame;   /* how many wold_view_draw calls had led to it; 0 if none is done */
    double device_ms; /* all passes, of all samples */
    const wold_pass_time *passes; /* by name, in order; valid until the view's next call */
    uint32_t pass_count;
    uint32_t instances, lights; /* in the scene */
    uint32_t visible_instances;
    uint32_t merged_triangles;   /* that passed culling into the merged index buffer */
    uint32_t unmerged_instances; /* that did not fit there */
    uint32_t draw_calls;         /* recorded by the CPU, for all samples */
    uint32_t dispatches;
    uint64_t uploaded_bytes;      /* of scene data, since the renderer's frame before */
    uint64_t light_culling_bytes; /* the size of the buffers that bin lights, decals and probes */
    uint64_t device_memory_bytes; /* all that the renderer holds now */
    float ev100;                  /* the exposure of the picture */
    /* Of the point and spot lights that ask for a shadow and reach into the view: those that have a
     * tile of the atlas, and those that have lost theirs or found no room. */
    uint32_t shadowed_lights, lights_without_tile;
    /* A light's tile or a cascade is "drawn" when its static casters are. It is "patched" when they
     * are copied from the cache, and only the moving ones drawn. */
    uint32_t tiles_drawn, tiles_patched;
    uint32_t cascades_drawn, cascades_patched;
    uint32_t shadow_triangles;  /* that passed culling into any of them */
    uint32_t skinned_instances; /* whose pose was applied for this frame */
    uint32_t plants;            /* in the scene. The parts of near ones are `visible_instances` */
    uint32_t impostors, grass_clumps, terrain_triangles; /* that passed culling */
    uint32_t chunks_loaded;                              /* of ground, for this frame */
    uint32_t chunks_missing;                             /* that it would have used */
    uint32_t pipelines_compiled;                         /* by the renderer, until now */
    uint64_t terrain_memory_bytes; /* that count against wold_landscape_desc's `memory_mb` */
    uint32_t particles, visible_particles; /* alive; and of those that are no meshes, in view */
    uint32_t particle_lights;              /* that they have room to carry */
    uint32_t particle_light_texels;        /* of the atlases, which hold 4,194,304 */
    float metered_ev100;                   /* `ev100` before compensation and the night's dimming */
    uint32_t reserved;
} wold_stats;

static inline wold_stats wold_stats_defaults(void)
{
    wold_stats stats;
    memset(&stats, 0, sizeof stats);
    stats.struct_size = sizeof stats;
    return stats;
}

/* Fills `stats`, from wold_stats_defaults(), for the newest finished frame. It never waits. */
WOLD_API wold_result wold_view_stats(wold_view *view, wold_stats *stats);

#ifdef __cplusplus
}
#endif

#endif
