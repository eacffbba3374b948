#include "lighting.h"

#include "store/assets.h"

/* Between daylight and flame, as an eye settles at twilight: the sky stays blue, and lamps gold. */
#define WHITE_BALANCE_K 4200

/* Of the ready fire, at level 1. */
#define FIRE_BRIGHTNESS 0.002F

/* One light, of a lamp of size 1 at level 1. */
typedef struct glow {
    float candela, kelvin, range_m;
    float radius_m;             /* holds the lamp's own glass or paper, which then casts nothing */
    bool shadows;               /* they cost as much as the triangles within its range */
    float inner_deg, outer_deg; /* of a cone; 0 for a light that shines all round */
    float dip_deg;              /* of the cone, below the way that the lamp faces */
} glow;

typedef struct lamp_recipe {
    glow glows[2];
    const char *hung_model; /* sways, if there is one */
    float drop_m;           /* from its hook to its flame */
    float flame_m;          /* the height of an open fire */
    float fire_width;       /* of its foot, for 1 in a bonfire */
} lamp_recipe;

/* An iron lantern's hood throws most of its light down. The brazier's second light stands in for
 * what the square reflects into its shadows. */
static const lamp_recipe recipes[LAMP_KINDS] = {
    [LAMP_IRON_LANTERN] = {{{5, 2150, 7, 0.26F, .shadows = true},
                            {70, 2300, 6, 0.26F, true, 26, 42, 80}},
                           .hung_model = IRON_LANTERN_FILE,
                           .drop_m = 0.42F},
    [LAMP_AMBER_PAPER] = {{{3.5F, 2150, 4.5F, 0.25F, .shadows = false}},
                          .hung_model = AMBER_LANTERN_FILE,
                          .drop_m = 0.24F},
    [LAMP_RED_PAPER] = {{{2, 1900, 4.5F, 0.25F, .shadows = false}},
                        .hung_model = RED_LANTERN_FILE,
                        .drop_m = 0.24F},
    [LAMP_TORCH] = {{{15, 1900, 10, 0.12F, .shadows = true}}, .flame_m = 0.6F, .fire_width = 0.4F},
    [LAMP_BRAZIER] = {{{55, 1900, 14, 0.2F, .shadows = true},
                       {1.3F, 1900, 9, 1.5F, .shadows = false}},
                      .flame_m = 1.15F,
                      .fire_width = 0.85F},
    [LAMP_STANDING_LANTERN] = {.glows = {{2.6F, 2000, 3.5F, 0.2F, .shadows = true}}},
    [LAMP_CANDLE] = {.glows = {{1.5F, 1900, 2, 0.1F, .shadows = true}}},
    [LAMP_STREET_WINDOW] = {.glows = {{9, 2300, 4.5F, 0.7F, false, 0, 90, 24}}},
    [LAMP_UPPER_WINDOW] = {.glows = {{4, 2300, 2, 0.7F, false, 0, 90, 0}}},
};

/* Of luminance 1, by Wien's approximation to Planck's law at a wavelength for each primary. */
static vec3s black_body(float kelvin)
{
    const float second_radiation_constant_nm_k = 1.4388e7F;
    const vec3s wavelength_nm = v3(620, 540, 450);
    const float cooling = (1 / kelvin) - ratio(1, WHITE_BALANCE_K);
    vec3s color;
    for (int i = 0; i < 3; i++) {
        color.raw[i] = expf(-second_radiation_constant_nm_k / wavelength_nm.raw[i] * cooling);
    }
    return scaled(color, 1 / luminance(color));
}

static json_t *describe_light(const glow *g, vec3s position, vec3s facing, float level)
{
    const bool cone = g->outer_deg > 0;
    const float dip_rad = glm_rad(g->dip_deg);
    json_t *light = json_pack("{sssososfsfsfsb}", "type", cone ? "spot" : "point", "position",
                              json_triple(position), "color", json_triple(black_body(g->kelvin)),
                              "candela", g->candela * level, "range", g->range_m, "radius",
                              g->radius_m, "shadows", g->shadows);
    const vec3s direction = raised(scaled(facing, cosf(dip_rad)), -sinf(dip_rad));
    if (cone && json_object_update_new(
                    light, json_pack("{sosfsf}", "direction", json_triple(direction), "inner_angle",
                                     g->inner_deg, "outer_angle", g->outer_deg)) != 0) {
        json_decref(light);
        return NULL;
    }
    return light;
}

/* In -1..1. `own`, in 0..1, keeps one flame out of step with another. */
static float flicker(const stage *s, float own)
{
    return (0.6F * stage_wave(s, 0.31F + (0.2F * own), own)) +
           (0.4F * stage_wave(s, 0.13F, own * 7));
}

/* A lantern swings from its hook, in gusts that cross the square. Returns where its flame is. */
static vec3s add_lantern(stage *s, const lamp *l, float own, int index)
{
    const float drop_m = recipes[l->kind].drop_m * l->size;
    const float gust = 0.65F + (0.35F * stage_wave(s, 9, l->position.x / 40));
    const float reach_deg = gust * (l->kind == LAMP_IRON_LANTERN ? 3 : 8);
    const vec3s swing_deg = v3(reach_deg * stage_wave(s, 1.5F + (0.4F * own), own), 0,
                               reach_deg * stage_wave(s, 1.9F - (0.3F * own), own * 3));
    const pen swung =
        pen_pitched(pen_rolled(pen_at(pen_on(NULL, NULL), l->position), swing_deg.z), swing_deg.x);
    stage_add_object(s, json_sprintf("lantern %d", index + 1), CLASS_LAMP,
                     json_pack("{sssososfsf}", "model", recipes[l->kind].hung_model, "position",
                               json_triple(l->position), "rotation", json_triple(swing_deg),
                               "scale", drop_m, "emission_scale", s->hour.lamps));
    return pen_point(&swung, v3(0, -drop_m, 0));
}

/* Returns the middle of the fire, which wanders, so that shadows dance. */
static vec3s add_fire(stage *s, const lamp *l, float own, int index)
{
    const lamp_recipe *recipe = &recipes[l->kind];
    const float height_m = recipe->flame_m * l->size;
    const float lean_deg = -7 + (6 * stage_wave(s, 1.1F + (0.5F * own), own));
    json_t *fire =
        json_pack("{sssosfsosfsisb}", "effect", "fire", "position",
                  json_triple(raised(l->position, 0.04F * height_m)), "scale", height_m, "stretch",
                  json_triple(v3(recipe->fire_width, 1, recipe->fire_width)), "brightness",
                  FIRE_BRIGHTNESS * s->hour.fires, "seed", index, "lights", false);
    if (s->hour.is_lapse) {
        stage_set(s, fire, "start", json_real(s->hour.nightfall_s));
        stage_set(s, fire, "stop", json_real(s->hour.daybreak_s));
    }
    stage_append(s, s->emitters, fire);
    if (l->kind == LAMP_BRAZIER) {
        stage_append(s, s->heat_haze,
                     json_pack("{soso}", "position",
                               json_triple(raised(l->position, 1.2F * height_m)), "size",
                               json_triple(scaled(v3(1, 2.2F, 1), height_m))));
    }
    return moved(l->position, v3(-0.45F * glm_rad(lean_deg), 0.5F + (0.03F * flicker(s, own)), 0),
                 height_m);
}

void lighting_add(stage *s, const lamp *l, int index)
{
    const lamp_recipe *recipe = &recipes[l->kind];
    const float own = hash_cell(index, 0, 1);
    const bool open_fire = recipe->flame_m > 0;
    const float level = (open_fire ? s->hour.fires : s->hour.lamps) * l->size *
                        (1 + ((open_fire ? 0.2F : 0.08F) * flicker(s, own)));
    vec3s position = l->position;
    if (recipe->hung_model) {
        position = add_lantern(s, l, own, index);
    } else if (open_fire && level > 0) {
        position = add_fire(s, l, own, index);
    }
    for (int i = 0; i < COUNT_OF(recipe->glows); i++) {
        glow g = recipe->glows[i];
        /* Once the sun is well up, a lamp's shadows are too faint to be worth their time. */
        g.shadows = g.shadows && s->hour.dark > 0;
        if (level * g.candela > 0) {
            stage_append(s, s->lights, describe_light(&g, position, l->facing, level));
        }
    }
}

void lighting_add_held(stage *s)
{
    stage_add_object(s, json_string("held lantern"), CLASS_LAMP,
                     json_pack("{sssosfsfsb}", "model", IRON_LANTERN_FILE, "position",
                               json_triple(v3(0.44F, 0.39F, -0.7F)), "scale", 0.22F,
                               "emission_scale", s->hour.lamps, "first_person", true));
}

void lighting_add_carried(stage *s, const char *name, const char *bearer, const char *joint_name)
{
    static const glow candle = {
        .candela = 2.2F, .kelvin = 2000, .range_m = 6, .radius_m = 0.15F, .shadows = true};
    const float drop_m = 0.25F;
    stage_add_object(s, json_string(name), CLASS_LAMP,
                     json_pack("{sssfsfs{ssss}}", "model", IRON_LANTERN_FILE, "scale", drop_m,
                               "emission_scale", s->hour.lamps, "attach", "to", bearer, "joint",
                               joint_name));
    if (s->hour.lamps > 0) {
        json_t *light = describe_light(&candle, v3(0, -drop_m, 0), grey(0), s->hour.lamps);
        s->out_of_memory |=
            json_object_set_new(light, "attach",
                                json_pack("{ssss}", "to", bearer, "joint", joint_name)) != 0;
        stage_append(s, s->lights, light);
    }
}
