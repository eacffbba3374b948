#include "hud.h"

#include <stdlib.h>

#include "os.h"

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

static const char *paste(void *user)
{
    hud *h = user;
    sdl.free(h->pasted);
    h->pasted = sdl.GetClipboardText();
    return h->pasted;
}

static void copy(void *user, const char *text)
{
    (void)user;
    sdl.SetClipboardText(text);
}

wold_result hud_begin(hud *h, wold_renderer *renderer, float scale, const ui_input *input,
                      uint32_t width, uint32_t height, float elapsed_s)
{
    if (!h->ui) {
        h->ui = ui_create();
        if (h->ui)
            ui_set_clipboard(paste, copy, h);
    }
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

static void begin_inert_panel(ui_panel panel, const char *name, float across, float down)
{
    panel.name = name;
    panel.anchor[0] = across;
    panel.anchor[1] = down;
    panel.is_inert = true;
    ui_begin_panel(&panel);
}

void hud_show_help(const control_help *rows)
{
    begin_inert_panel((ui_panel){0}, "help", 0, 0);
    for (const control_help *row = rows; row->keys; row++) {
        ui_text(UI_ACCENT, row->keys);
        ui_same_line(112);
        if (row->gamepad) {
            ui_text(UI_DIM, row->gamepad);
            ui_same_line(222);
        }
        ui_text(UI_PLAIN, row->effect);
    }
    ui_end_panel();
}

void hud_show_progress(ui_panel within, const char *input, float share, const char *step,
                       double waited_s, bool is_alone)
{
    char line[160];
    snprintf(line, sizeof line, waited_s >= 3 ? "%s (%.0f s)" : "%s", step, waited_s);
    within.width = 310;
    begin_inert_panel(within, "progress", is_alone ? 0.5F : 0, is_alone ? 0.5F : 0);
    ui_text(UI_PLAIN, os_file_name(input));
    ui_progress(share, "");
    ui_text(UI_DIM, line);
    ui_end_panel();
}

void hud_show_status(ui_panel within, const char *line, const char *invitation, notices *kept)
{
    const notice_board board = notices_read(kept);
    const bool has_news = *board.news && os_seconds() - board.news_time_s < HUD_NEWS_S;
    if (!*board.error && !has_news && !line && !invitation)
        return;
    within.is_alarm = *board.error;
    begin_inert_panel(within, "status", 0, 1);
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
    if (h->pasted)
        sdl.free(h->pasted);
}
