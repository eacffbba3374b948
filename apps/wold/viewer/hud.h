/* What lies over the picture: its font and triangles, and the parts that only tell. */
#ifndef WOLD_VIEWER_HUD_H
#define WOLD_VIEWER_HUD_H

#include "notices.h"
#include "ui.h"

/* Zero is a new one. */
typedef struct hud {
    ui *ui;
    wold_texture font;
    float scale;
} hud;

/* Panels are declared between these two. */
wold_result hud_begin(hud *h, wold_renderer *renderer, float scale, const ui_input *input,
                      uint32_t width, uint32_t height, float elapsed_s);
wold_result hud_end(hud *h, wold_view *view);

void hud_show_help(bool is_driving);
void hud_show_progress(const char *input, float share, const char *step, double waited_s,
                       bool is_alone);

/* With the latest news, and under the error if there is one. Either text may be null. */
void hud_show_status(const char *line, const char *invitation, notices *kept);

/* Its font goes with the renderer. */
void hud_free(hud *h);

#endif
