#include "features/shadows/atlas.h"

#include <stdlib.h>
#include <wold/shadows.h>

enum {
    LARGEST_FACE_PX = 1024,
    ROOMY_FACE_PX = 256, /* no light gets less, unless the atlas is crowded */
    SMALLEST_FACE_PX = 16,
    /* The rest lets a tile find a place without moving the others. */
    CELLS_TO_SHARE = ATLAS_CELLS * ATLAS_CELLS * 7 / 8,
};
_Static_assert(ATLAS_CELLS == 64, "a row of cells is one word");

static const float fade_s = 0.25F;

/* A light in view, and the size of face that it is to have. */
typedef struct claim {
    lamp *lamp;
    double importance;
    double useful_cells; /* more would not show */
    uint32_t face_cells;
} claim;

atlas atlas_empty(void)
{
    return (atlas){.lamps = ARRAY_OF(lamp), .claims = ARRAY_OF(claim)};
}

void atlas_free(atlas *a)
{
    array_free(&a->lamps);
    array_free(&a->claims);
}

void atlas_reset(atlas *a, uint32_t side_px)
{
    a->lamps.count = 0;
    *a = (atlas){.side_px = side_px, .lamps = a->lamps, .claims = a->claims};
}

static uint32_t cell_px(const atlas *a)
{
    return a->side_px / ATLAS_CELLS;
}

static uint32_t smallest_cells(const atlas *a)
{
    return divide_up(SMALLEST_FACE_PX, cell_px(a));
}

/* Finding room. */

static uvec2 block_of(const lamp *l, uint32_t face_cells)
{
    return l->cube ? (uvec2){3 * face_cells, 2 * face_cells} : (uvec2){face_cells, face_cells};
}

static uint64_t row_mask(uint32_t first, uint32_t count)
{
    return ((UINT64_C(1) << count) - 1) << first;
}

static void flip_cells(atlas *a, const lamp *l)
{
    const uvec2 block = block_of(l, l->face_cells);
    for (uint32_t y = l->cell.y; y < l->cell.y + block.y; y++)
        a->used_cells[y] ^= row_mask(l->cell.x, block.x);
}

static void give_up_tile(atlas *a, lamp *l)
{
    flip_cells(a, l);
    a->tile_count -= l->face_cells > 0;
    l->face_cells = 0;
    l->map = (shadow_map){0};
}

/* Blocks start at multiples of their own size, so that those of one size leave no gaps. */
static bool find_room(const atlas *a, uvec2 block, uvec2 *cell)
{
    for (cell->y = 0; cell->y + block.y <= ATLAS_CELLS; cell->y += block.y) {
        uint64_t used = 0;
        for (uint32_t y = cell->y; y < cell->y + block.y; y++)
            used |= a->used_cells[y];
        for (cell->x = 0; cell->x + block.x <= ATLAS_CELLS; cell->x += block.x)
            if (!(used & row_mask(cell->x, block.x)))
                return true;
    }
    return false;
}

/* It keeps the tile that it has if there is no room for this one. */
static bool take_tile(atlas *a, lamp *l, uint32_t face_cells)
{
    if (!l->face_cells && a->tile_count == WOLD_MAX_SHADOWED_LIGHTS)
        return false;
    uvec2 cell;
    flip_cells(a, l);
    const bool found = find_room(a, block_of(l, face_cells), &cell);
    if (found) {
        a->tile_count += !l->face_cells;
        l->cell = cell;
        l->face_cells = face_cells;
    }
    flip_cells(a, l);
    return found;
}

/* Tiles out of view are kept for as long as nothing else needs their room. */
static void evict_unseen(atlas *a)
{
    for (uint32_t i = 0; i < a->lamps.count; i++) {
        lamp *l = array_at(&a->lamps, i);
        if (l->face_cells && !l->in_view)
            give_up_tile(a, l);
    }
}

/* Who claims how much. */

/* By the share of the screen that its range covers, times its light at the end of that range, or at
 * the camera if that is nearer. */
static claim claim_of(const atlas *a, const shot *s, lamp *l, const LocalLight *light)
{
    const View *view = &s->view;
    const dvec3 relative_m = dvec3_subtract(position_of(light->place), s->eye_m);
    const double range_m = light_reach(light).radius_m;
    const double distance_m = fmax(dvec3_length(relative_m), 1);
    const double candela = luminance_of(dvec3_of_vec3(light->intensity_cd));
    const double heights = range_m / (view->half_extent.y * (view->orthographic ? 1 : distance_m));
    const double coverage =
        fmin(PI / 4 * heights * heights * view->half_extent.y / view->half_extent.x, 1);
    l->in_view = shot_sees(s, light_reach(light));
    /* One that has a tile keeps it against a rival that is only a little more important. */
    const double incumbency = l->face_cells ? 1.3 : 1;
    return (claim){l, incumbency * coverage * candela / pow(fmin(range_m, distance_m), 2),
                   fmin(fmax(heights * s->size_px.y, ROOMY_FACE_PX), LARGEST_FACE_PX) / cell_px(a),
                   0};
}

static int by_importance(const void *first, const void *second)
{
    const claim *a = first;
    const claim *b = second;
    if (a->importance != b->importance)
        return a->importance > b->importance ? -1 : 1;
    return a->lamp < b->lamp ? -1 : a->lamp > b->lamp;
}

/* Takes back the tiles of lights that are gone, or no longer ask for what they have. */
static bool gather_claims(atlas *a, const shot *s)
{
    const wold_scene *scene = s->scene;
    const light_list *list = &scene->local_lights;
    if (!array_resize(&a->lamps, scene->lights.slots.count))
        return false;
    a->claims.count = 0;
    for (uint32_t i = 0; i < a->lamps.count; i++) {
        const light_entry *entry = pool_at(&scene->lights, i);
        const bool asks = pool_is_used(&scene->lights, i) && entry->list == list && entry->shadows;
        const LocalLight *light = asks ? gpu_table_at(&list->table, entry->row) : NULL;
        const uint32_t generation = asks ? pool_generation(&scene->lights, i) : 0;
        lamp *l = array_at(&a->lamps, i);
        if (l->generation != generation || (asks && l->cube != lamp_needs_cube(light))) {
            give_up_tile(a, l);
            *l = (lamp){.generation = generation, .cube = asks && lamp_needs_cube(light)};
        }
        if (!asks)
            continue;
        l->row = entry->row;
        const claim made = claim_of(a, s, l, light);
        claim *slot = l->in_view ? array_push(&a->claims) : NULL;
        if (slot)
            *slot = made;
        else if (l->in_view)
            return false;
        else
            l->lacked_tile = false;
    }
    if (a->claims.count)
        qsort(a->claims.items, a->claims.count, sizeof(claim), by_importance);
    return true;
}

/* A power of two. A tile keeps its size until the ideal is well past the next. */
static uint32_t face_cells_for(const atlas *a, const claim *c, double generosity)
{
    const double ideal = fmin(generosity * sqrt(c->importance), c->useful_cells);
    const uint32_t now = c->lamp->face_cells;
    if (ideal > 0.55 * now && ideal < 1.8 * now)
        return now;
    const uint32_t cells = 1U << floor_log2((uint32_t)fmax(ideal * sqrt(2), smallest_cells(a)));
    return min_u32(cells, ATLAS_CELLS / 4);
}

static uint32_t cells_of(const lamp *l, uint32_t face_cells)
{
    return face_cells * face_cells * (l->cube ? CUBE_FACES : 1);
}

/* Every light gets the smallest tile before any gets a larger one. */
static void size_claims(atlas *a)
{
    claim *claims = a->claims.items;
    uint32_t served = 0;
    for (uint32_t cells = 0; served < min_u32(a->claims.count, WOLD_MAX_SHADOWED_LIGHTS);
         served++) {
        cells += cells_of(claims[served].lamp, smallest_cells(a));
        if (cells > CELLS_TO_SHARE)
            break;
    }
    double low = -200; /* powers of two of the generosity */
    double high = 200;
    for (int round = 0; round < 14; round++) {
        const double middle = (low + high) / 2;
        uint32_t cells = 0;
        for (uint32_t i = 0; i < served; i++)
            cells += cells_of(claims[i].lamp, face_cells_for(a, &claims[i], exp2(middle)));
        *(cells <= CELLS_TO_SHARE ? &low : &high) = middle;
    }
    for (uint32_t i = 0; i < served; i++)
        claims[i].face_cells = face_cells_for(a, &claims[i], exp2(low));
}

static void make_room(atlas *a, const claim *c, float fade)
{
    lamp *l = c->lamp;
    if (!c->face_cells) {
        l->strength = fmaxf(l->strength - fade, 0);
        if (l->strength == 0)
            give_up_tile(a, l);
    } else if (c->face_cells < l->face_cells) {
        take_tile(a, l, c->face_cells);
    }
}

static void grant(atlas *a, const claim *c, float fade)
{
    lamp *l = c->lamp;
    if (!l->face_cells)
        l->strength = l->lacked_tile ? 0 : 1;
    if (c->face_cells > l->face_cells && !take_tile(a, l, c->face_cells)) {
        evict_unseen(a);
        uint32_t cells = c->face_cells;
        while (cells > l->face_cells && cells >= smallest_cells(a) && !take_tile(a, l, cells))
            cells /= 2;
    }
    const bool shadowed = c->face_cells && l->face_cells;
    if (shadowed)
        l->strength = fminf(l->strength + fade, 1);
    l->lacked_tile = !l->face_cells;
    a->shadowed += shadowed;
    a->without_tile += !shadowed;
}

bool atlas_share_out(atlas *a, const shot *s, float elapsed_s)
{
    if (!gather_claims(a, s))
        return false;
    size_claims(a);
    a->shadowed = a->without_tile = 0;
    for (uint32_t i = 0; i < a->claims.count; i++)
        make_room(a, array_at(&a->claims, i), elapsed_s / fade_s);
    for (uint32_t i = 0; i < a->claims.count; i++)
        grant(a, array_at(&a->claims, i), elapsed_s / fade_s);
    return true;
}
