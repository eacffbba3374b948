/* A scene's probes. frame/probing.c fills their maps. */
#ifndef WOLD_SCENE_PROBE_H
#define WOLD_SCENE_PROBE_H

#include "scene/assets.h"
#include "scene/boxes.h"

#include <wold/indirect.h>

typedef struct probe_entry {
    box_rank rank;
    wold_probe_desc desc; /* without its label */
    sampled_image maps;   /* none until it has looked */
    uint64_t lit_by;      /* a digest of the light that it saw; 0 if it must look again */
    uint64_t lamp_edits;  /* counts changes to the point and spot lights that reach it */
    uint64_t looked_in;   /* a value of scene_probes.looks */
} probe_entry;

/* One probe's look, which may take many frames. */
typedef struct probe_look {
    wold_probe probe; /* none between looks */
    uint32_t faces_drawn;
    uint64_t lit_by;
    sampled_image maps; /* of the bounces so far. They become the probe's when all are done */
} probe_look;

typedef struct scene_probes {
    box_set set; /* of probe_entry and Probe */
    probe_look look;
    uint64_t looks;
    wold_view *camera; /* that draws the faces; made when it is first needed */
} scene_probes;

static inline probe_entry *probe_at(const scene_probes *probes, uint32_t index)
{
    return pool_at(&probes->set.objects, index);
}

/* Which of the environment's layouts has as much detail as the probe's faces. */
uint32_t probe_halvings(const wold_probe_desc *desc);

sphere_bounds probe_bounds(const scene_probes *probes, uint32_t index);
bool probe_is_near(const scene_probes *probes, uint32_t index, sphere_bounds other);

void probes_note_lamp(scene_probes *probes, sphere_bounds reach);

/* Makes shaders use these maps for the probe. */
void probe_show(scene_probes *probes, uint32_t index, const sampled_image *maps);

void probes_abandon_look(gpu_device *gpu, scene_probes *probes);
void probes_free(gpu_device *gpu, scene_probes *probes);

#endif
