/* What the steps of one frame share. */
#ifndef WOLD_FRAME_FRAME_H
#define WOLD_FRAME_FRAME_H

#include "features/meshes/meshes.h"
#include "frame/sampling.h"
#include "frame/view.h"

typedef struct frame {
    wold_view *view;
    const wold_frame_desc *desc;
    const struct frame *owner; /* that a probe's face is drawn for; otherwise null */
    const readback *claim;
    const wold_vulkan_target *target; /* may be null */
    uint32_t first_sampler;
    uvec2 size_px; /* that it is drawn at */
    dvec3 vantage_m;
    bool still;

    bool temporal; /* it is anti-aliased over time */
    bool manual;   /* exposure */
    bool surveyed; /* the cascades follow the range of depth */
} frame;

typedef struct geometry {
    visible_geometry visible;
    visible_geometry held; /* the first-person layer */
    prepass images;
    graph_span passes; /* that drew them */
} geometry;

/* One shot, drawn and lit. */
typedef struct rendering {
    shot shot;  /* that `color` is of */
    shot drawn; /* the same, or smaller if that was upscaled */
    geometry geometry;
    light_inputs light;
    graph_resource *color;
    particle_layer sprites; /* under TAA, they are laid over `color` after it */
} rendering;

typedef enum depth_purpose {
    DEPTH_FOR_PICTURE,
    DEPTH_FOR_REFLECTING, /* by a still's first sample */
    DEPTH_FOR_ITSELF,
    DEPTH_FOR_SURFACES, /* with the motion of grass and impostors */
    DEPTH_FOR_METERING, /* too small to be worth a pyramid, or anything from the screen */
} depth_purpose;

shot frame_shot(const frame *f, uvec2 size_px, sample_pattern sample);

/* Uploads the scene, skins it and draws its shadows. All the samples of a still share these. */
wold_result frame_prepare(frame *f);

/* Culls, and draws the prepass. */
geometry frame_draw_depth(const frame *f, const shot *s, depth_purpose purpose);

/* For light_inputs. */
graph_resource *frame_draw_decal_ids(const shot *s, const geometry *drawn);

/* Lets the probes in view look again, as far as they need to. It comes before frame_prepare. */
wold_result frame_update_probes(const frame *f);

/* All up to anti-aliasing. */
rendering frame_render(const frame *f, uvec2 size_px, sample_pattern sample, depth_purpose purpose);

/* Depth, id, normal, motion, albedo and class, which are never jittered or blended. */
void frame_describe_surfaces(const frame *f);

/* Glass and all else that is blended, over what `color` holds; and the layer of sprites. */
void frame_draw_blended(const frame *f, rendering *r);

/* Runs, culls and sorts the particles. It may submit, and then resumes `s`. */
wold_result frame_update_particles(const frame *f, const shot *s);

/* Debris is the particles that are meshes. */
void debris_draw_depth(const frame *f, const shot *s, bool with_motion, prepass *images);
void debris_draw_opaque(const frame *f, const rendering *r);

/* Lays `r->sprites` over `r->color`. */
void frame_compose_sprites(const frame *f, rendering *r);

/* Exposure, bloom, the overlay and tone mapping; then read-back, and the host's target. */
void frame_develop(const frame *f, const rendering *r);

/* The overlay's layer with the debug view in it, or null. */
graph_resource *frame_draw_debug(const frame *f, const rendering *r);

/* Streams the ground, and makes instances of the near plants. It comes before any shot. */
wold_result landscape_follow_camera(frame *f);

/* Adds the ground, grass and impostors to the prepass; with `motion`, theirs too. */
void landscape_draw_depth(const frame *f, const shot *s, const horizon *hills, prepass *images,
                          bool motion);
void landscape_draw_casters(const shot *s, const caster_batch *batch);

#endif
