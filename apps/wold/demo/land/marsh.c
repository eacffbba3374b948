#include "marsh.h"

#include "../kit/noise.h"
#include "pieces.h"

#include <stdlib.h>
#include <wold/soil.h>

#define MARSH_Y_M (-1.1F)
#define MEADOW_WETNESS 0.25F
#define WALLOW_WETNESS 0.8F
#define WALLOW_EDGE_M 4.0F
#define SOIL_COLOR v3(0.14F, 0.115F, 0.075F)

typedef struct plot {
    vec2s centre, size;
} plot;

static const plot level = {{{44, 82}}, {{52, 40}}};
static const plot wallow = {{{49, 86}}, {{13, 8}}};
static const plot deep = {{{46, 86}}, {{8, 6}}};
static const plot pond = {{{33, 73}}, {{22, 18}}};
static const plot ford = {{{32, 85}}, {{13, 28}}};
static const vec2s truck_start = {{66, 87}};

/* A plot's ends are round. Below 0 inside it. */
static float beyond_m(plot p, vec2s at)
{
    const float radius_m = glm_min(p.size.x, p.size.y) / 2;
    return hypotf(glm_max(fabsf(at.x - p.centre.x) - (p.size.x / 2) + radius_m, 0),
                  glm_max(fabsf(at.y - p.centre.y) - (p.size.y / 2) + radius_m, 0)) -
           radius_m;
}

float marsh_share(vec2s at)
{
    return ease(14, 0, beyond_m(level, at));
}

/* The shore wanders within the plot. */
static float bed_depth_m(plot p, float deepest_m, vec2s at)
{
    return deepest_m *
           ease(-0.5F, -4.5F, beyond_m(p, at) + 0.8F + (1.8F * noise(at.x / 6, at.y / 6, 67)));
}

void marsh_shape(grid *heights_m)
{
    for (int i = 0; i < grid_count(heights_m); i++) {
        const vec2s at = grid_place(heights_m, i);
        const float share = marsh_share(at);
        if (share > 0) {
            const float dug_m = glm_max(bed_depth_m(pond, 1.2F, at), bed_depth_m(ford, 0.6F, at));
            heights_m->values[i] =
                mix(heights_m->values[i],
                    MARSH_Y_M + (0.07F * noise(at.x / 5, at.y / 5, 66)) - dug_m, share);
        }
    }
}

float marsh_bareness(vec2s at)
{
    const float waters_m = glm_min(beyond_m(pond, at), beyond_m(ford, at));
    return ease(3, 0, glm_min(waters_m + 2, beyond_m(wallow, at) - 2));
}

/* From east to west. */
static const struct crossing {
    float from_z_m, to_z_m, sway_m;
    float load_n, slip;
    wold_tread tread;
} crossings[] = {{90.5F, 88, 0.7F, 5000, 0.1F, WOLD_TREAD_BLOCKS},
                 {80, 91, -0.5F, 6000, 0.35F, WOLD_TREAD_CHEVRON},
                 {85.5F, 82, -0.6F, 7500, 0.05F, WOLD_TREAD_CHEVRON}};

#define CROSSING_M 50.0F
#define CROSSING_STEPS 1000
#define CROSSING_STEP_S 0.02F

static vec2s crossing_point(const struct crossing *c, float share)
{
    return v2(72 - (CROSSING_M * share),
              mix(c->from_z_m, c->to_z_m, share) + (c->sway_m * sinf(11 * share)));
}

static wold_contact_desc wheel_of(const struct crossing *c, int step, int side)
{
    const vec2s at = crossing_point(c, ratio(step, CROSSING_STEPS));
    const vec2s velocity = glms_vec2_divs(
        glms_vec2_sub(crossing_point(c, ratio(step + 1, CROSSING_STEPS)), at), CROSSING_STEP_S);
    const vec2s aside = glms_vec2_scale_as(v2(-velocity.y, velocity.x), side ? 0.95F : -0.95F);
    const double position_m[] = {at.x + aside.x, 0.5, at.y + aside.y};
    const float turn_deg[] = {0, glm_deg(atan2f(-velocity.x, -velocity.y)), 0};
    wold_contact_desc wheel = wold_contact_defaults();
    wheel.id = (uint32_t)((2 * (c - crossings)) + side);
    wheel.transform = wold_transform_make(position_m, turn_deg, NULL);
    wheel.velocity_m_per_s[0] = velocity.x;
    wheel.velocity_m_per_s[2] = velocity.y;
    wheel.spin_rad_per_s = -2 * glms_vec2_norm(velocity) / wheel.size_m[1] / (1 - c->slip);
    wheel.load_n = c->load_n;
    wheel.tread = c->tread;
    return wheel;
}

/* Ruts are kept against the ground's own height, so level ground will do. */
static wold_result create_soil(wold_log log, wold_soil **soil)
{
    wold_soil_patch_desc patch = wold_soil_patch_defaults();
    for (int axis = 0; axis < 2; axis++) {
        patch.center_m[axis] = wallow.centre.raw[axis];
        patch.size_m[axis] = wallow.size.raw[axis];
    }
    patch.rounding_m = wallow.size.y / 2;
    patch.edge_m = WALLOW_EDGE_M;
    patch.wetness = WALLOW_WETNESS;
    wold_soil_desc desc = wold_soil_defaults();
    desc.log = log;
    desc.wetness = 0.4F; /* it had rained */
    desc.patches = &patch;
    desc.patch_count = 1;
    return wold_soil_create(&desc, soil);
}

void *marsh_ruts(wold_log log, size_t *size_bytes)
{
    wold_soil *soil = NULL;
    wold_result result = create_soil(log, &soil);
    for (const struct crossing *c = crossings; c < crossings + COUNT_OF(crossings); c++) {
        for (int step = 0; result == WOLD_OK && step < CROSSING_STEPS; step++) {
            const wold_contact_desc wheels[] = {wheel_of(c, step, 0), wheel_of(c, step, 1)};
            result = wold_soil_step(soil, wheels, 2, CROSSING_STEP_S, NULL);
        }
    }
    gathered sink = {0};
    if (result != WOLD_OK || wold_soil_save(soil, pieces_append, &sink) != WOLD_OK ||
        sink.lacks_memory) {
        free(sink.bytes);
        sink.bytes = NULL;
    }
    wold_soil_destroy(soil);
    *size_bytes = sink.size;
    return sink.bytes;
}

static json_t *describe_water(const char *name, plot p, float soft_depth_m)
{
    return json_pack("{ss so so sf sf sf}", "name", name, "position",
                     json_triple(v3(p.centre.x, MARSH_Y_M - 0.15F, p.centre.y)), "size",
                     json_pair(p.size), "bare", 0.7, "soft_depth", soft_depth_m, "wetness", 0.45);
}

static json_t *describe_wallow(const char *name, plot p, float depth_m)
{
    return json_pack("{ss ss so so sf sf sf so}", "name", name, "preset", "mud", "position",
                     json_pair(p.centre), "size", json_pair(p.size), "edge", WALLOW_EDGE_M, "depth",
                     depth_m, "wetness", WALLOW_WETNESS, "color", json_triple(SOIL_COLOR));
}

void marsh_describe(stage *s, json_t *root)
{
    stage_set(s, json_object_get(root, "terrain"), "soil",
              json_pack("{sf so sb ss s[oo]}", "wetness", MEADOW_WETNESS, "color",
                        json_triple(SOIL_COLOR), "tint", false, "file", RUTS_FILE, "patches",
                        describe_wallow("wallow", wallow, 0.3F),
                        describe_wallow("its deep", deep, 0.8F)));
    stage_set(
        s, root, "water",
        json_pack("[oo]", describe_water("pond", pond, 0.6F), describe_water("ford", ford, 0.1F)));
    stage_set(s, root, "vehicles",
              json_pack("[{ss so si ss s{sfsf}}]", "name", "truck", "position",
                        json_pair(truck_start), "rotation", 88, "cargo", "logs", "dirt", "amount",
                        0.55, "height", 1.2));
}
