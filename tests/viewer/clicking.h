/* Works the editor's panels by mouse and keys, without a window. Things are found by their labels.
 */
#ifndef WOLD_TESTS_VIEWER_CLICKING_H
#define WOLD_TESTS_VIEWER_CLICKING_H

#include "editor/panel_parts.h"
#include "support/io_fixture.h"

typedef struct clicking {
    desk d;
    editor_panels *panels;
    json_t *schema;
    ui_input input;
    uint32_t size_px[2];
    float scale;
    void (*show)(void); /* in place of the panels, unless it is null */
} clicking;

extern clicking hand;

/* For the group; they see to the scratch folder too. */
int clicking_start(void **state);
int clicking_stop(void **state);

/* A new window of 1280 by 1400, on a world with " for each ' of `text`. */
void open_world(const char *text);
void resize(uint32_t width_px, uint32_t height_px, float scale);
void frames(void);

size_t shown_count(void);

/* Left, top, right and bottom of the last that has this label; null if none is shown. */
const float *shown(const char *label);
const float *shown_at(size_t index);

void click_at(float x_px, float y_px);
void click(const char *label);
void drag_from(float x_px, float y_px, float by_px); /* and leaves the button down */
void let_go(void);
void press(ui_key key);
void type(const char *text);

/* A point so far right of a label. */
void click_beside(const char *label, float by_px);
void type_beside(const char *label, float by_px, const char *text);

/* `expected` is compact JSON with ' for ", or null for a key that is not stated. */
void assert_stated(const char *key, const char *expected);

#endif
