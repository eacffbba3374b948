// An anti-aliased edge holds some colour of its nearer side, so it must blur as that side does.
// That would leave a rim of sharp backdrop around a sharp subject, which is then swapped out.
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

// What the 3 by 3 depths around a place say.
struct Surroundings {
    float nearest; // the greatest depth value; ties go to the middle
    uvec2 nearest_pixel;
    float edge; // an Edge, as one number that a half float holds
};

struct Edge {
    vec2 outward; // in pixels, to the farther side; 0 if there is no edge
    float share;  // of the pixel, roughly, that the nearer side covers
};

// In that number, the whole part is the direction and the fraction is the share.
const float WHOLE_SHARE = 31.0 / 32.0;

Surroundings surroundings_of(uint depth, vec2 screen, vec2 size_px)
{
    vec2 middle = floor(screen * size_px);
    float stored[9];
    Surroundings found = Surroundings(0.0, uvec2(middle), 0.0);
    float farthest = 1.0;
    for (int i = 0; i < 9; i++) {
        uvec2 pixel = uvec2(clamp(middle + vec2(i % 3, i / 3) - 1.0, vec2(0.0), size_px - 1.0));
        stored[i] = fetch(depth, pixel).r;
        farthest = min(farthest, stored[i]);
        if (stored[i] > found.nearest || (i == 4 && stored[i] == found.nearest))
            found = Surroundings(stored[i], pixel, 0.0);
    }
    vec2 outward = vec2(0.0);
    float share = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 aside = vec2(i % 3, i / 3) - 1.0;
        float weight = (2.0 - abs(aside.x)) * (2.0 - abs(aside.y)) / 16.0;
        weight *= step(0.5 * (found.nearest + farthest), stored[i]);
        outward -= aside * weight;
        share += weight;
    }
    bool is_step = farthest < 0.9 * found.nearest;
    outward = is_step ? round(outward / max(max(abs(outward.x), abs(outward.y)), 1e-3)) : vec2(0.0);
    found.edge = 4.0 + outward.x + 3.0 * outward.y + WHOLE_SHARE * smoothstep(0.25, 0.75, share);
    return found;
}

Edge edge_from(float number, float depth_texel_px)
{
    int way = int(number);
    return Edge((vec2(way % 3, way / 3) - 1.0) * round(2.0 * depth_texel_px - 1.0), fract(number) / WHOLE_SHARE);
}

uvec2 pixel_aside(uvec2 pixel, vec2 by_px)
{
    return uvec2(clamp(vec2(pixel) + 0.5 + by_px, vec2(0.0), view.size_px - 0.5));
}

// The nearest pixel that surely blurs as the backdrop does.
uvec2 beyond_edge(uvec2 pixel, Edge edge)
{
    return pixel_aside(pixel, 3.0 * edge.outward);
}

// `own` with its share of the backdrop replaced by `blurred`. Where the two sides differ in colour,
// that tells the share better than depth, which is aliased and jitters.
vec3 with_backdrop(vec3 own, vec3 blurred, uint color, uvec2 pixel, Edge edge)
{
    vec3 subject = min(fetch(color, pixel_aside(pixel, -edge.outward)).rgb, LARGEST_COLOR);
    vec3 backdrop = min(fetch(color, pixel_aside(pixel, edge.outward)).rgb, LARGEST_COLOR);
    // A thin subject has no pixel further in.
    subject = distance(own, backdrop) > distance(subject, backdrop) ? own : subject;
    vec3 across = subject - backdrop;
    vec3 change = blurred - backdrop;
    float doubt = 0.001 * dot(change, change) + 1e-20;
    float share = saturate((dot(own - backdrop, across) + doubt * edge.share) /
                           (dot(across, across) + doubt));
    return clamp(own + (1.0 - share) * change, min(min(own, subject), blurred),
                 max(max(own, subject), blurred));
}
