/* Where objects stand, and which one a ray meets, against brute force in the world's frame. */
#include <stdio.h>

#include <wold/io.h>

#include "support/io_fixture.h"
#include "support/stage.h"

enum {
    OBJECTS = 40,
    TRIANGLES = 12,
    RAYS = 3000
};
typedef enum kind {
    BOX,
    PLANE,
    SPHERE,
    MODEL,
    KINDS
} kind;

typedef struct point {
    double at[3];
} point;

typedef struct thing {
    double position_m[3];
    float rotation_deg[3], scale[3];
    wold_transform frame;
} thing;

static float corners[3 * TRIANGLES][3];

/* JSON with ' for ". */
static wold_result open_quoted(const char *quoted, wold_scene_file_desc desc,
                               wold_scene_file **file)
{
    static char text[16384];
    const size_t size = strlen(quoted) + 1;
    assert_true(size <= sizeof text);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(quoted[i] == '\'' ? '"' : quoted[i]);
    desc.log = listen_anew();
    desc.text = text;
    desc.base_folder = scratch_path("");
    return wold_scene_file_open(&desc, file);
}

/* In sixty-fourths, which a scene file holds exactly. */
static float between(uint64_t *seed, int low, int high)
{
    return (float)low + (float)random_below(seed, 64 * (uint32_t)(high - low)) / 64;
}

static point minus(point a, point b)
{
    return (point){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static double dot(point a, point b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static double volume(point a, point b, point c)
{
    return dot(
        a, (point){{b.at[1] * c.at[2] - b.at[2] * c.at[1], b.at[2] * c.at[0] - b.at[0] * c.at[2],
                    b.at[0] * c.at[1] - b.at[1] * c.at[0]}});
}

static point in_world(const thing *of, point own)
{
    point world;
    for (size_t i = 0; i < 3; i++) {
        const float *row = of->frame.basis + i;
        world.at[i] = of->position_m[i] + dot(own, (point){{row[0], row[3], row[6]}});
    }
    return world;
}

/* By Cramer's rule. A parallelogram has its fourth corner opposite `a`. */
static double meet_face(point start, point way, const point abc[3], bool is_parallelogram)
{
    const point b = minus(abc[1], abc[0]), c = minus(abc[2], abc[0]), from = minus(start, abc[0]);
    const double whole = volume(b, c, way);
    const double u = volume(from, c, way) / whole, v = volume(b, from, way) / whole,
                 t = -volume(b, c, from) / whole;
    return u >= 0 && v >= 0 && (is_parallelogram ? fmax(u, v) : u + v) <= 1 && t >= 0
               ? t
               : (double)INFINITY;
}

static double meet_square(const thing *it, point start, point way, size_t axis, double offset)
{
    point abc[3];
    for (size_t i = 0; i < 3; i++) {
        abc[i].at[axis] = offset;
        abc[i].at[(axis + 1) % 3] = i == 1 ? 1 : -1;
        abc[i].at[(axis + 2) % 3] = i == 2 ? 1 : -1;
        abc[i] = in_world(it, abc[i]);
    }
    return meet_face(start, way, abc, true);
}

/* It has a radius of 1 before it is scaled, and its axes are at right angles. */
static double meet_ellipsoid(const thing *it, point start, point way)
{
    const point from = minus(start, in_world(it, (point){{0}}));
    point p, d;
    for (size_t i = 0; i < 3; i++) {
        const float *column = it->frame.basis + 3 * i;
        const point axis = {{column[0], column[1], column[2]}};
        p.at[i] = dot(from, axis) / dot(axis, axis);
        d.at[i] = dot(way, axis) / dot(axis, axis);
    }
    const double middle = -dot(p, d) / dot(d, d),
                 square = middle * middle - (dot(p, p) - 1) / dot(d, d);
    if (square < 0 || middle + sqrt(square) < 0)
        return INFINITY;
    return middle >= sqrt(square) ? middle - sqrt(square) : middle + sqrt(square);
}

static double meet(const thing *it, kind is, point start, point way)
{
    double nearest = is == SPHERE  ? meet_ellipsoid(it, start, way)
                     : is == PLANE ? meet_square(it, start, way, 1, 0)
                                   : (double)INFINITY;
    for (size_t i = 0; is == BOX && i < 6; i++)
        nearest = fmin(nearest, meet_square(it, start, way, i / 2, i % 2 ? 1 : -1));
    for (size_t i = 0; is == MODEL && i < TRIANGLES; i++) {
        point abc[3];
        for (size_t j = 0; j < 3; j++) {
            const float *corner = corners[3 * i + j];
            abc[j] = in_world(it, (point){{corner[0], corner[1] + 1, corner[2]}});
        }
        nearest = fmin(nearest, meet_face(start, way, abc, false));
    }
    return nearest;
}

static void write_model(uint64_t *seed)
{
    static const char model[] =
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0,\"translation\":[0,1,0]}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":36,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":432}],"
        "\"buffers\":[{\"uri\":\"shards.bin\",\"byteLength\":432}]}";
    for (size_t i = 0; i < 3 * LENGTH_OF(corners); i++)
        corners[i / 3][i % 3] = between(seed, -2, 2);
    scratch_write("shards.bin", corners, sizeof corners);
    scratch_write("shards.gltf", model, sizeof model - 1);
}

static bool is_hidden(size_t index)
{
    return index % 7 == 0;
}

/* They stand 100 km out. Some are mirrored, and one box is flat. */
static wold_scene_file *open_crowd(uint64_t *seed, thing things[OBJECTS])
{
    static const char *const looks[KINDS] = {"'shape':'box','size':[2,2,2]",
                                             "'shape':'plane','size':[2,2]", "'shape':'sphere'",
                                             "'model':'shards.gltf'"};
    char text[16384] = "{'version':1,'objects':[";
    for (size_t i = 0; i < OBJECTS; i++) {
        thing *it = &things[i];
        for (size_t j = 0; j < 3; j++) {
            it->position_m[j] = 1e5 + between(seed, -10, 10);
            it->rotation_deg[j] = between(seed, -180, 180);
            it->scale[j] = between(seed, 1, 2) * (i % 3 == 0 && j == 0 ? -1.0F : 1.0F);
        }
        it->scale[2] = i == 4 ? 0 : it->scale[2];
        it->frame = wold_transform_make(it->position_m, it->rotation_deg, it->scale);
        const size_t used = strlen(text);
        snprintf(
            text + used, sizeof text - used,
            "{%s,'hidden':%s,'position':[%f,%f,%f],'rotation':[%f,%f,%f],'scale':[%f,%f,%f]}%s",
            looks[i % KINDS], is_hidden(i) ? "true" : "false", it->position_m[0], it->position_m[1],
            it->position_m[2], it->rotation_deg[0], it->rotation_deg[1], it->rotation_deg[2],
            it->scale[0], it->scale[1], it->scale[2], i + 1 < OBJECTS ? "," : "]}");
    }
    write_model(seed);
    wold_scene_file *file;
    assert_ok(open_quoted(text, wold_scene_file_defaults(), &file));
    return file;
}

static void picking_equals_brute_force(void **state)
{
    (void)state;
    uint64_t seed = 11;
    thing things[OBJECTS];
    wold_scene_file *file = open_crowd(&seed, things);
    uint32_t hits[KINDS] = {0};
    for (int ray = 0; ray < RAYS; ray++) {
        point start, way;
        for (size_t i = 0; i < 3; i++) {
            start.at[i] = 1e5 + between(&seed, -12, 12);
            way.at[i] = 1e5 + between(&seed, -8, 8) - start.at[i];
        }
        double expected = INFINITY, found_m = 0;
        uint32_t nearest = 0, found = 0;
        for (uint32_t i = 0; i < OBJECTS; i++) {
            const double t =
                is_hidden(i) ? (double)INFINITY : meet(&things[i], (kind)(i % KINDS), start, way);
            nearest = t < expected ? i : nearest;
            expected = fmin(t, expected);
        }
        assert_true(wold_scene_file_pick(file, 0, start.at, way.at, &found, &found_m) ==
                    (isfinite(expected) != 0));
        if (!isfinite(expected))
            continue;
        assert_int_equal(found, nearest);
        assert_near(found_m, expected * sqrt(dot(way, way)), 1e-3);
        hits[found % KINDS]++;
    }
    for (size_t i = 0; i < KINDS; i++)
        assert_true(hits[i] > 50);
    assert_false(wold_scene_file_pick(file, 0, things[1].position_m, (double[3]){0}, NULL, NULL));
    assert_false(
        wold_scene_file_pick(file, 0, things[1].position_m, (double[]){1, NAN, 0}, NULL, NULL));
    wold_scene_file_close(file);
}

static void objects_are_counted_as_they_are_written(void **state)
{
    (void)state;
    uint64_t seed = 12;
    thing things[OBJECTS];
    wold_scene_file *file = open_crowd(&seed, things);
    wold_placed_object placed = wold_placed_object_defaults();
    for (uint32_t i = 0; i < OBJECTS; i++) {
        assert_ok(wold_scene_file_get_object(file, i, 0, &placed));
        assert_true(placed.is_hidden == is_hidden(i));
        assert_near(placed.transform.position_m[1], things[i].position_m[1], 0);
        for (size_t j = 0; j < 9; j++)
            assert_near(placed.transform.basis[j], things[i].frame.basis[j], 1e-6);
        float top_m = i % KINDS == PLANE ? 0 : 1;
        for (size_t j = 0; i % KINDS == MODEL && j < LENGTH_OF(corners); j++)
            top_m = fmaxf(top_m, corners[j][1] + 1);
        assert_near(placed.bounds_max_m[1], top_m, 1e-6);
    }
    assert_int_equal(wold_scene_file_get_object(file, OBJECTS, 0, &placed), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_ARGUMENT, "no object 40");
    wold_scene_file_close(file);
}

static void they_follow_the_ground_their_paths_and_their_carriers(void **state)
{
    (void)state;
    wold_scene_file *file;
    assert_ok(
        open_quoted("{'version':1,'terrain':{'size':65,'soil':{},'position':[0,7,0]},'objects':["
                    "{'shape':'sphere','attach':'cart','position':[0,0,5]},"
                    "{'name':'cart','shape':'box','on_ground':true,'path':[{'time':0,'position':[0,"
                    "1,0]},{'time':4,'position':[20,1,0]}]},"
                    "{'shape':'box','first_person':true}]}",
                    wold_scene_file_defaults(), &file));
    wold_placed_object placed = wold_placed_object_defaults();
    assert_ok(wold_scene_file_get_object(file, 0, 4, &placed));
    const double expected_m[] = {20, 8, 5}, down[] = {0, -3, 0};
    for (size_t i = 0; i < 3; i++)
        assert_near(placed.transform.position_m[i], expected_m[i], 1e-6);
    uint32_t index;
    double distance_m;
    assert_false(wold_scene_file_pick(file, 4, (double[]){0, 30, 0}, down, &index, &distance_m));
    assert_true(wold_scene_file_pick(file, 4, (double[]){20, 30, 0}, down, &index, &distance_m));
    assert_int_equal(index, 1);
    assert_near(distance_m, 21.5, 1e-6);
    wold_scene_file_close(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picking_equals_brute_force),
        cmocka_unit_test(objects_are_counted_as_they_are_written),
        cmocka_unit_test(they_follow_the_ground_their_paths_and_their_carriers)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
