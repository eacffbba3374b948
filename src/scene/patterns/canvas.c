#include "scene/patterns/canvas.h"

#include <assert.h>

static const float full_turn = (float)(2 * PI);

float canvas_random(canvas *ground, float low, float high)
{
    uint32_t bits = ground->random += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return blend(low, high, (float)(bits >> 8) * 0x1p-24F);
}

float canvas_random_size(canvas *ground, float low, float high)
{
    return 1 / sqrtf(canvas_random(ground, 1 / (high * high), 1 / (low * low)));
}

albedo canvas_random_color(canvas *ground, albedo a, albedo b, float spread)
{
    const albedo color = albedo_blend(a, b, canvas_random(ground, 0, 1));
    return albedo_scale(color, canvas_random(ground, 1 - spread, 1 + spread));
}

static spot spot_at(float x, float y)
{
    x -= CANVAS_PX * floorf(x / CANVAS_PX);
    y -= CANVAS_PX * floorf(y / CANVAS_PX);
    return (spot){x, y, texel_index((int)x, (int)y)};
}

spot canvas_random_spot(canvas *ground)
{
    const float x = canvas_random(ground, 0, CANVAS_PX);
    return spot_at(x, canvas_random(ground, 0, CANVAS_PX));
}

spot canvas_spot_near(canvas *ground, spot center, float radius_m)
{
    const float angle = canvas_random(ground, 0, full_turn);
    const float distance_m = radius_m * sqrtf(canvas_random(ground, 0, 1));
    return spot_at(center.x + distance_m * cosf(angle) / ground->texel_m[0],
                   center.y + distance_m * sinf(angle) / ground->texel_m[1]);
}

/* Noise. */

/* A row of the lattice of gradient noise, spread over the texels across. */
typedef struct lattice_row {
    float value[CANVAS_PX];
    float slope[CANVAS_PX]; /* downwards */
} lattice_row;

static void draw_lattice_row(canvas *ground, int columns, int shift, lattice_row *row)
{
    float nodes[CANVAS_PX + 1][3]; /* the value, and its slopes across and down */
    for (int i = 0; i < columns; i++)
        for (int part = 0; part < 3; part++)
            nodes[i][part] = canvas_random(ground, -1, 1) * (part ? 1 : 0.5F);
    memcpy(nodes[columns], nodes[0], sizeof nodes[0]);
    for (int x = 0; x < CANVAS_PX; x++) {
        const int place = (x + shift) % CANVAS_PX * columns;
        const float *left = nodes[place / CANVAS_PX];
        const float *right = nodes[place / CANVAS_PX + 1];
        const float t = (float)(place % CANVAS_PX) / CANVAS_PX;
        const float share = t * t * (3 - 2 * t);
        row->value[x] = blend(left[0] + left[1] * t, right[0] + right[1] * (t - 1), share);
        row->slope[x] = blend(left[2], right[2], share);
    }
}

static void add_octave(canvas *ground, float *plane, int columns, int rows, float strength)
{
    const int shift_x = (int)canvas_random(ground, 0, CANVAS_PX);
    const int shift_y = (int)canvas_random(ground, 0, CANVAS_PX);
    const uint32_t first_random = ground->random;
    lattice_row sides[2];
    draw_lattice_row(ground, columns, shift_x, &sides[0]);
    for (int y = 0, drawn = 0; y < CANVAS_PX; y++) {
        if (y * rows / CANVAS_PX == drawn) {
            const uint32_t next_random = ground->random;
            const bool wraps = ++drawn == rows;
            ground->random = wraps ? first_random : next_random;
            draw_lattice_row(ground, columns, shift_x, &sides[drawn % 2]);
            ground->random = wraps ? next_random : ground->random;
        }
        const lattice_row *above = &sides[(drawn - 1) % 2];
        const lattice_row *below = &sides[drawn % 2];
        const float t = (float)(y * rows % CANVAS_PX) / CANVAS_PX;
        const float share = t * t * (3 - 2 * t);
        float *line = plane + texel_index(0, y + shift_y);
        for (int x = 0; x < CANVAS_PX; x++)
            line[x] += strength * blend(above->value[x] + above->slope[x] * t,
                                        below->value[x] + below->slope[x] * (t - 1), share);
    }
}

/* To a mean of 0 and a deviation of 1. */
static void standardise(float *plane)
{
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        sum += plane[i];
        squares += (double)plane[i] * plane[i];
    }
    const double mean = sum / CANVAS_TEXELS;
    const float scale = (float)(1 / sqrt(fmax(squares / CANVAS_TEXELS - mean * mean, 1e-20)));
    for (int i = 0; i < CANVAS_TEXELS; i++)
        plane[i] = (plane[i] - (float)mean) * scale;
}

const float *canvas_noise(canvas *ground, int columns, int rows, int octaves, float gain)
{
    assert(ground->planes_taken < CANVAS_PLANES);
    assert(columns << (octaves - 1) <= CANVAS_PX && rows << (octaves - 1) <= CANVAS_PX);
    float *plane = ground->planes[ground->planes_taken++];
    float strength = 1;
    for (int i = 0; i < octaves; i++) {
        add_octave(ground, plane, columns << i, rows << i, strength);
        strength *= gain;
    }
    standardise(plane);
    return plane;
}

/* Things. */

typedef struct texel_box {
    int left, top, right, bottom;
} texel_box;

static texel_box box_about(const canvas *ground, float x, float y, float half_x_m, float half_y_m)
{
    const float half_x = half_x_m / ground->texel_m[0] + 0.5F;
    const float half_y = half_y_m / ground->texel_m[1] + 0.5F;
    return (texel_box){(int)ceilf(x - half_x), (int)ceilf(y - half_y), (int)floorf(x + half_x),
                       (int)floorf(y + half_y)};
}

static void cover(ground_texel *texel, ground_texel with, float share)
{
    texel->color = albedo_blend(texel->color, with.color, share);
    texel->height_m = blend(texel->height_m, with.height_m, share);
    texel->roughness = blend(texel->roughness, with.roughness, share);
}

enum {
    STONE_SIDES = 6,
    STONE_FACES = STONE_SIDES + 2
};

/* In a stone's own measure, in which it has a radius and a rise of about 1. */
typedef struct stone_face {
    float height, per_u, per_v;
    float lightness;
} stone_face;

static void break_faces(canvas *ground, stone_face faces[STONE_FACES])
{
    for (int i = 0; i < STONE_FACES; i++) {
        const bool is_side = i < STONE_SIDES;
        const float turns = is_side
                                ? ((float)i + canvas_random(ground, -0.35F, 0.35F)) / STONE_SIDES
                                : canvas_random(ground, 0, 1);
        const float slope = is_side ? canvas_random(ground, 2, 6) : canvas_random(ground, 0.2F, 1);
        faces[i].height = is_side ? slope * canvas_random(ground, 0.6F, 1) : 1;
        faces[i].per_u = -slope * cosf(full_turn * turns);
        faces[i].per_v = -slope * sinf(full_turn * turns);
        faces[i].lightness = canvas_random(ground, 0.88F, 1.12F);
    }
}

static stone_face lowest_face(const stone_face faces[STONE_FACES], float u, float v)
{
    float lowest = INFINITY;
    int found = 0;
    for (int i = 0; i < STONE_FACES; i++) {
        const float height = faces[i].height + faces[i].per_u * u + faces[i].per_v * v;
        found = height < lowest ? i : found;
        lowest = height < lowest ? height : lowest;
    }
    return (stone_face){.height = lowest, .lightness = faces[found].lightness};
}

void canvas_lay_stone(canvas *ground, const stone *shape)
{
    stone_face faces[STONE_FACES];
    if (shape->angular)
        break_faces(ground, faces);
    const float angle = canvas_random(ground, 0, full_turn);
    const float stretch = canvas_random(ground, 1, 1.7F);
    const float cosine = cosf(angle) / shape->radius_m, sine = sinf(angle) / shape->radius_m;
    const float sharpness = 0.5F * shape->radius_m / ground->texel_m[0];
    const float reach_m = shape->radius_m * (shape->angular ? 1.3F : 1);
    const texel_box box = box_about(ground, shape->at.x, shape->at.y, reach_m, reach_m);
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            const float x_m = ((float)x - shape->at.x) * ground->texel_m[0];
            const float y_m = ((float)y - shape->at.y) * ground->texel_m[1];
            const float u = x_m * cosine + y_m * sine;
            const float v = (y_m * cosine - x_m * sine) * stretch;
            const float inside = 1 - u * u - v * v;
            if (inside < (shape->angular ? -0.7F : 0))
                continue;
            const stone_face face = shape->angular
                                        ? lowest_face(faces, u, v)
                                        : (stone_face){.height = sqrtf(inside), .lightness = 1};
            ground_texel *texel = &ground->texels[texel_index(x, y)];
            const float height_m = shape->base_m + shape->rise_m * face.height;
            if (face.height > 0 && height_m > texel->height_m)
                cover(texel,
                      (ground_texel){albedo_scale(shape->color, face.lightness), height_m,
                                     shape->roughness},
                      clamped(face.height * (sharpness + 0.5F), 0, 1));
        }
}

void canvas_lay_stalk(canvas *ground, const stalk *shape)
{
    const float cosine = cosf(full_turn * shape->turns), sine = sinf(full_turn * shape->turns);
    const float half_m = shape->length_m / 2;
    const float side_m = shape->width_m / 2 + fabsf(shape->bend) * shape->length_m;
    const texel_box box = box_about(ground, shape->root.x + cosine * half_m / ground->texel_m[0],
                                    shape->root.y + sine * half_m / ground->texel_m[1],
                                    fabsf(cosine) * half_m + fabsf(sine) * side_m,
                                    fabsf(sine) * half_m + fabsf(cosine) * side_m);
    const float per_length = 1 / shape->length_m;
    const float per_texel =
        1 / (fabsf(sine) * ground->texel_m[0] + fabsf(cosine) * ground->texel_m[1]);
    for (int y = box.top; y <= box.bottom; y++)
        for (int x = box.left; x <= box.right; x++) {
            const float x_m = ((float)x - shape->root.x) * ground->texel_m[0];
            const float y_m = ((float)y - shape->root.y) * ground->texel_m[1];
            const float t = (x_m * cosine + y_m * sine) * per_length;
            const float aside_m =
                fabsf(y_m * cosine - x_m * sine - shape->bend * shape->length_m * t * t);
            const float width_m = shape->width_m * blend(1, 4 * t * (1 - t), shape->taper);
            const float share = (width_m / 2 - aside_m) * per_texel + 0.5F;
            if (share <= 0 || t < 0 || t > 1)
                continue;
            ground_texel *texel = &ground->texels[texel_index(x, y)];
            const float height_m = blend(shape->root_m, shape->tip_m, t) - 0.3F * aside_m;
            if (height_m > texel->height_m)
                cover(texel,
                      (ground_texel){albedo_blend(shape->root_color, shape->tip_color, t), height_m,
                                     shape->roughness},
                      clamped(share, 0, clamped(width_m * per_texel, 0, 1)));
        }
}

/* Encoding. */

/* A running mean down each column. */
static void blur_down(const float *restrict from, float *restrict to, int radius)
{
    float sums[CANVAS_PX] = {0};
    for (int y = -radius; y <= radius; y++)
        for (int x = 0; x < CANVAS_PX; x++)
            sums[x] += from[texel_index(0, y) + x];
    const float scale = 1 / (float)(2 * radius + 1);
    for (int y = 0; y < CANVAS_PX; y++) {
        const float *entering = from + texel_index(0, y + radius + 1);
        const float *leaving = from + texel_index(0, y - radius);
        for (int x = 0; x < CANVAS_PX; x++) {
            to[y * CANVAS_PX + x] = sums[x] * scale;
            sums[x] += entering[x] - leaving[x];
        }
    }
}

static void blur_across(const float *restrict from, float *restrict to, int radius)
{
    const float scale = 1 / (float)(2 * radius + 1);
    for (int y = 0; y < CANVAS_PX; y++) {
        float sum = 0;
        for (int x = -radius; x <= radius; x++)
            sum += from[texel_index(x, y)];
        for (int x = 0; x < CANVAS_PX; x++) {
            to[y * CANVAS_PX + x] = sum * scale;
            sum += from[texel_index(x + radius + 1, y)] - from[texel_index(x - radius, y)];
        }
    }
}

/* A texel sees less sky the further it lies below the mean of those round it. */
static void find_openness(canvas *ground, const float *heights_m, float *openness)
{
    float *half_done = ground->planes[2];
    float *means_m = ground->planes[3];
    for (int i = 0; i < CANVAS_TEXELS; i++)
        openness[i] = 1;
    for (int radius = 2; radius <= 18; radius *= 3) {
        blur_down(heights_m, half_done, radius);
        blur_across(half_done, means_m, radius);
        const float per_m = 0.8F / ((float)radius * ground->texel_m[0]);
        for (int i = 0; i < CANVAS_TEXELS; i++) {
            const float depth = means_m[i] - heights_m[i];
            openness[i] /= 1 + (depth + fabsf(depth)) / 2 * per_m;
        }
    }
}

static uint8_t byte_of(float share)
{
    return (uint8_t)(clamped(share, 0, 1) * 255 + 0.5F);
}

static void encode_surface(const canvas *ground, const float *heights_m, const float *openness,
                           uint8_t *surface)
{
    const float per_x = ground->steepness / (2 * ground->texel_m[0]);
    const float per_y = ground->steepness / (2 * ground->texel_m[1]);
    for (int y = 0, i = 0; y < CANVAS_PX; y++)
        for (int x = 0; x < CANVAS_PX; x++, i++, surface += 4) {
            const int left = ground->wraps_across || x > 0 ? texel_index(x - 1, y) : i;
            const int right = ground->wraps_across || x < CANVAS_PX - 1 ? texel_index(x + 1, y) : i;
            const float rightward = (heights_m[left] - heights_m[right]) * per_x;
            const float upward =
                (heights_m[texel_index(x, y + 1)] - heights_m[texel_index(x, y - 1)]) * per_y;
            /* A step between two texels is no wall: a normal stays 25 degrees off the plane. */
            const float scale = 0.5F / sqrtf(1 + 1.22F * (rightward * rightward + upward * upward));
            surface[0] = byte_of(0.5F + rightward * scale);
            surface[1] = byte_of(0.5F + upward * scale);
            surface[2] = byte_of(ground->texels[i].roughness);
            surface[3] = byte_of(openness[i]);
        }
}

enum {
    SRGB_STEPS = 4096
};

static void encode_color(const canvas *ground, const float *deviations, const float *openness,
                         uint8_t *color)
{
    uint8_t srgb[SRGB_STEPS + 1];
    for (int i = 0; i <= SRGB_STEPS; i++) {
        const float light = (float)i / SRGB_STEPS;
        srgb[i] =
            byte_of(light < 0.0031308F ? 12.92F * light : 1.055F * powf(light, 1 / 2.4F) - 0.055F);
    }
    for (int i = 0; i < CANVAS_TEXELS; i++, color += 4) {
        const albedo light = albedo_scale(ground->texels[i].color,
                                          SRGB_STEPS * blend(1, openness[i], ground->shading));
        color[0] = srgb[(int)clamped(light.r, 0, SRGB_STEPS)];
        color[1] = srgb[(int)clamped(light.g, 0, SRGB_STEPS)];
        color[2] = srgb[(int)clamped(light.b, 0, SRGB_STEPS)];
        /* This spreads a bell curve of heights about evenly, so a cover of 0.3 shows on 30%. */
        const float z = deviations[i];
        color[3] = byte_of(0.5F + 0.6F * z / sqrtf(2.2F + z * z));
    }
}

void canvas_encode(canvas *ground, uint8_t *color, uint8_t *surface)
{
    float *heights = ground->planes[0];
    float *openness = ground->planes[1];
    for (int i = 0; i < CANVAS_TEXELS; i++)
        heights[i] = ground->texels[i].height_m;
    find_openness(ground, heights, openness);
    encode_surface(ground, heights, openness, surface);
    standardise(heights);
    encode_color(ground, heights, openness, color);
}
