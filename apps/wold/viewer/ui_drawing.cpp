/* Lines and shapes of the caller's own. */
#include "ui_parts.h"

#include <utility>

using namespace ui_parts;

namespace
{

ImDrawList *pad_list;

ImDrawList *drawn_on()
{
    return pad_list ? pad_list : ImGui::GetBackgroundDrawList();
}

ImVec2 point(const float at_px[2])
{
    return {at_px[0], at_px[1]};
}

} // namespace

ui_pad ui_begin_pad(const char *name)
{
    ImGui::InvisibleButton(name, {take_width_px(), ImGui::GetFrameHeight()});
    announce(name);
    const ImRect box = last_box();
    pad_list = ImGui::GetWindowDrawList();
    pad_list->AddRectFilled(box.Min, box.Max, ImGui::GetColorU32(ImGuiCol_FrameBg),
                            ImGui::GetStyle().FrameRounding);
    pad_list->PushClipRect(box.Min, box.Max, true);
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    return {{box.Min.x, box.Min.y, box.Max.x, box.Max.y},
            {pointer.x, pointer.y},
            px(1),
            ImGui::IsItemHovered(),
            ImGui::IsItemActivated(),
            ImGui::IsItemActive(),
            ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3))};
}

void ui_end_pad(void)
{
    pad_list->PopClipRect();
    pad_list = nullptr;
}

void ui_draw_line(const float from_px[2], const float to_px[2], float width, uint32_t color)
{
    /* AddLine() would move it by half a pixel. */
    const ImVec2 ends[2] = {point(from_px), point(to_px)};
    drawn_on()->AddPolyline(ends, 2, packed(color), 0, px(width));
}

void ui_draw_triangle(const float corners_px[3][2], uint32_t color)
{
    const ImVec2 a = point(corners_px[0]);
    ImVec2 b = point(corners_px[1]), c = point(corners_px[2]);
    /* Only a clockwise one gets soft edges. */
    if ((b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x))
        std::swap(b, c);
    /* Those edges would show as seams between translucent neighbours. */
    ImDrawList *list = drawn_on();
    const ImDrawListFlags flags = list->Flags;
    if ((color & 255) < 255)
        list->Flags &= ~ImDrawListFlags_AntiAliasedFill;
    list->AddTriangleFilled(a, b, c, packed(color));
    list->Flags = flags;
}

void ui_draw_disc(const float center_px[2], float radius, uint32_t color)
{
    drawn_on()->AddCircleFilled(point(center_px), px(radius), packed(color));
}

void ui_draw_text(const float top_left_px[2], const char *text, uint32_t color)
{
    /* A shadow keeps it legible on any picture. */
    if (!pad_list)
        drawn_on()->AddText({top_left_px[0] + px(1), top_left_px[1] + px(1)},
                            packed((color & 255) * 3 / 4), text);
    drawn_on()->AddText(point(top_left_px), packed(color), text);
}
