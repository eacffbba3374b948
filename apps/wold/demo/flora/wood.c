#include "wood.h"

/* Five uneven ridges, 0..1. */
static float buttress(float angle_rad)
{
    return square(0.5F + (0.5F * cosf((5 * angle_rad) + sinf(2 * angle_rad)))) *
           (0.8F + (0.2F * sinf(angle_rad)));
}

static int sides_for(const ring *first)
{
    if (first->flare > 0 && first->radius > 0.15F) {
        return 15;
    }
    return (int)glm_clamp(2.6F + (first->radius * 22), 3, 8);
}

int wood_tube(pen p, const ring *rings, int count)
{
    const int sides = sides_for(rings);
    const float girth_m = TURN * glm_max(rings[0].radius, 0.04F);
    const vec3s tint = p.tint;
    vec3s front = v3(0.31F, 0.17F, 0.93F);
    float along_m = pen_range(&p, 0, 4);
    for (const ring *r = rings; r < rings + count; r++) {
        const ring *ahead = r + 1 < rings + count ? r + 1 : r;
        const vec3s along = unit(sub(ahead->at, (r > rings ? r - 1 : r)->at));
        const vec3s side = unit(cross(front, along));
        front = cross(along, side);
        p.tint = mul(tint, r->tint);
        for (int i = 0; i <= sides; i++) {
            const float angle = TURN * ratio(i, sides);
            const vec3s out = moved(scaled(side, cosf(angle)), front, sinf(angle));
            const float swell = r->flare * (0.25F + buttress(angle));
            const float twist = r->flare * (buttress(angle - 0.2F) - buttress(angle + 0.2F));
            pen_vertex(&p, moved(r->at, out, r->radius * (1 + swell)),
                       moved(moved(out, along, 0.6F * swell), cross(along, out), twist),
                       v2(girth_m * ratio(i, sides), along_m), 1);
        }
        along_m -= length(sub(ahead->at, r->at));
    }
    pen_sheet(&p, sides + 1, count);
    return sides;
}

void wood_foot(ring rings[FOOT_RINGS], float radius)
{
    const vec3s moss = v3(0.4F, 0.5F, 0.26F);
    rings[0] = (ring){v3(0, -0.2F - (2 * radius), 0), radius, 1.7F, scaled(moss, 0.7F)};
    rings[1] = (ring){grey(0), radius, 0.95F, moss};
    rings[2] = (ring){v3(0, 0.8F * radius, 0), radius, 0.42F, blend(moss, grey(1), 0.3F)};
    rings[3] = (ring){v3(0, 2.4F * radius, 0), radius, 0.14F, blend(moss, grey(1), 0.7F)};
}
