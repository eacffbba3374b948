/* Grounds of loose grains. */
#include "scene/patterns/painters.h"

static const albedo damp_earth = {0.088F, 0.068F, 0.043F};
static const albedo dry_earth = {0.172F, 0.138F, 0.088F};

/* Half sunk into what is there, and dusty with it. */
static void drop_pebble(canvas *ground, spot at, float radius_m)
{
    const ground_texel *under = &ground->texels[at.index];
    stone pebble = {.at = at, .radius_m = radius_m, .roughness = 0.75F};
    pebble.angular = canvas_random(ground, 0, 1) < 0.6F;
    pebble.rise_m = radius_m * canvas_random(ground, 0.4F, 0.7F);
    pebble.base_m = under->height_m - pebble.rise_m * canvas_random(ground, 0, 0.4F);
    const albedo bare = canvas_random_color(ground, (albedo){0.2F, 0.197F, 0.18F},
                                            (albedo){0.25F, 0.205F, 0.14F}, 0.35F);
    pebble.color = albedo_blend(bare, under->color, canvas_random(ground, 0.1F, 0.6F));
    canvas_lay_stone(ground, &pebble);
}

static void drop_clod(canvas *ground, spot at, float radius_m)
{
    const ground_texel *under = &ground->texels[at.index];
    const stone clod = {.at = at,
                        .radius_m = radius_m,
                        .base_m = under->height_m - 0.2F * radius_m,
                        .rise_m = 0.6F * radius_m,
                        .color = canvas_random_color(ground, under->color, dry_earth, 0.1F),
                        .roughness = 0.95F};
    canvas_lay_stone(ground, &clod);
}

static void roughen(canvas *ground, const float *grain, float contrast, float height_m)
{
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        ground->texels[i].color = albedo_scale(ground->texels[i].color, 1 + contrast * grain[i]);
        ground->texels[i].height_m += height_m * grain[i];
    }
}

void paint_dirt(canvas *ground)
{
    const float *swell = canvas_noise(ground, 7, 7, 5, 0.55F);
    const float *dry = canvas_noise(ground, 5, 5, 6, 0.8F);
    const float *stony = canvas_noise(ground, 7, 7, 3, 0.8F);
    const float *grain = canvas_noise(ground, 60, 60, 4, 0.9F);
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        const float dryness = ramp(dry[i] + 0.7F * swell[i], -4, 4);
        ground->texels[i] = (ground_texel){albedo_blend(damp_earth, dry_earth, dryness),
                                           0.008F * swell[i], blend(0.85F, 1, dryness)};
    }
    for (int i = 0; i < 22000; i++) {
        const spot at = canvas_random_spot(ground);
        const float lot = canvas_random(ground, -2, 2.5F);
        if (stony[at.index] > lot + 0.4F)
            drop_pebble(ground, at, canvas_random_size(ground, 0.006F, 0.045F));
        else if (swell[at.index] > lot)
            drop_clod(ground, at, canvas_random_size(ground, 0.008F, 0.03F));
    }
    roughen(ground, grain, 0.08F, 0.001F);
    ground->shading = 0.5F;
}

/* Grey, since the soil gives the colour: kneaded folds, with clots on them. */
void paint_mud(canvas *ground)
{
    const float *swell = canvas_noise(ground, 6, 6, 4, 0.5F);
    const float *folds = canvas_noise(ground, 11, 11, 4, 0.45F);
    const float *creases = canvas_noise(ground, 27, 27, 3, 0.45F);
    const float *clotted = canvas_noise(ground, 6, 6, 3, 0.7F);
    const float *grain = canvas_noise(ground, 70, 70, 3, 0.7F);
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        const float fold = sqrtf(fabsf(folds[i]) + 0.06F);
        const float grey = 0.2F * (1 + 0.05F * clotted[i] + 0.04F * creases[i]);
        ground->texels[i] = (ground_texel){
            {grey, grey, grey}, 0.008F * swell[i] + 0.016F * fold + 0.003F * fabsf(creases[i]), 1};
    }
    for (int i = 0; i < 12000; i++) {
        const spot at = canvas_random_spot(ground);
        const ground_texel *under = &ground->texels[at.index];
        if (clotted[at.index] + 0.7F * swell[at.index] < canvas_random(ground, -1.5F, 3))
            continue;
        stone clot = {
            .at = at, .radius_m = canvas_random_size(ground, 0.007F, 0.05F), .roughness = 1};
        clot.angular = canvas_random(ground, 0, 1) < 0.4F;
        clot.base_m = under->height_m - 0.25F * clot.radius_m;
        clot.rise_m = 0.7F * clot.radius_m;
        clot.color = canvas_random_color(ground, under->color, under->color, 0.12F);
        canvas_lay_stone(ground, &clot);
    }
    roughen(ground, grain, 0.09F, 0.0009F);
    ground->shading = 0.4F;
}

/* A cart's wheels are 1.5 m apart, on a road 4 m wide. */
static float rut_distance_m(const canvas *ground, int index, const float *wander)
{
    const float across_m = ((float)(index % CANVAS_PX) - CANVAS_PX / 2.0F) * ground->texel_m[0];
    /* Each rut wanders as one, by the noise down its middle. */
    const int middle = index - index % CANVAS_PX + (across_m < 0 ? 160 : 352);
    const float weight = ramp(fabsf(across_m), 0, 0.4F);
    return fabsf(across_m + 0.03F * weight * wander[middle]) - 0.78F;
}

/* How much grass there is, at a distance outwards from a rut. */
static float turf_at(float out_m, float patches)
{
    const float crown = ramp(out_m - 0.02F * patches, -0.3F, -0.7F) * ramp(patches, -1.6F, 0.7F);
    return crown + ramp(out_m + 0.12F * patches, 0.5F, 1.0F);
}

void paint_track(canvas *ground)
{
    const float *wander = canvas_noise(ground, 2, 3, 3, 0.5F);
    const float *streaks = canvas_noise(ground, 36, 5, 3, 0.7F);
    const float *patches = canvas_noise(ground, 7, 14, 5, 0.7F);
    const float *swell = canvas_noise(ground, 5, 8, 5, 0.55F);
    const float *grain = canvas_noise(ground, 64, 128, 3, 0.9F);
    const albedo dust = {0.255F, 0.215F, 0.150F};
    const albedo turf = {0.084F, 0.102F, 0.032F};
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        const float out_m = rut_distance_m(ground, i, wander);
        const float rut = ramp(fabsf(out_m) + 0.015F * patches[i], 0.36F, 0.04F);
        const float lip = ramp(fabsf(fabsf(out_m) - 0.4F), 0.2F, 0);
        const float damp = rut * ramp(swell[i] + 0.5F * streaks[i], 0.2F, -2.4F);
        albedo color = albedo_blend(damp_earth, dry_earth, ramp(swell[i] - patches[i], -4, 2.5F));
        color = albedo_blend(color, dust, rut * (0.7F + 0.13F * streaks[i]));
        color = albedo_blend(color, damp_earth, 0.6F * damp);
        color = albedo_blend(color, turf, 0.85F * turf_at(out_m, patches[i] + 0.5F * grain[i]));
        ground->texels[i] =
            (ground_texel){color, 0.007F * (swell[i] + lip) + rut * (0.003F * streaks[i] - 0.055F),
                           0.95F - 0.1F * rut - 0.25F * damp};
    }
    for (int i = 0; i < 26000; i++) {
        const spot at = canvas_random_spot(ground);
        const float out_m = rut_distance_m(ground, at.index, wander);
        const float grass = turf_at(out_m, patches[at.index]);
        const float lot = canvas_random(ground, 0, 1);
        /* Wheels throw the stones out of the ruts. */
        const float loose = ramp(fabsf(out_m), 0.05F, 0.3F);
        if (lot < 0.5F * grass)
            plant_tuft(ground, at, 0.007F * swell[at.index], 5, 0.05F + 0.05F * grass,
                       ramp(swell[at.index] - 2 * grass, -4, 1.5F));
        else if (lot > 0.8F - 0.5F * loose + grass)
            drop_pebble(ground, at, canvas_random_size(ground, 0.011F, 0.03F + 0.025F * loose));
    }
    roughen(ground, grain, 0.07F, 0.0009F);
    ground->steepness = 0.8F;
    ground->shading = 0.35F;
    ground->wraps_across = false;
}

/* Of a ripple, from 0 to 1: long on the windward side, and short in the lee. */
static float ripple_height(float phase)
{
    const float t = phase - floorf(phase);
    return t < 0.68F ? ramp(t, -0.08F, 0.76F) : ramp(t, 1.04F, 0.64F);
}

void paint_sand(canvas *ground)
{
    const float *swell = canvas_noise(ground, 5, 5, 3, 0.45F);
    const float *drift = canvas_noise(ground, 7, 5, 3, 0.4F);
    const float *other_drift = canvas_noise(ground, 6, 6, 3, 0.4F);
    const float *choice = canvas_noise(ground, 6, 9, 2, 0.5F);
    const float *grain = canvas_noise(ground, 200, 200, 2, 1);
    const albedo pale = {0.45F, 0.375F, 0.265F};
    const albedo dark = {0.36F, 0.29F, 0.195F};
    for (int y = 0, i = 0; y < CANVAS_PX; y++)
        for (int x = 0; x < CANVAS_PX; x++, i++) {
            /* Where one train of ripples gives way to the other, their crests fork. */
            const float ripples =
                blend(ripple_height((float)(29 * y + 6 * x) / CANVAS_PX + 0.27F * drift[i]),
                      ripple_height((float)(34 * y + 3 * x) / CANVAS_PX + 0.27F * other_drift[i]),
                      ramp(choice[i], -0.6F, 0.6F));
            const float strength = 0.3F + 0.7F * ramp(swell[i], -2, 1);
            ground->texels[i] = (ground_texel){
                albedo_blend(dark, pale, 0.45F + 0.1F * swell[i] + 0.3F * strength * ripples),
                0.007F * swell[i] + 0.012F * strength * ripples, 0.9F};
        }
    for (int i = 0; i < 1500; i++) {
        const spot at = canvas_random_spot(ground);
        if (swell[at.index] < canvas_random(ground, -2.5F, 0.5F))
            drop_pebble(ground, at, canvas_random_size(ground, 0.005F, 0.018F));
    }
    roughen(ground, grain, 0.04F, 0.00025F);
}

void paint_snow(canvas *ground)
{
    const float *drifts = canvas_noise(ground, 4, 6, 4, 0.42F);
    const float *scour = canvas_noise(ground, 6, 15, 5, 0.5F);
    const float *crusted = canvas_noise(ground, 5, 6, 3, 0.6F);
    const float *grain = canvas_noise(ground, 100, 100, 3, 0.9F);
    const albedo powder = {0.78F, 0.79F, 0.80F};
    const albedo crust = {0.72F, 0.745F, 0.78F};
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        /* The wind cuts old snow into low terraces. */
        const float hard = ramp(crusted[i], -1, 1.2F);
        const float terraces = ramp(scour[i], -0.8F, -0.4F) + ramp(scour[i], 0.5F, 0.8F) - 1;
        ground->texels[i] =
            (ground_texel){albedo_blend(powder, crust, hard * (0.6F - 0.3F * terraces)),
                           0.02F * drifts[i] + 0.003F * scour[i] + 0.006F * hard * terraces,
                           blend(0.8F, 0.6F, hard) + 0.04F * grain[i]};
    }
    roughen(ground, grain, 0.008F, 0.0005F);
}
