#include "tree.h"

#include "lamps.h"
#include "plants.h"

enum {
    LIMB_POINTS = 6,
    TWIG_LEVEL = 3
};

typedef struct limb {
    vec3s base, direction;
    float length_m, radius;
    int level; /* 0 is the trunk */
} limb;

static vec3s along_limb(const vec3s *path, float share)
{
    const float at = glm_min(share * (LIMB_POINTS - 1), LIMB_POINTS - 1.001F);
    return blend(path[(int)at], path[(int)at + 1], fract(at));
}

/* Normals follow the crown, and the inside is darker. */
static void clothe_twig(pen p, const broadleaf *kind, const vec3s *path)
{
    const vec3s crown = v3(0, kind->height * 0.58F, 0);
    const vec3s twig = unit(sub(path[LIMB_POINTS - 1], path[0]));
    const vec3s season =
        blend(v3(0.66F, 0.95F, 0.8F), v3(1, 0.9F, 0.8F),
              ease(-0.4F, 0.4F, noise(path[0].x * 0.5F, (path[0].y + path[0].z) * 0.5F, 9)));
    for (int i = 0; i < kind->cards_a_twig; i++) {
        const vec3s foot = along_limb(path, ratio(i + 1, kind->cards_a_twig + 1) + 0.1F);
        const vec3s out = sub(foot, crown);
        const float exposure = mix(0.55F, 1, ease(0.1F, 0.42F, length(out) / kind->height));
        const vec3s up =
            scaled(unit(add(raised(twig, -0.25F), rng_direction(p.random))), kind->card_m);
        const vec3s facing = raised(rng_direction(p.random), 0.4F);
        const vec3s normal = add(unit(out), rng_offset(p.random, grey(0.45F)));
        pen leaves = pen_varied(pen_with(p, SURFACE_FOLIAGE, scaled(season, exposure)), 0.3F);
        leaves.sky = exposure;
        leaves.casts_shade = i == 0 && rng_chance(p.random, 0.5F); /* a card is mostly holes */
        plant_card(leaves, kind->leaves, foot, up, facing, normal);
    }
}

static void hang_lantern(pen p, world *w, vec3s branch)
{
    const vec3s hook = raised(branch, -pen_range(&p, 0.6F, 1.3F));
    shape_rod(pen_shadeless(p), hook, branch, 0.008F);
    lamp_hung(pen_at(p, hook), w, LAMP_AMBER_PAPER);
}

static void grow(pen p, const broadleaf *kind, limb l)
{
    static const int forks[2][TWIG_LEVEL] = {{12, 6, 5}, {6, 4, 3}};
    static const int sides[TWIG_LEVEL + 1] = {12, 7, 4, 3};
    vec3s path[LIMB_POINTS] = {l.base};
    vec3s heading = l.direction;
    for (int i = 1; i < LIMB_POINTS; i++) {
        heading = unit(raised(add(heading, rng_offset(p.random, grey(l.level ? 0.26F : 0.09F))),
                              l.level == 1 ? 0.06F : -0.03F));
        path[i] = moved(path[i - 1], heading, l.length_m / (LIMB_POINTS - 1));
    }
    if (l.level == TWIG_LEVEL) {
        clothe_twig(p, kind, path);
    }
    if (l.level < 2) {
        shape_tube(p, path, LIMB_POINTS, l.radius, l.radius * 0.35F, sides[l.level]);
    } else if (!kind->distant) {
        shape_tube(pen_shadeless(p), path, LIMB_POINTS, l.radius, l.radius * 0.3F, sides[l.level]);
    }
    if (l.level == TWIG_LEVEL) {
        return;
    }
    if (kind->festive && l.level == 1 && l.base.y < kind->height * 0.44F) {
        hang_lantern(p, kind->festive, path[3]);
    }
    const int *children = forks[kind->distant];
    const float turn = pen_range(&p, 0, TURN);
    for (int i = 0; i < children[l.level]; i++) {
        const float share =
            mix(l.level ? 0.3F : kind->bare_share, 1, ratio(i, children[l.level] - 1));
        const vec3s aside = l.level ? unit(cross(heading, rng_direction(p.random)))
                                    : around(turn + (2.4F * (float)i), 1);
        const float splay = mix(l.level ? 1.9F : kind->splay, 0.3F,
                                square(l.level ? share : ratio(i, children[0] - 1)));
        grow(p, kind,
             (limb){along_limb(path, share), unit(moved(heading, aside, splay)),
                    l.length_m * (l.level ? 0.52F : kind->limb_share) * pen_range(&p, 0.8F, 1.15F),
                    l.radius * mix(1, 0.35F, share) * 0.66F, l.level + 1});
    }
}

void tree_broadleaf(pen p, const broadleaf *kind)
{
    const float radius = kind->height * 0.036F;
    const vec2s roots[] = {{{radius * 1.9F, -0.3F}},
                           {{radius * 1.35F, 0.12F}},
                           {{radius * 1.08F, 0.45F}},
                           {{radius * 0.8F, 1}}};
    p = pen_with(p, SURFACE_BARK, grey(1));
    shape_lathe(p, roots, COUNT_OF(roots), 12);
    grow(p, kind, (limb){grey(0), v3(0, 1, 0), kind->height * 0.54F, radius, 0});
}

/* Drooping boughs up a straight stem. */
static void fir(pen p, float height, float spread, int boughs)
{
    const vec3s stem[2] = {v3(0, -1, 0), v3(0, height * 0.95F, 0)};
    shape_tube(pen_with(p, SURFACE_BARK, grey(0.8F)), stem, 2, height * 0.018F, 0.02F, 5);
    for (int i = 0; i < boughs; i++) {
        const float share = ratio(i, boughs - 1);
        const float reach = mix(spread, 0.8F, share) * pen_range(&p, 0.75F, 1.2F);
        const vec3s out = around((2.4F * (float)i) + pen_range(&p, -0.3F, 0.3F), 1);
        const vec3s facing = add(v3(0, 1, 0), rng_offset(p.random, v3(1.6F, 0, 1.6F)));
        const vec3s up =
            i + 2 < boughs ? scaled(raised(out, mix(-0.6F, -0.2F, share)), reach) : v3(0, 1.3F, 0);
        const pen needles =
            pen_varied(pen_with(p, SURFACE_FOLIAGE, grey(mix(0.6F, 1, share))), 0.3F);
        plant_card(needles, SPRIG_FIR, v3(0, height * mix(0.16F, 0.95F, share), 0), up, facing,
                   raised(out, 0.7F));
    }
}

void tree_prototypes(world *w)
{
    static const int boughs[TREE_DISTANCES] = {230, 130, 70};
    for (int distance = 0; distance < TREE_DISTANCES; distance++) {
        rng random = rng_seeded((uint32_t)(70 + distance));
        mesh *species = &w->prototypes[distance * TREE_SPECIES];
        const broadleaf oak = {.height = 12,
                               .bare_share = 0.46F,
                               .limb_share = 0.7F,
                               .splay = 1.6F,
                               .leaves = SPRIG_OAK,
                               .card_m = 2 + (0.4F * (float)distance),
                               .cards_a_twig = 5 - distance,
                               .distant = true};
        tree_broadleaf(pen_on(&species[0], &random), &oak);
        fir(pen_on(&species[1], &random), 15, 4.6F, boughs[distance]);
        fir(pen_on(&species[2], &random), 11, 3.8F, boughs[distance]);
    }
}
