#include "clicking.h"

#include <stdlib.h>

#include "input.h"

#define MOST_SHOWN 512

clicking hand;

static ui *context;
static struct {
    char label[96];
    float edges_px[4];
} seen[MOST_SHOWN];
static size_t seen_count;

static void note(const char *label, const float edges_px[4])
{
    assert_true(seen_count < MOST_SHOWN);
    snprintf(seen[seen_count].label, sizeof seen->label, "%s", label);
    memcpy(seen[seen_count++].edges_px, edges_px, sizeof seen->edges_px);
}

static void replace_all(char *text, char old, char with)
{
    for (; (text = strchr(text, old)); text++)
        *text = with;
}

static void close_world(void)
{
    document *doc = hand.d.doc;
    if (doc) {
        editor_panels_settle(hand.panels, &hand.d);
        desk_free(&hand.d);
    }
    editor_panels_destroy(hand.panels);
    document_close(doc);
    ui_destroy(context);
    context = NULL;
    hand = (clicking){.schema = hand.schema};
}

int clicking_start(void **state)
{
    hand.schema = input_schema();
    ui_watch(note);
    return hand.schema ? scratch_create(state) : 1;
}

int clicking_stop(void **state)
{
    close_world();
    json_decref(hand.schema);
    return scratch_remove(state);
}

void open_world(const char *text)
{
    close_world();
    const size_t size = strlen(text);
    char *json = malloc(size + 1);
    assert_non_null(json);
    if (json)
        replace_all(memcpy(json, text, size + 1), '\'', '"');
    const document_desc desc = {scratch_write("world.json", json, size), .log = listen_anew()};
    free(json);
    document *doc = NULL;
    if (document_open(&desc, &doc) != STATUS_DONE)
        fail_msg("the world does not open: %s", heard.message);
    assert_true(desk_start(&hand.d, doc, hand.schema));
    hand.panels = editor_panels_create();
    context = ui_create();
    resize(1280, 1400, 1);
}

void resize(uint32_t width_px, uint32_t height_px, float scale)
{
    uint32_t font_size_px[2];
    ui_set_scale(scale, NULL, 0, font_size_px);
    hand.size_px[0] = width_px;
    hand.size_px[1] = height_px;
    hand.scale = scale;
    frames();
}

void frames(void)
{
    /* A panel takes the size of what it held in the frame before, and so does a part of it. */
    for (int i = 0; i < 4; i++) {
        seen_count = 0;
        ui_begin_frame(&hand.input, hand.size_px[0], hand.size_px[1], 0.05F);
        if (hand.show)
            hand.show();
        else
            editor_panels_show(hand.panels, &hand.d);
        ui_discard_frame();
        *hand.input.text = 0;
    }
}

size_t shown_count(void)
{
    return seen_count;
}

const float *shown_at(size_t index)
{
    return seen[index].edges_px;
}

const float *shown(const char *label)
{
    for (size_t i = seen_count; i-- > 0;)
        if (strcmp(seen[i].label, label) == 0)
            return seen[i].edges_px;
    return NULL;
}

static const float *expect(const char *label)
{
    const float *edges_px = shown(label);
    if (!edges_px)
        fail_msg("\"%s\" is not shown", label);
    return edges_px ? edges_px : shown_at(0);
}

static void press_at(float x_px, float y_px)
{
    hand.input.pointer_px[0] = x_px;
    hand.input.pointer_px[1] = y_px;
    frames();
    hand.input.buttons[0] = true;
    frames();
}

void let_go(void)
{
    hand.input.buttons[0] = false;
    frames();
}

void click_at(float x_px, float y_px)
{
    press_at(x_px, y_px);
    let_go();
}

void click(const char *label)
{
    frames();
    const float *edges = expect(label);
    click_at((edges[0] + edges[2]) / 2, (edges[1] + edges[3]) / 2);
}

void drag_from(float x_px, float y_px, float by_px)
{
    press_at(x_px, y_px);
    for (int i = 0; i < 4; i++) {
        hand.input.pointer_px[0] += by_px / 4;
        frames();
    }
}

void press(ui_key key)
{
    hand.input.keys[key] = true;
    frames();
    hand.input.keys[key] = false;
    frames();
}

void type(const char *text)
{
    assert_true(ui_takes_keys());
    snprintf(hand.input.text, sizeof hand.input.text, "%s", text);
    frames();
}

void click_beside(const char *label, float by_px)
{
    frames();
    const float *edges = expect(label);
    click_at(edges[2] + by_px, (edges[1] + edges[3]) / 2);
}

void type_beside(const char *label, float by_px, const char *text)
{
    click_beside(label, by_px);
    type(text);
    press(UI_KEY_ENTER);
    assert_false(ui_takes_keys());
}

void assert_stated(const char *key, const char *expected)
{
    char text[512] = "";
    const json_t *value = document_get(hand.d.doc, key);
    if (value)
        json_dumpb(value, text, sizeof text - 1,
                   JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    replace_all(text, '"', '\'');
    if (strcmp(text, expected ? expected : "") != 0)
        fail_msg("%s is %s, not %s. %s", key, text, expected ? expected : "unstated",
                 hand.d.message);
}
