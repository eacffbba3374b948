/* For tests of the brushes, roads and cameras: small terrains, and worlds opened anew. */
#ifndef WOLD_TESTS_EDITOR_GROUND_BENCH_H
#define WOLD_TESTS_EDITOR_GROUND_BENCH_H

#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "editor/edits/brush.h"
#include "support/stage.h"

#define GRID_SIDE 161 /* of a written grid, whose cells are of 1 m */
#define GRID_HALF_M 80

/* With a camera, since choosing one takes longer than all else. */
#define WORLD_START "{'version': 1, 'camera': {'position': [0, 900, 0], 'look_at': [0, 0, 9]}, "

/* A level terrain that is 200 m across. `more` goes on with keys of the terrain. */
#define LEVEL_WORLD(more)                                                                          \
    WORLD_START "'terrain': {'fractal': {'seed': 1, 'height_range': [0, 0]}, 'size': 201, "        \
                "'cell_size': 1" more "}}"

/* NaN is a void. */
static inline void write_grid(const char *name, double (*height_at)(double x_m, double z_m))
{
    FILE *file = fopen(scratch_path(name), "w");
    assert_non_null(file);
    if (!file)
        return;
    fprintf(file, "ncols %d\nnrows %d\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n",
            GRID_SIDE, GRID_SIDE);
    for (int z = -GRID_HALF_M; z <= GRID_HALF_M; z++)
        for (int x = -GRID_HALF_M; x <= GRID_HALF_M; x++)
            fprintf(file, "%.4f%c", isnan(height_at(x, z)) ? -9999 : height_at(x, z),
                    x == GRID_HALF_M ? '\n' : ' ');
    fclose(file);
}

static inline double height_in(const wold_scene_file *file, double x_m, double z_m)
{
    double y_m;
    return wold_heightfield_height(wold_scene_file_heightfield(file), x_m, z_m, &y_m) ? y_m : NAN;
}

static inline double height_of(const document *doc, double x_m, double z_m)
{
    return height_in(document_file(doc), x_m, z_m);
}

/* Saves it, and opens the result with the library alone. */
static inline wold_scene_file *open_anew(document *doc)
{
    assert_edited(doc, document_save(doc, true) == SAVE_DONE);
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.path = document_path(doc);
    desc.log = listen_anew();
    wold_scene_file *file = NULL;
    if (wold_scene_file_open(&desc, &file) != WOLD_OK)
        fail_msg("%s", heard.message);
    return file;
}

static inline brush brush_of(brush_kind kind, double radius_m, double strength, double hardness)
{
    brush with = brush_defaults();
    with.kind = kind;
    with.radius_m = radius_m;
    with.strength = strength;
    with.hardness = hardness;
    return with;
}

static inline stroke *press_at(document *doc, const brush *with, double x_m, double z_m)
{
    stroke *s = stroke_begin(doc, with, x_m, z_m);
    assert_edited(doc, s);
    return s;
}

static inline void hold_at(document *doc, brush with, double x_m, double z_m, double held_s)
{
    stroke *s = press_at(doc, &with, x_m, z_m);
    assert_edited(doc, stroke_dwell(s, held_s));
    assert_edited(doc, stroke_end(s));
}

static inline void assert_stated(const document *doc, const char *key, const char *text)
{
    json_t *wanted = bench_json(text);
    const json_t *stated = document_get(doc, key);
    if (!json_equal(stated, wanted)) {
        char *found = json_dumps(stated, JSON_ENCODE_ANY);
        print_error("%s is %s\n", key, found ? found : "not stated");
        free(found);
        fail();
    }
    json_decref(wanted);
}

static inline void assert_refused(const document *doc, bool went_well, const char *words)
{
    assert_false(went_well);
    if (!strstr(document_problem(doc), words))
        fail_msg("\"%s\" lacks \"%s\"", document_problem(doc), words);
}

static inline int count_steps(document *doc)
{
    int count = 0;
    for (; document_undo_name(doc); count++)
        assert_edited(doc, document_undo(doc));
    for (int i = 0; i < count; i++)
        assert_edited(doc, document_redo(doc));
    return count;
}

#endif
