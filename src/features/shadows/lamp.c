/* How a light is laid into its tile. shading/atlas.glsl undoes it. */
#include "features/shadows/lamp.h"

static double cos_outer_of(const LocalLight *light)
{
    return light->cone_scale > 0 ? -light->cone_offset / light->cone_scale : -1;
}

/* A single face grows coarse in its middle as it widens. */
bool lamp_needs_cube(const LocalLight *light)
{
    return cos_outer_of(light) < cos(radians(55));
}

static bool is_upright(const LocalLight *light)
{
    return fabsf(light->direction.y) > 0.7F;
}

/* A face's corner is 55 degrees from its middle. */
static uint32_t faces_lit_by(const LocalLight *light)
{
    const float along[] = {light->direction.x, light->direction.y, light->direction.z};
    const double least = cos(fmin(acos(fmax(cos_outer_of(light), -1)) + radians(60), PI));
    uint32_t faces = 0;
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        faces |= (uint32_t)((face < 3 ? along[face] : -along[face - 3]) >= least) << face;
    return faces;
}

Projector lamp_projector(const lamp *l, const LocalLight *light, uint32_t cell_px)
{
    const uint32_t face_px = l->face_cells * cell_px;
    const double half_width = l->cube ? 1 : tan(fmax(acos(fmin(cos_outer_of(light), 1)), 0.005));
    Projector projector = {
        .origin = light->place,
        .rows = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}},
        .focal = (float)((1 - 2 * GUARD_BAND_PX / (double)face_px) / half_width),
        .near_m = NEAR_M_OF_RADIUS(light->radius_m),
        .range_m = light->range_m > 0 ? light->range_m : UNLIMITED_RANGE_M,
        .cube = l->cube ? faces_lit_by(light) : 0,
        .corner_px = {l->cell.x * cell_px, l->cell.y * cell_px},
        .face_px = face_px,
    };
    if (l->cube)
        return projector;
    const dvec3 forward = dvec3_of_vec3(light->direction);
    const dvec3 right =
        dvec3_unit(dvec3_cross(forward, is_upright(light) ? (dvec3){1, 0, 0} : (dvec3){0, 1, 0}));
    projector.rows[0] = vec4_of(right, 0);
    projector.rows[1] = vec4_of(dvec3_cross(forward, right), 0);
    projector.rows[2] = vec4_of(forward, 0);
    return projector;
}

ShadowTile lamp_tile(const lamp *l, const LocalLight *light)
{
    const uint32_t strength = (uint32_t)lroundf(255 * l->strength);
    const uint32_t place = l->cell.x | l->cell.y << 6 | floor_log2(l->face_cells) << 12 |
                           (l->cube ? TILE_IS_CUBE : 0) |
                           (is_upright(light) ? TILE_IS_UPRIGHT : 0) |
                           strength << TILE_STRENGTH_SHIFT;
    return (ShadowTile){strength ? place : 0, l->map.projector.focal};
}
