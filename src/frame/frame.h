/* What the steps of one frame share. */
#ifndef WOLD_FRAME_FRAME_H
#define WOLD_FRAME_FRAME_H

#include "features/meshes/meshes.h"
#include "frame/sampling.h"
#include "frame/view.h"

typedef struct frame {
    wold_view *view;
    const wold_frame_desc *desc;
    const readback *claim;
    uint32_t first_sampler;
    uvec2 size_px; /* that it is drawn at */
    bool still;
    bool temporal; /* it is anti-aliased over time */
    bool manual;   /* exposure */
    bool surveyed; /* the cascades follow the range of depth */
} frame;

typedef struct geometry {
    visible_geometry visible;
    prepass images;
} geometry;

typedef enum depth_purpose {
    DEPTH_FOR_PICTURE,
    DEPTH_FOR_ITSELF,
    DEPTH_FOR_METERING, /* too small to be worth a pyramid */
} depth_purpose;

shot frame_shot(const frame *f, uvec2 size_px, sample_pattern sample);

/* Uploads the scene, skins it and draws its shadows. All the samples of a still share these. */
wold_result frame_prepare(frame *f);

/* Culls, and draws the prepass. */
geometry frame_draw_depth(const frame *f, const shot *s, depth_purpose purpose);

#endif
