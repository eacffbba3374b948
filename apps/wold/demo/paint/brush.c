#include "brush.h"

#define DARKEST_ALBEDO 0.032F

void canvas_clear(canvas *target, vec3s color)
{
    for (int i = 0; i < target->size * target->size; i++) {
        target->texels[i] = (texel){color, 0, 0, 1};
    }
}

vec2s step_from(vec2s from, float degrees, float distance)
{
    return v2(from.x + (sinf(glm_rad(degrees)) * distance),
              from.y + (cosf(glm_rad(degrees)) * distance));
}

vec2s brush_scatter(brush *b, vec2s centre, float radius)
{
    const float degrees = rng_range(&b->random, 0, 360);
    return step_from(centre, degrees, radius * sqrtf(rng_range(&b->random, 0, 1)));
}

/* The texels that a stroke may touch. */
typedef struct patch {
    int left, bottom, right, top;
} patch;

static patch patch_around(const brush *b, vec2s from, vec2s to, float margin)
{
    const float size = (float)b->size;
    const vec2s low =
        glms_vec2_clamp(glms_vec2_subs(glms_vec2_minv(from, to), margin), 0.01F, 0.99F);
    const vec2s high =
        glms_vec2_clamp(glms_vec2_adds(glms_vec2_maxv(from, to), margin), 0.01F, 0.99F);
    return (patch){(int)(low.x * size), (int)(low.y * size), (int)(high.x * size),
                   (int)(high.y * size)};
}

static texel *texel_at(const brush *b, int x, int y)
{
    return &b->target->texels[((b->bottom - y) * b->target->size) + b->left + x];
}

static vec2s offset_of(const brush *b, int x, int y, vec2s from)
{
    return v2(ratio(x, b->size) - from.x, ratio(y, b->size) - from.y);
}

/* `along` runs from 0 at the stalk to 1 at the tip; `across` is 1 at the widest edge. */
static bool is_on_leaf(const brush *b, float along, float across)
{
    return along > 0 && along < 1 && fabsf(across) < 1 &&
           fabsf(across) <
               sinf(HALF_TURN * powf(along, 0.75F)) * (1 - (b->lobes * fabsf(sinf(along * 13))));
}

static vec3s leaf_color(vec3s color, float along, float across)
{
    const float vein = glm_max(ease(0.09F, 0.02F, fabsf(across)),
                               0.5F * ease(0.8F, 1, cosf((along * 34) - (fabsf(across) * 9))));
    color = scaled(color, (0.82F + (0.25F * along) + (0.3F * vein)) * (across > 0 ? 1 : 0.9F));
    color = scaled(color, glm_max(1, DARKEST_ALBEDO / luminance(color)));
    return glms_vec3_clamp(color, 0.012F, 0.8F);
}

void brush_leaf(brush *b, vec2s stalk, float degrees, float span, float half_width)
{
    const vec2s axis = step_from(v2(0, 0), degrees, 1);
    const patch area = patch_around(b, stalk, step_from(stalk, degrees, span), half_width);
    const vec3s color = rng_shade(&b->random, b->color, 0.4F);
    const vec2s slope = brush_scatter(b, v2(0, 0), b->tilt);
    for (int y = area.bottom; y <= area.top; y++) {
        for (int x = area.left; x <= area.right; x++) {
            const vec2s offset = offset_of(b, x, y, stalk);
            const float along = glms_vec2_dot(offset, axis) / span;
            const float aside = glms_vec2_cross(offset, axis);
            if (is_on_leaf(b, along, aside / half_width)) {
                *texel_at(b, x, y) =
                    (texel){leaf_color(color, along, aside / half_width), 1,
                            glms_vec2_dot(offset, slope) + (0.2F * fabsf(aside)), 1};
            }
        }
    }
}

void brush_rosette(brush *b, vec2s centre, int petals, vec2s size)
{
    const float turn = rng_range(&b->random, 0, 360);
    for (int i = 0; i < petals; i++) {
        brush_leaf(b, centre, turn + (360 * ratio(i, petals)), size.x, size.y);
    }
}

void brush_twig(const brush *b, vec2s from, vec2s to, float half_width, vec3s color)
{
    const vec2s line = glms_vec2_sub(to, from);
    const patch area = patch_around(b, from, to, half_width);
    for (int y = area.bottom; y <= area.top; y++) {
        for (int x = area.left; x <= area.right; x++) {
            const vec2s offset = offset_of(b, x, y, from);
            const float along = saturate(glms_vec2_dot(offset, line) / glms_vec2_norm2(line));
            texel *t = texel_at(b, x, y);
            if (t->alpha == 0 &&
                glms_vec2_distance(offset, glms_vec2_scale(line, along)) < half_width) {
                *t = (texel){color, 1, 0, 1};
            }
        }
    }
}
