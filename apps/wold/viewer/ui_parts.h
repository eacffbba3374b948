/* What the C++ files behind ui.h share. */
#ifndef WOLD_VIEWER_UI_PARTS_H
#define WOLD_VIEWER_UI_PARTS_H

#include "ui.h"

#ifdef __cplusplus

#include <imgui.h>
#include <imgui_internal.h>

namespace ui_parts
{

const ImVec4 tones[] = {{0.93F, 0.92F, 0.89F, 1},
                        {0.66F, 0.66F, 0.64F, 1},
                        {1, 0.76F, 0.36F, 1},
                        {1, 0.88F, 0.84F, 1},
                        {1, 0.55F, 0.48F, 1}};
const ImVec4 lit = {0.55F, 0.37F, 0.12F, 1};

/* The style's own record of the scale, which nothing here uses otherwise. */
inline float px(float points)
{
    return points * ImGui::GetStyle().MouseCursorScale;
}

inline ImU32 packed(uint32_t rgba)
{
    return IM_COL32(rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255);
}

inline ImRect last_box()
{
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

inline float text_width_px(const char *text)
{
    return ImGui::CalcTextSize(text).x;
}

/* What ui_next_width() set, or else the rest of the line. */
float take_width_px();

/* Tells ui_watch() of the last thing. */
void announce(const char *label);

/* One line, cut short to fit. Unlike in Dear ImGui's labels, "##" means nothing in it. */
void draw_label(ImDrawList *list, const ImRect &box, ui_tone tone, const char *text);
void draw_arrow(ImDrawList *list, ImVec2 middle, bool points_down);

/* Gives the keys to the text input of that name, which must follow in this frame. */
void start_typing(const char *name);

/* For a new context, whose frames are counted anew. */
void forget_fields();

} // namespace ui_parts

#endif

#endif
