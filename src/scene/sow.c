/* Each square of a grid has one site, at a random place within it. A site's numbers come from its
 * square alone, so no rule moves a plant, and a quadtree over the squares gathers them in stands.
 */
#include "scene/sow.h"

#include "heightfield/heightfield.h"
#include "scene/ground_noise.h"

enum {
    LEAF_SQUARES = 16, /* a side */
    PATCH_SQUARES = 4, /* a side, of those that a change has placed again together */
    DEEPEST = 32
};
_Static_assert(LEAF_SQUARES *LEAF_SQUARES == STAND_PLANTS, "a leaf must fit a stand");

/* What a site's random numbers are for. */
enum {
    DRAW_X,
    DRAW_Z,
    DRAW_KEEP,
    DRAW_HEADING,
    DRAW_SCALE,
    DRAW_SHADE
};

typedef struct field_plan {
    double area_m[4]; /* from the heightfield's centre */
    double square_m;
    double first[2], counts[2]; /* of the squares */
} field_plan;

static field_plan plan_for(const wold_heightfield_info *info, const wold_scatter_desc *desc)
{
    const double half_m[] = {(info->width - 1) * info->cell_m[0] / 2,
                             (info->height - 1) * info->cell_m[1] / 2};
    const double *area_m = desc->area_m;
    const bool whole = area_m[0] == 0 && area_m[1] == 0 && area_m[2] == 0 && area_m[3] == 0;
    field_plan plan = {.square_m = 1 / sqrt(fmax(desc->plants_per_m2, 1e-30))};
    for (size_t i = 0; i < 2; i++) {
        const double center_m = info->center_m[2 * i];
        plan.area_m[i] = whole ? -half_m[i] : fmax(area_m[i] - center_m, -half_m[i]);
        plan.area_m[i + 2] = whole ? half_m[i] : fmin(area_m[i + 2] - center_m, half_m[i]);
        plan.first[i] = floor(plan.area_m[i] / plan.square_m);
        if (desc->plants_per_m2 > 0 && plan.area_m[i + 2] > plan.area_m[i])
            plan.counts[i] = ceil(plan.area_m[i + 2] / plan.square_m) - plan.first[i];
    }
    return plan;
}

wold_result sow_check(const wold_log *log, const wold_heightfield_info *info,
                      const wold_scatter_desc *desc)
{
    const field_plan plan = plan_for(info, desc);
    const double sites = plan.counts[0] * plan.counts[1];
    if (sites > WOLD_MAX_SCATTER_SITES)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "that density gives %.0f sites, and the limit is %d: lower it, or give "
                            "the scatter a smaller area",
                            sites, WOLD_MAX_SCATTER_SITES);
    return WOLD_OK;
}

typedef struct sower {
    const wold_scene *scene;
    const wold_scatter_desc *desc;
    const Species *species;
    field_plan plan;
    const earlier_sowing *earlier;
    uint32_t next_leaf; /* among the earlier ones */
    sowing *out;
} sower;

typedef struct site {
    uint32_t seed;
    dvec3 at_m; /* from the heightfield's centre */
    float normal[3];
} site;

static double draw(const site *s, uint32_t purpose)
{
    return hash_words(s->seed, purpose, 0) * 0x1p-32;
}

static double stand_share(const sower *s, dvec3 at_m)
{
    const wold_scatter_desc *desc = s->desc;
    if (desc->stand_cover == 1 || desc->stand_cover == 0)
        return desc->stand_cover;
    const double tile_m = (double)desc->stand_m * GROUND_NOISE_CELLS;
    const double shift = hash_words(desc->stand_seed, 0, 0) * 0x1p-24;
    const uint8_t *tile = s->scene->renderer->ground.noise_texels;
    /* Two that never repeat together. Their sum is about normal, with this deviation. */
    const double deviation = 0.55;
    const double noise =
        ground_noise_at(tile, 2, at_m.x / tile_m + shift, at_m.z / tile_m + 7.3 * shift) +
        ground_noise_at(tile, 3, 0.61 * at_m.z / tile_m - shift, 0.61 * at_m.x / tile_m);
    const double rank = 0.5 * erfc(noise / (deviation * sqrt(2)));
    const double edge = 0.5 * fminf(desc->stand_cover, 1 - desc->stand_cover);
    return clamp_double(0.5 + (desc->stand_cover - rank) / edge, 0, 1);
}

static bool is_within(double value, const float range[2])
{
    return value >= range[0] && value <= range[1];
}

/* The cheap rules come first. Fills in the height and the normal. */
static bool grows_at(const sower *s, site *place)
{
    const wold_scatter_desc *desc = s->desc;
    const scene_terrain *terrain = &s->scene->terrain;
    const double *area_m = s->plan.area_m;
    const dvec3 at_m = place->at_m;
    if (at_m.x < area_m[0] || at_m.z < area_m[1] || at_m.x > area_m[2] || at_m.z > area_m[3])
        return false;
    const double needed = draw(place, DRAW_KEEP);
    const vec2 per_m = terrain->look.maps_per_m;
    double share = mask_at(&desc->mask, at_m.x * per_m.x + 0.5, at_m.z * per_m.y + 0.5);
    share *= share > needed ? stand_share(s, at_m) : 0;
    const double *center_m = terrain_info(terrain)->center_m;
    const double x_m = center_m[0] + at_m.x;
    const double z_m = center_m[2] + at_m.z;
    double y_m = 0;
    if (share <= needed || !wold_heightfield_height(terrain->field, x_m, z_m, &y_m) ||
        !is_within(y_m, desc->altitude_m) ||
        !wold_heightfield_normal(terrain->field, x_m, z_m, place->normal))
        return false;
    place->at_m.y = y_m - center_m[1];
    const double slope_deg = acos(fmin(place->normal[1], 1)) / radians(1);
    if (desc->layers)
        share *= terrain_layers_share(s->scene, desc->layers, place->at_m, slope_deg);
    return share > needed && is_within(slope_deg, desc->slope_deg) &&
           !heightfield_is_cleared(terrain->field, at_m.x, at_m.z, desc->margin_m);
}

static int32_t steps_of(double length_m)
{
    return (int32_t)lround(clamp_double(length_m * PLANT_STEPS_PER_M, -INT32_MAX, INT32_MAX));
}

/* Without the species. */
static uint32_t traits_of(const site *place)
{
    return (uint32_t)(65536 * draw(place, DRAW_SCALE)) | (uint32_t)(256 * draw(place, DRAW_SHADE))
                                                             << 16;
}

/* It turns to its heading, and then tilts. */
static Plant plant_at(const sower *s, const site *place)
{
    const dvec3 normal = dvec3_of_floats(place->normal);
    const double half_tilt = s->desc->align * acos(fmin(normal.y, 1)) / 2;
    const double lean = sin(half_tilt) / fmax(hypot(normal.x, normal.z), 1e-9);
    const dvec3 tilt = {normal.z * lean, 0, -normal.x * lean};
    const double sine = sin(PI * draw(place, DRAW_HEADING));
    const double cosine = cos(PI * draw(place, DRAW_HEADING));

    const Species *species = s->species;
    const uint32_t traits = traits_of(place);
    const double height_m =
        mix_double(species->scales.x, species->scales.y, (traits & 0xFFFF) / 65535.0) *
        (species->middle_m + species->half_height_m);
    return (Plant){{steps_of(place->at_m.x), steps_of(place->at_m.y - s->desc->sink * height_m),
                    steps_of(place->at_m.z)},
                   {pack_signed_pair(tilt.x * cosine - tilt.z * sine, cos(half_tilt) * sine),
                    pack_signed_pair(tilt.z * cosine + tilt.x * sine, cos(half_tilt) * cosine)},
                   traits};
}

void stand_widen(Stand *stand, vec3 low_m, vec3 high_m)
{
    const vec3 low = stand->low_m;
    const vec3 high = stand->high_m;
    stand->low_m = (vec3){fminf(low.x, low_m.x), fminf(low.y, low_m.y), fminf(low.z, low_m.z)};
    stand->high_m =
        (vec3){fmaxf(high.x, high_m.x), fmaxf(high.y, high_m.y), fmaxf(high.z, high_m.z)};
}

/* The box holds its foot too, since distances are measured to that. */
static void add_to_stand(Stand *stand, const Species *species, const Plant *plant)
{
    const wold_transform placed = plant_placement(plant, species, (dvec3){0, 0, 0});
    const dvec3 up_m = dvec3_of_floats(placed.basis + 3);
    const dvec3 foot_m = dvec3_of(placed.position_m);
    const dvec3 middle_m = dvec3_add(foot_m, dvec3_scale(up_m, species->middle_m));
    const double sway_m =
        PLANT_SWAY_REACH * species->sway * fabsf(species->middle_m + species->half_height_m);
    const double reach_m =
        dvec3_length(up_m) * (species->radius_m + sway_m) + 1e-6 * dvec3_length(foot_m);
    const dvec3 corner_m = {reach_m, reach_m, reach_m};
    stand_widen(stand, vec3_of(dvec3_subtract(middle_m, corner_m)),
                vec3_of(dvec3_add(middle_m, corner_m)));
    stand_widen(stand, vec3_of(foot_m), vec3_of(foot_m));
    stand->count++;
}

static bool is_near(const sower *s, const vertex_set *set, const double center_m[2], double half_m)
{
    return set && !vertex_set_is_empty(set) &&
           vertex_set_meets(set, grid_box_about(terrain_info(&s->scene->terrain), center_m,
                                                (double[]){half_m, half_m}, 1));
}

/* Whether so many squares a side keep their earlier plants. */
static bool squares_stay(const sower *s, uint32_t column, uint32_t row, uint32_t side)
{
    const earlier_sowing *earlier = s->earlier;
    const field_plan *plan = &s->plan;
    const double center_m[2] = {(plan->first[0] + column + side / 2.0) * plan->square_m,
                                (plan->first[1] + row + side / 2.0) * plan->square_m};
    const double half_m = side / 2.0 * plan->square_m + 1.0 / PLANT_STEPS_PER_M;
    return !earlier->keeps_nothing && !is_near(s, earlier->touched, center_m, half_m) &&
           !is_near(s, earlier->covered, center_m, half_m) &&
           !is_near(s, earlier->cleared, center_m, half_m + s->desc->margin_m);
}

static site site_in(const sower *s, uint32_t column, uint32_t row)
{
    const field_plan *plan = &s->plan;
    const double x = plan->first[0] + column;
    const double z = plan->first[1] + row;
    site place = {.seed = hash_words(s->desc->seed, (uint32_t)(int64_t)x, (uint32_t)(int64_t)z)};
    place.at_m.x =
        steps_of((x + draw(&place, DRAW_X)) * plan->square_m) / (double)PLANT_STEPS_PER_M;
    place.at_m.z =
        steps_of((z + draw(&place, DRAW_Z)) * plan->square_m) / (double)PLANT_STEPS_PER_M;
    return place;
}

static const Plant *earlier_plant(const sower *s, uint32_t number)
{
    return gpu_table_at(&s->scene->scatters.plants, s->earlier->entry->first_plant + number);
}

/* Takes the first of `left`, if it is this site's. Neighbours may round to one place, so the
 * traits must agree too. */
static const Plant *pass_earlier_plant(const sower *s, const site *place, Stand *left)
{
    const Plant *plant = left->count ? earlier_plant(s, left->first_plant) : NULL;
    if (!plant || plant->position.x != place->at_m.x * PLANT_STEPS_PER_M ||
        plant->position.z != place->at_m.z * PLANT_STEPS_PER_M ||
        (plant->traits & 0xFFFFFFU) != traits_of(place))
        return NULL;
    left->first_plant++;
    left->count--;
    return plant;
}

/* `left` has the leaf's earlier plants. */
static Stand place_leaf(const sower *s, uint32_t column, uint32_t row, Stand left)
{
    const double *counts = s->plan.counts;
    sowing *out = s->out;
    Stand stand = {
        {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, out->plants.count, 0};
    bool stays[LEAF_SQUARES / PATCH_SQUARES] = {false};
    for (uint32_t j = 0; j < LEAF_SQUARES && row + j < counts[1]; j++)
        for (uint32_t i = 0; i < LEAF_SQUARES && column + i < counts[0]; i++) {
            if (i % PATCH_SQUARES == 0 && j % PATCH_SQUARES == 0)
                stays[i / PATCH_SQUARES] = squares_stay(s, column + i, row + j, PATCH_SQUARES);
            if (stays[i / PATCH_SQUARES] && !left.count)
                continue;
            site place = site_in(s, column + i, row + j);
            const Plant *before = pass_earlier_plant(s, &place, &left);
            const Plant *kept = stays[i / PATCH_SQUARES] ? before : NULL;
            if (!kept && (stays[i / PATCH_SQUARES] || !grows_at(s, &place)))
                continue;
            Plant *plant = array_push(&out->plants);
            *plant = kept ? *kept : plant_at(s, &place);
            add_to_stand(&stand, s->species, plant);
        }
    out->first_placed = min_u32(out->first_placed, stand.first_plant);
    out->end_placed = out->plants.count;
    return stand;
}

/* Leaves are visited in the same order each time. */
static Stand pass_earlier_leaf(sower *s, uint32_t column, uint32_t row)
{
    const scatter_entry *entry = s->earlier->keeps_nothing ? NULL : s->earlier->entry;
    if (!entry || s->next_leaf == entry->leaves.count)
        return (Stand){0};
    const sown_leaf *leaf = array_at(&entry->leaves, s->next_leaf);
    if (leaf->column != column || leaf->row != row)
        return (Stand){0};
    s->next_leaf++;
    return leaf->stand;
}

static Stand copy_leaf(const sower *s, Stand stand)
{
    array *plants = &s->out->plants;
    if (stand.count)
        memcpy(array_at(plants, plants->count), earlier_plant(s, stand.first_plant),
               stand.count * sizeof(Plant));
    stand.first_plant = plants->count;
    plants->count += stand.count;
    return stand;
}

static wold_result sow_leaf(sower *s, uint32_t column, uint32_t row)
{
    const wold_log *log = &s->scene->renderer->log;
    sowing *out = s->out;
    const uint32_t replaced = s->earlier->entry ? s->earlier->entry->plant_count : 0;
    if (!array_reserve(&out->plants, max_u32(out->plants.count, replaced) + STAND_PLANTS) ||
        !array_reserve(&out->stands, out->stands.count + 1) ||
        !array_reserve(&out->leaves, out->leaves.count + 1))
        return report_no_memory(log);
    const Stand before = pass_earlier_leaf(s, column, row);
    const Stand stand = squares_stay(s, column, row, LEAF_SQUARES)
                            ? copy_leaf(s, before)
                            : place_leaf(s, column, row, before);
    if (stand.count) {
        *(Stand *)array_push(&out->stands) = stand;
        *(sown_leaf *)array_push(&out->leaves) = (sown_leaf){column, row, stand};
    }
    if (s->scene->scatters.plant_count - replaced + out->plants.count > WOLD_MAX_PLANTS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, s->desc->label,
                            "a scene holds at most %d plants", WOLD_MAX_PLANTS);
    return WOLD_OK;
}

/* Joins the stands from `first` on, if one can hold all their plants. */
static void join_stands(sowing *out, uint32_t first)
{
    if (first >= out->stands.count)
        return;
    Stand *joined = array_at(&out->stands, first);
    if (out->plants.count - joined->first_plant > STAND_PLANTS)
        return;
    for (; out->stands.count > first + 1; out->stands.count--) {
        const Stand *last = array_at(&out->stands, out->stands.count - 1);
        stand_widen(joined, last->low_m, last->high_m);
        joined->count += last->count;
    }
}

typedef struct node {
    uint32_t column, row, side;
    uint32_t first_stand, children_done;
} node;

wold_result sow(const wold_scene *scene, const wold_scatter_desc *desc, const Species *species,
                const earlier_sowing *earlier, sowing *sown)
{
    *sown = (sowing){ARRAY_OF(Plant), ARRAY_OF(Stand), ARRAY_OF(sown_leaf), UINT32_MAX, 0};
    sower s = {scene,   desc, species, plan_for(terrain_info(&scene->terrain), desc),
               earlier, 0,    sown};
    const double *counts = s.plan.counts;
    node path[DEEPEST] = {{.side = LEAF_SQUARES}};
    while (counts[0] * counts[1] > 0 && path[0].side < fmax(counts[0], counts[1]))
        path[0].side *= 2;
    for (uint32_t depth = 1; depth > 0;) {
        node *n = &path[depth - 1];
        const bool inside = n->column < counts[0] && n->row < counts[1];
        if (inside && n->side > LEAF_SQUARES && n->children_done < 4) {
            const uint32_t half = n->side / 2;
            const uint32_t child = n->children_done++;
            path[depth++] = (node){n->column + child % 2 * half, n->row + child / 2 * half, half,
                                   sown->stands.count, 0};
            continue;
        }
        if (inside && n->side == LEAF_SQUARES)
            TRY(sow_leaf(&s, n->column, n->row));
        join_stands(sown, n->first_stand);
        depth--;
    }
    return WOLD_OK;
}

void sowing_free(sowing *sown)
{
    array_free(&sown->plants);
    array_free(&sown->stands);
    array_free(&sown->leaves);
}
