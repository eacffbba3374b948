// The ground's shape, as it is loaded and as it is drawn. Its levels morph as in Strugar,
// "Continuous Distance-Dependent Level of Detail" (2009), but only up and down, so that the drawn
// height anywhere has a closed form.
#ifndef WOLD_SCENE_GROUND_GLSL
#define WOLD_SCENE_GROUND_GLSL

#include "scene/view.glsl"

#define GRID view.ground

vec2 spot_at(vec2 relative_m)
{
    return (relative_m - GRID.origin_m.xz) / GRID.cell_m;
}

vec2 spot_m(vec2 spot)
{
    precise vec2 relative_m = spot * GRID.cell_m + GRID.origin_m.xz;
    return relative_m;
}

vec2 vertex_spot(int level, ivec2 vertex)
{
    return vec2(min(vertex << level, GRID.last) - GRID.origin);
}

bool is_on_grid(vec2 spot)
{
    return clamp(spot, vec2(-GRID.origin), vec2(GRID.last - GRID.origin)) == spot;
}

ivec2 last_cell(int level)
{
    return GRID.last - 1 >> level;
}

// The nearest, for a spot off the grid.
ivec2 ground_cell_at(int level, vec2 spot)
{
    return clamp(ivec2(floor(clamp(spot, -2e6, 2e6))) + GRID.origin >> level, ivec2(0),
                 last_cell(level));
}

uint chunk_word(int level, ivec2 cell)
{
    ivec2 page = cell / CHUNK_CELLS % GROUND_PAGES;
    return GRID.pages.at[(level * GROUND_PAGES + page.y) * GROUND_PAGES + page.x];
}

// Of a cell's north-west vertex. Those to the east and south follow in the same chunk.
uint cell_word(int level, ivec2 cell)
{
    ivec2 within = cell % CHUNK_CELLS;
    return chunk_word(level, cell) + uint(within.y * CHUNK_SIDE + within.x);
}

float chunk_float(uint word)
{
    return uintBitsToFloat(GRID.chunks.at[word]);
}

bool is_void(float height_m)
{
    return height_m < -1e20;
}

// As a clip distance, this leaves nothing of any triangle that has a void.
const float CLIPPED_AWAY = -1e20;

// From 0 to 1 between two vertices.
vec2 share_across(int level, ivec2 first, int cells, vec2 spot)
{
    vec2 low = vertex_spot(level, first);
    return saturate((spot - low) / max(vertex_spot(level, first + cells) - low, 1.0));
}

// Of a cell's two triangles, the one at `share`: its middle corner, and the weights of all three.
ivec2 triangle_corner(vec2 share)
{
    return share.x >= share.y ? ivec2(1, 0) : ivec2(0, 1);
}

vec3 triangle_weights(vec2 share)
{
    return vec3(1.0 - max(share.x, share.y), abs(share.x - share.y), min(share.x, share.y));
}

// Of that triangle's corners, in the order of their weights; above the grid's centre, or void.
vec3 triangle_heights_m(int level, ivec2 cell, vec2 share)
{
    uint word = cell_word(level, cell);
    return vec3(chunk_float(word), chunk_float(word + (share.x >= share.y ? 1U : CHUNK_SIDE)),
                chunk_float(word + CHUNK_SIDE + 1U));
}

float nearest_cells(vec2 low, vec2 high)
{
    return distance(clamp(GRID.focus, low, high), GRID.focus);
}

float morph_at(int level, vec2 spot)
{
    float cells = length(vec3(spot - GRID.focus, GRID.lift));
    return saturate((cells - GRID.levels[level].morph_start) * GRID.levels[level].morph_per_cell);
}

// Relative, and curved. `block` is a word of the same chunk, and its vertex.
float lowered_y_m(int level, uint block_word, ivec2 block, ivec2 corner)
{
    precise float y_m = chunk_float(block_word + uint(corner.y * CHUNK_SIDE + corner.x)) +
                        GRID.origin_m.y - drop_m(spot_m(vertex_spot(level, block + corner)));
    return y_m;
}

// The y of a vertex as it is drawn. It is a corner of `cell`, or of a cell of the next level.
float vertex_y_m(int level, ivec2 cell, ivec2 vertex)
{
    ivec2 block = cell & ~1;
    uint word = cell_word(level, block);
    float own_m = lowered_y_m(level, word, block, vertex - block);
    vec2 spot = vertex_spot(level, vertex);
    float morph = morph_at(level, spot);
    // Wholly morphed, it is the next level to the bounds, so a hole that this alone has must close.
    if (morph == 0.0 || ((vertex.x | vertex.y) & 1) == 0 || (is_void(own_m) && morph < 1.0))
        return own_m;
    vec2 share = share_across(level, block, 2, spot);
    vec3 weights = triangle_weights(share);
    vec3 corners_m = vec3(lowered_y_m(level, word, block, ivec2(0)),
                          lowered_y_m(level, word, block, 2 * triangle_corner(share)),
                          lowered_y_m(level, word, block, ivec2(2)));
    // Cells on both sides of an edge must get the same bits, so nothing is fused.
    precise vec3 parts_m = weights * corners_m;
    precise float coarse_m = parts_m.x + parts_m.y + parts_m.z;
    return is_void(coarse_m) ? own_m : is_void(own_m) ? coarse_m : mix(own_m, coarse_m, morph);
}

// Whether the parent of a level's patch is drawn as its four children.
bool is_split(int level, ivec2 parent)
{
    const int side = 2 * PATCH_CELLS;
    return nearest_cells(vertex_spot(level, parent * side),
                         vertex_spot(level, (parent + 1) * side)) < GRID.levels[level].reach;
}

int drawn_level_at(vec2 spot)
{
    int level = 0;
    while (level + 1 < GRID.level_count &&
           !is_split(level, ground_cell_at(level, spot) / (2 * PATCH_CELLS)))
        level++;
    return level;
}

// Relative, and curved; or void.
float drawn_y_m(vec2 spot)
{
    int level = drawn_level_at(spot);
    ivec2 cell = ground_cell_at(level, spot);
    vec2 share = share_across(level, cell, 1, spot);
    vec3 weights = max(triangle_weights(share), 1e-9);
    float y_m = 0.0;
    for (int i = 0; i < 3; i++)
        y_m += weights[i] *
               vertex_y_m(level, cell, cell + (i == 1 ? triangle_corner(share) : ivec2(i / 2)));
    return y_m;
}

// The least and greatest height in a square of 2^mip cells, whose first is `cell`.
vec2 stored_bounds_m(int level, ivec2 cell, int mip)
{
    ivec2 square = cell % CHUNK_CELLS >> mip;
    uint word = chunk_word(level, cell) +
                uint(CHUNK_BOUNDS(mip) + 2 * (square.y * (CHUNK_CELLS >> mip) + square.x));
    return vec2(chunk_float(word), chunk_float(word + 1U));
}

// No finer level is drawn anywhere in this rectangle of spots.
int finest_level_in(vec2 low, vec2 high)
{
    float nearest = nearest_cells(low, high);
    int level = 0;
    while (level + 1 < GRID.level_count &&
           nearest >= GRID.levels[level].reach + 1.5 * float(1 << level))
        level++;
    return level;
}

// Heights that the drawn ground stays between, over a rectangle of spots; the first is void if it
// may have a hole. A square of 2 cells holds all the vertices of the next level too, so this allows
// for any morph, and needs no estimate of a level's error.
vec2 drawn_bounds_m(vec2 low, vec2 high)
{
    int level = finest_level_in(low, high);
    if (level + 1 < GRID.level_count &&
        distance(low, high) > (PATCH_OVERHANG - 2.0) * float(1 << level))
        return vec2(GROUND_VOID, -GROUND_VOID);
    ivec2 first = ground_cell_at(level, low);
    ivec2 last = ground_cell_at(level, high);
    int mip = clamp(findMSB(max(last.x - first.x, last.y - first.y)), 1, CHUNK_TOP_MIP);
    vec2 bounds_m =
        vec2(is_on_grid(low) && is_on_grid(high) ? -GROUND_VOID : GROUND_VOID, GROUND_VOID);
    for (int y = first.y >> mip; y <= last.y >> mip; y++)
        for (int x = first.x >> mip; x <= last.x >> mip; x++) {
            vec2 found_m = stored_bounds_m(level, ivec2(x, y) << mip, mip);
            bounds_m = vec2(min(bounds_m.x, found_m.x), max(bounds_m.y, found_m.y));
        }
    return bounds_m;
}

// The x and z of the smooth normal.
vec2 level_normal(int level, vec2 spot)
{
    ivec2 cell = ground_cell_at(level, spot);
    uint word = cell_word(level, cell) + CHUNK_NORMALS;
    vec2 share = share_across(level, cell, 1, spot);
    return mix(mix(unpackSnorm2x16(GRID.chunks.at[word]),
                   unpackSnorm2x16(GRID.chunks.at[word + 1U]), share.x),
               mix(unpackSnorm2x16(GRID.chunks.at[word + CHUNK_SIDE]),
                   unpackSnorm2x16(GRID.chunks.at[word + CHUNK_SIDE + 1U]), share.x),
               share.y);
}

vec3 upward_normal(vec2 xz)
{
    return vec3(xz.x, sqrt(max(1.0 - dot(xz, xz), 1e-6)), xz.y);
}

// From the finest level that is loaded, which is finer than the one that is drawn.
vec3 ground_normal(vec2 spot)
{
    spot = clamp(spot, vec2(-GRID.origin), vec2(GRID.last - GRID.origin));
    float cells = distance(spot, GRID.focus);
    int level = 0;
    while (level + 1 < GRID.level_count && cells >= GRID.levels[level].resident)
        level++;
    vec2 normal = level_normal(level, spot);
    float coarser = 4.0 * cells / GRID.levels[level].resident - 3.0;
    if (coarser > 0.0)
        normal = mix(normal, level_normal(level + 1, spot), coarser);
    return upward_normal(normal);
}

#endif
