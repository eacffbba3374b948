#include "painted.h"

#include "os.h"

document *painted_open_new(const char *name)
{
    os_new_folder *made = NULL;
    os_make_parents(scratch_path(name), &made);
    os_finish_folders(made, true);
    return bench_open_text(name, "{\n"
                                 "  'version': 1,\n"
                                 "  'camera': {'position': [0, 30, 60]},\n"
                                 "  'terrain': {\n"
                                 "    'fractal': {'height_range': [0, 4]}, 'size': 97,\n"
                                 "    'layers': [{'kind': 'plain'}]\n"
                                 "  },\n"
                                 "  'objects': [{'shape': 'box'}]\n"
                                 "}\n");
}

static void *touch(document *doc, const char *key, const char *role, canvas_format format,
                   uint32_t column, uint32_t row)
{
    static uint32_t blank[PAINTED_SIDE * PAINTED_SIDE];
    if (!document_get(doc, key))
        assert_edited(doc,
                      document_put_canvas(doc, key, role,
                                          &(canvas){blank, PAINTED_SIDE, PAINTED_SIDE, format}));
    const canvas *image =
        document_touch_canvas(doc, key, role, format, (canvas_area){column, row, 1, 1});
    assert_edited(doc, image);
    return image ? (uint32_t *)image->pixels + (size_t)row * image->width + column : blank;
}

void painted_dab(document *doc, uint32_t column, uint32_t row, uint8_t value, bool tints)
{
    document_begin(doc, "Dab");
    *(float *)touch(doc, SCULPT_KEY, "sculpt", CANVAS_FLOATS, column, row) = value;
    if (tints)
        memset(touch(doc, TINT_KEY, "tint", CANVAS_BYTES, column, row), value, 4);
    assert_edited(doc, document_end(doc));
}

void painted_set(document *doc, const char *key, const char *value)
{
    document_begin(doc, "Set");
    assert_edited(doc, document_finish(doc, document_set(doc, key, bench_json(value))));
}

uint64_t painted_digest_on_disk(const char *name)
{
    document *doc = bench_open(name);
    const uint64_t digest = document_digest(doc);
    document_close(doc);
    return digest;
}

typedef struct search {
    const char *folder, *words;
    size_t count;
    char found[512];
} search;

static bool note_match(void *user, const char *name)
{
    search *job = user;
    if (strstr(name, job->words)) {
        job->count++;
        snprintf(job->found, sizeof job->found, "%s/%s", job->folder, name);
    }
    return true;
}

size_t painted_count(const char *folder, const char *words)
{
    search job = {.folder = folder, .words = words};
    assert_true(os_list_folder(scratch_path(folder), note_match, &job));
    return job.count;
}

const char *painted_find(const char *folder, const char *words)
{
    search job = {.folder = folder, .words = words};
    assert_true(os_list_folder(scratch_path(folder), note_match, &job));
    assert_int_equal(job.count, 1);
    return scratch_path(job.found);
}
