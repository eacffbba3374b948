#include "banners.h"

#include "store/glb.h"

#include <wold/bake.h>

#define WIDTH_M 0.95F
#define LENGTH_M 2.1F
#define WALL_GAP_M 0.55F
#define ROD_RADIUS_M 0.018F
#define CLOTH "banner"
#define ROD "banner rod"

enum {
    COLUMNS = 15,
    ROWS = 32,
    CLOTH_POINTS = COLUMNS * ROWS,
    CLOTH_INDICES = 6 * (COLUMNS - 1) * (ROWS - 1),
    ROD_COLUMNS = 7, /* the last closes it */
    POINTS = CLOTH_POINTS + (2 * ROD_COLUMNS),
    FRAMES = 144,
    FPS = 24
};

/* The wall is at x = 0, and the rod points along +X. Waves run down the cloth in gusts. Each thread
 * is laid out by its slope, which keeps its length. */
static void hang_cloth(float phase_turns, vec3s *points)
{
    const float angle = TURN * phase_turns;
    const float gust = 0.75F + (0.25F * sinf(angle));
    for (int column = 0; column < COLUMNS; column++) {
        const float across = ratio(column, COLUMNS - 1);
        vec3s at = v3(WALL_GAP_M + (WIDTH_M * across), -ROD_RADIUS_M, 0);
        for (int row = 0; row < ROWS; row++) {
            points[(row * COLUMNS) + column] = at;
            const float down = ratio(row, ROWS - 1);
            const float wave = (0.42F * sinf((8 * down) + (2.2F * across) - (4 * angle))) +
                               (0.2F * down * sinf((15 * down) - (5 * across) - (9 * angle)));
            const float fold = 0.1F * sinf((11 * across) + (3 * down) - (2 * angle));
            const float slope = gust * (0.16F + fold + (wave * sqrtf(down)));
            at = moved(
                at,
                unit(v3(0.07F * down * sinf((3 * angle) - (4 * down)), -cosf(slope), sinf(slope))),
                LENGTH_M / (ROWS - 1));
        }
    }
}

/* Of vertices that lie row by row from `first`. Gives the end of what it wrote. */
static uint32_t *join(uint32_t *indices, uint32_t first, uint32_t columns, uint32_t rows)
{
    for (uint32_t i = 0; i + columns < columns * rows; i++) {
        const uint32_t quad[] = {i, i + columns, i + 1, i + 1, i + columns, i + columns + 1};
        for (int corner = 0; (i + 1) % columns != 0 && corner < 6; corner++) {
            *indices++ = first + quad[corner];
        }
    }
    return indices;
}

static wold_result start_writer(wold_log log, wold_cache_writer **writer)
{
    uint32_t indices[6 * POINTS];
    vec2s uv[POINTS] = {0};
    for (int i = 0; i < CLOTH_POINTS; i++) {
        uv[i] = v2(ratio(i % COLUMNS, COLUMNS - 1), ratio(i / COLUMNS, ROWS - 1));
    }
    const uint32_t *end = join(join(indices, 0, COLUMNS, ROWS), CLOTH_POINTS, ROD_COLUMNS, 2);
    wold_cache_writer_desc desc = wold_cache_writer_defaults();
    desc.log = log;
    desc.indices = indices;
    desc.index_count = (uint32_t)(end - indices);
    desc.uv = uv[0].raw;
    desc.point_count = desc.vertex_count = POINTS;
    const wold_cache_part parts[] = {
        {CLOTH, CLOTH_POINTS, CLOTH_INDICES},
        {ROD, POINTS - CLOTH_POINTS, desc.index_count - CLOTH_INDICES}};
    desc.parts = parts;
    desc.part_count = COUNT_OF(parts);
    desc.fps = FPS;
    return wold_cache_writer_create(&desc, writer);
}

wold_result banners_save(wold_save *save, const char *path, wold_log log)
{
    vec3s points[POINTS];
    for (int i = 0; i < 2 * ROD_COLUMNS; i++) {
        const vec3s out = around(TURN * ratio(i % ROD_COLUMNS, ROD_COLUMNS - 1), ROD_RADIUS_M);
        points[CLOTH_POINTS + i] =
            v3(i < ROD_COLUMNS ? -0.6F : WALL_GAP_M + WIDTH_M + 0.1F, out.x, out.z);
    }
    wold_cache_writer *writer = NULL;
    wold_result result = start_writer(log, &writer);
    for (int step = 0; step < FRAMES && result == WOLD_OK; step++) {
        hang_cloth(ratio(step, FRAMES), points);
        result = wold_cache_writer_add_frame(writer, points[0].raw, POINTS);
    }
    if (result == WOLD_OK) {
        result = wold_cache_writer_save(writer, save, path);
    }
    wold_cache_writer_destroy(writer);
    return result;
}

void banners_add(stage *s, json_t *materials)
{
    static const struct {
        vec3s foot;
        float degrees; /* from a rod that points east */
    } banners[] = {{{{-9.2F, 5.3F, -7.3F}}, -6},
                   {{{-3, 7, -13.4F}}, 4},
                   {{{4.2F, 5.3F, -17.5F}}, 173},
                   {{{11.7F, 5.2F, 10}}, 176}};
    for (int i = 0; i < COUNT_OF(banners); i++) {
        stage_add_object(s, json_sprintf("banner %d", i + 1), CLASS_BANNER,
                         json_pack("{s{sssf}soso}", "cache", "file", BANNER_FILE, "offset", 1.7 * i,
                                   "position", json_triple(banners[i].foot), "rotation",
                                   json_triple(v3(0, banners[i].degrees, 0))));
    }
    stage_set(s, materials, CLOTH,
              json_pack("{sssssbsfsf}", "base_color_map",
                        texture_file(&banner_texture, MAP_COLOR).text, "alpha_mode", "mask",
                        "double_sided", true, "translucency", 0.3, "specular", 0.2));
    stage_set(s, materials, ROD,
              json_pack("{sosfsb}", "base_color", json_triple(grey(0.04F)), "roughness", 0.6,
                        "double_sided", true));
}
