/* A diorama on a terrain, where the heightfield's own queries say what each pixel should show.
 * Positions are relative to the diorama's origin, which is the middle of the grid. */
#ifndef WOLD_TESTS_CORE_LAND_H
#define WOLD_TESTS_CORE_LAND_H

#include "diorama.h"

typedef struct land {
    diorama *d;
    stage *s;
    wold_heightfield *field;
    /* At first one plain grey layer, without detail. Applied by land_lay. */
    wold_terrain_desc terrain;
    wold_ground_layer_desc layers[WOLD_MAX_GROUND_LAYERS];
    wold_landscape_desc landscape; /* live frames wait. Applied by each draw */
} land;

/* The set-up and tear-down of a test whose state is a land. Shadows are off, and nothing is lit. */
int land_set(void **state);
int land_strike(void **state);
#define land_test(function) cmocka_unit_test_setup_teardown(function, land_set, land_strike)

typedef struct grid {
    uint32_t width, height;
    double cell_x_m, cell_z_m;
} grid;

/* A height, or NaN for a void. */
typedef double relief(double x_m, double z_m);
relief level_ground;

/* Each gives the scene a new heightfield. */
void land_shape(land *l, grid size, relief *height_m);
void land_generate(land *l, grid size, const wold_fractal_desc *hills);
void land_dig(land *l, const wold_road_desc *road, const wold_clearing_desc *clearing);
void land_create(land *l, grid size, wold_heightfield_desc desc);

/* Gives the scene `terrain` and `layers` as they are now. */
void land_lay(land *l);

/* Plain, of one colour, and with straight edges. */
wold_ground_layer_desc plain_layer(float red, float green, float blue);

void land_wind(land *l, float east_m_per_s, float south_m_per_s);

enum {
    PLANT_ID = 5000
};

wold_plant_part part_of(wold_mesh mesh, wold_material material, dvec3 centre, dvec3 size);
wold_plant_part post_of(const land *l, double width_m, double height_m);

/* Everywhere, all of one colour, still, and with PLANT_ID. */
wold_scatter_desc scatter_of(const wold_plant_part *parts, uint32_t count, float per_m2);

/* NaN where there is no ground. */
double land_height(const land *l, double x_m, double z_m);
dvec3 land_above(const land *l, double x_m, double z_m, double height_m);

/* The distance to the ground, or infinity. `normal` may be null. */
double land_cast(const land *l, ray r, float normal[3]);
ray ray_between(dvec3 start, dvec3 end);

/* Orthographic, straight down on the origin from 2 km, with north up. */
void land_look_down(land *l, double height_m);

/* A still, or one more live frame. */
stage_frame land_draw(land *l, frame_kind kind);
wold_stats land_stats(land *l, frame_kind kind);

/* Makes another view the stage's, and gives the one that it had. Null makes a new one. */
wold_view *land_use_view(land *l, wold_view *view);

/* All over block (0, 0), with water standing up to that height. */
void land_lay_red_soil(const land *l, float water_y_m);

/* A place in a picture, where the top left pixel's centre is 0, 0. */
typedef struct spot {
    double column, row, depth_m;
} spot;

spot land_project(const land *l, const wold_camera_desc *camera, dvec3 point);

/* The nearest pixel; false if the spot is outside the picture. */
bool pixel_at(const stage_frame *frame, spot place, size_t *pixel);

/* Between the four pixels around the spot, exactly so on a plane. NaN outside the picture. */
double depth_at(const stage_frame *frame, spot place);

size_t pixels_with_id(const stage_frame *frame, uint32_t id);
size_t pixels_with_other_ids(const stage_frame *a, const stage_frame *b);

typedef struct mean {
    double sum, count;
} mean;

void mean_add(mean *m, double value);
double mean_of(mean m); /* there must be a value */

#endif
