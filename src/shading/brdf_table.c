#include "shading/brdf_table.h"

#include "base/maths.h"
#include "shading/lighting_gpu.h"

#include <stdlib.h>

enum {
    ROUND_SAMPLES = 256,
    STRETCHED_SAMPLES = 128,
    FIBRE_TILTS = 24,
    FIBRE_TURNS = 4
};

typedef uint16_t table_row[BRDF_TABLE_WIDTH_PX][2];

static double share_of(uint32_t index, uint32_t count)
{
    return index / (count - 1.0);
}

static double view_cosine(uint32_t index, uint32_t count)
{
    return fmax(share_of(index, count) * share_of(index, count), 1e-4);
}

static void spread_turns(vec2 *turns, uint32_t count, double arc)
{
    for (uint32_t i = 0; i < count; i++) {
        const double angle = arc * (radical_inverse(i, 2) + 0.5 / count);
        turns[i] = (vec2){(float)cos(angle), (float)sin(angle)};
    }
}

static dvec3 stretched(dvec3 v, dvec3 alphas)
{
    return (dvec3){alphas.x * v.x, alphas.y * v.y, v.z};
}

/* Samples visible normals, whose weights are at most 1, so that few are needed:
 * Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023). */
static void integrate_ggx(dvec3 view, dvec3 alphas, const vec2 *turns, uint32_t count,
                          uint16_t halves[2])
{
    const double smith_view = dvec3_length(stretched(view, alphas));
    const dvec3 center = dvec3_unit(stretched(view, alphas));
    double facing = 0;
    double grazing = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double z = (i + 0.5) / count * (1 + center.z) - center.z;
        const double ring = sqrt(1 - z * z);
        const dvec3 on_cap = {ring * turns[i].x, ring * turns[i].y, z};
        const dvec3 half = dvec3_unit(stretched(dvec3_add(on_cap, center), alphas));
        const double cos_half = dvec3_dot(view, half);
        const dvec3 light = dvec3_subtract(dvec3_scale(half, 2 * cos_half), view);
        if (light.z <= 0)
            continue;
        /* Masking and shadowing together, over masking alone. */
        const double weight =
            light.z * (view.z + smith_view) /
            (light.z * smith_view + view.z * dvec3_length(stretched(light, alphas)));
        const double edge = 1 - cos_half;
        const double fresnel = edge * edge * edge * edge * edge;
        facing += weight * (1 - fresnel);
        grazing += weight * fresnel;
    }
    halves[0] = half_of((float)fmax(facing / count, 0));
    halves[1] = half_of((float)fmax(grazing / count, 0));
}

static dvec3 view_from(double cos_view, double cos_turn)
{
    const double sin_view = sqrt(1 - cos_view * cos_view);
    return (dvec3){sin_view * cos_turn, sin_view * sqrt(1 - cos_turn * cos_turn), cos_view};
}

static void fill_round(table_row *rows)
{
    /* Half a turn is enough, since the lobe is symmetric about the plane of incidence. */
    vec2 turns[ROUND_SAMPLES];
    spread_turns(turns, ROUND_SAMPLES, PI);
    for (uint32_t y = 0; y < BRDF_TABLE_PX; y++) {
        const double alpha = fmax(pow(share_of(y, BRDF_TABLE_PX), 2), 1e-3);
        for (uint32_t x = 0; x < BRDF_TABLE_PX; x++)
            integrate_ggx(view_from(view_cosine(x, BRDF_TABLE_PX), 1), (dvec3){alpha, alpha, 1},
                          turns, ROUND_SAMPLES, rows[y][x]);
    }
}

static void fill_stretched(table_row *rows)
{
    vec2 turns[STRETCHED_SAMPLES];
    spread_turns(turns, STRETCHED_SAMPLES, 2 * PI);
    for (uint32_t y = 0; y < STRETCH_TABLE_ROUGHNESSES * STRETCH_TABLE_TURNS; y++) {
        const double roughness = share_of(y % STRETCH_TABLE_ROUGHNESSES, STRETCH_TABLE_ROUGHNESSES);
        const double alpha = fmax(roughness * roughness, 0.004);
        const double cos_turn = share_of(y / STRETCH_TABLE_ROUGHNESSES, STRETCH_TABLE_TURNS);
        for (uint32_t x = 0; x < BRDF_TABLE_WIDTH_PX; x++) {
            const double strength = share_of(x / STRETCH_TABLE_VIEWS, STRETCH_TABLE_STRENGTHS);
            const double cos_view = view_cosine(x % STRETCH_TABLE_VIEWS, STRETCH_TABLE_VIEWS);
            integrate_ggx(view_from(cos_view, cos_turn),
                          (dvec3){mix_double(alpha, 1, strength * strength), alpha, 1}, turns,
                          STRETCHED_SAMPLES, rows[y][x]);
        }
    }
}

/* Over the half vectors of one tilt that send light above the horizon: visibility, times the
 * light's cosine and its solid angle for each of theirs. */
static double integrate_ring(dvec3 view, double cos_tilt)
{
    const double level = view.x * sqrt(1 - cos_tilt * cos_tilt);
    const double upright = view.z * cos_tilt;
    const double arc =
        acos(clamp_double((0.5 * view.z / cos_tilt - upright) / fmax(level, 1e-9), -1, 1));
    double sum = 0;
    for (uint32_t i = 0; i < FIBRE_TURNS; i++) {
        const double cos_half = upright + level * cos(arc * (i + 0.5) / FIBRE_TURNS);
        const double cos_light = fmax(2 * cos_half * cos_tilt - view.z, 0);
        sum += cos_light * cos_half / (cos_light + view.z - cos_light * view.z);
    }
    return sum * 2 * arc / FIBRE_TURNS;
}

static void fill_sheen(table_row *rows)
{
    for (uint32_t y = 0; y < BRDF_TABLE_PX; y++) {
        const double roughness = mix_double(LEAST_SHEEN_ROUGHNESS, 1, share_of(y, BRDF_TABLE_PX));
        const double power = 1 / (roughness * roughness);
        const double step = fmin(4 * roughness, 1) / FIBRE_TILTS; /* no fibre faces further up */
        double sums[BRDF_TABLE_PX] = {0};
        for (uint32_t tilt = 0; tilt < FIBRE_TILTS; tilt++) {
            const double cos_tilt = (tilt + 0.5) * step;
            const double fibres = (2 + power) / (2 * PI) * pow(1 - cos_tilt * cos_tilt, power / 2);
            for (uint32_t x = 0; x < BRDF_TABLE_PX; x++)
                sums[x] += fibres * step *
                           integrate_ring(view_from(view_cosine(x, BRDF_TABLE_PX), 1), cos_tilt);
        }
        for (uint32_t x = 0; x < BRDF_TABLE_PX; x++)
            rows[y][BRDF_TABLE_PX + x][0] = half_of((float)fmax(sums[x], 0));
    }
}

wold_result brdf_table_create(gpu_device *gpu, sampled_image *table)
{
    table_row *rows = calloc(BRDF_TABLE_HEIGHT_PX, sizeof *rows);
    if (!rows)
        return report_no_memory(&gpu->vk.log);
    fill_round(rows);
    fill_sheen(rows);
    fill_stretched(rows + BRDF_TABLE_PX);
    const gpu_image_desc desc = {
        VK_FORMAT_R16G16_SFLOAT, BRDF_TABLE_WIDTH_PX, BRDF_TABLE_HEIGHT_PX, 1, 0, 0};
    const wold_result result = sampled_image_create(gpu, desc, rows, sizeof rows[0][0], table);
    free(rows);
    return result;
}
