#include "hud.h"

#include <stdlib.h>

#include "controls.h"
#include "os.h"

#define NEWS_S 4

static wold_result rescale(hud *h, wold_renderer *renderer, float scale)
{
    size_t font_bytes = 0;
    /* The built-in font is made for one size, and for Latin-1 alone. */
    void *font = os_read_system_font(&font_bytes);
    uint32_t size_px[2];
    wold_texture_desc desc = wold_texture_defaults();
    desc.label = "font";
    desc.pixels = ui_set_scale(scale, font, font_bytes, size_px);
    desc.width = size_px[0];
    desc.height = size_px[1];
    free(font);
    if (h->scale > 0)
        wold_texture_destroy(renderer, h->font);
    h->scale = scale;
    return wold_texture_create(renderer, &desc, &h->font);
}

wold_result hud_begin(hud *h, wold_renderer *renderer, float scale, const ui_input *input,
                      uint32_t width, uint32_t height, float elapsed_s)
{
    if (!h->ui)
        h->ui = ui_create();
    const wold_result result = !h->ui              ? WOLD_ERROR_MEMORY
                               : scale != h->scale ? rescale(h, renderer, scale)
                                                   : WOLD_OK;
    if (result == WOLD_OK)
        ui_begin_frame(input, width, height, elapsed_s);
    return result;
}

wold_result hud_end(hud *h, wold_view *view)
{
    const wold_overlay_desc *overlay = ui_end_frame(h->ui, h->font);
    return overlay ? wold_view_set_overlay(view, overlay) : WOLD_ERROR_MEMORY;
}

void hud_show_help(bool is_driving)
{
    ui_begin_panel(&(ui_panel){"help", {0, 0}, .is_inert = true});
    for (const control_help *row = is_driving ? controls_driving_help : controls_help; row->keys;
         row++) {
        ui_text(UI_ACCENT, row->keys);
        ui_same_line(112);
        ui_text(UI_DIM, row->gamepad);
        ui_same_line(222);
        ui_text(UI_PLAIN, row->effect);
    }
    ui_end_panel();
}

void hud_show_progress(const char *input, float share, const char *step, double waited_s,
                       bool is_alone)
{
    char line[160];
    snprintf(line, sizeof line, waited_s >= 3 ? "%s (%.0f s)" : "%s", step, waited_s);
    ui_begin_panel(&(ui_panel){
        "progress", {is_alone ? 0.5F : 0, is_alone ? 0.5F : 0}, .width = 310, .is_inert = true});
    ui_text(UI_PLAIN, os_file_name(input));
    ui_progress(share, "");
    ui_text(UI_DIM, line);
    ui_end_panel();
}

void hud_show_status(const char *line, const char *invitation, notices *kept)
{
    const notice_board board = notices_read(kept);
    const bool has_news = *board.news && os_seconds() - board.news_time_s < NEWS_S;
    if (!*board.error && !has_news && !line && !invitation)
        return;
    ui_begin_panel(&(ui_panel){"status", {0, 1}, .is_alarm = *board.error, .is_inert = true});
    if (*board.error)
        ui_text(UI_ALARM, board.error);
    if (has_news)
        ui_text(UI_PLAIN, board.news);
    if (invitation)
        ui_text(UI_ACCENT, invitation);
    if (line)
        ui_text(UI_DIM, line);
    ui_end_panel();
}

void hud_free(hud *h)
{
    ui_destroy(h->ui);
}
