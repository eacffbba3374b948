#include "scene/mud_on_screen.h"

#include "scene/screen_bounds.h"

/* Above the terrain, of a cell and the grass on it. */
static const double highest_m = 16;

static bool is_in_view(const View *view, dvec3 center_m, dvec3 half_m)
{
    for (uint32_t i = 0; i < VIEW_PLANES; i++) {
        const vec4 plane = view->planes[i];
        const dvec3 reach = {fabsf(plane.x), fabsf(plane.y), fabsf(plane.z)};
        if (dvec3_dot(center_m, (dvec3){plane.x, plane.y, plane.z}) + plane.w +
                dvec3_dot(half_m, reach) <
            0)
            return false;
    }
    return true;
}

/* The block is taken as a column, from the lowest that any ground lies. */
static vec4 column_on_screen(const shot *s, ivec2 block, double top_y_m)
{
    const double half_m = WOLD_MUD_BLOCK_M / 2;
    const double east_m = (2 * block.x + 1) * half_m - s->eye_m.x;
    const double south_m = (2 * block.y + 1) * half_m - s->eye_m.z;
    const double farthest_m = hypot(east_m, south_m) + 2 * half_m;
    const double low_y_m = terrain_info(&s->scene->terrain)->low_m - s->scene->mud->deepest_m;
    const double bottom_y_m = low_y_m - s->view.curvature * farthest_m * farthest_m;
    const dvec3 center_m = {east_m, (top_y_m + bottom_y_m) / 2 - s->eye_m.y, south_m};
    const dvec3 half_size_m = {half_m, (top_y_m - bottom_y_m) / 2, half_m};
    return top_y_m > low_y_m && is_in_view(&s->view, center_m, half_size_m)
               ? bounds_on_screen(&s->view, center_m, half_size_m)
               : NOT_ON_SCREEN;
}

static vec4 blocks_on_screen(const shot *s, bool under_water)
{
    const scene_mud *mud = s->scene->mud;
    vec4 all = NOT_ON_SCREEN;
    for (uint32_t row = 0; mud && s->scene->terrain.field && row < mud->blocks.count; row++) {
        const mud_block *block = array_at(&mud->blocks, row);
        const double top_y_m = under_water ? block->highest_water_y_m
                                           : terrain_info(&s->scene->terrain)->high_m + highest_m;
        if (block->in_use)
            all = bounds_of_both(all, column_on_screen(s, block->index, top_y_m));
    }
    return all;
}

vec4 mud_on_screen(const shot *s)
{
    return blocks_on_screen(s, false);
}

vec4 puddles_on_screen(const shot *s)
{
    return blocks_on_screen(s, true);
}
