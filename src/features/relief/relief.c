#include "features/relief/relief.h"

#include "features/relief/relief_gpu.h"
#include "shaders.h"

/* In a level's own cells. */
enum {
    LIVE_RADIUS = 256,
    STILL_RADIUS = 640,
    WINDOW_STEP = 32 /* that its centre and radius change by */
};

/* A fifteenth of the sun's width; and the way over which the horizon turns by less than that. */
static const double light_step_rad = 0.0006;
static const double eye_step_m = 2000;

/* From a column and a row to a step and a line, which stays the same towards the light. */
typedef struct shear {
    double rows[2][2];
    double step_m;
    vec2 toward_light;
} shear;

static shear shear_for(const GroundGrid *grid, dvec3 to_light)
{
    const double level = hypot(to_light.x, to_light.z);
    const double toward[] = {level > 0 ? to_light.x / level : 1,
                             level > 0 ? to_light.z / level : 0};
    const double cells_per_m[] = {toward[0] / grid->cell_m.x, toward[1] / grid->cell_m.y};
    const size_t major = fabs(cells_per_m[1]) > fabs(cells_per_m[0]);
    shear made = {.step_m = 1 / fabs(cells_per_m[major]),
                  .toward_light = {(float)toward[0], (float)toward[1]}};
    made.rows[0][major] = -copysign(1, cells_per_m[major]);
    made.rows[1][major] = -cells_per_m[1 - major] / cells_per_m[major];
    made.rows[1][1 - major] = 1;
    return made;
}

static double most_radius(const shot *s)
{
    return s->still ? STILL_RADIUS : LIVE_RADIUS;
}

static uint32_t room_for(const shot *s, int level)
{
    const GroundGrid *grid = &s->view.ground;
    const double columns = ldexp(grid->last.x, -level) + 8;
    const double rows = ldexp(grid->last.y, -level) + 8;
    const double across = 2 * (most_radius(s) + RELIEF_RIM_CELLS) + 4;
    return (uint32_t)(fmin(fmax(columns, rows), across) * fmin(columns + rows, sqrt(2) * across));
}

/* Lines are numbered over the whole grid, so that moving the window moves none of them. Returns a
 * hash of where it lies. */
static uint64_t place_window(const shot *s, const shear *lines, int level, ReliefWindow *window)
{
    const GroundGrid *grid = &s->view.ground;
    const double cell = ldexp(1, level);
    const double origin[] = {grid->origin.x / cell, grid->origin.y / cell};
    const double last[] = {grid->last.x / cell, grid->last.y / cell};
    const double spare = WINDOW_STEP / sqrt(2) + RELIEF_RIM_CELLS;
    double circle[] = {
        WINDOW_STEP * round((origin[0] + grid->focus.x / cell) / WINDOW_STEP),
        WINDOW_STEP * round((origin[1] + grid->focus.y / cell) / WINDOW_STEP),
        clamp_double(WINDOW_STEP *
                         floor((grid->levels[level].resident / cell - spare) / WINDOW_STEP),
                     0, most_radius(s))};
    if (level + 1 == grid->level_count) {
        circle[0] = circle[1] = 0;
        circle[2] = 2 * CHUNK_CELLS;
    }
    double shifts[2];
    double sizes[2];
    for (size_t i = 0; i < 2; i++) {
        const double *row = lines->rows[i];
        const double middle = row[0] * circle[0] + row[1] * circle[1];
        const double reach = (circle[2] + RELIEF_RIM_CELLS) * hypot(row[0], row[1]);
        const double first =
            floor(fmax(middle - reach, fmin(row[0] * last[0], 0) + fmin(row[1] * last[1], 0) - 1));
        const double end =
            ceil(fmin(middle + reach, fmax(row[0] * last[0], 0) + fmax(row[1] * last[1], 0) + 1));
        shifts[i] = row[0] * origin[0] + row[1] * origin[1] - first;
        sizes[i] = circle[2] > 0 ? fmax(end + 1 - first, 0) : 0;
    }
    window->center =
        (vec2){(float)((circle[0] - origin[0]) * cell), (float)((circle[1] - origin[1]) * cell)};
    window->radius = (float)(circle[2] * cell);
    window->shift = (vec2){(float)shifts[0], (float)shifts[1]};
    window->size = (uvec2){(uint32_t)sizes[0], (uint32_t)sizes[1]};
    return hash_bytes(HASH_START, circle, sizeof circle);
}

static vec2 rises_of(dvec3 to_light, double tan_radius)
{
    const double steepest_rad = radians(89.9);
    const double elevation_rad = asin(clamp_double(to_light.y, -1, 1));
    return (vec2){
        (float)tan(clamp_double(elevation_rad + atan(tan_radius), -steepest_rad, steepest_rad)),
        (float)tan(clamp_double(elevation_rad - atan(tan_radius), -steepest_rad, steepest_rad))};
}

static void follow_light(relief_history *history, const shot *s, dvec3 to_light, uint64_t epoch)
{
    if (history->epoch != epoch ||
        dvec3_length(dvec3_subtract(to_light, history->to_light)) > light_step_rad ||
        dvec3_length(dvec3_subtract(s->eye_m, history->eye_m)) > eye_step_m)
        *history = (relief_history){.epoch = epoch, .to_light = to_light, .eye_m = s->eye_m};
}

relief_inputs relief_build(const shot *s, const shadow_inputs *shadows, relief_history *history,
                           uint64_t epoch)
{
    const GroundGrid *grid = &s->view.ground;
    if (!grid->level_count || shadows->constants.strength == 0)
        return (relief_inputs){0};
    follow_light(history, s, shadows->to_light, epoch);
    const shear lines = shear_for(grid, history->to_light);
    SweepArgs args = {
        .relief = {.step_from_spot = {(float)lines.rows[0][0], (float)lines.rows[0][1]},
                   .line_from_spot = {(float)lines.rows[1][0], (float)lines.rows[1][1]},
                   .step_m = (float)lines.step_m},
        .toward_light = lines.toward_light,
        .rises = rises_of(history->to_light, shadows->constants.tan_radius)};
    uint64_t hashes[GROUND_LEVELS] = {0};
    uint32_t texel_count = 0;
    for (int level = 0; level < grid->level_count; level++) {
        hashes[level] = place_window(s, &lines, level, &args.relief.windows[level]);
        args.relief.windows[level].first_texel = texel_count;
        texel_count += room_for(s, level);
    }

    graph_resource *texels = graph_buffer(s->graph, "relief", texel_count * sizeof(uvec2));
    const double layout[] = {roundf(16 * log2f(shadows->constants.tan_radius + 1e-9F)),
                             texel_count};
    bool stale = !graph_holds(texels, hash_bytes(s->scene->terrain.version, layout, sizeof layout));
    for (args.level = grid->level_count; args.level-- > 0;) {
        const uvec2 window_size = args.relief.windows[args.level].size;
        stale |= history->swept[args.level] != hashes[args.level];
        history->swept[args.level] = hashes[args.level];
        if (!stale || !window_size.x || !window_size.y)
            continue;
        graph_pass *pass = graph_compute(s->graph, "shadows.relief", &shader_relief_sweep_comp,
                                         divide_up(window_size.y, SWEEP_GROUP_SIZE), 1);
        args.relief.texels = graph_write(pass, texels);
        GRAPH_ARGS(pass, SweepArgs) = args;
    }
    return (relief_inputs){args.relief, texels};
}
