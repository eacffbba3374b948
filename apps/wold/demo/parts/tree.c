#include "tree.h"

#include "../flora/forms.h"
#include "lamps.h"

/* With this seed, the sun of the `dawn` camera shines through a gap, and the limbs round it cut
 * the mist into shafts. */
static const tree_form lime = {
    .seed = 207,
    .height_m = 13.6F,
    .width_m = 14,
    .bare_m = 3.3F,
    .widest = 0.25F,
    .trunk_m = 0.43F,
    .leader = 0.55F,
    .fork_deg = 50,
    .crooked = 0.6F,
    .boughs = 38,
    .bough_m = {{1.35F, 1.0F}},
    .tufts = 8,
    .cards = 4,
    .card_m = 1.1F,
    .rise = -0.25F,
    .bark = SURFACE_BARK,
    .leaves = SURFACE_BEECH_SPRAY,
    .bark_tints = {{{1, 1, 1}}, {{0.9F, 0.9F, 0.9F}}},
    .leaf_tints = {{{0.45F, 0.66F, 0.7F}}, {{0.76F, 0.82F, 0.7F}}, {{0.9F, 0.82F, 0.7F}}}};

void tree_festive_lime(pen p, world *w)
{
    const perches limbs = crown_tree(p, &lime);
    const pen cord = pen_shadeless(pen_with(p, SURFACE_BARK, grey(1)));
    for (const vec3s *limb = limbs.at; limb < limbs.at + limbs.count; limb++) {
        if (limb->y > 4.2F && limb->y < 5.2F) {
            const vec3s hook = raised(*limb, -pen_range(&p, 0.6F, 1));
            shape_rod(cord, hook, *limb, 0.008F);
            lamp_hung(pen_at(cord, hook), w, LAMP_AMBER_PAPER);
        }
    }
}

void tree_young_lime(pen p, float height_m, uint32_t seed)
{
    tree_form young = lime;
    young.seed = seed;
    young.width_m = 10;
    young.trunk_m = 0.3F;
    young.bare_m = 3;
    young.boughs = 24;
    young.tufts = 5;
    young.cards = 3;
    young.card_m = 1.7F;
    crown_tree(pen_scaled(p, height_m / young.height_m), &young);
}

void tree_bush(pen p, float radius_m)
{
    tree_form bush = tree_forms[SPECIES_HAZEL];
    bush.seed = rng_bits(p.random);
    bush.height_m = 0.65F * bush.width_m;
    bush.boughs = 14;
    crown_tree(pen_scaled(p, 2 * radius_m / bush.width_m), &bush);
}
