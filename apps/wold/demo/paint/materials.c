#include "materials.h"

#include "../flora/skins.h"
#include "../flora/sprays.h"
#include "../land/ranges.h"

#include <stdlib.h>

static const texture_recipe plaster = {"plaster", TEXTURE_ALBEDO, 768, 2.8F,
                                       true,      paint_plaster,  NULL};
static const texture_recipe wood = {"wood", TEXTURE_ALBEDO, 512, 1.2F, true, paint_wood, NULL};
static const texture_recipe stone = {"stone", TEXTURE_ALBEDO, 512, 1.3F, true, paint_stone, NULL};
static const texture_recipe tile = {"tile", TEXTURE_ALBEDO, 256, 1.4F, true, paint_tile, NULL};
static const texture_recipe soil = {"soil", TEXTURE_ALBEDO, 512, 2, true, paint_soil, NULL};
static const texture_recipe woodland = {"woodland", TEXTURE_ALBEDO, 256, 320,
                                        true,       paint_woodland, NULL};
static const texture_recipe mountains = {"mountains", TEXTURE_LAND, 1536, 2 * RANGES_HALF_M,
                                         false,       NULL,         NULL};
static const texture_recipe hay = {"hay", TEXTURE_ALBEDO, 256, 2, true, paint_hay, NULL};
static const texture_recipe water = {"water", TEXTURE_ALBEDO, 256, 2.4F, true, paint_water, NULL};
static const texture_recipe metal = {"metal", TEXTURE_ALBEDO, 128, 0.4F, true, paint_metal, NULL};
static const texture_recipe cloth = {"cloth", TEXTURE_ALBEDO, 256, 1.1F, true, paint_cloth, NULL};
static const texture_recipe wool = {"wool", TEXTURE_ALBEDO, 256, 0.7F, true, paint_wool, NULL};
static const texture_recipe bark = {"bark", TEXTURE_ALBEDO, 256, 1.1F, true, paint_bark, NULL};
static const texture_recipe smooth_bark = {"smooth-bark", TEXTURE_ALBEDO,    256, 1.1F,
                                           true,          paint_smooth_bark, NULL};
static const texture_recipe birch_bark = {"birch-bark", TEXTURE_ALBEDO,   256, 1.1F,
                                          true,         paint_birch_bark, NULL};
static const texture_recipe scaly_bark = {"scaly-bark", TEXTURE_ALBEDO,   256, 1.1F,
                                          true,         paint_scaly_bark, NULL};
static const texture_recipe mossy_bark = {"mossy-bark", TEXTURE_ALBEDO,   256, 1.1F,
                                          true,         paint_mossy_bark, NULL};
static const texture_recipe boulder = {"boulder", TEXTURE_ALBEDO, 768, 7,
                                       false,     paint_boulder,  NULL};
static const texture_recipe oak_spray = {"oak-spray", TEXTURE_LEAVES, 512, 1, false,
                                         NULL,        paint_oak_spray};
static const texture_recipe beech_spray = {"beech-spray", TEXTURE_LEAVES,   512, 1, false,
                                           NULL,          paint_beech_spray};
static const texture_recipe birch_spray = {"birch-spray", TEXTURE_LEAVES,   512, 1, false,
                                           NULL,          paint_birch_spray};
static const texture_recipe spruce_spray = {"spruce-spray", TEXTURE_LEAVES,    512, 1, false,
                                            NULL,           paint_spruce_spray};
static const texture_recipe pine_spray = {"pine-spray", TEXTURE_LEAVES,  512, 1, false,
                                          NULL,         paint_pine_spray};
static const texture_recipe bracken_spray = {
    "bracken-spray", TEXTURE_LEAVES, 512, 1, false, NULL, paint_bracken_spray};
static const texture_recipe flower_spray = {"flower-spray", TEXTURE_LEAVES,    384, 1, false,
                                            NULL,           paint_flower_spray};
static const texture_recipe tussock_spray = {
    "tussock-spray", TEXTURE_LEAVES, 256, 1, false, NULL, paint_tussock_spray};
static const texture_recipe seed_spray = {"seed-spray", TEXTURE_LEAVES,  384, 1, false,
                                          NULL,         paint_seed_spray};
static const texture_recipe foliage = {"foliage", TEXTURE_LEAVES, 1020,         3,
                                       false,     NULL,           paint_foliage};
static const texture_recipe rooms = {"rooms", TEXTURE_GLASS, 1024, 4, false, paint_rooms, NULL};
static const texture_recipe pane = {"pane", TEXTURE_GLOW,       64,  0.3F,
                                    false,  paint_lantern_pane, NULL};
static const texture_recipe paper = {"paper", TEXTURE_GLOW,        128, 0.3F,
                                     false,   paint_lantern_paper, NULL};
static const texture_recipe embers = {"embers", TEXTURE_GLOW, 128, 0.3F, true, paint_embers, NULL};
static const texture_recipe brand = {"brand", TEXTURE_VAPOUR, 128, 0.3F, false, paint_brand, NULL};
const texture_recipe banner_texture = {"banner", TEXTURE_VAPOUR, 384, 1, false, paint_banner, NULL};
const texture_recipe stain_texture = {"stain", TEXTURE_VAPOUR, 256, 2, false, paint_stain, NULL};
const texture_recipe puddle_texture = {"puddle", TEXTURE_WET, 256, 2, false, paint_puddle, NULL};

/* Their normals are the crown's, so a true gloss would whiten its whole rim against the light. */
#define LEAVES(name, texture, passed)                                                              \
    {                                                                                              \
        name, texture, {{1, 1, 1}}, .roughness = 0.9F, .specular = 0.03F,                          \
                                    .alpha_mode = WOLD_ALPHA_MASK, .translucency = (passed)        \
    }

const material_recipe material_recipes[SURFACE_COUNT] = {
    [SURFACE_PLASTER] = {"plaster", &plaster, {{1, 1, 1}}, .roughness = 1, .specular = 0.6F},
    [SURFACE_WOOD] = {"wood", &wood, {{1, 1, 1}}, .roughness = 1, .specular = 0.6F},
    [SURFACE_STONE] = {"stone", &stone, {{1, 1, 1}}, .roughness = 1, .specular = 0.7F},
    [SURFACE_COBBLE] = {"damp cobble", &stone, {{1, 1, 1}}, .roughness = 0.78F, .specular = 0.7F},
    [SURFACE_WET_COBBLE] = {"wet cobble", &stone, {{1, 1, 1}}, .roughness = 0.45F, .specular = 1},
    [SURFACE_TILE] = {"tile", &tile, {{1, 1, 1}}, .roughness = 0.9F, .specular = 0.8F},
    [SURFACE_SOIL] = {"soil", &soil, {{1, 1, 1}}, .roughness = 1, .specular = 0.2F},
    [SURFACE_WOODLAND] = {"woodland", &woodland, {{1, 1, 1}}, .roughness = 1},
    [SURFACE_MOUNTAINS] = {"mountains", &mountains, {{1, 1, 1}}, .roughness = 1},
    [SURFACE_SKYLINE] = {"skyline", NULL, {{0.8F, 0.8F, 0.8F}}, .roughness = 1},
    [SURFACE_HAY] = {"hay", &hay, {{1, 1, 1}}, .roughness = 1, .specular = 0.1F},
    [SURFACE_WATER] = {"water", &water, {{1, 1, 1}}, .roughness = 0.5F, .specular = 1},
    [SURFACE_IRON] = {"iron", &metal, {{0.07F, 0.07F, 0.07F}}, .roughness = 1, .specular = 1},
    [SURFACE_BRASS] =
        {"brass", &metal, {{1, 0.72F, 0.3F}}, .roughness = 0.9F, .metallic = 0.7F, .specular = 1},
    [SURFACE_CLOTH] = {"cloth", &cloth, {{1, 1, 1}}, .roughness = 1, .specular = 0.2F},
    [SURFACE_WOOL] =
        {"wool", &wool, {{1, 1, 1}}, .roughness = 1, .specular = 0.35F, .sheen = 0.06F},
    [SURFACE_LEATHER] = {"leather", &cloth, {{1, 1, 1}}, .roughness = 0.6F, .specular = 0.7F},
    [SURFACE_HIDE] = {"hide", NULL, {{0.78F, 0.78F, 0.78F}}, .roughness = 0.58F, .specular = 0.6F},
    [SURFACE_GLAZE] =
        {"glaze", &cloth, {{1, 1, 1}}, .roughness = 0.6F, .specular = 0.5F, .clearcoat = 0.7F},
    [SURFACE_BOTTLE] = {"bottle",
                        NULL,
                        {{0.5F, 0.78F, 0.42F}},
                        .roughness = 0.08F,
                        .specular = 1,
                        .glass_m = 0.06F},
    [SURFACE_BRAND] = {"brand",
                       &brand,
                       {{1, 1, 1}},
                       .roughness = 1,
                       .alpha_mode = WOLD_ALPHA_BLEND,
                       .is_decal = true},
    [SURFACE_BARK] = {"bark", &bark, {{1, 1, 1}}, .roughness = 1, .specular = 0.3F},
    [SURFACE_SMOOTH_BARK] =
        {"smooth bark", &smooth_bark, {{1, 1, 1}}, .roughness = 1, .specular = 0.3F},
    [SURFACE_BIRCH_BARK] =
        {"birch bark", &birch_bark, {{1, 1, 1}}, .roughness = 1, .specular = 0.3F},
    [SURFACE_SCALY_BARK] =
        {"scaly bark", &scaly_bark, {{1, 1, 1}}, .roughness = 1, .specular = 0.3F},
    [SURFACE_MOSSY_BARK] =
        {"mossy bark", &mossy_bark, {{1, 1, 1}}, .roughness = 1, .specular = 0.3F},
    [SURFACE_BOULDER] = {"boulder", &boulder, {{1, 1, 1}}, .roughness = 1, .specular = 0.4F},
    [SURFACE_OAK_SPRAY] = LEAVES("oak spray", &oak_spray, 0.35F),
    [SURFACE_BEECH_SPRAY] = LEAVES("beech spray", &beech_spray, 0.35F),
    [SURFACE_BIRCH_SPRAY] = LEAVES("birch spray", &birch_spray, 0.35F),
    [SURFACE_SPRUCE_SPRAY] = LEAVES("spruce spray", &spruce_spray, 0.15F),
    [SURFACE_PINE_SPRAY] = LEAVES("pine spray", &pine_spray, 0.15F),
    [SURFACE_BRACKEN_SPRAY] = LEAVES("bracken spray", &bracken_spray, 0.35F),
    [SURFACE_FLOWER_SPRAY] = LEAVES("flower spray", &flower_spray, 0.35F),
    [SURFACE_TUSSOCK_SPRAY] = LEAVES("tussock spray", &tussock_spray, 0.4F),
    [SURFACE_SEED_SPRAY] = LEAVES("seed spray", &seed_spray, 0.35F),
    [SURFACE_FOLIAGE] = LEAVES("foliage", &foliage, 0.35F),
    [SURFACE_WINDOW] = {"window",
                        &rooms,
                        {{0.03F, 0.03F, 0.03F}},
                        .roughness = 1,
                        .specular = 1,
                        .emissive_nits = {{4, 4, 4}}},
    [SURFACE_LANTERN_PANE] = {"lantern pane",
                              &pane,
                              {{0.42F, 0.36F, 0.24F}},
                              .roughness = 0.3F,
                              .specular = 1,
                              .emissive_nits = {{30, 27, 22}}},
    [SURFACE_AMBER_PAPER] = {"amber paper",
                             &paper,
                             {{0.75F, 0.5F, 0.2F}},
                             .roughness = 1,
                             .emissive_nits = {{9, 3.1F, 0.45F}}},
    [SURFACE_RED_PAPER] = {"red paper",
                           &paper,
                           {{0.6F, 0.08F, 0.05F}},
                           .roughness = 1,
                           .emissive_nits = {{7, 0.9F, 0.16F}}},
    [SURFACE_SPARK] =
        {"spark", NULL, {{0.03F, 0.03F, 0.03F}}, .roughness = 1, .emissive_nits = {{160, 66, 12}}},
    [SURFACE_EMBERS] =
        {"embers", &embers, {{0.03F, 0.03F, 0.03F}}, .roughness = 1, .emissive_nits = {{9, 9, 9}}},
};

bool texture_has_map(const texture_recipe *recipe, texture_map map)
{
    return map == MAP_COLOR || recipe->role == TEXTURE_ALBEDO || recipe->role == TEXTURE_GLASS ||
           recipe->role == TEXTURE_WET ||
           (map == MAP_NORMAL && (recipe->role == TEXTURE_LEAVES || recipe->role == TEXTURE_LAND));
}

bool texture_paint(const texture_recipe *recipe, canvas *painted)
{
    const int size = recipe->size;
    *painted = (canvas){calloc((size_t)size * (size_t)size, sizeof(texel)), size};
    if (!painted->texels) {
        return false;
    }
    if (recipe->paint_whole) {
        recipe->paint_whole(painted);
        return true;
    }
    for (int i = 0; recipe->paint_texel && i < size * size; i++) {
        painted->texels[i] = recipe->paint_texel(
            v2(ratio((2 * (i % size)) + 1, 2 * size), ratio((2 * (i / size)) + 1, 2 * size)));
    }
    return true;
}

static float height_at(const canvas *painted, int x, int y)
{
    const int size = painted->size;
    return painted->texels[(((y + size) % size) * size) + ((x + size) % size)].height_m;
}

/* Over one texel. Where one leaf ends on another there is a step, which is no slope of either. */
static float fall(const texture_recipe *recipe, float before, float here, float after)
{
    if (recipe->role != TEXTURE_LEAVES) {
        return (before - after) / 2;
    }
    return fabsf(before - here) < fabsf(here - after) ? before - here : here - after;
}

static vec3s encoded_normal(const texture_recipe *recipe, const canvas *painted, int x, int y)
{
    const float here = height_at(painted, x, y);
    const vec3s normal =
        v3(fall(recipe, height_at(painted, x - 1, y), here, height_at(painted, x + 1, y)),
           fall(recipe, height_at(painted, x, y + 1), here, height_at(painted, x, y - 1)),
           recipe->width_m / (float)painted->size);
    return moved(grey(0.5F), unit(normal), 0.5F);
}

void texture_encode(const texture_recipe *recipe, const canvas *painted, texture_map map,
                    uint8_t *rgba)
{
    for (int i = 0; i < painted->size * painted->size; i++) {
        const texel *t = &painted->texels[i];
        vec4s value = {{1, t->roughness, 1, 1}};
        if (map == MAP_COLOR) {
            value =
                (vec4s){{srgb_of(t->color.x), srgb_of(t->color.y), srgb_of(t->color.z), t->alpha}};
        } else if (map == MAP_NORMAL) {
            value =
                glms_vec4(encoded_normal(recipe, painted, i % painted->size, i / painted->size), 1);
        }
        for (int channel = 0; channel < 4; channel++) {
            *rgba++ = (uint8_t)lrintf(saturate(value.raw[channel]) * 255);
        }
    }
}
