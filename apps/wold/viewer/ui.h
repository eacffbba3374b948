/* The little of Dear ImGui that the panels need, for C. It draws nothing itself: its triangles go
 * to wold_view_set_overlay. Sizes are in points, which the scale turns into pixels. */
#ifndef WOLD_VIEWER_UI_H
#define WOLD_VIEWER_UI_H

#include <wold/overlay.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Those that edit text. */
typedef enum ui_key {
    UI_KEY_LEFT,
    UI_KEY_RIGHT,
    UI_KEY_HOME,
    UI_KEY_END,
    UI_KEY_DELETE,
    UI_KEY_BACKSPACE,
    UI_KEY_ENTER,
    UI_KEY_ESCAPE,
    UI_KEY_CONTROL,
    UI_KEY_SHIFT,
    UI_KEY_COUNT
} ui_key;

#define UI_BUTTON_COUNT 3

typedef struct ui_input {
    float pointer_px[2];
    bool buttons[UI_BUTTON_COUNT]; /* left, right and middle */
    bool keys[UI_KEY_COUNT];
    float wheel;
    char text[64]; /* typed since the last frame */
} ui_input;

typedef struct ui ui;

/* The calls that take no `ui` work on the one that was made last. Null without memory. */
ui *ui_create(void);
void ui_destroy(ui *panels);

/* Rebuilds the font from a TrueType file's bytes, which it copies, or from the built-in font if
 * they are null. Returns its RGBA pixels, which last until the next call. */
const void *ui_set_scale(float scale, const void *font, size_t font_bytes, uint32_t size_px[2]);

void ui_begin_frame(const ui_input *input, uint32_t width_px, uint32_t height_px, float elapsed_s);

/* Ends it without triangles. */
void ui_discard_frame(void);

/* Valid until the next frame. Null without memory. */
const wold_overlay_desc *ui_end_frame(ui *panels, wold_texture font);

/* Whether a click there, or a key now, is meant for a panel of the last frame. */
bool ui_covers(const float pointer_px[2]);
bool ui_takes_keys(void);

typedef enum ui_tone {
    UI_PLAIN,
    UI_DIM,
    UI_ACCENT,
    UI_ALARM
} ui_tone;

typedef struct ui_panel {
    const char *name;
    float anchor[2]; /* 0 is the window's left or top, and 1 its right or bottom */
    float width;     /* 0 fits what it holds, as its height always does */
    float top;       /* that it leaves free above it */
    bool is_alarm;
    bool is_inert; /* clicks pass through it */
} ui_panel;

void ui_begin_panel(const ui_panel *panel);
void ui_end_panel(void);

/* What lies between has its own name, so labels need differ only within it. */
void ui_begin_scope(const char *name);
void ui_end_scope(void);

void ui_text(ui_tone tone, const char *text);
void ui_heading(const char *text);
void ui_progress(float share, const char *text);

/* The next thing goes on the same line, so far from the panel's left; 0 is right after this one. */
void ui_same_line(float x);

/* These are true when they are clicked or changed, and fill the rest of the line. */
bool ui_button(const char *label, float width, bool is_lit); /* or `width`, if that is not 0 */
bool ui_switch(bool *is_on);
bool ui_slider(double *value, double least, double most, const char *format);
bool ui_drag(double *values, int count, double step, double least, double most, const char *format);
bool ui_line(const char *hint, char *text, size_t size); /* true at Enter */

typedef enum ui_edit {
    UI_UNTOUCHED,
    UI_MOVED,
    UI_TYPED
} ui_edit;

/* A slider whose place is not the value that it stands for. It shows `shown`, and a Ctrl-click
 * edits `text`, which is for the caller to fill in and, after UI_TYPED, to read. */
ui_edit ui_worded_slider(double *place, double least, double most, const char *shown, char *text,
                         size_t size);

/* If this is true, list the choices, and end it. */
bool ui_begin_choice(const char *chosen);
bool ui_choice(const char *label, bool is_chosen);
void ui_end_choice(void);

/* Begins a line with a label, whose help shows under the pointer. True at a right click on it. */
bool ui_label(ui_tone tone, const char *label, const char *help);

#ifdef __cplusplus
}
#endif

#endif
