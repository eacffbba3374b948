#include "io/bake/obj.h"

#include <math.h>

#include "io/common/file.h"
#include "io/common/lines.h"

#define MAX_OBJ_BYTES (4ULL << 30)
#define NO_PART UINT32_MAX

typedef struct parser {
    line_reader in;
    obj_file *obj;
    io_list uvs, normals; /* of float[3] */
    line_word material;
    uint32_t part;   /* of that, once a face has it */
    float smoothing; /* 0 is flat */
} parser;

static wold_result read_vector(parser *p, io_list *list, size_t least)
{
    float numbers[7] = {0}; /* a point may have a weight, a colour or both */
    IO_TRY(lines_take_some_numbers(&p->in, numbers, least, list == &p->obj->points ? 7 : 3));
    if (list == &p->obj->points && list->count == WOLD_MAX_CACHE_VERTICES)
        return IO_FAIL(p->in.to, WOLD_DIAGNOSTIC_LIMIT,
                       "the file has more than %d vertices, which is the limit",
                       WOLD_MAX_CACHE_VERTICES);
    float *added = io_list_add(list, 1, sizeof(float[3]));
    if (!added)
        return IO_OUT_OF_MEMORY(p->in.to);
    for (size_t i = 0; i < 3; i++)
        added[i] = numbers[i] == 0 ? 0 : numbers[i]; /* not -0, since they are compared as bytes */
    return WOLD_OK;
}

static wold_result find_part(parser *p)
{
    obj_file *obj = p->obj;
    for (p->part = 0; p->part < obj->part_count; p->part++)
        if (lines_word_is(p->material, obj->names[p->part]))
            return WOLD_OK;
    if (obj->part_count == WOLD_MAX_CACHE_PARTS || p->material.length > WOLD_MAX_CACHE_NAME_BYTES)
        return IO_FAIL(p->in.to, WOLD_DIAGNOSTIC_LIMIT,
                       "line %zu passes the limit of %d materials, with names of %d bytes",
                       p->in.line, WOLD_MAX_CACHE_PARTS, WOLD_MAX_CACHE_NAME_BYTES);
    memcpy(obj->names[obj->part_count++], p->material.text, p->material.length);
    return WOLD_OK;
}

/* Of "v", "v/vt", "v//vn" or "v/vt/vn". */
static wold_result read_corner(const parser *p, line_word word, obj_corner *corner)
{
    const io_list *const lists[] = {&p->obj->points, &p->uvs, &p->normals};
    const char *at = word.text, *end = word.text + word.length;
    for (size_t kind = 0; at < end; kind++) {
        const char *slash = memchr(at, '/', (size_t)(end - at));
        const line_word field = {at, (size_t)((slash ? slash : end) - at)};
        at = slash ? slash + 1 : end;
        if (kind == 1 && field.length == 0)
            continue;
        const double number = lines_number_of(field);
        if (kind > 2 || number != floor(number))
            return IO_FAIL(p->in.to, WOLD_DIAGNOSTIC_SYNTAX,
                           "line %zu has \"%.*s\" for a face's corner", p->in.line,
                           LINE_WORD_SHOWN(word));
        const double index = number < 0 ? (double)lists[kind]->count + number : number - 1;
        if (index < 0 || index >= (double)lists[kind]->count)
            return IO_FAIL(p->in.to, WOLD_DIAGNOSTIC_BAD_INDEX,
                           "line %zu has the index %.0f, where the file has given only %zu",
                           p->in.line, number, lists[kind]->count);
        const float *vector = (const float *)lists[kind]->items + 3 * (size_t)index;
        if (kind == 0)
            corner->point = (uint32_t)index;
        else if (kind == 1) /* its v runs upwards */
            memcpy(corner->uv, (const float[]){vector[0], 1 - vector[1]}, sizeof corner->uv);
        else
            memcpy(corner->normal, vector, sizeof corner->normal);
    }
    return WOLD_OK;
}

/* As a fan of triangles. */
static wold_result read_face(parser *p)
{
    if (p->part == NO_PART)
        IO_TRY(find_part(p));
    /* No true normal is so long. A flat face is a group of its own. */
    const size_t flat = p->smoothing == 0 ? p->in.line : 0;
    const obj_corner blank = {
        .normal = {2 + p->smoothing, (float)(flat >> 16), (float)(flat & 0xFFFF)}, .part = p->part};
    obj_corner triangle[3];
    size_t count = 0;
    for (line_word word = lines_take_word(&p->in); word.length; word = lines_take_word(&p->in)) {
        obj_corner *corner = &triangle[count < 2 ? count : 2];
        *corner = blank;
        IO_TRY(read_corner(p, word, corner));
        if (++count < 3)
            continue;
        if (p->obj->corners.count >= WOLD_MAX_CACHE_INDICES)
            return IO_FAIL(p->in.to, WOLD_DIAGNOSTIC_LIMIT,
                           "the file has more than %d triangles, which is the limit",
                           WOLD_MAX_CACHE_INDICES / 3);
        obj_corner *added = io_list_add(&p->obj->corners, 3, sizeof *added);
        if (!added)
            return IO_OUT_OF_MEMORY(p->in.to);
        memcpy(added, triangle, sizeof triangle);
        triangle[1] = triangle[2];
    }
    return count >= 3 ? WOLD_OK
                      : IO_FAIL(p->in.to, WOLD_DIAGNOSTIC_SYNTAX,
                                "line %zu has a face of %zu corners", p->in.line, count);
}

/* It may have spaces in it, and a # that does not stand alone, as in "Material #25". */
static void read_material(parser *p)
{
    const char *start = lines_take_word(&p->in).text;
    lines_skip_rest(&p->in);
    const char *end = start;
    for (const char *at = start; at < p->in.at && strncmp(at, " # ", 3) != 0; at++)
        end = *at == ' ' || *at == '\t' ? end : at + 1;
    p->material = (line_word){start, (size_t)(end - start)};
    p->part = NO_PART;
}

static wold_result read_line(parser *p)
{
    const line_word keyword = lines_take_word(&p->in);
    if (lines_word_is(keyword, "v"))
        return read_vector(p, &p->obj->points, 3);
    if (lines_word_is(keyword, "vt"))
        return read_vector(p, &p->uvs, 1);
    if (lines_word_is(keyword, "vn"))
        return read_vector(p, &p->normals, 3);
    if (lines_word_is(keyword, "f"))
        return read_face(p);
    if (lines_word_is(keyword, "usemtl"))
        read_material(p);
    if (lines_word_is(keyword, "s")) {
        const line_word group = lines_take_word(&p->in);
        p->smoothing =
            lines_word_is(group, "off") ? 0 : (float)fmin(fabs(lines_number_of(group)), 1e6);
    }
    lines_skip_rest(&p->in);
    return WOLD_OK;
}

static wold_result parse(const io_reporter *to, const io_bytes *text, parser *p)
{
    IO_TRY(lines_start(to, (const char *)text->data, text->size, &p->in));
    while (lines_find_word(&p->in))
        IO_TRY(read_line(p));
    p->obj->has_uv = p->uvs.count > 0;
    return p->obj->corners.count
               ? WOLD_OK
               : IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the file has no faces");
}

wold_result obj_load(const char *path, wold_log log, obj_file **obj)
{
    const io_reporter to = {log, path};
    io_bytes text;
    *obj = NULL;
    IO_TRY(io_read_file(&to, path, MAX_OBJ_BYTES, &text));
    parser p = {
        .obj = calloc(1, sizeof *p.obj), .material = {"", 0}, .part = NO_PART, .smoothing = 1};
    const wold_result result = p.obj ? parse(&to, &text, &p) : IO_OUT_OF_MEMORY(&to);
    free(text.data);
    free(p.uvs.items);
    free(p.normals.items);
    if (result == WOLD_OK)
        *obj = p.obj;
    else
        obj_destroy(p.obj);
    return result;
}

void obj_destroy(obj_file *obj)
{
    if (!obj)
        return;
    free(obj->points.items);
    free(obj->corners.items);
    free(obj);
}
