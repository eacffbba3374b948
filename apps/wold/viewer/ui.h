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
    UI_KEY_TAB,
    UI_KEY_A, /* these four with Control */
    UI_KEY_C,
    UI_KEY_V,
    UI_KEY_X,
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

/* Without this, text is copied only from one field to another. What `get` returns must last until
 * its next call. */
void ui_set_clipboard(const char *(*get)(void *user), void (*set)(void *user, const char *text),
                      void *user);

/* Tells where each label, button and row is shown, so that a test can click it: left, top, right
 * and bottom. `seen` may be null. */
void ui_watch(void (*seen)(const char *label, const float edges_px[4]));

/* These are about the frame that is under way. */
void ui_window_size(float size[2]);
bool ui_is_down(ui_key key);
bool ui_was_pressed(ui_key key);
bool ui_is_dragging(void); /* the left button is held on something */

/* Of a button, a field or a row, and of the gap between two of them. */
#define UI_LINE 20.0F
#define UI_GAP 4.0F
/* Around a panel, and inside its edge. */
#define UI_MARGIN 8.0F

typedef enum ui_tone {
    UI_PLAIN,
    UI_DIM,
    UI_ACCENT,
    UI_ALARM, /* on a panel that is one */
    UI_REFUSAL
} ui_tone;

typedef struct ui_panel {
    const char *name;
    float anchor[2]; /* 0 is the window's left or top, and 1 its right or bottom */
    float width;     /* 0 fits what it holds, as its height always does */
    float top;       /* that it leaves free above it */
    bool is_alarm;
    bool is_inert;             /* clicks pass through it */
    float bottom, left, right; /* as `top` */
} ui_panel;

void ui_begin_panel(const ui_panel *panel);
float ui_end_panel(void); /* returns the height of what it holds, with its edges */

/* A panel in the middle, which dims all others and keeps clicks from them for as long as it is
 * shown in each frame. True in its first frame. It must be ended either way. */
bool ui_begin_dialog(const char *name, float width);
void ui_end_dialog(void);

/* What lies between has its own name, so labels need differ only within it. */
void ui_begin_scope(const char *name);
void ui_begin_numbered_scope(size_t number);
void ui_end_scope(void);

void ui_text(ui_tone tone, const char *text);
void ui_heading(const char *text);
void ui_title(const char *text); /* one line, which is cut short to fit */
void ui_progress(float share, const char *text);

/* The next thing goes on the same line, so far from the panel's left; 0 is right after this one. */
void ui_same_line(float x);

/* The same, but `gap` after this one. */
void ui_after(float gap);

/* The same, for a last thing of that width. */
void ui_at_line_end(float width);

/* Moves the start of the following lines; a negative distance moves it back. */
void ui_indent(float by);

/* What is left of the line. */
float ui_room(void);

/* For the next thing, if it would fill the line. */
void ui_next_width(float width);

/* Shows under the pointer while that is on the last thing. Accepts null. */
void ui_help(const char *help);

/* What lies between is greyed and takes no clicks, if `is_off`. */
void ui_begin_disabled(bool is_off);
void ui_end_disabled(void);

/* These are true when they are clicked or changed, and fill the rest of the line. */
bool ui_button(const char *label, float width, bool is_lit); /* or `width`, if that is not 0 */
bool ui_switch(bool *is_on);
bool ui_slider(double *value, double least, double most, const char *format);
bool ui_drag(double *values, int count, double step, double least, double most, const char *format);
bool ui_line(const char *hint, char *text, size_t size); /* true at Enter */

/* Puts the caret in the ui_line() that follows. */
void ui_focus_line(void);

typedef enum ui_icon {
    UI_ICON_CROSS,
    UI_ICON_PLUS,
    UI_ICON_UP,
    UI_ICON_PLAY,
    UI_ICON_PAUSE
} ui_icon;

/* UI_LINE wide. */
bool ui_icon_button(ui_icon icon, const char *help);

typedef enum ui_edit {
    UI_UNTOUCHED,
    UI_MOVED,
    UI_TYPED,
    UI_MISTYPED /* it was no number */
} ui_edit;

/* A click lets one type into a field. Enter, Tab or a click elsewhere gives UI_TYPED, and Escape
 * drops what was typed. */
typedef struct ui_field {
    ui_tone tone;
    const char *stand_in; /* shown in place of the value, unless it is null */
    /* The rest is for numbers, which can be dragged too. */
    const char *unit;
    double step;        /* for each point of a drag */
    double least, most; /* of a drag; what is typed is for the caller to judge */
    bool is_whole;
    bool has_bar;    /* which shows where in its range it is */
    uint32_t stripe; /* 0xRRGGBBAA, at its left edge */
} ui_field;

ui_edit ui_number_field(const ui_field *field, double *value);
ui_edit ui_text_field(const ui_field *field, char *text, size_t size);

/* One that has no value yet. True when it is clicked. */
bool ui_blank_field(const char *stand_in);

/* For when the fields come to stand for something else. */
void ui_drop_typing(void);

/* A swatch, which opens a picker. */
bool ui_color(float srgb[3]);

/* A slider whose place is not the value that it stands for. It shows `shown`, and a Ctrl-click
 * edits `text`, which is for the caller to fill in and, after UI_TYPED, to read. */
ui_edit ui_worded_slider(double *place, double least, double most, const char *shown, char *text,
                         size_t size);

/* If this is true, list the choices, and end it. */
bool ui_begin_choice(const char *chosen);
bool ui_begin_toned_choice(ui_tone tone, const char *chosen);
bool ui_begin_menu(void); /* as an arrow alone, UI_LINE wide */
bool ui_choice(const char *label, bool is_chosen);
void ui_end_choice(void);

/* Begins a line with a label, whose help shows under the pointer. True at a right click on it. */
bool ui_label(ui_tone tone, const char *label, const char *help);

/* A heading that a click opens and closes; true while it is open. */
bool ui_fold(ui_tone tone, const char *label, const char *help, bool starts_open);

/* Opens the ui_fold() that is in this scope. */
void ui_unfold(void);

typedef struct ui_row {
    const char *label;
    const char *note; /* dim, at the right; may be null */
    ui_tone tone;
    int depth;
    bool is_chosen, folds, is_open;
} ui_row;

typedef enum ui_click {
    UI_NO_CLICK,
    UI_CLICK,
    UI_DOUBLE_CLICK,
    UI_FOLD_CLICK
} ui_click;

ui_click ui_list_row(const ui_row *row);

typedef struct ui_list {
    size_t count;
    float most_height;                          /* beyond which it scrolls */
    void (*show_row)(void *user, size_t index); /* asked only for those that are in sight */
    void *user;
    const size_t *revealed; /* null, or a row to scroll to */
} ui_list;

void ui_show_list(const ui_list *list);

/* The rest of a panel, which scrolls under what came before. */
void ui_begin_scrolling(const char *name, const ui_panel *panel);
void ui_end_scrolling(void);

/* A strip to draw on. */
typedef struct ui_pad {
    float edges_px[4], pointer_px[2];
    float px_per_point;
    bool is_hovered, was_pressed, is_held, has_moved; /* since the press */
} ui_pad;

ui_pad ui_begin_pad(const char *name);
void ui_end_pad(void);

/* These draw on the pad, or without one behind every panel. Colours are 0xRRGGBBAA. */
void ui_draw_line(const float from_px[2], const float to_px[2], float width, uint32_t color);
void ui_draw_triangle(const float corners_px[3][2], uint32_t color);
void ui_draw_disc(const float center_px[2], float radius, uint32_t color);
void ui_draw_text(const float top_left_px[2], const char *text, uint32_t color);

#ifdef __cplusplus
}
#endif

#endif
