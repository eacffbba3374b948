#include "cast.h"

#include "horse.h"
#include "walk.h"

/* About as much of the sky as the houses leave to the square. */
#define OPEN_SKY 0.8F

/* Wool, undyed or dyed with plants. */
#define MADDER                                                                                     \
    {                                                                                              \
        {                                                                                          \
            0.25F, 0.07F, 0.055F                                                                   \
        }                                                                                          \
    }
#define WOAD                                                                                       \
    {                                                                                              \
        {                                                                                          \
            0.1F, 0.14F, 0.2F                                                                      \
        }                                                                                          \
    }
#define WELD                                                                                       \
    {                                                                                              \
        {                                                                                          \
            0.36F, 0.27F, 0.13F                                                                    \
        }                                                                                          \
    }
#define MOSS                                                                                       \
    {                                                                                              \
        {                                                                                          \
            0.13F, 0.155F, 0.095F                                                                  \
        }                                                                                          \
    }
#define WALNUT                                                                                     \
    {                                                                                              \
        {                                                                                          \
            0.2F, 0.13F, 0.085F                                                                    \
        }                                                                                          \
    }
#define ASH                                                                                        \
    {                                                                                              \
        {                                                                                          \
            0.3F, 0.29F, 0.28F                                                                     \
        }                                                                                          \
    }
#define SOOT                                                                                       \
    {                                                                                              \
        {                                                                                          \
            0.085F, 0.085F, 0.095F                                                                 \
        }                                                                                          \
    }
#define FLEECE                                                                                     \
    {                                                                                              \
        {                                                                                          \
            0.56F, 0.5F, 0.4F                                                                      \
        }                                                                                          \
    }

#define NAMED(name) name, name ".glb"

const figure cast[] = {
    /* Round the red stall, out of the sunrise */
    {NAMED("rider"),
     {1.78F, 1.02F, 0, MADDER, MADDER, WALNUT, 0.54F, .hands = {GRIP_REINS, GRIP_REINS}},
     .mounted = true,
     .speed_m_s = 1.3F,
     .route = {9,
               {{{5.5F, -2.1F}},
                {{4.2F, -0.8F}},
                {{4.9F, 2.2F}},
                {{4.6F, 6.3F}},
                {{7.6F, 6.9F}},
                {{10.3F, 5.8F}},
                {{10.2F, 2}},
                {{10.4F, -1.6F}},
                {{7.4F, -2}}},
               .start_m = 0}},
    /* Round the green stall */
    {NAMED("watchman"),
     {1.84F, 1.08F, 2, WOAD, WOAD, WALNUT, 0.36F, .hands = {GRIP_NOTHING, GRIP_LANTERN},
      .beard = true},
     .speed_m_s = 1,
     .route = {6,
               {{{-8, -5.4F}},
                {{-5.2F, -4.8F}},
                {{-2.2F, -6.3F}},
                {{-2.4F, -9.6F}},
                {{-5.6F, -10.3F}},
                {{-8.6F, -8.9F}}},
               .start_m = 0.4F}},
    /* Up the lane and back */
    {NAMED("pilgrim"),
     {1.74F, 0.96F, 4, ASH, WALNUT, WELD, 0.42F, .hands = {GRIP_CLASP, GRIP_STAFF}, .hat = true},
     .speed_m_s = 1.05F,
     .route = {10,
               {{{1.8F, -17}},
                {{1.8F, -22}},
                {{2.3F, -28}},
                {{2.2F, -31}},
                {{-0.6F, -31}},
                {{-0.6F, -28}},
                {{-0.2F, -22}},
                {{-0.3F, -17}},
                {{-0.5F, -13.8F}},
                {{2.1F, -13.8F}}},
               .start_m = 0}},
    /* South of the well */
    {NAMED("shopper"),
     {1.63F, 0.9F, 0, MOSS, FLEECE, MADDER, 0.5F, .hands = {GRIP_BASKET, GRIP_CLASP}, .gown = true},
     .speed_m_s = 0.85F,
     .route = {9,
               {{{-3.8F, 3}},
                {{-3.2F, 5.6F}},
                {{0, 4.9F}},
                {{3.4F, 5.9F}},
                {{3.3F, 3}},
                {{0, 3.6F}},
                {{-2.2F, 3.4F}},
                {{-2.6F, 0.6F}},
                {{-4.4F, 0.8F}}},
               .start_m = 0}},
    /* Round the blue stall */
    {NAMED("woodman"),
     {1.7F, 1.05F, 13, WALNUT, WELD, MOSS, 0.62F, .hands = {GRIP_STAFF, GRIP_CLASP}, .pack = true,
      .beard = true},
     .speed_m_s = 0.85F,
     .route = {8,
               {{{1.4F, -8.6F}},
                {{1.3F, -6}},
                {{1.6F, -3.6F}},
                {{4.4F, -3.9F}},
                {{6.8F, -4}},
                {{9.2F, -6.2F}},
                {{7, -10}},
                {{3.6F, -9.4F}}},
               .start_m = 0.6F}},
    /* Behind the red stall, and in front of it */
    {NAMED("grocer"),
     {1.66F, 1.2F, 2, SOOT, WELD, WOAD, 0, .hands = {GRIP_CLASP, GRIP_TALK}, .gown = true,
      .apron = true},
     .route = {1, {{{8.06F, 2.46F}}}, .facing_deg = -68}},
    {NAMED("customer"),
     {1.68F, 0.94F, 2, WOAD, ASH, FLEECE, 0.4F, .hands = {GRIP_TALK, GRIP_BASKET}, .gown = true},
     .route = {1, {{{5.95F, 2.9F}}}, .facing_deg = 100}},
    /* At the well */
    {NAMED("maid"),
     {1.58F, 0.86F, 1, SOOT, FLEECE, MOSS, 0, .hands = {GRIP_CLASP, GRIP_BASKET}, .gown = true,
      .apron = true},
     .route = {1, {{{0.65F, -1.55F}}}, .facing_deg = 8}},
    /* At the brazier */
    {NAMED("elder"),
     {1.72F, 1.12F, 8, MOSS, WALNUT, SOOT, 0.3F, .hands = {GRIP_TALK, GRIP_STAFF}, .gown = true,
      .beard = true},
     .route = {1, {{{-1, -4.9F}}}, .facing_deg = -55}},
    /* On the road above the village, turned to the sunrise */
    {NAMED("traveller"),
     {1.8F, 1.02F, 0, MADDER, MADDER, WALNUT, 0.54F, .hands = {GRIP_REINS, GRIP_REINS},
      .hat = true},
     .mounted = true,
     .route = {1, {{{0, 0}}}, .facing_deg = 166},
     .afield = {{96.6F, 118.5F}}},
};

const figure *const followed_figure = &cast[1];
const int cast_count = COUNT_OF(cast);

/* People take about two thirds of their height in a stride at 1 m/s, and less when slower. */
void figure_plan(const figure *f, gait *g)
{
    const float stride_m = f->mounted ? 1.55F : 0.66F * f->person.height_m * sqrtf(f->speed_m_s);
    gait_plan(g, &f->route, stride_m, f->speed_m_s);
}

static void animate(const figure *f, rig *r)
{
    gait g;
    figure_plan(f, &g);
    if (!rig_start_clip(r, g.duration_s)) {
        return;
    }
    for (int key = 0; key < r->key_count; key++) {
        const float lap = ratio(key, r->key_count);
        if (f->mounted) {
            horse_pose(r, rig_pose(r, key), &g, lap);
            ride_pose(r, rig_pose(r, key), &f->person, &g, lap, BARREL);
        } else {
            walk_pose(r, rig_pose(r, key), &f->person, &g, lap);
        }
    }
    drape_animate(r, &f->person, &g, f->mounted);
}

void figure_build(const figure *f, rig *r)
{
    rng random = rng_seeded(200 + (uint32_t)(f - cast));
    const pen p = pen_on(&r->mesh, &random);
    if (f->mounted) {
        horse_build(r, p, &f->person);
    } else {
        person_build(r, p, &f->person, NULL);
    }
    rig_shade(r, OPEN_SKY);
    animate(f, r);
}
