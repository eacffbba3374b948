/* Streams cut by the stream power law, solved implicitly as by Braun and Willett (2013), and drop
 * their load as in Yuan and others (2019). Slopes that get too steep crumble. */
#include "erosion.h"

#include "noise.h"

#include <stdlib.h>
#include <string.h>

enum {
    NEIGHBOURS = 8, /* the first four share a side */
    QUEUED = 255
};

#define DIAGONAL 1.41421356F
#define FRESH_SHARE 0.25F /* of one step's drainage in the running mean */

/* Where the rain goes in one step. */
typedef struct streams {
    int offsets[NEIGHBOURS];
    int *receivers; /* the point that each drains to; itself in a pit or on an edge */
    int *order;     /* every point comes before its receiver */
    uint8_t *donors;
    float *areas; /* in cells */
    float *changes_m;
    rng random;
} streams;

static bool is_whole(const landform *land)
{
    return land->heights_m.values && land->drained_m2.values && land->silt_m.values &&
           land->rubble_m.values;
}

bool landform_create(landform *land, int size, float cell_m)
{
    *land = (landform){grid_create(size, cell_m), grid_create(size, cell_m),
                       grid_create(size, cell_m), grid_create(size, cell_m)};
    return is_whole(land);
}

void landform_free(landform *land)
{
    grid_free(&land->heights_m);
    grid_free(&land->drained_m2);
    grid_free(&land->silt_m);
    grid_free(&land->rubble_m);
}

/* Each point takes the value of one nearby, which makes straight streams wind. The rim, which has
 * not been eroded, moves out of the map. */
static void meander(landform *to, const landform *from)
{
    const float cell_m = to->heights_m.cell_m;
    const float shrink = 1 - ratio(8, to->heights_m.size);
    for (int i = 0; i < grid_count(&to->heights_m); i++) {
        const vec2s at = glms_vec2_scale(grid_place(&to->heights_m, i), shrink);
        const vec2s bend = glms_vec2_divs(at, 13 * cell_m);
        const vec2s source = v2(at.x + (2.2F * cell_m * noise(bend.x, bend.y, 70)),
                                at.y + (2.2F * cell_m * noise(bend.x + 0.5F, bend.y + 0.5F, 71)));
        to->heights_m.values[i] = grid_at(&from->heights_m, source);
        to->silt_m.values[i] = grid_at(&from->silt_m, source);
        to->rubble_m.values[i] = grid_at(&from->rubble_m, source);
    }
}

bool landform_refine(landform *land)
{
    landform doubled = {grid_doubled(&land->heights_m), land->drained_m2,
                        grid_doubled(&land->silt_m), grid_doubled(&land->rubble_m)};
    land->drained_m2.values = NULL;
    landform_free(land);
    const bool ready = is_whole(&doubled) &&
                       landform_create(land, doubled.heights_m.size, doubled.heights_m.cell_m);
    if (ready) {
        meander(land, &doubled);
    }
    landform_free(&doubled);
    return ready;
}

/* Any lower neighbour may get the water, the steeper the likelier. Always taking the steepest would
 * rule the gullies along the grid. A pit fills up instead. */
static int choose_receiver(streams *s, float *heights, int at)
{
    float odds[NEIGHBOURS];
    float total = 0;
    float lowest = INFINITY;
    for (int n = 0; n < NEIGHBOURS; n++) {
        const float beside = heights[at + s->offsets[n]];
        const float drop = heights[at] - beside;
        total += drop * (drop + fabsf(drop)) * (n < 4 ? 1 : 0.5F);
        odds[n] = total;
        lowest = glm_min(lowest, beside);
    }
    if (total <= 0) {
        heights[at] = lowest + 0.01F;
        return at;
    }
    const float drawn = rng_range(&s->random, 0, total);
    int chosen = 0;
    for (int n = 0; n < NEIGHBOURS - 1; n++) {
        chosen += odds[n] <= drawn;
    }
    return at + s->offsets[chosen];
}

static void route(streams *s, grid *heights)
{
    const int last = heights->size - 1;
    memset(s->donors, 0, (size_t)grid_count(heights));
    for (int row = 0, at = 0; row <= last; row++) {
        for (int column = 0; column <= last; column++, at++) {
            const bool inside = row > 0 && row < last && column > 0 && column < last;
            s->receivers[at] = inside ? choose_receiver(s, heights->values, at) : at;
            if (s->receivers[at] != at) {
                s->donors[s->receivers[at]]++;
            }
            s->areas[at] = 1;
        }
    }
}

/* Follows each stream down for as long as all that feeds it has been counted. */
static void accumulate(streams *s, int count)
{
    for (int source = 0, queued = 0; source < count; source++) {
        for (int at = source; s->donors[at] == 0; at = s->receivers[at]) {
            s->order[queued++] = at;
            s->donors[at] = QUEUED;
            if (s->receivers[at] != at) {
                s->areas[s->receivers[at]] += s->areas[at];
                s->donors[s->receivers[at]]--;
            }
        }
    }
}

/* Upstream, so that each point meets its receiver's new height. It leaves the cuts in `changes_m`.
 */
static void incise(streams *s, grid *heights, float incision)
{
    for (int i = grid_count(heights) - 1; i >= 0; i--) {
        const int at = s->order[i];
        const int apart = abs(s->receivers[at] - at);
        const float run = apart == 1 || apart == heights->size ? 1 : DIAGONAL;
        const float power = incision * sqrtf(s->areas[at]) / run;
        const float drop = heights->values[at] - heights->values[s->receivers[at]];
        s->changes_m[at] = glm_max(0, drop) * power / (1 + power);
        heights->values[at] -= s->changes_m[at];
    }
}

static void deposit(streams *s, landform *land, float deposition)
{
    const int count = grid_count(&land->heights_m);
    const float cell_m2 = square(land->heights_m.cell_m);
    float *loads_m = s->changes_m;
    for (int at = 0; at < count; at++) {
        float *drained_m2 = &land->drained_m2.values[at];
        *drained_m2 = mix(*drained_m2, s->areas[at] * cell_m2, FRESH_SHARE);
        land->silt_m.values[at] -= loads_m[at];
    }
    for (int i = 0; i < count; i++) {
        const int at = s->order[i];
        if (s->receivers[at] != at) {
            const float settled_m = deposition * loads_m[at] / s->areas[at];
            land->heights_m.values[at] += settled_m;
            land->silt_m.values[at] += settled_m;
            loads_m[s->receivers[at]] += loads_m[at] - settled_m;
        }
    }
}

/* Between two neighbours, what stands above the talus slides, and a little of the rest creeps. */
static void crumble(streams *s, landform *land, const weather *w)
{
    const int size = land->heights_m.size;
    float *heights = land->heights_m.values;
    for (int at = size + 1; at < (size * (size - 1)) - 1; at++) {
        float slid_m = 0;
        float crept_m = 0;
        for (int n = 0; n < NEIGHBOURS; n++) {
            const float limit_m = w->talus * land->heights_m.cell_m * (n < 4 ? 1 : DIAGONAL);
            const float rise_m = heights[at + s->offsets[n]] - heights[at];
            slid_m += (rise_m - glm_clamp(rise_m, -limit_m, limit_m)) / NEIGHBOURS;
            crept_m += rise_m / NEIGHBOURS;
        }
        s->changes_m[at] = slid_m + (w->creep * crept_m);
        land->rubble_m.values[at] += slid_m;
    }
    for (int row = 1; row < size - 1; row++) {
        for (int at = (row * size) + 1; at < ((row + 1) * size) - 1; at++) {
            heights[at] += s->changes_m[at];
        }
    }
}

static void lift(grid *heights, const grid *uplift)
{
    for (int row = 1; row < heights->size - 1; row++) {
        for (int at = (row * heights->size) + 1; at < ((row + 1) * heights->size) - 1; at++) {
            heights->values[at] += grid_at(uplift, grid_place(heights, at));
        }
    }
}

bool erode(landform *land, const weather *w)
{
    const int size = land->heights_m.size;
    const int count = grid_count(&land->heights_m);
    streams s = {{-1, 1, -size, size, -size - 1, 1 - size, size - 1, size + 1},
                 calloc((size_t)count, sizeof(int)),
                 calloc((size_t)count, sizeof(int)),
                 calloc((size_t)count, 1),
                 calloc((size_t)count, sizeof(float)),
                 calloc((size_t)count, sizeof(float)),
                 rng_seeded((uint32_t)size)};
    const bool ready = s.receivers && s.order && s.donors && s.areas && s.changes_m;
    for (int step = 0; ready && step < w->steps; step++) {
        if (w->uplift) {
            lift(&land->heights_m, w->uplift);
        }
        route(&s, &land->heights_m);
        accumulate(&s, count);
        incise(&s, &land->heights_m, w->incision);
        deposit(&s, land, w->deposition);
        crumble(&s, land, w);
    }
    free(s.receivers);
    free(s.order);
    free(s.donors);
    free(s.areas);
    free(s.changes_m);
    return ready;
}
