/* Pictures of things that give light. */
#include "../kit/surface.h"
#include "canvas.h"

/* 1 inside a rectangle and 0 outside, out of focus by `blur`. */
static float patch(vec2s at, vec2s centre, vec2s half, float blur)
{
    return ease(blur, -blur,
                glm_max(fabsf(at.x - centre.x) - half.x, fabsf(at.y - centre.y) - half.y));
}

/* How much of a room's back wall its beams, shelf and furniture leave in view. `at.y` is up. */
static float furnishings(vec2s at, rng *random)
{
    const float shelf_x = rng_range(random, 0.1F, 0.9F);
    const float shelf_y = rng_range(random, 0.5F, 0.68F);
    const float beam_y = rng_range(random, 0.84F, 0.95F);
    float dark = 0.7F * patch(at, v2(0.5F, beam_y), v2(1, 0.035F), 0.02F);
    dark += 0.6F * patch(at, v2(shelf_x, shelf_y), v2(0.26F, 0.012F), 0.015F);
    dark += 0.6F * patch(at, v2(1 - shelf_x, 0), v2(0.2F, rng_range(random, 0.15F, 0.55F)), 0.03F);
    for (int jar = 0; jar < 3; jar++) {
        const float height = rng_range(random, 0.03F, 0.07F);
        dark += 0.5F * patch(at, v2(shelf_x + (0.15F * (float)(jar - 1)), shelf_y + height),
                             v2(0.035F, height), 0.02F);
    }
    return 1 - glm_min(dark, 0.8F);
}

static vec3s behind_curtains(vec3s room, vec2s at, rng *random)
{
    static const vec3s dyes[] = {
        {{0.62F, 0.13F, 0.025F}}, {{0.7F, 0.36F, 0.1F}}, {{0.55F, 0.24F, 0.04F}}};
    const vec3s dye = dyes[rng_below(random, COUNT_OF(dyes))];
    const float drawn = rng_range(random, -0.1F, 0.42F) * mix(0.5F, 1, ease(0.25F, 0.9F, at.y));
    const float from_side = glm_min(at.x, 1 - at.x);
    const float fold = 0.6F + (0.3F * noise(from_side / glm_max(drawn, 0.05F) * 5, at.y, 3));
    return blend(room, scaled(dye, fold * (0.45F + (0.6F * room.x))),
                 ease(0.01F, -0.01F, from_side - drawn));
}

static vec3s room_light(vec2s at, int room)
{
    if (room >= LIT_ROOM_COUNT) {
        return grey(0);
    }
    rng random = rng_seeded((uint32_t)room);
    const vec3s source = add(v3(0.5F, 0.38F, 0), rng_offset(&random, v3(0.3F, 0.2F, 0)));
    const float distance = length(sub(v3(at.x, at.y, 0), source));
    const float glow = 1 / (1 + square(distance / 0.36F));
    vec3s color =
        scaled(blend(v3(1, 0.3F, 0.045F), v3(1, 0.56F, 0.17F), glow), 0.16F + (0.84F * glow));
    color = behind_curtains(scaled(color, furnishings(at, &random)), at, &random);
    return scaled(color, mix(1, 0.22F, ratio(room, LIT_ROOM_COUNT - 1)));
}

/* Rooms behind leaded glass, in which each quarry has its own shade and tilt. */
texel paint_rooms(vec2s uv)
{
    const int room = (int)(uv.x * ROOM_COLUMNS) + (ROOM_COLUMNS * (int)(uv.y * ROOM_COLUMNS));
    const vec2s at = v2(fract(uv.x * ROOM_COLUMNS), 1 - fract(uv.y * ROOM_COLUMNS));
    const vec2s lattice = room % 3 == 1
                              ? v2(at.x * 6, at.y * 6)
                              : v2((at.x * 6) + (at.y * 4.5F), (at.x * 6) - (at.y * 4.5F) + 5);
    const vec2s within = v2(fract(lattice.x) - 0.5F, fract(lattice.y) - 0.5F);
    const float lead = ease(0.43F, 0.47F, glm_max(fabsf(within.x), fabsf(within.y)));
    rng quarry = rng_seeded((uint32_t)((room * 400) + ((int)lattice.x * 20) + (int)lattice.y));
    const vec3s flaw = rng_offset(&quarry, grey(1));
    const vec2s refracted = v2(at.x + (0.015F * flaw.x), at.y + (0.015F * flaw.y));
    const vec3s color =
        scaled(room_light(refracted, room), (0.88F + (0.12F * flaw.z)) * (1 - (0.85F * lead)));
    return (texel){color, 1,
                   mix(0.005F * ((flaw.x * within.x) + (flaw.y * within.y)), 0.003F, lead),
                   mix(0.14F, 0.6F, lead)};
}

/* Sooty horn or glass, with the flame showing through the middle. */
texel paint_lantern_pane(vec2s uv)
{
    const float distance = length(v3((uv.x - 0.5F) * 1.15F, (uv.y - 0.58F) * 0.9F, 0));
    const float flame = ease(0.17F, 0.04F, distance);
    const float halo =
        0.2F / (1 + square(distance / 0.17F)) * (1 + (0.25F * fractal_tile(uv, 6, 4, 3, 80)));
    return (texel){add(scaled(v3(1, 0.42F, 0.085F), halo), scaled(v3(0.8F, 0.55F, 0.22F), flame)),
                   1, 0, 0.3F};
}

/* Paper over ribs, brightest level with the candle. */
texel paint_lantern_paper(vec2s uv)
{
    const float rib = ease(0.75F, 1, cosf(uv.y * TURN * 11));
    const float near_flame = 1 / (1 + square((uv.y - 0.56F) / 0.2F));
    const float level =
        near_flame * (1 - (0.35F * rib)) * (0.9F + (0.1F * fractal_tile(uv, 12, 6, 3, 81)));
    return (texel){scaled(blend(v3(1, 0.55F, 0.3F), grey(1), near_flame), level), 1, 0, 0.9F};
}

/* Charred wood that glows in its cracks. */
texel paint_embers(vec2s uv)
{
    const float crack = ease(0.22F, 0, cells_tile(uv, 7, 82).border);
    const float heat = saturate((0.75F * crack) + (0.7F * fractal_tile(uv, 3, 3, 3, 83)));
    return (texel){scaled(blend(v3(1, 0.06F, 0.005F), v3(1, 0.26F, 0.03F), heat), square(heat)), 1,
                   0, 1};
}
