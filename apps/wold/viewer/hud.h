/* What lies over the picture: its font and triangles, and the parts that only tell. */
#ifndef WOLD_VIEWER_HUD_H
#define WOLD_VIEWER_HUD_H

#include "controls.h"
#include "notices.h"

/* How long news is shown. */
#define HUD_NEWS_S 4

/* Zero is a new one. */
typedef struct hud {
    ui *ui;
    wold_texture font;
    float scale;
    char *pasted; /* SDL's */
} hud;

/* Panels are declared between these two. */
wold_result hud_begin(hud *h, wold_renderer *renderer, float scale, const ui_input *input,
                      uint32_t width, uint32_t height, float elapsed_s);
wold_result hud_end(hud *h, wold_view *view);

void hud_show_help(const control_help *rows);
void hud_show_progress(ui_panel within, const char *input, float share, const char *step,
                       double waited_s, bool is_alone);

/* With the latest news, and under the error if there is one. Either text may be null. Of
 * `within`, only the margins count. */
void hud_show_status(ui_panel within, const char *line, const char *invitation, notices *kept);

/* Its font goes with the renderer. */
void hud_free(hud *h);

#endif
