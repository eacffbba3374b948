#include "features/horizon/horizon.h"

#include "shaders.h"

/* The azimuths that the picture spans: all of them, if it comes near the zenith or the nadir. */
static void span_sectors(const View *view, Horizon *constants)
{
    const dvec3 forward = dvec3_of_vec3(view->forward);
    const dvec3 middle = dvec3_add(forward, view_aside(view, 0, 0));
    const double level = hypot(middle.x, middle.z);
    const dvec3 ahead =
        level > 0 ? (dvec3){middle.x / level, 0, middle.z / level} : (dvec3){1, 0, 0};
    const double edges[] = {1 + 4 / view->size_px.x, 1 + 4 / view->size_px.y};
    double half_rad = 0;
    double longest = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const dvec3 ray = dvec3_add(forward, view_aside(view, corner % 2 ? edges[0] : -edges[0],
                                                        corner / 2 ? edges[1] : -edges[1]));
        longest = fmax(longest, dvec3_length(ray));
        half_rad = fmax(half_rad, fabs(atan2(dvec3_cross(ahead, ray).y, dvec3_dot(ahead, ray))));
    }
    constants->ahead = (vec2){(float)ahead.x, (float)ahead.z};
    constants->sector_rad =
        (float)((half_rad < radians(85) ? half_rad + 1e-3 : PI) * 2 / HORIZON_SECTORS);
    constants->near_radius_m = (float)(view->near_m * longest);
}

/* From within the nearest cell to the grid's farthest corner. */
static void space_rings(const GroundGrid *grid, Horizon *constants)
{
    const float west_m = grid->origin_m.x - (float)grid->origin.x * grid->cell_m.x;
    const float north_m = grid->origin_m.z - (float)grid->origin.y * grid->cell_m.y;
    const float farthest_m =
        hypotf(fmaxf(-west_m, west_m + (float)grid->last.x * grid->cell_m.x),
               fmaxf(-north_m, north_m + (float)grid->last.y * grid->cell_m.y));
    constants->first_ring_m =
        fmaxf(fminf(grid->cell_m.x, grid->cell_m.y), constants->near_radius_m);
    constants->log_ring_ratio =
        logf(fmaxf(farthest_m / constants->first_ring_m, 2)) / (HORIZON_RINGS - 1);
}

horizon horizon_build(const shot *s, uint32_t frame)
{
    static const uint32_t variants[] = {[WOLD_CULL_MARCH] = HORIZON_MARCH_THINGS,
                                        [WOLD_CULL_PYRAMID] = HORIZON_MARCH_CHUNKS,
                                        [WOLD_CULL_HORIZON] = HORIZON_TABLE};
    if (!s->scene->terrain.field || !s->quality->geometry_culling || s->view.orthographic)
        return (horizon){0};
    horizon hills = {.variant = variants[s->landscape->culling], .constants.frame = frame};
    span_sectors(&s->view, &hills.constants);
    space_rings(&s->view.ground, &hills.constants);
    if (hills.variant != HORIZON_TABLE)
        return hills;
    hills.blocked =
        graph_buffer(s->graph, "horizon", sizeof(vec2) * HORIZON_RINGS * HORIZON_SECTORS);
    graph_pass *pass =
        graph_compute(s->graph, "horizon", &shader_horizon_march_comp, HORIZON_SECTORS / 32, 1);
    Horizon *args = &GRAPH_ARGS(pass, Horizon);
    *args = hills.constants;
    args->blocked = graph_write(pass, hills.blocked);
    return hills;
}
