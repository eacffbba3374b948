/* Bedrock, and what breaks from it. */
#include "scene/patterns/painters.h"

static const albedo cool_stone = {0.172F, 0.173F, 0.162F};
static const albedo warm_stone = {0.225F, 0.205F, 0.162F};

enum {
    MOST_BLOCKS = 2048
};

typedef struct block {
    float x, y; /* within its cell */
    float lift, tilt_x, tilt_y, lightness;
} block;

/* One scale at which the rock is broken: Voronoi cells, each with a plane of its own. */
typedef struct fracture {
    int columns, rows;
    int shear;      /* columns to the side, down the whole canvas: a multiple of `columns` */
    float relief_m; /* between blocks */
    float crack_m;  /* the depth of the gaps between them */
    float contrast; /* of their colours */
    float whole;    /* how much of all that is missing where the rock is sound, 0..1 */
} fracture;

typedef struct block_hit {
    const block *nearest;
    float x, y; /* from its middle */
    float edge; /* about how far its edge is, in cells */
} block_hit;

/* The place is in cells, and positive. */
static block_hit find_block(const block *blocks, const fracture *scale, float x, float y)
{
    /* The points keep away from their cells' edges, so the nearest is nearly always in these four.
     */
    const int left = (int)(x - 0.5F);
    const int top = (int)(y - 0.5F);
    block_hit hit = {blocks, 0, 0, 0};
    float least = INFINITY;
    float second = INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const int column = left + corner % 2;
        const int row = top + corner / 2;
        const block *next = &blocks[row % scale->rows * scale->columns + column % scale->columns];
        const float dx = x - (float)column - next->x;
        const float dy = y - (float)row - next->y;
        const float distance = fabsf(dx) + fabsf(dy) + 0.5F * (dx * dx + dy * dy);
        second = clamped(distance, least, second);
        if (distance < least) {
            least = distance;
            hit = (block_hit){next, dx, dy, 0};
        }
    }
    hit.edge = (second - least) / 2;
    return hit;
}

typedef struct rock_noise {
    const float *fold, *jag, *weathered;
} rock_noise;

static void break_rock(canvas *ground, const fracture *scale, const rock_noise *noise)
{
    block blocks[MOST_BLOCKS];
    for (int i = 0; i < scale->columns * scale->rows; i++) {
        blocks[i].x = canvas_random(ground, 0.12F, 0.88F);
        blocks[i].y = canvas_random(ground, 0.12F, 0.88F);
        blocks[i].lift = canvas_random(ground, -0.5F, 0.5F);
        blocks[i].tilt_x = canvas_random(ground, -1.3F, 1.3F);
        blocks[i].tilt_y = canvas_random(ground, -0.5F, 1.3F);
        blocks[i].lightness = 1 + scale->contrast * canvas_random(ground, -1, 1);
    }
    const float crack_cells = 1.6F * (float)scale->rows / CANVAS_PX;
    const int aside = (int)canvas_random(ground, 0, CANVAS_PX);
    for (int y = 0, i = 0; y < CANVAS_PX; y++)
        for (int x = 0; x < CANVAS_PX; x++, i++) {
            const int far = texel_index(x + aside, y + aside);
            const float u = ((float)x + 1.3F * noise->jag[far]) / CANVAS_PX + 2;
            const float v = ((float)y + 4 * noise->fold[i] + 0.7F * noise->jag[i]) / CANVAS_PX + 2;
            const block_hit hit =
                find_block(blocks, scale, u * (float)scale->columns + v * (float)scale->shear,
                           v * (float)scale->rows);
            const float open = ramp(noise->weathered[far], -0.4F, 1.4F);
            const float crack = open * ramp(hit.edge, crack_cells, 0);
            /* Towards its edges a block falls away to meet its neighbours, unless a crack has
             * opened. */
            const float face =
                1 + hit.nearest->lift + hit.nearest->tilt_x * hit.x + hit.nearest->tilt_y * hit.y;
            const float plane = clamped(face, -1, hit.edge * 4.5F + blend(0.3F, face, 0.7F * open));
            ground_texel *texel = &ground->texels[i];
            const float broken =
                1 - scale->whole * ramp(noise->weathered[texel_index(x - aside, y)], 0.9F, -0.6F);
            texel->height_m += broken * (scale->relief_m * (plane - 0.7F) - scale->crack_m * crack);
            texel->color = albedo_scale(
                texel->color, blend(1, hit.nearest->lightness * (1 - 0.3F * crack), broken));
        }
}

/* Crusts of lichen, each of a few lobes. They have no height. */
static void grow_lichen(canvas *ground, const float *thriving, const float *grain, int colonies)
{
    const albedo kinds[] = {{0.36F, 0.37F, 0.31F},
                            {0.27F, 0.29F, 0.17F},
                            {0.085F, 0.085F, 0.075F},
                            {0.33F, 0.34F, 0.29F},
                            {0.32F, 0.26F, 0.11F}};
    for (int i = 0; i < colonies; i++) {
        const spot at = canvas_random_spot(ground);
        if (thriving[at.index] < canvas_random(ground, -0.5F, 2))
            continue;
        const float radius = canvas_random_size(ground, 1.6F, 8);
        const int reach = (int)(1.6F * radius) + 1;
        for (int y = -reach; y <= reach; y++)
            for (int x = -reach; x <= reach; x++) {
                const int index = texel_index((int)at.x + x, (int)at.y + y);
                const float out = sqrtf((float)(x * x + y * y)) / radius + 0.25F * grain[index];
                ground_texel *texel = &ground->texels[index];
                texel->color = albedo_blend(texel->color, kinds[(uint32_t)i % COUNT_OF(kinds)],
                                            0.6F * ramp(out, 1, 0.6F));
            }
    }
}

void paint_rock(canvas *ground)
{
    rock_noise noise;
    noise.fold = canvas_noise(ground, 3, 3, 3, 0.45F);
    noise.jag = canvas_noise(ground, 12, 12, 5, 0.6F);
    noise.weathered = canvas_noise(ground, 6, 7, 4, 0.65F);
    const float *beds = canvas_noise(ground, 3, 26, 4, 0.75F);
    const float *stain = canvas_noise(ground, 7, 4, 6, 0.75F);
    const float *grain = canvas_noise(ground, 50, 64, 4, 0.9F);
    for (int y = 0, i = 0; y < CANVAS_PX; y++)
        for (int x = 0; x < CANVAS_PX; x++, i++) {
            const float folded =
                (float)y + 4 * noise.fold[i] + 0.7F * noise.jag[i] + CANVAS_PX / 2.0F;
            const int above = (int)folded;
            const float bed = blend(beds[texel_index(x, above)], beds[texel_index(x, above + 1)],
                                    folded - (float)above);
            const albedo color =
                albedo_blend(cool_stone, warm_stone, ramp(stain[i] + 0.5F * bed, -1.6F, 2.2F));
            ground->texels[i] = (ground_texel){
                albedo_scale(color, 1.05F + 0.045F * bed + 0.09F * grain[i] + 0.06F * noise.jag[i]),
                0.018F * ramp(bed, -0.5F, 0.2F) + 0.009F * noise.jag[i] + 0.0032F * grain[i],
                0.82F + 0.04F * grain[i]};
        }
    const fracture scales[] = {{4, 7, 0, 0.28F, 0.04F, 0.13F, 0.8F},
                               {11, 15, 11, 0.1F, 0.008F, 0.12F, 0.65F},
                               {27, 47, 0, 0.03F, 0, 0.12F, 0.7F}};
    for (uint32_t i = 0; i < COUNT_OF(scales); i++)
        break_rock(ground, &scales[i], &noise);
    grow_lichen(ground, noise.weathered, grain, 4500);
    ground->shading = 0.55F;
}

void paint_scree(canvas *ground)
{
    const float *swell = canvas_noise(ground, 6, 6, 3, 0.5F);
    const float *coarse = canvas_noise(ground, 6, 6, 2, 0.7F);
    const float *grain = canvas_noise(ground, 56, 56, 4, 0.9F);
    const albedo grit = {0.155F, 0.138F, 0.108F};
    const float swell_m = 0.012F;
    for (int i = 0; i < CANVAS_TEXELS; i++)
        ground->texels[i] = (ground_texel){grit, swell_m * swell[i], 0.95F};
    for (int i = 0; i < 9500; i++) {
        stone piece = {.at = canvas_random_spot(ground), .angular = true, .roughness = 0.8F};
        /* A slope sorts its stones, so the large ones lie together. */
        const float sorting = ramp(coarse[piece.at.index], -1.8F, 1.8F);
        piece.radius_m = canvas_random_size(ground, blend(0.017F, 0.04F, sorting), 0.2F);
        piece.rise_m = piece.radius_m * canvas_random(ground, 0.35F, 0.6F);
        piece.base_m = swell_m * swell[piece.at.index] + canvas_random(ground, -0.005F, 0.025F);
        piece.color = canvas_random_color(ground, cool_stone, warm_stone, 0.25F);
        piece.color = albedo_blend(grit, albedo_scale(piece.color, 1.15F), 0.6F + 0.4F * sorting);
        canvas_lay_stone(ground, &piece);
    }
    for (int i = 0; i < CANVAS_TEXELS; i++) {
        ground->texels[i].color = albedo_scale(ground->texels[i].color, 1 + 0.07F * grain[i]);
        ground->texels[i].height_m += 0.0009F * grain[i];
    }
    grow_lichen(ground, coarse, grain, 900);
    ground->shading = 0.6F;
}
