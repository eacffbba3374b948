/* Grounds of living and fallen plants. */
#include "scene/patterns/painters.h"

static const albedo lush_green = {0.062F, 0.102F, 0.025F};
static const albedo olive_green = {0.128F, 0.150F, 0.040F};
static const albedo straw = {0.300F, 0.245F, 0.105F};
static const albedo moss_green = {0.078F, 0.100F, 0.026F};
static const albedo humus = {0.062F, 0.044F, 0.028F};

void plant_tuft(canvas *ground, spot root, float base_m, int blades, float length_m, float dryness)
{
    const albedo green = albedo_blend(lush_green, olive_green,
                                      clamped(dryness + canvas_random(ground, -0.3F, 0.3F), 0, 1));
    const float combed = canvas_random(ground, 0, 1);
    for (int i = 0; i < blades; i++) {
        const bool dead = canvas_random(ground, 0, 1) < 0.03F + 0.2F * dryness * dryness;
        stalk blade = {.taper = 0.6F, .root_m = base_m, .roughness = dead ? 0.85F : 0.7F};
        blade.root = canvas_spot_near(ground, root, 0.2F * length_m);
        blade.turns = combed + canvas_random(ground, -0.35F, 0.35F);
        blade.length_m = length_m * canvas_random(ground, 0.5F, 1.2F);
        blade.width_m = canvas_random(ground, 0.0045F, 0.009F);
        blade.bend = canvas_random(ground, -0.25F, 0.25F);
        blade.tip_m = base_m + blade.length_m * canvas_random(ground, 0.15F, 0.45F);
        blade.tip_color = canvas_random_color(ground, green, dead ? straw : green, 0.25F);
        blade.root_color = albedo_scale(blade.tip_color, 0.8F);
        blade.tip_color = albedo_scale(blade.tip_color, 1.3F);
        canvas_lay_stalk(ground, &blade);
    }
}

static void plant_clover(canvas *ground, spot root, float base_m)
{
    stalk leaflet = {.root = root, .taper = 0.8F, .roughness = 0.65F};
    leaflet.turns = canvas_random(ground, 0, 1);
    leaflet.width_m = leaflet.length_m = canvas_random(ground, 0.011F, 0.018F);
    leaflet.root_m = leaflet.tip_m = base_m + canvas_random(ground, 0.015F, 0.035F);
    leaflet.tip_color =
        canvas_random_color(ground, (albedo){0.066F, 0.112F, 0.036F}, lush_green, 0.2F);
    leaflet.root_color = albedo_scale(leaflet.tip_color, 1.5F);
    for (int i = 0; i < 3; i++) {
        leaflet.turns += 1.0F / 3;
        canvas_lay_stalk(ground, &leaflet);
    }
}

void paint_grass(canvas *ground)
{
    const float *swell = canvas_noise(ground, 9, 9, 3, 0.6F);
    const float *dry = canvas_noise(ground, 5, 5, 4, 0.85F);
    const float *thick = canvas_noise(ground, 8, 8, 3, 0.8F);
    const float *grain = canvas_noise(ground, 110, 110, 2, 1);
    const float swell_m = 0.007F;
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        const albedo thatch = albedo_blend(humus, straw, 0.28F + 0.06F * dry[i]);
        const albedo color = albedo_blend(thatch, moss_green, ramp(grain[i] - dry[i], -1.8F, 0.6F));
        ground->texels[i] = (ground_texel){albedo_scale(color, 1 + 0.12F * grain[i]),
                                           swell_m * swell[i] + 0.0012F * grain[i], 0.95F};
    }
    for (int i = 0; i < 5000; i++) {
        const spot at = canvas_random_spot(ground);
        const float vigour = ramp(thick[at.index] + 0.5F * swell[at.index], -2.2F, 1.8F);
        plant_tuft(ground, at, swell_m * swell[at.index], 3 + (int)(6 * vigour),
                   blend(0.035F, 0.085F, vigour), ramp(dry[at.index], -2.6F, 2.6F));
    }
    for (int i = 0; i < 14000; i++) {
        const spot at = canvas_random_spot(ground);
        if (-dry[at.index] - thick[at.index] > canvas_random(ground, 0.6F, 3.5F))
            plant_clover(ground, at, swell_m * swell[at.index]);
    }
    ground->steepness = 0.35F;
    ground->shading = 0.3F;
}

/* It lies on what is there. */
static stalk fallen(canvas *ground, spot at, float length_m, float width_m, float lift_m)
{
    const float base_m = ground->texels[at.index].height_m;
    stalk piece = {.root = at, .length_m = length_m, .width_m = width_m, .roughness = 0.8F};
    piece.turns = canvas_random(ground, 0, 1);
    piece.bend = canvas_random(ground, -0.12F, 0.12F);
    piece.root_m = base_m + lift_m * canvas_random(ground, 0.3F, 1);
    piece.tip_m = base_m + lift_m * canvas_random(ground, 0.3F, 1.5F);
    return piece;
}

static void drop_needle(canvas *ground, spot at)
{
    stalk needle = fallen(ground, at, canvas_random(ground, 0.035F, 0.075F), 0.0035F, 0.003F);
    needle.root_color = needle.tip_color = canvas_random_color(
        ground, (albedo){0.085F, 0.06F, 0.038F}, (albedo){0.25F, 0.17F, 0.09F}, 0.3F);
    canvas_lay_stalk(ground, &needle);
}

static void drop_leaf(canvas *ground, spot at)
{
    const float length_m = canvas_random(ground, 0.045F, 0.095F);
    stalk leaf = fallen(ground, at, length_m, 0.58F * length_m, 0.011F);
    const bool fresh = canvas_random(ground, 0, 1) < 0.15F;
    leaf.taper = 1;
    leaf.roughness = 0.7F;
    leaf.tip_color = canvas_random_color(
        ground, (albedo){0.06F, 0.046F, 0.032F},
        fresh ? (albedo){0.27F, 0.2F, 0.1F} : (albedo){0.18F, 0.115F, 0.06F}, 0.2F);
    leaf.root_color = albedo_scale(leaf.tip_color, 0.75F);
    canvas_lay_stalk(ground, &leaf);
}

static void drop_twig(canvas *ground, spot at)
{
    const float length_m = canvas_random_size(ground, 0.1F, 0.4F);
    stalk twig = fallen(ground, at, length_m, 0.005F + 0.02F * length_m, 0.022F);
    twig.taper = 0.2F;
    twig.root_color = canvas_random_color(ground, humus, (albedo){0.21F, 0.175F, 0.13F}, 0.2F);
    twig.tip_color = albedo_scale(twig.root_color, 1.2F);
    canvas_lay_stalk(ground, &twig);
    twig.turns += canvas_random(ground, 0.05F, 0.12F);
    twig.length_m *= canvas_random(ground, 0.2F, 0.6F);
    twig.width_m *= 0.7F;
    canvas_lay_stalk(ground, &twig);
}

void paint_litter(canvas *ground)
{
    const float *swell = canvas_noise(ground, 7, 7, 4, 0.55F);
    const float *mossy = canvas_noise(ground, 7, 7, 5, 0.75F);
    const float *leafy = canvas_noise(ground, 6, 6, 3, 0.8F);
    const float *grain = canvas_noise(ground, 90, 90, 3, 0.9F);
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        const float moss = ramp(mossy[i] + 0.3F * grain[i], 0.6F, 1.5F);
        const albedo color = albedo_blend(humus, albedo_scale(moss_green, 0.8F), moss);
        ground->texels[i] = (ground_texel){albedo_scale(color, 1.1F + 0.2F * grain[i]),
                                           0.008F * (swell[i] + moss) + 0.001F * grain[i], 0.95F};
    }
    for (int i = 0; i < 28000; i++) {
        const spot at = canvas_random_spot(ground);
        if (mossy[at.index] > canvas_random(ground, 0.2F, 1.8F) && i % 7 != 0)
            continue;
        if (i % 150 == 0)
            drop_twig(ground, at);
        else if (canvas_random(ground, 0, 1) < 0.02F + 0.2F * ramp(leafy[at.index], -1, 1.5F))
            drop_leaf(ground, at);
        else
            drop_needle(ground, at);
    }
    ground->steepness = 0.6F;
    ground->shading = 0.4F;
}

typedef struct tree {
    spot at;
    float radius_m, top_m;
    albedo color;
} tree;

static float distance_m(const canvas *ground, spot a, spot b)
{
    return ground->texel_m[0] *
           hypotf(remainderf(a.x - b.x, CANVAS_PX), remainderf(a.y - b.y, CANVAS_PX));
}

/* Boughs on a dome. */
static void grow_broadleaf(canvas *ground, const tree *crown)
{
    for (int i = 0; i < 10 + (int)(3 * crown->radius_m * crown->radius_m); i++) {
        stone bough = {.at = canvas_spot_near(ground, crown->at, 0.85F * crown->radius_m),
                       .roughness = 0.85F};
        const float out = distance_m(ground, bough.at, crown->at) / crown->radius_m;
        bough.radius_m = canvas_random(ground, 0.7F, 1.6F);
        bough.rise_m = 0.8F * bough.radius_m;
        bough.base_m = crown->top_m - crown->radius_m * out * out - canvas_random(ground, 0, 0.8F);
        bough.color = canvas_random_color(ground, crown->color, crown->color, 0.14F);
        canvas_lay_stone(ground, &bough);
    }
}

/* Whorls of branches that droop from a spire. */
static void grow_conifer(canvas *ground, const tree *crown)
{
    stalk branch = {.root = crown->at, .taper = 0.75F, .roughness = 0.9F};
    for (int i = 0; i < 26; i++) {
        const float share = canvas_random(ground, 0.3F, 1);
        branch.turns += 0.382F;
        branch.length_m = share * crown->radius_m;
        branch.width_m = 0.45F + 0.25F * branch.length_m;
        branch.root_m = crown->top_m + 2 - branch.length_m;
        branch.tip_m = branch.root_m - branch.length_m;
        branch.root_color = branch.tip_color =
            canvas_random_color(ground, crown->color, crown->color, 0.15F);
        canvas_lay_stalk(ground, &branch);
    }
}

void paint_forest(canvas *ground)
{
    const float *stand = canvas_noise(ground, 5, 5, 3, 0.8F);
    const float *age = canvas_noise(ground, 7, 7, 2, 0.7F);
    const float *leaves = canvas_noise(ground, 120, 120, 2, 0.9F);
    const albedo undergrowth = {0.022F, 0.032F, 0.014F};
    for (int i = 0; i < CANVAS_TEXELS; i++)
        ground->texels[i] = (ground_texel){undergrowth, 0, 1};
    for (int i = 0; i < 3200; i++) {
        tree crown = {.at = canvas_random_spot(ground)};
        /* None comes up under another. */
        if (ground->texels[crown.at.index].height_m > 0)
            continue;
        const float growth = canvas_random(ground, 0.3F, 1) * (i < 700 ? 1 : 0.55F);
        crown.top_m = 4 + 5 * growth + 0.6F * age[crown.at.index];
        if (stand[crown.at.index] > canvas_random(ground, -1.4F, 2.2F)) {
            crown.radius_m = 2 + 2.2F * growth;
            crown.color = canvas_random_color(ground, (albedo){0.030F, 0.056F, 0.025F},
                                              (albedo){0.046F, 0.072F, 0.024F}, 0.15F);
            grow_conifer(ground, &crown);
        } else {
            crown.radius_m = 1.3F + 4.2F * growth;
            crown.color = canvas_random_color(ground, (albedo){0.046F, 0.076F, 0.025F},
                                              (albedo){0.08F, 0.104F, 0.031F}, 0.15F);
            grow_broadleaf(ground, &crown);
        }
    }
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        ground->texels[i].color = albedo_scale(ground->texels[i].color, 1 + 0.14F * leaves[i]);
        ground->texels[i].height_m += 0.16F * leaves[i];
    }
    ground->steepness = 0.5F;
    ground->shading = 0.55F;
}
