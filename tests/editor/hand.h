/* For tests of the tools: a desk, and a hand on its mouse. */
#ifndef WOLD_TESTS_EDITOR_HAND_H
#define WOLD_TESTS_EDITOR_HAND_H

#include "bench.h"
#include "editor/tools/shapes.h"

#define AT(x, y, z) ((vec){{x, y, z}})
#define OBJECT(index) ((thing){THING_OBJECT, index})
#define LIGHT(index) ((thing){THING_LIGHT, index})

#define LEVEL_GROUND "'terrain': {'soil': true, 'size': 65}"
#define HILLY_GROUND                                                                               \
    "'terrain': {'size': 129, 'fractal': {'seed': 3, 'height_range': [0, 30], 'hill_size': 150}}"

#define assert_near(value, expected, within)                                                       \
    do {                                                                                           \
        const double found_ = (value), expected_ = (expected);                                     \
        if (!(fabs(found_ - expected_) <= (within)))                                               \
            fail_msg("%s is %.6f, not %.6f", #value, found_, expected_);                           \
    } while (0)

#define assert_at(point, expected, within)                                                         \
    for (int axis_ = 0; axis_ < 3; axis_++)                                                        \
    assert_near((point).at[axis_], (expected).at[axis_], within)

typedef struct hand {
    desk d;
    bool shift, control;
} hand;

typedef struct pixel {
    float at[2];
} pixel;

static inline void look(hand *h, vec from_m, vec at_m)
{
    memcpy(h->d.sight.camera.position_m, from_m.at, sizeof from_m.at);
    memcpy(h->d.sight.camera.look_at_m, at_m.at, sizeof at_m.at);
}

/* `keys` are those of a scene file, but for its version. */
static inline void sit_down(hand *h, const char *keys)
{
    const size_t size = strlen(keys) + 32;
    char *text = test_malloc(size);
    snprintf(text, size, "{'version': 1, %s}", keys);
    *h = (hand){0};
    assert_true(desk_start(&h->d, bench_open_text("world.json", text), NULL));
    test_free(text);
    h->d.sight = (sight){wold_camera_defaults(), {1600, 1200}, 2};
    look(h, AT(8, 9, 12), AT(0, 0, 0));
}

static inline void get_up(hand *h)
{
    document *doc = h->d.doc;
    assert_false(document_is_editing(doc));
    desk_free(&h->d);
    document_close(doc);
}

static inline pixel seen(const hand *h, vec point_m)
{
    pixel p = {{0, 0}};
    assert_true(sight_project(&h->d.sight, point_m.at, p.at));
    return p;
}

static inline void feed(hand *h, pointer_change change, pixel p)
{
    memcpy(h->d.pointer_px, p.at, sizeof p.at);
    h->d.is_pointing = true;
    const pointer_event event = {change, {p.at[0], p.at[1]}, h->shift, h->control, 0};
    desk_tool(&h->d)->point(&h->d, &event);
}

static inline void click(hand *h, pixel p)
{
    feed(h, POINTER_PRESSED, p);
    feed(h, POINTER_RELEASED, p);
}

static inline void drag(hand *h, pixel from, pixel to)
{
    feed(h, POINTER_PRESSED, from);
    feed(h, POINTER_MOVED, (pixel){{(from.at[0] + to.at[0]) / 2, (from.at[1] + to.at[1]) / 2}});
    feed(h, POINTER_RELEASED, to);
}

static inline wold_transform transform_of(const hand *h, thing which)
{
    thing_pose pose = {0};
    assert_true(thing_get_pose(h->d.doc, which, 0, &pose));
    return pose.transform;
}

static inline vec place_of(const hand *h, thing which)
{
    const wold_transform t = transform_of(h, which);
    return vec_of(t.position_m);
}

static inline vec over_ground(const hand *h, double x_m, double height_m, double z_m)
{
    double y_m = 0;
    assert_true(wold_heightfield_height(wold_scene_file_heightfield(document_file(h->d.doc)), x_m,
                                        z_m, &y_m));
    return AT(x_m, y_m + height_m, z_m);
}

#endif
