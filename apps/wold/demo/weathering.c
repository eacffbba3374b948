#include "weathering.h"

#include "ground.h"
#include "land/plan.h"
#include "store/glb.h"

#include <wold/scene.h>

#define PUDDLES_PER_SPAN 5
#define RUT_OFFSET_M 0.75F /* from the middle of the track */

static json_t *stain_of(vec3s color, float cover)
{
    return json_pack("{s[ffff]ssss}", "base_color", color.x, color.y, color.z, cover, "alpha_mode",
                     "blend", "base_color_map", texture_file(&stain_texture, MAP_COLOR).text);
}

json_t *weathering_materials(void)
{
    return json_pack("{sosos{ssssssss}}", "soot", stain_of(grey(0.03F), 0.85F), "moss",
                     stain_of(v3(0.07F, 0.11F, 0.03F), 0.7F), "puddle", "alpha_mode", "blend",
                     "base_color_map", texture_file(&puddle_texture, MAP_COLOR).text, "normal_map",
                     texture_file(&puddle_texture, MAP_NORMAL).text, "metallic_roughness_map",
                     texture_file(&puddle_texture, MAP_ROUGHNESS).text);
}

/* Too shallow to reach far up whoever walks over it. */
static json_t *on_cobbles(const char *material, float x, float z, float width_m)
{
    return json_pack("{sssoso}", "material", material, "position",
                     json_triple(v3(x, ground_height(x, z), z)), "size",
                     json_triple(v3(width_m, 0.12F, width_m)));
}

static void add_puddles(stage *s, json_t *decals, const road *r)
{
    rng random = rng_seeded(107);
    for (int i = PUDDLES_PER_SPAN; i < (r->count - 1) * PUDDLES_PER_SPAN; i++) {
        const float along = ratio(i, PUDDLES_PER_SPAN) + rng_range(&random, 0, 0.15F);
        const vec2s middle = road_point(r, along);
        const vec2s ahead =
            glms_vec2_normalize(glms_vec2_sub(road_point(r, along + 0.01F), middle));
        const float aside_m = rng_chance(&random, 0.5F) ? RUT_OFFSET_M : -RUT_OFFSET_M;
        const float length_m = rng_range(&random, 2.5F, 6);
        stage_append(
            s, decals,
            json_pack(
                "{sssososisbso}", "material", "puddle", "position",
                json_triple(v3(middle.x + (ahead.y * aside_m), 0, middle.y - (ahead.x * aside_m))),
                "size", json_triple(v3(1.3F, 2, length_m)), "receivers", WOLD_RECEIVER_GROUND,
                "on_ground", true, "rotation",
                json_triple(v3(0, glm_deg(atan2f(ahead.x, ahead.y)) + (i % 2 ? 180.0F : 0), 0))));
    }
}

json_t *weathering_decals(stage *s, const world *moving)
{
    json_t *decals = json_array();
    stage_append(s, decals, on_cobbles("moss", WELL_X, WELL_Z, 6));
    for (const lamp *l = moving->lamps; l < moving->lamps + moving->lamp_count; l++) {
        const bool burns = l->kind == LAMP_BRAZIER || l->kind == LAMP_TORCH;
        if (burns && ground_beyond_paving_m(l->position.x, l->position.z) < 0) {
            stage_append(s, decals,
                         on_cobbles("soot", l->position.x, l->position.z,
                                    l->kind == LAMP_BRAZIER ? 3 : 1.2F));
        }
    }
    add_puddles(s, decals, &roads[HILL_ROAD]);
    return decals;
}
