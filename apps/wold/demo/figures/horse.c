#include "horse.h"

#include "../kit/shapes.h"
#include "tack.h"

#define HAIR v3(0.045F, 0.042F, 0.042F)
#define SEAT_M 1.635F /* the height of the rider's hips */

static const lump trunk[] = {
    /* Ribs, belly, loin, breast, withers and croup */
    {BARREL, {{0, 1.16F, 0.26F}}, {{0, 1.17F, -0.1F}}, 0.3F, 0.285F, 0.92F, 0.05F},
    {BARREL, {{0, 1.1F, 0.12F}}, {{0, 1.11F, 0}}, 0.27F, 0.27F, 1.05F, 0.04F},
    {BARREL, {{0, 1.2F, -0.12F}}, {{0, 1.3F, -0.46F}}, 0.27F, 0.21F, 1, 0.05F},
    {BARREL, {{0, 1.13F, 0.42F}}, {{0, 1.17F, 0.6F}}, 0.25F, 0.185F, 0.8F, 0.05F},
    {BARREL, {{0, 1.4F, 0.2F}}, {{0, 1.47F, 0.44F}}, 0.07F, 0.08F, 0.7F, 0.1F},
    {CROUP, {{0, 1.37F, -0.5F}}, {{0, 1.31F, -0.73F}}, 0.17F, 0.15F, 1.1F, 0.06F},
    /* The neck and its crest */
    {LOW_NECK, {{0, 1.29F, 0.58F}}, {{0, 1.55F, 0.88F}}, 0.25F, 0.175F, 0.62F, 0.08F},
    {HIGH_NECK, {{0, 1.55F, 0.88F}}, {{0, 1.73F, 1.1F}}, 0.165F, 0.105F, 0.68F, 0.02F},
    {LOW_NECK, {{0, 1.5F, 0.48F}}, {{0, 1.725F, 0.8F}}, 0.05F, 0.05F, 0.9F, 0.09F},
    {HIGH_NECK, {{0, 1.725F, 0.8F}}, {{0, 1.805F, 1.08F}}, 0.045F, 0.04F, 0.9F, 0.05F},
    /* Skull, face, muzzle, jowl and jaw */
    {POLL, {{0, 1.745F, 1.21F}}, {{0, 1.66F, 1.3F}}, 0.092F, 0.086F, 1.1F, 0.03F},
    {POLL, {{0, 1.66F, 1.3F}}, {{0, 1.44F, 1.48F}}, 0.08F, 0.054F, 0.9F, 0.02F},
    {POLL, {{0, 1.41F, 1.495F}}, {{0, 1.38F, 1.5F}}, 0.06F, 0.054F, 0.95F, 0.02F},
    {POLL, {{0, 1.635F, 1.2F}}, {{0, 1.58F, 1.245F}}, 0.112F, 0.1F, 0.82F, 0.015F},
    {POLL, {{0, 1.55F, 1.28F}}, {{0, 1.36F, 1.435F}}, 0.058F, 0.04F, 1, 0.025F}};

/* The left side. */
static const lump flank[] = {
    /* Ear, brow and nostril */
    {POLL, {{0.052F, 1.81F, 1.18F}}, {{0.07F, 1.88F, 1.19F}}, 0.022F, 0.028F, 0.85F, 0.015F},
    {POLL, {{0.07F, 1.88F, 1.19F}}, {{0.075F, 1.95F, 1.21F}}, 0.026F, 0.01F, 0.85F, 0.005F},
    {POLL, {{0.07F, 1.72F, 1.28F}}, {{0.07F, 1.7F, 1.31F}}, 0.024F, 0.02F, 1, 0.02F},
    {POLL, {{0.038F, 1.425F, 1.515F}}, {{0.038F, 1.405F, 1.525F}}, 0.02F, 0.022F, 1, 0.012F},
    /* Shoulder blade, triceps and breast */
    {FORELEG, {{0.08F, 1.4F, 0.44F}}, {{0.145F, 1.14F, 0.68F}}, 0.07F, 0.085F, 0.85F, 0.1F},
    {FORELEG, {{0.17F, 1.19F, 0.5F}}, {{0.18F, 1.01F, 0.48F}}, 0.15F, 0.11F, 0.68F, 0.07F},
    {BARREL, {{0.075F, 1.08F, 0.7F}}, {{0.07F, 0.97F, 0.62F}}, 0.075F, 0.07F, 0.9F, 0.05F},
    /* Forearm, knee, cannon, fetlock and pastern */
    {FORELEG + 1, {{0.165F, 0.9F, 0.52F}}, {{0.148F, 0.7F, 0.52F}}, 0.095F, 0.066F, 0.8F, 0.04F},
    {FORELEG + 1, {{0.148F, 0.7F, 0.52F}}, {{0.135F, 0.52F, 0.52F}}, 0.063F, 0.043F, 0.85F, 0.008F},
    {FORELEG + 2, {{0.135F, 0.49F, 0.525F}}, {{0.135F, 0.45F, 0.52F}}, 0.051F, 0.046F, 1, 0.015F},
    {FORELEG + 2, {{0.135F, 0.44F, 0.515F}}, {{0.13F, 0.2F, 0.515F}}, 0.04F, 0.038F, 0.8F, 0.015F},
    {FORELEG + 3, {{0.13F, 0.17F, 0.515F}}, {{0.13F, 0.15F, 0.51F}}, 0.047F, 0.049F, 0.92F, 0.02F},
    {FORELEG + 3, {{0.13F, 0.14F, 0.525F}}, {{0.13F, 0.08F, 0.552F}}, 0.04F, 0.048F, 1, 0.01F},
    /* Point of the hip, haunch and buttock */
    {CROUP, {{0.17F, 1.39F, -0.43F}}, {{0.12F, 1.38F, -0.62F}}, 0.06F, 0.11F, 1, 0.06F},
    {HIND_LEG, {{0.145F, 1.27F, -0.6F}}, {{0.19F, 1.02F, -0.49F}}, 0.18F, 0.125F, 0.68F, 0.035F},
    {HIND_LEG, {{0.1F, 1.27F, -0.78F}}, {{0.145F, 0.95F, -0.69F}}, 0.125F, 0.085F, 0.8F, 0.03F},
    /* Gaskin, hamstring, hock, cannon, fetlock and pastern */
    {HIND_LEG + 1,
     {{0.18F, 0.95F, -0.55F}},
     {{0.16F, 0.76F, -0.67F}},
     0.125F,
     0.078F,
     0.7F,
     0.045F},
    {HIND_LEG + 1, {{0.16F, 0.76F, -0.67F}}, {{0.145F, 0.6F, -0.75F}}, 0.07F, 0.046F, 0.8F, 0.01F},
    {HIND_LEG + 1, {{0.15F, 0.85F, -0.72F}}, {{0.145F, 0.63F, -0.82F}}, 0.03F, 0.025F, 0.9F, 0.04F},
    {HIND_LEG + 2,
     {{0.145F, 0.57F, -0.77F}},
     {{0.145F, 0.5F, -0.78F}},
     0.055F,
     0.043F,
     0.9F,
     0.02F},
    {HIND_LEG + 2, {{0.145F, 0.5F, -0.78F}}, {{0.14F, 0.2F, -0.77F}}, 0.044F, 0.039F, 0.8F, 0.01F},
    {HIND_LEG + 3,
     {{0.14F, 0.175F, -0.77F}},
     {{0.14F, 0.155F, -0.775F}},
     0.048F,
     0.05F,
     0.9F,
     0.02F},
    {HIND_LEG + 3, {{0.14F, 0.14F, -0.76F}}, {{0.14F, 0.08F, -0.733F}}, 0.04F, 0.048F, 1, 0.01F}};

static void set_joints(rig *r)
{
    static const joint spine[] = {
        {"barrel", ROOT_JOINT, {{0, 1.25F, 0}}},  {"croup", BARREL, {{0, 1.38F, -0.35F}}},
        {"low neck", BARREL, {{0, 1.3F, 0.55F}}}, {"high neck", LOW_NECK, {{0, 1.58F, 0.88F}}},
        {"poll", HIGH_NECK, {{0, 1.76F, 1.15F}}}, {"dock", CROUP, {{0, 1.42F, -0.84F}}},
        {"tail", TAIL, {{0, 1.2F, -1.02F}}},      {"tail end", TAIL + 1, {{0, 0.85F, -1.05F}}}};
    static const joint legs[] = {{"shoulder", BARREL, {{0.165F, 1.36F, 0.52F}}},
                                 {"elbow", FORELEG, {{0.16F, 0.95F, 0.52F}}},
                                 {"knee", FORELEG + 1, {{0.138F, 0.48F, 0.522F}}},
                                 {"fore hoof", FORELEG + 2, {{0.13F, 0.165F, 0.515F}}},
                                 {"hip", CROUP, {{0.15F, 1.3F, -0.64F}}},
                                 {"stifle", HIND_LEG, {{0.18F, 0.98F, -0.47F}}},
                                 {"hock", HIND_LEG + 1, {{0.145F, 0.57F, -0.77F}}},
                                 {"hind hoof", HIND_LEG + 2, {{0.14F, 0.17F, -0.77F}}}};
    for (int i = 0; i < COUNT_OF(spine); i++) {
        rig_set_joint(r, BARREL + i, spine[i].name, "", spine[i].parent, spine[i].rest);
    }
    for (int i = 0; i < 2 * COUNT_OF(legs); i++) {
        const int side = i / COUNT_OF(legs);
        const joint *j = &legs[i % COUNT_OF(legs)];
        const int part = i % LEG_JOINTS;
        const int index = (j < legs + LEG_JOINTS ? FORELEG : HIND_LEG) + (side * LEG_JOINTS) + part;
        rig_set_joint(r, index, j->name, side ? ".right" : ".left",
                      part == LEG_TOP ? j->parent : index - 1,
                      mul(j->rest, v3(side_sign(side), 1, 1)));
    }
}

static void model_body(clay *body, pen p)
{
    for (int i = 0; i < COUNT_OF(trunk); i++) {
        clay_add(body, &p, trunk[i]);
    }
    for (int i = 0; i < 2 * COUNT_OF(flank); i++) {
        const pen mirrored = pen_on_side(p, i % 2);
        lump l = flank[i / 2];
        l.joint += l.joint >= FORELEG ? i % 2 * LEG_JOINTS : 0;
        clay_add(body, &mirrored, l);
    }
}

/* A dapple grey, with dark legs, ears and muzzle. */
static vec3s coat_color(vec3s at)
{
    const float patches = fractal((at.z * 2.5F) + at.x, at.y * 2.5F, 3, 81);
    const float ring =
        ease(0.25F, 0.7F,
             cells_tile(v2(fract(at.z / 2), fract((at.y - fabsf(at.x)) / 2)), 26, 82).nearest);
    const float dapple = ease(1.15F, 0.8F, at.z) * saturate(0.55F + patches) * ring;
    const float muzzle = ease(0.2F, 0.07F, length(sub(at, v3(0, 1.38F, 1.51F))));
    const float eye =
        ease(0.05F, 0.02F, hypotf(at.y - 1.685F, at.z - 1.3F)) * ease(0.05F, 0.07F, fabsf(at.x));
    const float legs = ease(0.95F, 0.45F, at.y + (0.15F * patches));
    const float dark = glm_max(glm_max(legs, muzzle), glm_max(eye, ease(1.86F, 1.95F, at.y)));
    return blend(blend(v3(0.46F, 0.44F, 0.42F), v3(0.15F, 0.15F, 0.155F), 0.9F * dapple), HAIR,
                 0.94F * dark);
}

static void add_hooves_and_eyes(rig *r, pen p, const clay *body)
{
    static const vec2s hoof[] = {
        {{0, 0}}, {{0.066F, 0}}, {{0.067F, 0.008F}}, {{0.052F, 0.075F}}, {{0.04F, 0.085F}}};
    for (int leg = 0; leg < 4; leg++) {
        const int index = FORELEG + (leg * LEG_JOINTS) + HOOF;
        const vec3s fetlock = r->joints[index].rest;
        pen sheared = pen_at(pen_with(p, SURFACE_HIDE, v3(0.09F, 0.075F, 0.06F)),
                             v3(fetlock.x, 0, fetlock.z + 0.062F));
        sheared.y.z = -0.3F;
        shape_lathe(sheared, hoof, COUNT_OF(hoof), 14);
        rig_bind(r, index);
    }
    for (int side = 0; side < 2; side++) {
        shape_ball(pen_with(p, SURFACE_GLAZE, grey(0.04F)),
                   clay_snap(body, v3(0.09F * side_sign(side), 1.682F, 1.3F), -0.008F), 0.02F,
                   0.034F);
    }
    rig_bind(r, POLL);
}

static pen pen_hair(pen p)
{
    return pen_varied(
        pen_with(p, SURFACE_HIDE, scaled(HAIR, rng_chance(p.random, 0.2F) ? 2.6F : 1)), 0.4F);
}

/* A lock that lies on the body from `root`, along `fall`. */
static void add_lock(pen p, const clay *body, vec3s root, vec3s fall)
{
    vec3s path[6];
    const float lift_m = pen_range(&p, 0.008F, 0.026F);
    path[0] = clay_snap(body, root, -0.004F);
    for (int i = 1; i < COUNT_OF(path); i++) {
        const vec3s step = add(scaled(fall, 0.2F), rng_offset(p.random, grey(0.007F)));
        path[i] = clay_snap(body, add(path[i - 1], step), lift_m);
    }
    shape_tube(pen_hair(p), path, COUNT_OF(path), 0.024F, 0.004F, 4);
}

static void add_mane(rig *r, pen p, const clay *body)
{
    enum {
        LOCKS = 170
    };
    for (int i = 0; i < LOCKS; i++) {
        const float along = ratio(i, LOCKS - 1);
        const float sign = side_sign(i % 2);
        const float length_m =
            pen_range(&p, 0.12F, 0.26F) * (0.6F + (0.5F * sinf(HALF_TURN * along)));
        const vec3s root =
            v3(0.012F * sign, mix(1.6F, 1.87F, sinf(along * 1.5F)), mix(0.46F, 1.15F, along));
        add_lock(p, body, root, scaled(v3(0.45F * sign, -1, 0.12F), length_m));
    }
    for (int i = 0; i < 12; i++) {
        const vec3s fall = add(v3(0, -0.12F, 0.14F), rng_offset(p.random, v3(0.04F, 0.03F, 0.02F)));
        add_lock(p, body, v3(0, 1.85F, 1.2F), fall);
    }
    rig_weigh(r, clay_weigh, body);
}

static void weigh_tail(const void *context, vec3s point, float weights[MAX_JOINTS])
{
    (void)context;
    weights[TAIL] = ease(1.05F, 1.35F, point.y);
    weights[TAIL_END] = ease(1, 0.65F, point.y);
    weights[TAIL + 1] = glm_max(0, 1 - weights[TAIL] - weights[TAIL_END]);
}

static void add_tail(rig *r, pen p)
{
    static const vec3s line[] = {{{0, 1.42F, -0.82F}},  {{0, 1.41F, -0.92F}}, {{0, 1.33F, -0.995F}},
                                 {{0, 1.18F, -1.035F}}, {{0, 1, -1.05F}},     {{0, 0.82F, -1.05F}},
                                 {{0, 0.64F, -1.04F}},  {{0, 0.46F, -1.02F}}};
    static const float spread_m[COUNT_OF(line)] = {0.02F,  0.025F, 0.04F, 0.06F,
                                                   0.078F, 0.085F, 0.08F, 0.06F};
    for (int lock = 0; lock < 70; lock++) {
        const vec3s aside = mul(rng_direction(p.random), v3(0.85F, 0.9F, 1));
        const int count = COUNT_OF(line) - rng_below(p.random, 3);
        vec3s path[COUNT_OF(line)];
        for (int i = 0; i < count; i++) {
            path[i] = moved(line[i], add(aside, rng_offset(p.random, grey(0.2F))), spread_m[i]);
        }
        shape_tube(pen_hair(p), path, count, 0.032F, 0.007F, 4);
    }
    rig_weigh(r, weigh_tail, NULL);
}

void horse_build(rig *r, pen p, const person *rider)
{
    clay body = {0};
    const pen seated = pen_for_thing(p, RIDER_NOUN, CLASS_PERSON);
    p = pen_for_thing(p, HORSE_NOUN, CLASS_HORSE);
    set_joints(r);
    model_body(&body, p);
    const uint32_t first = r->mesh.vertex_count;
    clay_draw(&body, r, pen_with(p, SURFACE_HIDE, grey(1)), 0.019F);
    for (uint32_t i = first; i < r->mesh.vertex_count; i++) {
        r->mesh.vertices[i].tint = coat_color(r->mesh.vertices[i].position);
    }
    add_hooves_and_eyes(r, p, &body);
    add_mane(r, p, &body);
    add_tail(r, p);
    const float hips_m = 0.92F * rider->height_m / STANDARD_HEIGHT_M;
    person_build(r, pen_at(seated, v3(0, SEAT_M - hips_m, 0.08F)), rider, &body);
    tack_build(r, p, &body);
}
