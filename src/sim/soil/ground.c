#include "sim/soil/ground.h"

#include "base/maths.h"
#include "base/report.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_DRAPE_SIZE 16384
#define RAGGED_M 0.3F /* by which even a sharp edge wanders */

typedef struct patch {
    wold_soil_patch_desc desc;
    wold_soil_material material;
    bool has_material;
    double axis[2];
    double reach_m[2]; /* along x and z, past which it has no weight */
} patch;

static wold_result take_material(const wold_log *log, const char *label,
                                 const wold_soil_material *given, wold_soil_material *material)
{
    *material = wold_soil_material_defaults(WOLD_SOIL_SANDY_LOAM);
    if (given)
        TRY(desc_overlay(log, material, sizeof *material, given));
    checker check = {log, label, WOLD_OK};
    check_range(&check, "n", material->n, 0.1F, 3);
    check_range(&check, "k_c", material->k_c, 0, 1e6);
    check_range(&check, "k_phi", material->k_phi, 1, 1e6);
    check_range(&check, "cohesion_kpa", material->cohesion_kpa, 0, 1000);
    check_range(&check, "friction_deg", material->friction_deg, 0, 60);
    check_range(&check, "shear_modulus_m", material->shear_modulus_m, 0.001F, 1);
    check_range(&check, "repose_deg", material->repose_deg, 10, 80);
    check_range(&check, "compaction", material->compaction, 0, 1);
    check_range(&check, "depth_m", material->depth_m, 0, 4);
    check_floats(&check, "color", material->color, 3, 0, 1);
    return check.result;
}

static wold_result take_patch(const wold_soil_desc *desc, uint32_t index, patch *taken)
{
    char label[32];
    (void)snprintf(label, sizeof label, "patches[%u]", index);
    wold_soil_patch_desc *given = &taken->desc;
    *given = wold_soil_patch_defaults();
    TRY(desc_overlay(&desc->log, given, sizeof *given, desc->patches));
    const size_t stride = given->struct_size;
    memcpy(given, (const char *)desc->patches + index * stride, stride);

    checker check = {&desc->log, label, WOLD_OK};
    check_position(&check, "center_m", (double[]){given->center_m[0], 0, given->center_m[1]});
    if (!isnan(given->water_y_m))
        check_range(&check, "water_y_m", given->water_y_m, -WOLD_MAX_POSITION_M,
                    WOLD_MAX_POSITION_M);
    check_floats(&check, "size_m", given->size_m, 2, 0, WOLD_MAX_HEIGHTFIELD_M);
    check_range(&check, "rotation_deg", given->rotation_deg, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "rounding_m", given->rounding_m, 0, WOLD_MAX_HEIGHTFIELD_M);
    check_range(&check, "edge_m", given->edge_m, 0, 1000);
    check_range(&check, "wetness", given->wetness, 0, 1);
    check_range(&check, "bare", given->bare, 0, 1);
    TRY(check.result);
    TRY(take_material(&desc->log, label, given->material, &taken->material));
    taken->has_material = given->material != NULL;
    given->material = NULL;

    given->rounding_m = fminf(given->rounding_m, fminf(given->size_m[0], given->size_m[1]) / 2);
    taken->axis[0] = cos(radians(given->rotation_deg));
    taken->axis[1] = -sin(radians(given->rotation_deg));
    for (int i = 0; i < 2; i++)
        taken->reach_m[i] = fabs(taken->axis[i]) * given->size_m[0] / 2 +
                            fabs(taken->axis[1 - i]) * given->size_m[1] / 2 + given->edge_m +
                            2 * RAGGED_M;
    return WOLD_OK;
}

/* `drape` has its size already. */
static wold_result take_drape(const wold_soil_desc *desc, const char *label, const uint8_t *texels,
                              soil_drape *drape)
{
    if (!texels)
        return WOLD_OK;
    checker check = {&desc->log, label, WOLD_OK};
    check_that(&check, desc->heightfield, "it needs a heightfield to lie on");
    check_range(&check, "its width", drape->width, 1, MAX_DRAPE_SIZE);
    check_range(&check, "its height", drape->height, 1, MAX_DRAPE_SIZE);
    TRY(check.result);
    const size_t size = (size_t)drape->width * drape->height * drape->channels;
    drape->texels = malloc(size);
    if (!drape->texels)
        return report_no_memory(&desc->log);
    memcpy(drape->texels, texels, size);
    return WOLD_OK;
}

wold_result soil_ground_init(soil_ground *ground, const wold_soil_desc *desc)
{
    *ground = (soil_ground){
        .heightfield = desc->heightfield, .wetness = desc->wetness, .patches = ARRAY_OF(patch)};
    checker check = {&desc->log, "soil", WOLD_OK};
    check_range(&check, "wetness", desc->wetness, 0, 1);
    TRY(check.result);
    TRY(take_material(&desc->log, "soil", desc->material, &ground->material));
    if (desc->patch_count > WOLD_MAX_SOIL_PATCHES)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, "soil",
                            "there are more than %d patches", WOLD_MAX_SOIL_PATCHES);
    if (desc->patch_count && !desc->patches)
        return report_null(&desc->log, "patches");
    if (!array_resize(&ground->patches, desc->patch_count))
        return report_no_memory(&desc->log);
    for (uint32_t i = 0; i < desc->patch_count; i++)
        TRY(take_patch(desc, i, array_at(&ground->patches, i)));
    ground->tint = (soil_drape){NULL, desc->tint_width, desc->tint_height, 4};
    ground->mask = (soil_drape){NULL, desc->mask.width, desc->mask.height, 1};
    TRY(take_drape(desc, "the soil's tint", desc->tint, &ground->tint));
    return take_drape(desc, "the soil's mask", desc->mask.values, &ground->mask);
}

void soil_ground_free(soil_ground *ground)
{
    array_free(&ground->patches);
    free(ground->tint.texels);
    free(ground->mask.texels);
}

static bool reaches(const patch *area, double x_m, double z_m, double margin_m)
{
    return fabs(x_m - area->desc.center_m[0]) < area->reach_m[0] + margin_m &&
           fabs(z_m - area->desc.center_m[1]) < area->reach_m[1] + margin_m;
}

/* From its rounded rectangle; negative inside. */
static double distance_from(const patch *area, double x_m, double z_m)
{
    const wold_soil_patch_desc *desc = &area->desc;
    const double x = x_m - desc->center_m[0];
    const double z = z_m - desc->center_m[1];
    const double u =
        fabs(x * area->axis[0] + z * area->axis[1]) - desc->size_m[0] / 2 + desc->rounding_m;
    const double v =
        fabs(z * area->axis[0] - x * area->axis[1]) - desc->size_m[1] / 2 + desc->rounding_m;
    return (u > 0 && v > 0 ? sqrt(u * u + v * v) : u > v ? u : v) - desc->rounding_m;
}

bool soil_ground_crop(const soil_ground *ground, double x_m, double z_m, double side_m,
                      soil_ground *part)
{
    *part = *ground;
    part->patches = ARRAY_OF(patch);
    const double half_m = side_m / 2;
    for (uint32_t i = 0; i < ground->patches.count; i++) {
        const patch *area = array_at(&ground->patches, i);
        if (!reaches(area, x_m + half_m, z_m + half_m, half_m) ||
            distance_from(area, x_m + half_m, z_m + half_m) >
                half_m * sqrt(2) + area->desc.edge_m + 2 * RAGGED_M)
            continue;
        patch *kept = array_push(&part->patches);
        if (!kept) {
            array_free(&part->patches);
            return false;
        }
        *kept = *area;
    }
    return true;
}

double soil_base_y(const soil_ground *ground, double x_m, double z_m)
{
    double y_m = 0;
    return !ground->heightfield || wold_heightfield_height(ground->heightfield, x_m, z_m, &y_m)
               ? y_m
               : NAN;
}

float soil_noise(double x, double z, uint32_t mask, uint32_t seed)
{
    const double west = floor(x);
    const double north = floor(z);
    float corners[4];
    for (uint32_t i = 0; i < 4; i++)
        corners[i] = (float)hash_words(((uint32_t)(int64_t)west + i % 2) & mask,
                                       ((uint32_t)(int64_t)north + i / 2) & mask, seed) *
                     0x1p-32F;
    const float east = (float)ease_in_out(x - west);
    return soil_mix(soil_mix(corners[0], corners[1], east), soil_mix(corners[2], corners[3], east),
                    (float)ease_in_out(z - north));
}

/* It is whole within its rectangle. Noise decides where beyond that it begins to fade. */
static float weight_of(const patch *area, double x_m, double z_m)
{
    const float distance_m = (float)distance_from(area, x_m, z_m);
    const float span_m = area->desc.edge_m + 2 * RAGGED_M;
    if (distance_m <= 0 || distance_m >= span_m)
        return distance_m <= 0 ? 1.0F : 0.0F;
    /* The lattice is turned, so that it does not line up with an edge. */
    const double wave_m = 1.5 + span_m;
    const double x = (0.8 * x_m + 0.6 * z_m) / wave_m;
    const double z = (0.8 * z_m - 0.6 * x_m) / wave_m;
    const float noise = 0.65F * soil_noise(x, z, UINT32_MAX, 1) +
                        0.35F * soil_noise(2.7 * x, 2.7 * z, UINT32_MAX, 2);
    const float start_m = 0.6F * span_m * soil_smoothstep(0.2F, 0.8F, noise);
    return 1 - soil_smoothstep(start_m, start_m + 0.4F * span_m, distance_m);
}

/* Strengths differ by orders of magnitude, so the frictional modulus is mixed by its logarithm. */
static void mix_strength(wold_soil_material *soil, const wold_soil_material *other, float share)
{
    soil->n = soil_mix(soil->n, other->n, share);
    soil->k_c = soil_mix(soil->k_c, other->k_c, share);
    soil->k_phi *= powf(other->k_phi / soil->k_phi, share);
    soil->cohesion_kpa = soil_mix(soil->cohesion_kpa, other->cohesion_kpa, share);
    soil->friction_deg = soil_mix(soil->friction_deg, other->friction_deg, share);
    soil->shear_modulus_m = soil_mix(soil->shear_modulus_m, other->shear_modulus_m, share);
    soil->repose_deg = soil_mix(soil->repose_deg, other->repose_deg, share);
    soil->compaction = soil_mix(soil->compaction, other->compaction, share);
}

static void lay_patch(soil_place *place, const patch *area, float weight, double base_y_m)
{
    wold_soil_material *soil = &place->material;
    if (area->has_material) {
        mix_strength(soil, &area->material, weight);
        soil->depth_m = soil_mix(soil->depth_m, area->material.depth_m, weight);
        for (int i = 0; i < 3; i++)
            soil->color[i] = soil_mix(soil->color[i], area->material.color[i], weight);
    }
    float wetness = area->desc.wetness;
    if (!isnan(area->desc.water_y_m)) {
        const float shore_m = 0.4F; /* up which a pond soaks its bank */
        const float above_m = (float)(base_y_m - area->desc.water_y_m);
        wetness = fmaxf(wetness, soil_smoothstep(shore_m, 0, above_m));
        place->pond_y_m = area->desc.water_y_m;
    }
    place->wetness = soil_mix(place->wetness, wetness, weight);
    place->bare = soil_mix(place->bare, area->desc.bare, weight);
}

/* From 0 to 1. */
static double drape_at(const soil_ground *ground, const soil_drape *drape, double x_m, double z_m,
                       size_t channel)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(ground->heightfield);
    const uint32_t width = drape->width;
    const uint32_t height = drape->height;
    const double u = (x_m - info->center_m[0]) / (info->width * info->cell_m[0]) + 0.5;
    const double v = (z_m - info->center_m[2]) / (info->height * info->cell_m[1]) + 0.5;
    const double x = clamp_double(u * width - 0.5, 0, width - 1);
    const double z = clamp_double(v * height - 0.5, 0, height - 1);
    const size_t west = (size_t)x * drape->channels + channel;
    const size_t east = (size_t)min_u32((uint32_t)x + 1, width - 1) * drape->channels + channel;
    const size_t row_bytes = (size_t)width * drape->channels;
    const uint8_t *north = drape->texels + (size_t)z * row_bytes;
    const uint8_t *south = drape->texels + min_u32((uint32_t)z + 1, height - 1) * row_bytes;
    return mix_double(mix_double(north[west], north[east], x - floor(x)),
                      mix_double(south[west], south[east], x - floor(x)), z - floor(z)) /
           255;
}

/* Colours the soil, and returns how dark the tint is there, from 0 to 1. */
static float apply_tint(const soil_ground *ground, double x_m, double z_m, float color[3])
{
    double srgb[3];
    for (size_t i = 0; i < 3; i++) {
        srgb[i] = drape_at(ground, &ground->tint, x_m, z_m, i);
        color[i] *=
            (float)(srgb[i] < 0.04045 ? srgb[i] / 12.92 : pow((srgb[i] + 0.055) / 1.055, 2.4));
    }
    return soil_saturate(1 - (float)luminance_of(dvec3_of(srgb)));
}

/* Towards the deep mud, but never to a higher modulus or more friction than it had. */
static void soften(wold_soil_material *soil, float share)
{
    wold_soil_material mud = wold_soil_material_defaults(WOLD_SOIL_MUD);
    mud.k_c = soil_min(mud.k_c, soil->k_c);
    mud.k_phi = soil_min(mud.k_phi, soil->k_phi);
    mud.n = soil_max(mud.n, soil->n);
    mud.cohesion_kpa = soil_min(mud.cohesion_kpa, soil->cohesion_kpa);
    mud.friction_deg = soil_min(mud.friction_deg, soil->friction_deg);
    mix_strength(soil, &mud, share);
}

soil_place soil_place_at(const soil_ground *ground, double x_m, double z_m, double base_y_m)
{
    soil_place place = {ground->material, ground->wetness, 0, NAN};
    if (ground->mask.texels) {
        const float cover = (float)drape_at(ground, &ground->mask, x_m, z_m, 0);
        place.material.depth_m *= cover;
        place.wetness *= cover;
    }
    for (uint32_t i = 0; i < ground->patches.count; i++) {
        const patch *area = array_at(&ground->patches, i);
        const float weight = reaches(area, x_m, z_m, 0) ? weight_of(area, x_m, z_m) : 0;
        if (weight > 0)
            lay_patch(&place, area, weight, base_y_m);
    }
    float softness = place.wetness * place.wetness;
    if (ground->tint.texels)
        softness = soil_mix(softness, 1, 0.4F * apply_tint(ground, x_m, z_m, place.material.color));
    if (softness > 0)
        soften(&place.material, softness);
    return place;
}

double soil_slope_of(const double around_y_m[4])
{
    const double slope = hypot(around_y_m[1] - around_y_m[0], around_y_m[3] - around_y_m[2]) /
                         (2 * SOIL_SLOPE_REACH_M);
    return isnan(slope) ? 0 : slope;
}

double soil_water_table_y(double base_y_m, float wetness, double slope)
{
    const double deepest_m = 2.5;
    const double dryness = fmax(1 - 2 * wetness, 0);
    /* The table follows the ground, so on a slope it must be below where a rut would show it. */
    const double drained_m = 0.25 * (slope / 0.06) * (slope / 0.06);
    const double depth_m = 0.06 + 0.38 * (1 - wetness) + deepest_m * dryness * dryness + drained_m;
    return depth_m < deepest_m ? base_y_m - depth_m : NAN;
}
