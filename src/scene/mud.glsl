// Looking up the mud. Places are a relative x and z.
#ifndef WOLD_SCENE_MUD_GLSL
#define WOLD_SCENE_MUD_GLSL

#include "scene/view.glsl"

#define MUD view.ground.mud

const float MUD_TILE_M = MUD_CELL_M * float(MUD_TILE_CELLS);

struct MudSite {
    bool in_block;
    uint spot;    // the first word of the one at its tile's north-west corner
    uint tile;    // as SPOT_TILE
    vec2 in_tile; // from 0 to 1
};

MudSite mud_site_at(vec2 relative_m)
{
    MudSite site = MudSite(false, 0U, 0U, vec2(0.0));
    vec2 tiles = (relative_m - MUD.corner_m.xz) / MUD_TILE_M;
    if (!(all(greaterThanEqual(tiles, vec2(0.0))) &&
          all(lessThan(tiles, vec2(MUD.blocks * MUD_BLOCK_TILES)))))
        return site;
    uvec2 page = (uvec2(tiles) / MUD_BLOCK_TILES + MUD.first_page) % MUD_SPAN_BLOCKS;
    uint block = MUD.pages.at[page.y * MUD_SPAN_BLOCKS + page.x];
    if (block == 0U)
        return site;
    uvec2 tile = uvec2(tiles) % MUD_BLOCK_TILES;
    uint spot = (((block - 1U) * MUD_BLOCK_SIDE + tile.y) * MUD_BLOCK_SIDE + tile.x) * SPOT_WORDS;
    return MudSite(true, spot, MUD.spots.at[spot + SPOT_TILE], fract(tiles));
}

// The world's x and z, less a multiple of the span, which every pattern on the mud divides.
vec2 mud_pattern_m(vec2 relative_m)
{
    return relative_m - MUD.corner_m.xz + vec2(MUD.first_page * MUD_BLOCK_TILES) * MUD_TILE_M;
}

// Of the corners north-west, north-east, south-west and south-east.
vec4 corner_weights(vec2 share)
{
    return vec4(1.0 - share.x, share.x, 1.0 - share.x, share.x) * vec4(1.0 - share.yy, share.yy);
}

uvec4 spot_words(MudSite site, uint field)
{
    uint word = site.spot + field;
    const uint south = MUD_BLOCK_SIDE * SPOT_WORDS;
    return uvec4(MUD.spots.at[word], MUD.spots.at[word + SPOT_WORDS], MUD.spots.at[word + south],
                 MUD.spots.at[word + south + SPOT_WORDS]);
}

vec4 mix_bytes(uvec4 words, vec4 weights)
{
    return mat4(unpackUnorm4x8(words.x), unpackUnorm4x8(words.y), unpackUnorm4x8(words.z),
                unpackUnorm4x8(words.w)) *
           weights;
}

// The dry soil's colour, and its wetness.
vec4 mud_soil(MudSite site)
{
    vec4 stored = mix_bytes(spot_words(site, SPOT_COLOR), corner_weights(site.in_tile));
    return vec4(linear_from_srgb(stored.rgb), stored.a);
}

float mud_bare(MudSite site)
{
    return dot(vec4(spot_words(site, SPOT_BARE)), corner_weights(site.in_tile)) / 255.0;
}

// Relative, and not curved.
float mud_water_table_m(MudSite site)
{
    return dot(uintBitsToFloat(spot_words(site, SPOT_WATER)) + MUD.corner_m.y,
               corner_weights(site.in_tile));
}

// Relative and curved; far below all ground where there is none.
float mud_water_y_m(vec2 relative_m)
{
    MudSite site = mud_site_at(relative_m);
    return site.in_block ? mud_water_table_m(site) - drop_m(relative_m) : -1e9;
}

vec3 mud_color_at(vec2 relative_m)
{
    MudSite site = mud_site_at(relative_m);
    return site.in_block ? mud_soil(site).rgb : vec3(0.0);
}

uint tile_cell_word(uint tile_row, uvec2 cell)
{
    return ((tile_row * MUD_TILE_SIDE + cell.y) * MUD_TILE_SIDE + cell.x) * CELL_WORDS;
}

// The rest are for a site that has a tile.

vec2 share_of_cell(MudSite site)
{
    return fract(site.in_tile * float(MUD_TILE_CELLS));
}

uvec4 cell_words(MudSite site, uint field)
{
    uint word = tile_cell_word(site.tile - 1U, uvec2(site.in_tile * float(MUD_TILE_CELLS))) + field;
    const uint south = MUD_TILE_SIDE * CELL_WORDS;
    return uvec4(MUD.cells.at[word], MUD.cells.at[word + CELL_WORDS], MUD.cells.at[word + south],
                 MUD.cells.at[word + south + CELL_WORDS]);
}

vec4 cell_heights_m(uvec4 words)
{
    return vec4(ivec4(words << 16U) >> 16) * MUD_HEIGHT_STEP_M;
}

// Its height above the terrain's, its churn and its smear.
vec3 mud_state(MudSite site)
{
    uvec4 words = cell_words(site, CELL_HEIGHT);
    vec4 weights = corner_weights(share_of_cell(site));
    return vec3(dot(cell_heights_m(words), weights), mix_bytes(words, weights).zw);
}

vec2 heading_of(uint slide_word)
{
    float angle_rad = float(slide_word >> 24U) * (2.0 * PI / 256.0);
    return vec2(cos(angle_rad), sin(angle_rad));
}

// Anywhere.
float mud_height_m(vec2 relative_m)
{
    MudSite site = mud_site_at(relative_m);
    return site.tile != 0U ? mud_state(site).x : 0.0;
}

// Where the mud's own mesh is below it, the terrain has a hole. Around that both are drawn, and as
// both are shaded alike there is no seam.
bool mud_replaces_ground(vec2 relative_m)
{
    return mud_height_m(relative_m) < -0.001;
}

#endif
