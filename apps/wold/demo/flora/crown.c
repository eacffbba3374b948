#include "crown.h"

#include "shade.h"
#include "sprays.h"
#include "wood.h"

#include <float.h>

enum {
    MAX_KNOTS = 1536,
    MAX_STEPS = 10, /* of one stretch of wood */
    NO_PARENT = -1
};

/* A point of the skeleton. A stretch of wood is a run of knots, each the parent of the next. */
typedef struct knot {
    vec3s at, heading;
    float from_foot_m; /* along the wood */
    float load;        /* the tips that it feeds */
    int parent;
    bool starts_stretch;
} knot;

typedef struct tree {
    const tree_form *form;
    pen pen;
    knot knots[MAX_KNOTS];
    int knot_count;
    vec3s boughs[MAX_BOUGHS];
} tree;

static int add_knot(tree *t, int parent, vec3s at, bool starts_stretch)
{
    if (t->knot_count == MAX_KNOTS) {
        return parent;
    }
    const knot *before = &t->knots[parent];
    const vec3s step = sub(at, before->at);
    t->knots[t->knot_count] =
        (knot){at, unit(step), before->from_foot_m + length(step), 0, parent, starts_stretch};
    return t->knot_count++;
}

static void grow_trunk(tree *t)
{
    const tree_form *f = t->form;
    const float step_m = f->height_m * f->leader / MAX_STEPS;
    t->knots[0] =
        (knot){.at = v3(0, 2.4F * f->trunk_m, 0), .heading = v3(0, 1, 0), .parent = NO_PARENT};
    t->knot_count = 1;
    for (int i = 0; i < MAX_STEPS; i++) {
        const knot *last = &t->knots[i];
        const vec3s wander = rng_offset(t->pen.random, v3(0.3F, 0, 0.3F));
        const vec3s heading = unit(moved(raised(last->heading, 0.6F), wander, f->crooked));
        add_knot(t, i, moved(last->at, heading, step_m), i == 0);
    }
}

/* Weighing the way back to the foot by the cosine of an angle makes forks of that angle. */
static int handiest_knot(const tree *t, vec3s target)
{
    const float weight = cosf(glm_rad(t->form->fork_deg));
    int best = MAX_STEPS;
    float least = FLT_MAX;
    for (int i = 0; i < t->knot_count; i++) {
        const knot *k = &t->knots[i];
        const float cost = length(sub(target, k->at)) + (weight * k->from_foot_m);
        if (cost < least && k->at.y > 0.8F * t->form->bare_m) {
            least = cost;
            best = i;
        }
    }
    return best;
}

/* Returns the knot at its end. */
static int grow_to(tree *t, vec3s target, float step_m)
{
    int last = handiest_knot(t, target);
    const knot from = t->knots[last];
    const float span = length(sub(target, from.at));
    const int steps = (int)glm_min((float)pieces(span, step_m), MAX_STEPS);
    for (int i = 1; i <= steps; i++) {
        const float share = ratio(i, steps);
        const vec3s bow =
            raised(scaled(from.heading, 0.5F * (1 - share)), -0.5F * t->form->rise * share);
        const vec3s kink =
            rng_offset(t->pen.random, grey(0.3F * t->form->crooked * span / (float)steps));
        const vec3s at = moved(blend(from.at, target, share), bow, span * share * (1 - share));
        last = add_knot(t, last, i < steps ? add(at, kink) : target, i == 1);
    }
    return last;
}

static vec3s crown_centre(const tree_form *f)
{
    return v3(0, mix(f->bare_m, f->height_m, f->widest), 0);
}

/* The outline is an egg, with bulges. */
static vec3s place_in_crown(const tree *t)
{
    const tree_form *f = t->form;
    const vec3s centre = crown_centre(f);
    const vec3s out = rng_direction(t->pen.random);
    const float radius_m = (f->width_m / 2) - f->bough_m.x;
    const float half_m = out.y > 0 ? f->height_m - centre.y - f->bough_m.y
                                   : centre.y - f->bare_m - (f->bough_m.y / 2);
    const float bulge =
        1 + (0.22F * noise((1.5F * out.x) + out.y, (1.5F * out.z) - out.y, f->seed));
    return moved(centre, mul(out, v3(radius_m * bulge, half_m, radius_m * bulge)),
                 pen_range(&t->pen, 0.65F, 1));
}

/* Of a few places, each takes the farthest from the others (Mitchell's best candidate). */
static void place_boughs(tree *t)
{
    t->boughs[0] =
        v3(t->knots[MAX_STEPS].at.x, t->form->height_m - t->form->bough_m.y - (t->form->card_m / 2),
           t->knots[MAX_STEPS].at.z);
    for (int i = 1; i < t->form->boughs; i++) {
        float most_room = -1;
        for (int attempt = 0; attempt < 8; attempt++) {
            const vec3s at = place_in_crown(t);
            float room = FLT_MAX;
            for (int other = 0; other < i; other++) {
                room = glm_min(room, length(sub(at, t->boughs[other])));
            }
            if (room > most_room) {
                most_room = room;
                t->boughs[i] = at;
            }
        }
    }
}

static vec3s leaf_tint(const tree_form *f, float turned)
{
    return turned < 0.5F ? blend(f->leaf_tints[0], f->leaf_tints[1], saturate(2 * turned))
                         : blend(f->leaf_tints[1], f->leaf_tints[2], saturate((2 * turned) - 1));
}

/* `out` points away from the middle of the bough and of the crown. */
static void clothe_tuft(const tree *t, const knot *tip, vec3s out, float turned)
{
    const tree_form *f = t->form;
    rng *random = t->pen.random;
    const vec3s base = t->knots[tip->parent].at;
    for (int i = 0; i < f->cards; i++) {
        const vec3s spread = rng_direction(random);
        const vec3s along = unit(
            raised(add(moved(scaled(tip->heading, 0.3F), out, 0.45F), mul(spread, v3(1, 0.6F, 1))),
                   f->rise));
        const float size_m = f->card_m * rng_range(random, 0.7F, 1.2F);
        card c = {.reach = scaled(along, size_m), .fold = 0.35F};
        c.foot = moved(blend(base, tip->at, rng_range(random, 0.4F, 1)), along, -0.08F * size_m);
        c.facing = moved(raised(out, 0.4F), rng_direction(random), 0.9F);
        c.normal = moved(moved(raised(out, 0.45F), along, 0.3F), unit(c.facing), 0.35F);
        pen leaves =
            pen_with(t->pen, f->leaves, leaf_tint(f, turned + rng_range(random, -0.12F, 0.12F)));
        leaves.casts_shade = i == 0;
        spray_card(pen_varied(leaves, 0.15F), c);
    }
}

static void clothe_bough(tree *t, vec3s centre)
{
    const tree_form *f = t->form;
    const vec3s from_middle = sub(centre, crown_centre(f));
    const vec3s outward =
        unit(glms_vec3_div(from_middle, v3(f->width_m, f->height_m - f->bare_m, f->width_m)));
    const float size = pen_range(&t->pen, 0.7F, 1.2F);
    const float turned = 0.4F + (0.45F * from_middle.y / (f->height_m - f->bare_m)) +
                         (0.15F * outward.x) + pen_range(&t->pen, -0.25F, 0.25F);
    for (int i = 0; i < pieces((float)f->tufts * size, 1); i++) {
        const vec3s out = unit(moved(raised(rng_direction(t->pen.random), 0.2F), outward, 0.35F));
        const vec3s target = moved(centre, mul(out, v3(f->bough_m.x, f->bough_m.y, f->bough_m.x)),
                                   size * pen_range(&t->pen, 0.6F, 1.05F));
        const int tip = grow_to(t, target, 0.8F * f->bough_m.x);
        clothe_tuft(t, &t->knots[tip], unit(moved(out, outward, 0.9F)),
                    turned + (0.2F * dot(out, outward)));
        t->knots[tip].load += 1;
    }
}

/* Leonardo's rule: a limb is about as thick in section as all that it carries. */
static ring ring_at(const tree *t, const knot *k)
{
    const tree_form *f = t->form;
    const float height = k->at.y / f->height_m;
    const float radius =
        f->trunk_m * powf(k->load / t->knots[0].load, 0.52F) * (1 - (0.35F * height));
    return (ring){k->at, glm_max(radius, 0.004F), 0,
                  blend(f->bark_tints[0], f->bark_tints[1], ease(0.15F, 0.55F, height))};
}

/* Returns the first knot of the next stretch. */
static int draw_stretch(const tree *t, int first)
{
    ring rings[FOOT_RINGS + MAX_STEPS];
    int count = 1;
    if (first == 1) {
        wood_foot(rings, t->form->trunk_m);
        for (count = 0; count < FOOT_RINGS; count++) {
            rings[count].tint = mul(rings[count].tint, t->form->bark_tints[0]);
        }
    } else {
        rings[0] = ring_at(t, &t->knots[first]);
        rings[0].at = t->knots[t->knots[first].parent].at;
        rings[0].radius *= 1.15F;
    }
    int next = first;
    do {
        rings[count++] = ring_at(t, &t->knots[next++]);
    } while (next < t->knot_count && !t->knots[next].starts_stretch);
    rings[count - 1].radius *= t->knots[next - 1].load > 1 ? 0.8F : 0.4F;
    pen bark = pen_with(t->pen, t->form->bark, grey(1));
    bark.casts_shade = rings[0].radius > 0.06F;
    wood_tube(bark, rings, count);
    return next;
}

perches crown_tree(pen p, const tree_form *form)
{
    rng random = rng_seeded(form->seed);
    const uint32_t first_vertex = p.mesh->vertex_count;
    tree t = {.form = form, .pen = p};
    perches found = {.count = form->boughs};
    t.pen.random = &random;
    grow_trunk(&t);
    place_boughs(&t);
    for (int i = 0; i < form->boughs; i++) {
        const int end =
            grow_to(&t, raised(t.boughs[i], -0.4F * form->bough_m.y), form->height_m / 14);
        found.at[i] = t.knots[t.knots[end].parent].at;
    }
    for (int i = 0; i < form->boughs; i++) {
        clothe_bough(&t, t.boughs[i]);
    }
    for (int i = t.knot_count - 1; i > 0; i--) {
        t.knots[t.knots[i].parent].load += t.knots[i].load;
    }
    for (int first = 1; first < t.knot_count;) {
        first = draw_stretch(&t, first);
    }
    shade_plant(p.mesh, first_vertex);
    return found;
}
