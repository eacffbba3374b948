/* Heightfields: a grid of heights, the roads that are cut into it, and questions about it.
 *
 * A heightfield needs no device and never changes, so any number of threads may query one at once.
 * <wold/terrain.h> draws it.
 *
 * The vertex in column c and row r lies at x = (c - (width - 1) / 2) * cell_m[0] and
 * z = (r - (height - 1) / 2) * cell_m[1] from `center_m`; row 0 is north. Each cell is two
 * triangles, split from its north-west corner to its south-east one. A height of NaN is a void, and
 * a triangle that has one is a hole. The world is flat here: only pictures show the Earth's
 * curvature. */
#ifndef WOLD_HEIGHTFIELD_H
#define WOLD_HEIGHTFIELD_H

#include <wold/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_heightfield wold_heightfield;

#define WOLD_MAX_HEIGHTFIELD_SIZE 1048577 /* vertices a side */
#define WOLD_MAX_STORED_HEIGHTS 268468225 /* 16,385 squared */
#define WOLD_MAX_HEIGHTFIELD_M 16e6       /* across */
#define WOLD_MAX_HEIGHT_M 1e6

/* Hills from a seed. They are computed where they are needed, so their extent takes no memory. */
typedef struct wold_fractal_desc {
    size_t struct_size;
    uint32_t seed;
    float low_m, high_m; /* all heights lie between these */
    float hill_m;        /* across the widest hills */
    float roughness;     /* what each finer octave keeps of the height of the last, 0 to 0.8 */
    float ridges;        /* 0 is rolling, and 1 is sharp crests over flat valleys */
} wold_fractal_desc;

static inline wold_fractal_desc wold_fractal_defaults(void)
{
    wold_fractal_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.high_m = 400;
    desc.hill_m = 1500;
    desc.roughness = 0.47F;
    desc.ridges = 0.6F;
    return desc;
}

/* The vertices (column + i * step, row + j * step), for i below `columns` and j below `rows`. */
typedef struct wold_height_window {
    uint32_t column, row;
    uint32_t columns, rows;
    uint32_t step;
} wold_height_window;

/* Give one of `heights_m`, `fractal` and `read`. */
typedef struct wold_heightfield_desc {
    size_t struct_size;
    wold_log log; /* for this call alone */
    const char *label;
    uint32_t width, height; /* in vertices, at least 2 */
    double cell_m[2];       /* east and north; at least a millimetre */
    double center_m[3];     /* of the grid, at a height of 0 */
    const float *heights_m; /* row after row. They are copied */
    const wold_fractal_desc *fractal;
    /* For more heights than fit in memory. It fills `heights_m` row after row, for a window that is
     * within the grid. It is called from any thread, from several at once, for as long as the
     * heightfield is in use, and must always give a vertex the same height. What is outside
     * `range_m` is clamped to it, and what cannot be read should be NaN. */
    void (*read)(void *user, const wold_height_window *window, float *heights_m);
    void *user;
    float range_m[2];
} wold_heightfield_desc;

static inline wold_heightfield_desc wold_heightfield_defaults(void)
{
    wold_heightfield_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    desc.cell_m[0] = desc.cell_m[1] = 2;
    return desc;
}

WOLD_API wold_result wold_heightfield_create(const wold_heightfield_desc *desc,
                                             wold_heightfield **field);

/* It stays for as long as a scene or another heightfield uses it. Accepts null. */
WOLD_API void wold_heightfield_destroy(wold_heightfield *field);

#define WOLD_MAX_ROAD_M 2e6          /* of all roads together */
#define WOLD_MAX_ROAD_POINTS 4000000 /* in one call */
#define WOLD_MAX_CLEARINGS 1000000
#define WOLD_LAST_LAYER 0xFFFFFFFFU

/* A smooth curve through points. Nothing grows on it. */
typedef struct wold_road_desc {
    size_t struct_size;
    const double *points_m; /* x, y and z in the world. Where y is NaN it follows the ground */
    uint32_t point_count;   /* at least 2 */
    uint32_t layer;         /* of the terrain, that it is drawn with; or WOLD_LAST_LAYER */
    float width_m;
    float shoulder_m;  /* on each side, over which the ground returns to its own height */
    float smoothing_m; /* following the ground, it evens out bumps shorter than this */
    bool levels;       /* false paints it on the ground as that is */
    bool closed;       /* a loop */
    uint8_t reserved[2];
} wold_road_desc;

static inline wold_road_desc wold_road_defaults(void)
{
    wold_road_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.layer = WOLD_LAST_LAYER;
    desc.width_m = 4;
    desc.shoulder_m = 5;
    desc.smoothing_m = 30;
    desc.levels = true;
    return desc;
}

/* A rectangle where nothing grows, such as a building's plot. */
typedef struct wold_clearing_desc {
    size_t struct_size;
    double center_m[3]; /* y is the height that it is levelled to; NaN takes the ground's there */
    float size_m[2];    /* along x and z, before it is turned */
    float rotation_deg; /* about +Y */
    float rounding_m;   /* of the corners: half of both sides makes a circle */
    float shoulder_m;
    bool levels;
    uint8_t reserved[3];
} wold_clearing_desc;

static inline wold_clearing_desc wold_clearing_defaults(void)
{
    wold_clearing_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.size_m[0] = desc.size_m[1] = 10;
    desc.shoulder_m = 5;
    return desc;
}

/* In both arrays, the first element's `struct_size` is the stride. */
typedef struct wold_earthworks_desc {
    size_t struct_size;
    wold_log log; /* for this call alone */
    const wold_road_desc *roads;
    const wold_clearing_desc *clearings;
    uint32_t road_count, clearing_count;
} wold_earthworks_desc;

static inline wold_earthworks_desc wold_earthworks_defaults(void)
{
    wold_earthworks_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    return desc;
}

/* Makes a heightfield that is `base` with more roads and clearings; it shares the heights. The
 * clearings are levelled first, each over those before it, and then the roads. A road that follows
 * the ground meets earlier roads, including those of `base`, at their height. A scene that is given
 * the result starts its ground and its scatters anew. */
WOLD_API wold_result wold_heightfield_add_earthworks(wold_heightfield *base,
                                                     const wold_earthworks_desc *desc,
                                                     wold_heightfield **field);

/* What is added to the heights of a rectangle of vertices, which must lie within the grid. */
typedef struct wold_sculpt_desc {
    size_t struct_size;
    wold_log log;           /* for this call alone */
    const float *offsets_m; /* row after row, all finite. They are copied */
    uint32_t column, row;
    uint32_t columns, rows;
} wold_sculpt_desc;

static inline wold_sculpt_desc wold_sculpt_defaults(void)
{
    wold_sculpt_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    return desc;
}

/* Makes a heightfield that is `base` with the offsets added; it shares the heights. `base` must
 * have neither offsets nor earthworks: add those to the result. Voids stay. */
WOLD_API wold_result wold_heightfield_sculpt(wold_heightfield *base, const wold_sculpt_desc *desc,
                                             wold_heightfield **field);

typedef struct wold_heightfield_info {
    size_t struct_size;
    uint32_t width, height;
    double cell_m[2];
    double center_m[3];
    /* No vertex's y is outside these. They are exact for stored heights without earthworks. */
    double low_m, high_m;
} wold_heightfield_info;

/* Valid as long as the heightfield. */
WOLD_API const wold_heightfield_info *wold_heightfield_get_info(const wold_heightfield *field);

/* The heights of vertices above `center_m`, with the earthworks. False, and nothing is written, if
 * the window is not within the grid. */
WOLD_API bool wold_heightfield_read(const wold_heightfield *field, const wold_height_window *window,
                                    float *heights_m);

/* The next three follow the triangles. Each is false over a hole or outside the grid. */

WOLD_API bool wold_heightfield_height(const wold_heightfield *field, double x_m, double z_m,
                                      double *y_m);

/* Of the triangle there. */
WOLD_API bool wold_heightfield_normal(const wold_heightfield *field, double x_m, double z_m,
                                      float normal[3]);

/* The distance to the first triangle, from either side, within `reach_m`, which may be infinite.
 * `direction` may have any length but 0. `normal` may be null, and always points upwards. */
WOLD_API bool wold_heightfield_ray(const wold_heightfield *field, const double start_m[3],
                                   const double direction[3], double reach_m, double *distance_m,
                                   float normal[3]);

/* Moves `transform` up or down onto the ground, and with an `align` of up to 1 tilts it that share
 * of the way to the normal. False, and it is unchanged, where there is no ground. */
WOLD_API bool wold_heightfield_snap(const wold_heightfield *field, float align,
                                    wold_transform *transform);

#ifdef __cplusplus
}
#endif

#endif
