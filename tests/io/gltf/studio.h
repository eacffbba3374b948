/* Draws models through an orthographic camera that looks down -Z. */
#ifndef WOLD_TESTS_GLTF_STUDIO_H
#define WOLD_TESTS_GLTF_STUDIO_H

#include <wold/frame.h>

#include "document.h"

#define STUDIO_SIZE 64

typedef struct studio_frame {
    float radiance[STUDIO_SIZE][STUDIO_SIZE][3];
    float normal[STUDIO_SIZE][STUDIO_SIZE][3];
    float depth_m[STUDIO_SIZE][STUDIO_SIZE];
    uint32_t id[STUDIO_SIZE][STUDIO_SIZE];
} studio_frame;

typedef struct studio_state {
    wold_renderer *renderer;
    wold_scene *scene;
    wold_view *view;
    wold_prefab *prefab;
} studio_state;

extern studio_state studio;

/* A cmocka group's set-up and tear-down. The latter fails if the renderer ever complained. */
int studio_open(void **state);
int studio_close(void **state);

/* Uploads a model, and starts an empty black scene whose picture doc_square() fills exactly. */
void studio_load(const char *path);

void studio_aim(const double centre_m[3], double height_m);

/* A sun from the camera's upper left, and a dim sky. */
void studio_light(void);

wold_placement studio_place(const wold_placement_desc *desc);

/* Valid until the next call. */
const studio_frame *studio_draw(void);

/* Loads, places and draws the document, in the dark. */
const studio_frame *studio_show(void);

#endif
