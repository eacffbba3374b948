/* Chooses the layers of a terrain that states none, by its latitude, its heights and its cells.
 * The figures are rules of thumb, picked by eye. */
#include "io/scene_file/contents.h"

#define FINE_CELL_M 8    /* below this, trees would be things and not a texture */
#define WIDE_VIEW_M 3000 /* but so wide a terrain is photographed from too far to tell */
#define HIGHEST_TREES_M 4300
#define LOWLAND_LIFT 0.7 /* trees climb higher in ranges that stand on high ground */
#define SNOW_ABOVE_TREES_M 900
#define CANOPY_M 40 /* from afar its pattern is enlarged, and crowns must stay small then */
#define NO_LIMIT_M 1e9F

typedef struct land {
    double cell_m;
    double tree_line_m; /* as a value of y */
    double belt_m;      /* from there up to the snow */
} land;

/* Of mountains that rise from the sea, every 10 degrees of latitude. */
static double coastal_tree_line_m(double latitude_deg)
{
    static const double lines_m[] = {3600, 3600, 3500, 2900, 1600, 850, 500, 0, -700, -1200, -1200};
    const double place = fabs(latitude_deg) / 10;
    const size_t below = (size_t)place;
    return lines_m[below] + (place - floor(place)) * (lines_m[below + 1] - lines_m[below]);
}

static land land_of(const wold_scene_file *file)
{
    const wold_heightfield_info *grid = wold_heightfield_get_info(file->terrain.field);
    const site_settings *site = &file->settings.site;
    const double scale = file->settings.terrain.vertical_scale, base_m = grid->center_m[1];
    /* Above sea level: of the grid's height 0, and of the low ground as it truly is. */
    const double zero_m = site->altitude + base_m;
    const double lowland_m = zero_m + (file->terrain.survey.lowland_m - base_m) / scale;
    const double trees_m = fmin(
        coastal_tree_line_m(site->latitude) + LOWLAND_LIFT * fmax(lowland_m, 0), HIGHEST_TREES_M);
    return (land){.cell_m = sqrt(grid->cell_m[0] * grid->cell_m[1]),
                  .tree_line_m = fmin(base_m + scale * (trees_m - zero_m), NO_LIMIT_M),
                  .belt_m = fmin(scale * SNOW_ABOVE_TREES_M, WOLD_MAX_HEIGHT_M)};
}

/* What a true slope comes to between vertices, which miss more of it the farther apart they are. */
static float flattened_deg(const land *on, double slope_deg)
{
    const double kept = pow(fmax(on->cell_m / FINE_CELL_M, 1), -0.16);
    return (float)(atan(kept * tan(slope_deg * RADIANS_PER_DEGREE)) / RADIANS_PER_DEGREE);
}

static wold_ground_layer_desc *add_layer(scene_terrain *terrain, wold_ground_kind kind,
                                         const char *name)
{
    scene_layer *layer = &terrain->layers[terrain->layer_count++];
    *layer = (scene_layer){.name = name, .desc = wold_ground_layer_defaults(kind)};
    return &layer->desc;
}

static void set_steeper_than(wold_ground_layer_desc *layer, const land *on, double slope_deg)
{
    layer->slope_deg[0] = flattened_deg(on, slope_deg);
    layer->slope_blend_deg = flattened_deg(on, layer->slope_blend_deg);
}

static void set_above(wold_ground_layer_desc *layer, double altitude_m, double blend_m)
{
    layer->altitude_m[0] = (float)fmax(altitude_m, -NO_LIMIT_M);
    layer->altitude_blend_m = (float)fmin(blend_m, 1e6);
    layer->ragged = 1.5F;
}

static void set_tint(wold_ground_layer_desc *layer, float red, float green, float blue)
{
    memcpy(layer->tint, (float[]){red, green, blue}, sizeof layer->tint);
}

static void add_alps(scene_terrain *terrain, const land *on)
{
    wold_ground_layer_desc *tundra = add_layer(terrain, WOLD_GROUND_GRASS, "alpine");
    set_above(tundra, on->tree_line_m - on->belt_m / 4, on->belt_m / 4);
    set_tint(tundra, 1.05F, 0.85F, 0.9F);
    tundra->grass = 0.5F;
    wold_ground_layer_desc *scree = add_layer(terrain, WOLD_GROUND_SCREE, NULL);
    set_above(scree, on->tree_line_m + 0.3 * on->belt_m, 0.7 * on->belt_m);
    set_tint(scree, 0.6F, 0.65F, 0.68F);
}

static wold_ground_layer_desc *add_canopy(scene_terrain *terrain, const land *on, const char *name)
{
    wold_ground_layer_desc *canopy = add_layer(terrain, WOLD_GROUND_FOREST, name);
    set_above(canopy, -NO_LIMIT_M, on->belt_m / 4);
    canopy->altitude_m[1] = (float)fmax(on->tree_line_m, -NO_LIMIT_M);
    canopy->size_m = CANOPY_M;
    canopy->variation = 0.7F;
    return canopy;
}

static void add_forests(scene_terrain *terrain, const land *on)
{
    /* Level ground is left to meadows. */
    wold_ground_layer_desc *broadleaves = add_canopy(terrain, on, NULL);
    broadleaves->slope_deg[0] = flattened_deg(on, 2);
    broadleaves->slope_blend_deg = flattened_deg(on, 4);
    set_tint(broadleaves, 1.2F, 1.2F, 1);
    if (terrain->survey.highest_m < on->tree_line_m - on->belt_m)
        return;
    wold_ground_layer_desc *conifers = add_canopy(terrain, on, "conifers");
    set_above(conifers, on->tree_line_m - 0.7 * on->belt_m, on->belt_m / 4);
    set_tint(conifers, 0.6F, 0.72F, 0.8F);
}

static bool trees_are_a_texture(const wold_scene_file *file, const land *on)
{
    double area_m[4];
    ground_area(file->terrain.field, area_m);
    const bool is_far = file->source.bare_terrain &&
                        fmin(area_m[2] - area_m[0], area_m[3] - area_m[1]) >= WIDE_VIEW_M;
    return !scene_has_vegetation(file) && (on->cell_m >= FINE_CELL_M || is_far);
}

void terrain_choose_layers(wold_scene_file *file)
{
    scene_terrain *terrain = &file->terrain;
    const land on = land_of(file);
    const double top_m = terrain->survey.highest_m;
    const bool has_canopy = trees_are_a_texture(file, &on);

    add_layer(terrain, WOLD_GROUND_GRASS, NULL);
    if (top_m > on.tree_line_m - on.belt_m / 4)
        add_alps(terrain, &on);
    if (has_canopy)
        add_forests(terrain, &on);
    else
        set_steeper_than(add_layer(terrain, WOLD_GROUND_DIRT, NULL), &on, 33);
    wold_ground_layer_desc *rock = add_layer(terrain, WOLD_GROUND_ROCK, NULL);
    set_steeper_than(rock, &on, has_canopy ? 49 : 41);
    set_tint(rock, 0.6F, 0.65F, 0.68F);
    rock->ragged = 2;
    if (top_m > on.tree_line_m + 2 * on.belt_m / 3) {
        wold_ground_layer_desc *snow = add_layer(terrain, WOLD_GROUND_SNOW, NULL);
        set_above(snow, on.tree_line_m + on.belt_m, on.belt_m / 2);
        snow->slope_deg[1] = flattened_deg(&on, 50);
    }
    add_layer(terrain, WOLD_GROUND_TRACK, NULL)->cover = 0;
}

bool terrain_lacks_chosen_layer(const wold_scene_file *file, const char *name)
{
    static const char *const optional[] = {"alpine", "scree", "forest", "conifers", "dirt", "snow"};
    if (!name || file->settings.terrain.layers.count > 0)
        return false;
    for (uint32_t i = 0; i < file->terrain.layer_count; i++)
        if (strcmp(file->terrain.layers[i].name, name) == 0)
            return false;
    for (size_t i = 0; i < sizeof optional / sizeof *optional; i++)
        if (strcmp(optional[i], name) == 0)
            return true;
    return false;
}
