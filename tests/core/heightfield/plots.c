#include "plots.h"

double draw_between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * (random_below(seed, 1U << 30) + 0.5) / (1U << 30);
}

wold_heightfield_desc plot_desc(uint32_t width, uint32_t height)
{
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.log = listen_anew();
    desc.width = width;
    desc.height = height;
    desc.cell_m[1] = 3;
    desc.center_m[0] = 50000.25;
    desc.center_m[1] = 700;
    desc.center_m[2] = -81000;
    return desc;
}

float *rough_heights(uint32_t width, uint32_t height, uint32_t void_percent)
{
    float *heights_m = calloc((size_t)width * height, sizeof *heights_m);
    uint64_t seed = width;
    for (uint32_t row = 0; heights_m && row < height; row++)
        for (uint32_t column = 0; column < width; column++) {
            const double y_m =
                12 * sin(column * 0.17) * cos(row * 0.23) + draw_between(&seed, -1, 1);
            heights_m[row * width + column] =
                random_below(&seed, 100) < void_percent ? NAN : (float)y_m;
        }
    return heights_m;
}

wold_heightfield *make_field(const wold_heightfield_desc *desc)
{
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_create(desc, &field));
    return field;
}

wold_heightfield *rough_field(uint32_t width, uint32_t height, uint32_t void_percent)
{
    wold_heightfield_desc desc = plot_desc(width, height);
    float *heights_m = rough_heights(width, height, void_percent);
    desc.heights_m = heights_m;
    wold_heightfield *field = make_field(&desc);
    free(heights_m);
    return field;
}

wold_heightfield *fractal_field(uint32_t width, uint32_t height)
{
    wold_fractal_desc hills = wold_fractal_defaults();
    hills.hill_m = 120;
    hills.high_m = 40;
    wold_heightfield_desc desc = plot_desc(width, height);
    desc.fractal = &hills;
    return make_field(&desc);
}

void read_other_field(void *user, const wold_height_window *window, float *heights_m)
{
    assert_true(wold_heightfield_read(user, window, heights_m));
}

wold_heightfield *with_earthworks(wold_heightfield *base, const wold_road_desc *road,
                                  const wold_clearing_desc *clearing)
{
    wold_earthworks_desc desc = wold_earthworks_defaults();
    desc.roads = road;
    desc.road_count = road != NULL;
    desc.clearings = clearing;
    desc.clearing_count = clearing != NULL;
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_add_earthworks(base, &desc, &field));
    return field;
}

dvec3 vertex_of(const wold_heightfield *field, uint32_t column, uint32_t row)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    float height_m = 0;
    assert_true(
        wold_heightfield_read(field, &(wold_height_window){column, row, 1, 1, 1}, &height_m));
    return dvec3_add(dvec3_of(info->center_m),
                     (dvec3){(column - (info->width - 1) / 2.0) * info->cell_m[0], height_m,
                             (row - (info->height - 1) / 2.0) * info->cell_m[1]});
}

double height_at(const wold_heightfield *field, double x_m, double z_m)
{
    double y_m = 0;
    assert_true(wold_heightfield_height(field, x_m, z_m, &y_m));
    return y_m;
}

triangle_soup soup_of(const wold_heightfield *field)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    triangle_soup soup = {calloc((size_t)2 * info->width * info->height, sizeof *soup.corners), 0};
    for (uint32_t row = 0; soup.corners && row + 1 < info->height; row++)
        for (uint32_t column = 0; column + 1 < info->width; column++)
            for (uint32_t half = 0; half < 2; half++) {
                dvec3 *corners = soup.corners[soup.count];
                corners[0] = vertex_of(field, column, row);
                corners[1] = vertex_of(field, column + half, row + 1 - half);
                corners[2] = vertex_of(field, column + 1, row + 1);
                if (!isnan(corners[0].y + corners[1].y + corners[2].y))
                    soup.count++;
            }
    return soup;
}

double soup_ray(const triangle_soup *soup, dvec3 start, dvec3 unit, dvec3 *normal)
{
    double nearest_m = INFINITY;
    for (size_t i = 0; i < soup->count; i++) {
        const dvec3 *corners = soup->corners[i];
        const dvec3 first = dvec3_subtract(corners[1], corners[0]);
        const dvec3 second = dvec3_subtract(corners[2], corners[0]);
        const dvec3 from = dvec3_subtract(start, corners[0]);
        const dvec3 p = dvec3_cross(unit, second);
        const dvec3 q = dvec3_cross(from, first);
        const double scale = 1 / dvec3_dot(first, p);
        const double u = dvec3_dot(from, p) * scale;
        const double v = dvec3_dot(unit, q) * scale;
        const double distance_m = dvec3_dot(second, q) * scale;
        if (u >= -1e-10 && v >= -1e-10 && u + v <= 1 + 1e-10 && distance_m >= 0 &&
            distance_m < nearest_m) {
            const dvec3 across = dvec3_unit(dvec3_cross(first, second));
            nearest_m = distance_m;
            *normal = dvec3_scale(across, across.y < 0 ? -1 : 1);
        }
    }
    return nearest_m;
}
