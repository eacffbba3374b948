/* Rows that fold, and lists of any length. */
#include "ui_parts.h"

#include <algorithm>

using namespace ui_parts;

namespace
{

constexpr float arrow_points = 14, depth_points = 10;

ImGuiID scrolled_id;

} // namespace

ui_click ui_list_row(const ui_row *row)
{
    const bool is_released =
        ImGui::InvisibleButton("##row", {take_width_px(), ImGui::GetFrameHeight()});
    announce(row->label);
    if (!ImGui::IsItemVisible())
        return UI_NO_CLICK;
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImRect box = last_box();
    if (row->is_chosen || ImGui::IsItemHovered())
        list->AddRectFilled(box.Min, box.Max,
                            ImGui::GetColorU32(row->is_chosen ? ImGuiCol_Header : ImGuiCol_FrameBg),
                            ImGui::GetStyle().FrameRounding);
    box.Min.x += px(depth_points * static_cast<float>(row->depth));
    if (row->folds)
        draw_arrow(list, {box.Min.x + px(arrow_points / 2 - 1), box.GetCenter().y}, row->is_open);
    box.Min.x += px(arrow_points);
    box.Max.x -= px(UI_GAP);
    if (row->note && text_width_px(row->note) < box.GetWidth() / 2) {
        const float start_px = box.Max.x - text_width_px(row->note);
        draw_label(list, {start_px, box.Min.y, box.Max.x + 1, box.Max.y}, UI_DIM, row->note);
        box.Max.x = start_px - px(UI_GAP);
    }
    draw_label(list, box, row->is_chosen ? UI_PLAIN : row->tone, row->label);

    const bool is_on_arrow = row->folds && ImGui::GetIO().MousePos.x < box.Min.x;
    if (is_released)
        return is_on_arrow ? UI_FOLD_CLICK : UI_CLICK;
    return ImGui::IsItemActivated() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
                   !is_on_arrow
               ? UI_DOUBLE_CLICK
               : UI_NO_CLICK;
}

bool ui_fold(ui_tone tone, const char *label, const char *help, bool starts_open)
{
    ImGuiStorage &storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID("##fold");
    const ui_row row = {label, nullptr, tone, 0, false, true, storage.GetBool(id, starts_open)};
    const ui_click click = ui_list_row(&row);
    ui_help(help);
    if (click == UI_CLICK || click == UI_FOLD_CLICK)
        storage.SetBool(id, !row.is_open);
    return storage.GetBool(id, starts_open);
}

void ui_unfold(void)
{
    ImGui::GetStateStorage()->SetBool(ImGui::GetID("##fold"), true);
}

void ui_show_list(const ui_list *list)
{
    const float row_px = ImGui::GetFrameHeight();
    const float height_px =
        std::max(std::min(row_px * static_cast<float>(list->count), px(list->most_height)), row_px);
    ImGui::BeginChild("##list", {0, height_px}, false, ImGuiWindowFlags_NoNav);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    if (list->revealed) {
        const float top_px = row_px * static_cast<float>(*list->revealed);
        if (top_px < ImGui::GetScrollY() || top_px + row_px > ImGui::GetScrollY() + height_px)
            ImGui::SetScrollY(std::max(top_px - height_px / 2, 0.0F));
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(list->count), row_px);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; index++) {
            ImGui::PushID(index);
            list->show_row(list->user, static_cast<size_t>(index));
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void ui_begin_scrolling(const char *name, const ui_panel *panel)
{
    const float room_px = ImGui::GetIO().DisplaySize.y -
                          px(panel->top + panel->bottom + 3 * UI_MARGIN) - ImGui::GetCursorPosY();
    const float needed_px = ImGui::GetStateStorage()->GetFloat(ImGui::GetID(name));
    scrolled_id = ImGui::GetID(name);
    ImGui::BeginChild(name, {0, std::max(std::min(needed_px, room_px), px(UI_LINE))}, false,
                      ImGuiWindowFlags_NoNav);
    ImGui::PushTextWrapPos(0);
}

void ui_end_scrolling(void)
{
    const ImGuiWindow &inside = *ImGui::GetCurrentWindowRead();
    const float needed_px = inside.DC.CursorMaxPos.y - inside.DC.CursorStartPos.y;
    const bool is_measured = !inside.SkipItems;
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
    if (is_measured)
        ImGui::GetStateStorage()->SetFloat(scrolled_id, needed_px);
}
