#include "person.h"

#include "clothes.h"
#include "loads.h"

#include <stdio.h>

#define LEATHER v3(0.085F, 0.055F, 0.04F)
#define SKIN v3(0.44F, 0.27F, 0.185F)

/* Where the joints of the left side rest. Limbs are modelled as they are used, since skinning
 * pinches what it bends far. */
typedef struct limbs {
    vec3s at[SIDE_JOINTS];
} limbs;

static limbs limbs_of(const person *who, int side, bool seated)
{
    static const vec3s forearms[] = {
        [GRIP_NOTHING] = {{0.02F, -0.8F, 0.55F}}, [GRIP_CLASP] = {{-0.55F, -0.3F, 0.78F}},
        [GRIP_TALK] = {{-0.05F, 0.05F, 1}},       [GRIP_STAFF] = {{0.2F, 0.1F, 1}},
        [GRIP_BASKET] = {{0.2F, -0.35F, 0.9F}},   [GRIP_LANTERN] = {{0.15F, 0.12F, 1}},
        [GRIP_REINS] = {{-0.45F, -0.12F, 0.9F}}};
    const vec3s forearm = unit(forearms[who->hands[side]]);
    limbs l;
    l.at[THIGH] = v3(0.09F, 0.92F, 0);
    l.at[SHIN] = seated ? v3(0.29F, 0.68F, 0.29F) : v3(0.095F, 0.5F, 0.025F);
    l.at[FOOT] = seated ? v3(0.375F, 0.285F, 0.17F) : v3(0.095F, 0.085F, 0);
    l.at[TOES] = add(l.at[FOOT], v3(0, -0.085F, 0.125F));
    l.at[ARM] = v3(0.175F * who->girth, 1.39F, 0);
    l.at[FOREARM] = v3(0.215F * who->girth, 1.12F, 0.055F);
    l.at[HAND] = moved(l.at[FOREARM], forearm, 0.26F);
    l.at[HELD] = moved(l.at[HAND], forearm, 0.065F);
    return l;
}

static void set_joints(rig *r, const pen *p, const limbs sides[2])
{
    static const char *const names[SIDE_JOINTS] = {"thigh", "shin",    "foot", "toes",
                                                   "arm",   "forearm", "hand", "held"};
    rig_set_joint(r, ROOT_JOINT, "root", "", ROOT_JOINT, grey(0));
    rig_set_joint(r, PELVIS, "pelvis", "", ROOT_JOINT, pen_point(p, v3(0, 0.92F, 0)));
    rig_set_joint(r, CHEST, "chest", "", PELVIS, pen_point(p, v3(0, 1.1F, 0)));
    rig_set_joint(r, HEAD, "head", "", CHEST, pen_point(p, v3(0, 1.52F, 0)));
    for (int side = 0; side < 2; side++) {
        const pen mirrored = pen_on_side(*p, side);
        for (int part = 0; part < SIDE_JOINTS; part++) {
            const int index = side_joint(side, part);
            const int parent = part == THIGH ? PELVIS : part == ARM ? CHEST : index - 1;
            rig_set_joint(r, index, names[part], side ? ".right" : ".left", parent,
                          pen_point(&mirrored, sides[side].at[part]));
        }
    }

    for (int i = 0; i < DRAPE_ROWS * DRAPE_COLUMNS; i++) {
        char number[16];
        (void)snprintf(number, sizeof number, ".%d", i);
        rig_set_joint(r, DRAPE + i, "drape", number, PELVIS, pen_point(p, drape_rest(i)));
    }
}

static void build_head(rig *r, pen p, const person *who)
{
    static const lump face[] = {
        {HEAD, {{0, 1.665F, 0}}, {{0, 1.665F, 0.025F}}, 0.08F, 0.078F, 0.92F, 0.01F},
        {HEAD, {{0, 1.61F, 0.035F}}, {{0, 1.548F, 0.075F}}, 0.064F, 0.027F, 1, 0.02F},
        {HEAD, {{0, 1.58F, 0}}, {{0, 1.47F, 0}}, 0.048F, 0.052F, 1, 0.015F},
        {HEAD, {{0, 1.65F, 0.098F}}, {{0, 1.608F, 0.116F}}, 0.006F, 0.012F, 1.15F, 0.012F},
        {HEAD, {{-0.04F, 1.664F, 0.09F}}, {{0.04F, 1.664F, 0.09F}}, 0.013F, 0.013F, 1, 0.012F},
        {HEAD, {{0, 1.576F, 0.098F}}, {{0, 1.576F, 0.098F}}, 0.009F, 0.009F, 2.4F, 0.008F}};
    static const lump beard = {
        HEAD, {{0, 1.565F, 0.058F}}, {{0, 1.515F, 0.105F}}, 0.047F, 0.018F, 1.2F, 0.01F};
    clay c = {0};
    for (int i = 0; i < COUNT_OF(face); i++) {
        clay_add(&c, &p, face[i]);
    }
    const uint32_t first = r->mesh.vertex_count;
    clay_draw(&c, r, pen_with(p, SURFACE_HIDE, SKIN), 0.008F);
    const float size = length(p.y);
    for (uint32_t i = first; i < r->mesh.vertex_count; i++) {
        vertex *v = &r->mesh.vertices[i];
        const vec3s at = scaled(sub(v->position, p.origin), 1 / size);
        const float eye =
            ease(0.022F, 0.008F, hypotf(fabsf(at.x) - 0.032F, 1.6F * (at.y - 1.644F)));
        const float mouth = ease(0.028F, 0.012F, hypotf(at.x, 3 * (at.y - 1.575F)));
        const float hair = ease(1.69F, 1.71F, at.y + (9 * square(at.x)));
        v->tint =
            blend(v->tint, v3(0.06F, 0.04F, 0.03F), glm_max(hair, (0.8F * eye) + (0.45F * mouth)));
    }
    if (who->beard) {
        c = (clay){.wrinkle_m = 0.004F};
        clay_add(&c, &p, beard);
        clay_draw(&c, r, pen_with(p, SURFACE_WOOL, v3(0.25F, 0.23F, 0.2F)), 0.01F);
    }
}

static void build_leg(rig *r, pen p, const person *who, const limbs *l, int side)
{
    const pen m = pen_on_side(p, side);
    const int first = side_joint(side, 0);
    const vec3s knee = l->at[SHIN];
    const vec3s ankle = l->at[FOOT];
    const vec3s calf = add(blend(knee, ankle, 0.3F), v3(0, 0, -0.008F));
    const vec3s cuff = blend(knee, ankle, 0.4F);
    const vec3s ball = raised(l->at[TOES], 0.03F);
    clay c = {.wrinkle_m = 0.006F};
    clay_add(&c, &m, (lump){first + THIGH, l->at[THIGH], knee, 0.078F, 0.058F, 1, 0.01F});
    clay_add(&c, &m, (lump){first + SHIN, knee, calf, 0.055F, 0.052F, 1, 0.01F});
    clay_draw(&c, r, pen_with(p, SURFACE_WOOL, blend(who->tunic, grey(0.06F), 0.7F)), 0.02F);

    const lump boot[] = {
        {first + SHIN, cuff, raised(ankle, 0.03F), 0.056F, 0.045F, 0.95F, 0.01F},
        {first + SHIN, blend(knee, ankle, 0.33F), cuff, 0.062F, 0.06F, 0.95F, 0.004F},
        {first + FOOT, add(ankle, v3(0, -0.047F, -0.025F)), ball, 0.04F, 0.032F, 1.15F, 0.03F},
        {first + FOOT, ankle, ball, 0.04F, 0.028F, 1, 0.02F},
        {first + TOES, ball, add(ball, v3(0, -0.006F, 0.062F)), 0.03F, 0.021F, 1.45F, 0.01F}};
    c = (clay){.wrinkle_m = 0.0015F};
    for (int i = 0; i < COUNT_OF(boot); i++) {
        clay_add(&c, &m, boot[i]);
    }
    clay_draw(&c, r, pen_with(p, SURFACE_LEATHER, LEATHER), 0.014F);
}

static void build_arm(rig *r, pen p, const person *who, const limbs *l, int side)
{
    const pen m = pen_on_side(p, side);
    const int first = side_joint(side, 0);
    const vec3s elbow = l->at[FOREARM];
    const vec3s wrist = l->at[HAND];
    const vec3s fist = l->at[HELD];
    const vec3s cuff = blend(elbow, wrist, 0.8F);
    clay c = {.wrinkle_m = 0.007F};
    clay_add(&c, &m,
             (lump){first + ARM, blend(l->at[ARM], elbow, 0.25F), elbow, 0.045F, 0.052F, 1, 0.01F});
    clay_add(&c, &m, (lump){first + FOREARM, elbow, cuff, 0.052F, 0.043F, 1, 0.01F});
    clay_add(&c, &m,
             (lump){first + FOREARM, elbow, raised(cuff, -0.04F), 0.04F, 0.03F, 0.8F, 0.03F});
    clay_draw(&c, r, pen_with(p, SURFACE_WOOL, who->tunic), 0.014F);

    const lump hand[] = {{first + FOREARM, cuff, wrist, 0.028F, 0.025F, 0.85F, 0.01F},
                         {first + HAND, wrist, fist, 0.026F, 0.04F, 0.62F, 0.01F},
                         {first + HAND, add(fist, v3(-0.012F, 0.022F, 0.016F)),
                          add(fist, v3(-0.012F, -0.024F, 0.01F)), 0.022F, 0.02F, 1.1F, 0.006F},
                         {first + HAND, raised(wrist, 0.012F), add(fist, v3(-0.026F, 0.036F, 0)),
                          0.015F, 0.01F, 1, 0.006F}};
    c = (clay){0};
    for (int i = 0; i < COUNT_OF(hand); i++) {
        clay_add(&c, &m, hand[i]);
    }
    clay_draw(&c, r, pen_with(p, SURFACE_HIDE, SKIN), 0.009F);
}

void person_build(rig *r, pen p, const person *who, const clay *mount)
{
    p = pen_scaled(p, who->height_m / STANDARD_HEIGHT_M);
    const limbs sides[2] = {limbs_of(who, 0, mount != NULL), limbs_of(who, 1, mount != NULL)};
    set_joints(r, &p, sides);
    build_head(r, p, who);
    for (int side = 0; side < 2; side++) {
        build_leg(r, p, who, &sides[side], side);
        build_arm(r, p, who, &sides[side], side);
    }
    clothes_build(r, p, who, mount);
    loads_build(r, p, who);
}
