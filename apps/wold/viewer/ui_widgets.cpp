/* Text, buttons, sliders and choices, and their places in a line. */
#include "ui_parts.h"

#include <algorithm>

using namespace ui_parts;

namespace
{

constexpr float label_points = 128;

float next_width;
void (*watcher)(const char *label, const float edges_px[4]);

void fill_line()
{
    ImGui::SetNextItemWidth(take_width_px());
}

void draw_icon(ui_icon icon, ImVec2 middle, ImU32 color)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return ImVec2(middle.x + px(x), middle.y + px(y)); };
    const auto line = [&](ImVec2 from, ImVec2 to) {
        /* AddLine() moves it by half a pixel. */
        list->PathLineTo(from);
        list->PathLineTo(to);
        list->PathStroke(color, 0, px(1.4F));
    };
    switch (icon) {
    case UI_ICON_CROSS:
        line(at(-3.5F, -3.5F), at(3.5F, 3.5F));
        line(at(-3.5F, 3.5F), at(3.5F, -3.5F));
        break;
    case UI_ICON_PLUS:
        list->AddRectFilled(at(-5, -1), at(5, 1), color);
        list->AddRectFilled(at(-1, -5), at(1, 5), color);
        break;
    case UI_ICON_UP:
        line(at(-4, 2), at(0, -2));
        line(at(0, -2), at(4, 2));
        break;
    case UI_ICON_PLAY:
        list->AddTriangleFilled(at(-4, -5), at(5, 0), at(-4, 5), color);
        break;
    case UI_ICON_PAUSE:
        list->AddRectFilled(at(-4, -5), at(-1, 5), color);
        list->AddRectFilled(at(1, -5), at(4, 5), color);
        break;
    }
}

} // namespace

float ui_parts::take_width_px()
{
    const float width_px = next_width > 0 ? px(next_width) : ImGui::GetContentRegionAvail().x;
    next_width = 0;
    return std::max(ImFloor(width_px), 1.0F);
}

void ui_parts::announce(const char *label)
{
    const ImVec2 least = ImGui::GetItemRectMin(), most = ImGui::GetItemRectMax();
    const float edges_px[4] = {least.x, least.y, most.x, most.y};
    if (watcher)
        watcher(label, edges_px);
}

void ui_parts::draw_label(ImDrawList *list, const ImRect &box, ui_tone tone, const char *text)
{
    static const char ellipsis[] = "..";
    const char *end = text + strcspn(text, "\n");
    const bool is_cut = *end || text_width_px(text) > box.GetWidth();
    const float room_px = box.GetWidth() - (is_cut ? text_width_px(ellipsis) : -1);
    const float size_px = ImGui::GetFontSize();
    const float width_px = ImGui::GetFont()->CalcTextSizeA(size_px, room_px, 0, text, end, &end).x;
    const float y = ImFloor(box.GetCenter().y - size_px / 2);
    const ImU32 color = ImGui::GetColorU32(tones[tone]);
    list->AddText({box.Min.x, y}, color, text, end);
    if (is_cut)
        list->AddText({box.Min.x + width_px, y}, color, ellipsis);
}

void ui_parts::draw_arrow(ImDrawList *list, ImVec2 middle, bool points_down)
{
    const auto at = [&](float along, float across) {
        return points_down ? ImVec2(middle.x - px(across), middle.y + px(along))
                           : ImVec2(middle.x + px(along), middle.y + px(across));
    };
    list->AddTriangleFilled(at(-2, -4), at(3, 0), at(-2, 4), ImGui::GetColorU32(tones[UI_DIM]));
}

void ui_parts::start_typing(const char *name)
{
    ImGuiContext &context = *ImGui::GetCurrentContext();
    ImGui::ClearActiveID();
#if IMGUI_VERSION_NUM < 18940
    context.NavActivateInputId = ImGui::GetID(name);
#else
    context.NavActivateId = ImGui::GetID(name);
    context.NavActivateFlags = ImGuiActivateFlags_PreferInput;
#endif
}

void ui_watch(void (*seen)(const char *label, const float edges_px[4]))
{
    watcher = seen;
}

void ui_text(ui_tone tone, const char *text)
{
    ImGui::TextColored(tones[tone], "%s", text);
}

void ui_heading(const char *text)
{
    if (ImGui::GetCursorPosY() > ImGui::GetStyle().WindowPadding.y)
        ImGui::Separator();
    ImGui::AlignTextToFramePadding();
    ui_text(UI_DIM, text);
}

void ui_title(const char *text)
{
    ImGui::Dummy({take_width_px(), ImGui::GetFrameHeight()});
    draw_label(ImGui::GetWindowDrawList(), last_box(), UI_PLAIN, text);
    announce(text);
}

void ui_progress(float share, const char *text)
{
    ImGui::ProgressBar(share, {-FLT_MIN, 0}, text);
}

void ui_same_line(float x)
{
    ImGui::SameLine(px(x));
}

void ui_after(float gap)
{
    ImGui::SameLine(0, px(gap));
}

void ui_at_line_end(float width)
{
    ImGui::SameLine(ImGui::GetContentRegionMax().x - px(width));
}

void ui_indent(float by)
{
    ImGui::Indent(px(by));
}

float ui_room(void)
{
    return ImGui::GetContentRegionAvail().x / px(1);
}

void ui_next_width(float width)
{
    next_width = width;
}

void ui_help(const char *help)
{
    if (!help || ImGui::IsAnyItemActive() ||
        !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled))
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(300));
    ui_text(UI_PLAIN, help);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

void ui_begin_disabled(bool is_off)
{
    ImGui::BeginDisabled(is_off);
}

void ui_end_disabled(void)
{
    ImGui::EndDisabled();
}

bool ui_button(const char *label, float width, bool is_lit)
{
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_lit ? lit : ImGui::GetStyleColorVec4(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_lit ? lit : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
    const bool is_clicked = ImGui::Button(label, {width > 0 ? px(width) : -FLT_MIN, 0});
    ImGui::PopStyleColor(2);
    announce(label);
    return is_clicked;
}

bool ui_switch(bool *is_on)
{
    return ImGui::Checkbox("##switch", is_on);
}

bool ui_slider(double *value, double least, double most, const char *format)
{
    fill_line();
    return ImGui::SliderScalar("##slider", ImGuiDataType_Double, value, &least, &most, format,
                               ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

ui_edit ui_worded_slider(double *place, double least, double most, const char *shown, char *text,
                         size_t size)
{
    fill_line();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool is_hovered =
        ImGui::IsWindowHovered() &&
        ImGui::IsMouseHoveringRect(
            corner, {corner.x + ImGui::CalcItemWidth(), corner.y + ImGui::GetFrameHeight()});
    /* The line takes the slider's place in time to take the click as well. */
    if (ImGui::GetActiveID() == ImGui::GetID("##typed") ||
        (is_hovered && ImGui::GetIO().KeyCtrl && ImGui::IsMouseClicked(ImGuiMouseButton_Left))) {
        const int flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll;
        return ImGui::InputText("##typed", text, size, flags) ? UI_TYPED : UI_UNTOUCHED;
    }
    return ImGui::SliderScalar("##slider", ImGuiDataType_Double, place, &least, &most, shown,
                               ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)
               ? UI_MOVED
               : UI_UNTOUCHED;
}

bool ui_drag(double *values, int count, double step, double least, double most, const char *format)
{
    fill_line();
    return ImGui::DragScalarN("##drag", ImGuiDataType_Double, values, count,
                              static_cast<float>(step), &least, &most, format,
                              ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

bool ui_line(const char *hint, char *text, size_t size)
{
    fill_line();
    const bool is_entered =
        ImGui::InputTextWithHint("##line", hint, text, size, ImGuiInputTextFlags_EnterReturnsTrue);
    announce(hint);
    return is_entered;
}

void ui_focus_line(void)
{
    start_typing("##line");
}

bool ui_icon_button(ui_icon icon, const char *help)
{
    const bool is_quiet = icon < UI_ICON_PLAY;
    ImGui::PushID(is_quiet ? icon : UI_ICON_PLAY);
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_quiet ? ImVec4() : ImGui::GetStyleColorVec4(ImGuiCol_Button));
    const bool is_clicked = ImGui::Button("##icon", {px(UI_LINE), 0});
    ImGui::PopStyleColor();
    ImGui::PopID();
    const ui_tone tone = is_quiet && !ImGui::IsItemHovered() ? UI_DIM : UI_PLAIN;
    draw_icon(icon, last_box().GetCenter(), ImGui::GetColorU32(tones[tone]));
    announce(help);
    ui_help(help);
    return is_clicked;
}

bool ui_begin_toned_choice(ui_tone tone, const char *chosen)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width_px = take_width_px();
    const ImVec2 end = {corner.x + width_px, corner.y + ImGui::GetFrameHeight()};
    const bool is_shown = !ImGui::GetCurrentWindowRead()->SkipItems;
    ImGui::SetNextItemWidth(width_px);
    const bool is_open = ImGui::BeginCombo(
        "##choice", nullptr, ImGuiComboFlags_HeightLarge | ImGuiComboFlags_NoArrowButton);
    if (is_shown && *chosen)
        draw_label(list, {corner.x + px(5), corner.y, end.x - px(UI_LINE - 2), end.y}, tone,
                   chosen);
    if (is_shown)
        draw_arrow(list, {end.x - px(UI_LINE / 2), (corner.y + end.y) / 2}, true);
    return is_open;
}

bool ui_begin_choice(const char *chosen)
{
    return ui_begin_toned_choice(UI_PLAIN, chosen);
}

bool ui_begin_menu(void)
{
    ui_next_width(UI_LINE);
    return ui_begin_choice("");
}

bool ui_choice(const char *label, bool is_chosen)
{
    const ImVec2 corner = ImGui::GetCursorPos();
    ImGui::PushID(static_cast<int>(corner.y));
    const bool is_clicked = ImGui::Selectable("##choice", is_chosen);
    ImGui::PopID();
    announce(label);
    ImGui::SetCursorPos(corner);
    ImGui::TextUnformatted(label);
    return is_clicked;
}

void ui_end_choice(void)
{
    if (ui_was_pressed(UI_KEY_ESCAPE))
        ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
}

bool ui_label(ui_tone tone, const char *label, const char *help)
{
    ImGui::AlignTextToFramePadding();
    ImGui::Dummy({px(label_points - UI_GAP) - ImGui::GetCursorPosX(), ImGui::GetFrameHeight()});
    if (ImGui::IsItemVisible())
        draw_label(ImGui::GetWindowDrawList(), last_box(), tone, label);
    const bool is_hovered = ImGui::IsItemHovered();
    announce(label);
    ui_help(help);
    ui_same_line(0);
    return is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
}
