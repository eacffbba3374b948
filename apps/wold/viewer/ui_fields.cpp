/* Fields for numbers, text and colours. They give a typed value only when it is finished. */
#include "ui_parts.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

using namespace ui_parts;

namespace
{

constexpr size_t typed_bytes = 4096;
constexpr double fine_drag = 0.1;
constexpr float picker_points = 200;

/* There is one caret and one pointer, so there is one of each of these. */
struct {
    ImGuiID field;
    int frame; /* in which it was last shown */
    bool is_changed;
    char text[typed_bytes];
} typing;

struct {
    double unrounded;
    bool has_moved;
} drag;

int tab_frame = -1;
float picked_srgb[3];

bool is_typed_into()
{
    return typing.field == ImGui::GetID("##typed") && typing.frame >= ImGui::GetFrameCount() - 1;
}

ui_edit go_on_typing(float width_px)
{
    ImGui::SetNextItemWidth(width_px);
    typing.frame = ImGui::GetFrameCount();
    typing.is_changed |= ImGui::InputText("##typed", typing.text, sizeof typing.text,
                                          ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive() && ui_was_pressed(UI_KEY_TAB) && tab_frame != typing.frame) {
        tab_frame = typing.frame;
        ImGui::ClearActiveID();
        typing.field = 0;
        return typing.is_changed ? UI_TYPED : UI_UNTOUCHED;
    }
    if (ImGui::IsItemActive())
        return UI_UNTOUCHED;
    typing.field = 0;
    return typing.is_changed && !ui_was_pressed(UI_KEY_ESCAPE) ? UI_TYPED : UI_UNTOUCHED;
}

/* In the place of the last thing. */
void begin_typing(const char *text)
{
    const ImRect box = last_box();
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(box.Min);
    snprintf(typing.text, sizeof typing.text, "%s", text);
    typing.field = ImGui::GetID("##typed");
    typing.is_changed = false;
    start_typing("##typed");
    go_on_typing(box.GetWidth());
}

/* True if typing should begin. `share` is that of the bar. */
bool show_face(const ui_field &field, const char *shown, float share)
{
    const bool is_clicked =
        ImGui::InvisibleButton("##field", {take_width_px(), ImGui::GetFrameHeight()});
    if (!ImGui::IsItemVisible())
        return false;
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImRect box = last_box();
    const float rounding = ImGui::GetStyle().FrameRounding;
    const bool is_live = ImGui::IsItemHovered() || ImGui::IsItemActive();
    list->AddRectFilled(box.Min, box.Max,
                        ImGui::GetColorU32(is_live ? ImGuiCol_FrameBgHovered : ImGuiCol_FrameBg),
                        rounding);
    if (share > 0)
        list->AddRectFilled(
            box.Min, {box.Min.x + box.GetWidth() * std::min(share, 1.0F), box.Max.y},
            field.tone == UI_DIM ? packed(0xFFFFFF18) : ImGui::GetColorU32(lit), rounding);
    if (field.stripe)
        list->AddRectFilled({box.Min.x, box.Min.y + px(3)}, {box.Min.x + px(2), box.Max.y - px(3)},
                            packed(field.stripe));
    box.Min.x += px(5);
    box.Max.x -= px(2);
    if (field.stand_in) {
        draw_label(list, box, UI_DIM, field.stand_in);
    } else {
        draw_label(list, box, field.tone, shown);
        box.Min.x += text_width_px(shown) + px(3);
        /* After a number, the 1 of "1/m" would read as another digit. */
        const char *unit = field.unit;
        if (unit && unit[0] == '1' && unit[1] == '/')
            unit++;
        if (unit && text_width_px(unit) <= box.GetWidth())
            draw_label(list, box, UI_DIM, unit);
    }
    if (ImGui::IsItemActivated())
        drag.has_moved = false;
    return (is_clicked && !drag.has_moved) ||
           (tab_frame == ImGui::GetFrameCount() && !typing.field);
}

/* With as many digits as fit. */
void write_to_fit(double value, char *text, size_t size)
{
    const float width_px = take_width_px();
    ui_next_width(width_px / px(1));
    const int whole_digits =
        std::fabs(value) >= 1 ? static_cast<int>(std::log10(std::fabs(value))) + 1 : 1;
    for (int digits = std::clamp(whole_digits, 7, 10); digits >= 1; digits--) {
        snprintf(text, size, "%.*g", digits, value + 0.0);
        if (text_width_px(text) <= width_px - px(7))
            return;
    }
}

/* To the decimal place that one step changes, so that a drag gives short numbers. */
double rounded(double value, double step, bool is_whole)
{
    const double decade = std::floor(std::log10(step));
    if (is_whole || decade >= 0) {
        const double unit = std::pow(10, std::max(decade, 0.0));
        return std::round(value / unit) * unit;
    }
    return std::round(value * std::pow(10, -decade)) / std::pow(10, -decade);
}

bool follow_drag(const ui_field &field, double *value)
{
    if (ImGui::IsItemActivated())
        drag.unrounded = *value;
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, px(3)))
        return false;
    const ImGuiIO &io = ImGui::GetIO();
    const float moved_px =
        drag.has_moved ? io.MouseDelta.x : io.MousePos.x - io.MouseClickedPos[0].x;
    drag.has_moved = true;
    const double step = field.step * (io.KeyShift ? fine_drag : 1);
    drag.unrounded = std::clamp(drag.unrounded + step * static_cast<double>(moved_px / px(1)),
                                field.least, field.most);
    *value = std::clamp(rounded(drag.unrounded, step, field.is_whole), field.least, field.most);
    return moved_px != 0;
}

ui_edit read_number(double *value)
{
    char *end = nullptr;
    const double number = strtod(typing.text, &end);
    if (end == typing.text || end[strspn(end, " ")] || !std::isfinite(number))
        return UI_MISTYPED;
    *value = number;
    return UI_TYPED;
}

} // namespace

void ui_parts::forget_fields()
{
    typing.field = 0;
    tab_frame = -1;
}

ui_edit ui_number_field(const ui_field *field, double *value)
{
    if (is_typed_into())
        return go_on_typing(take_width_px()) == UI_TYPED ? read_number(value) : UI_UNTOUCHED;
    char text[32];
    write_to_fit(*value, text, sizeof text);
    const double share = field->has_bar && !field->stand_in
                             ? (*value - field->least) / (field->most - field->least)
                             : 0;
    if (!show_face(*field, text, static_cast<float>(share)))
        return follow_drag(*field, value) ? UI_MOVED : UI_UNTOUCHED;
    snprintf(text, sizeof text, "%.15g", *value);
    begin_typing(field->stand_in ? "" : text);
    return UI_UNTOUCHED;
}

ui_edit ui_text_field(const ui_field *field, char *text, size_t size)
{
    if (!is_typed_into()) {
        if (show_face(*field, text, 0))
            begin_typing(text);
        return UI_UNTOUCHED;
    }
    if (go_on_typing(take_width_px()) != UI_TYPED)
        return UI_UNTOUCHED;
    ImStrncpy(text, typing.text, size);
    return UI_TYPED;
}

bool ui_blank_field(const char *stand_in)
{
    ui_field field = {};
    field.stand_in = stand_in;
    return show_face(field, "", 0) && tab_frame != ImGui::GetFrameCount();
}

void ui_drop_typing(void)
{
    typing.field = 0;
}

bool ui_color(float srgb[3])
{
    if (ImGui::ColorButton("##color", {srgb[0], srgb[1], srgb[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop,
                           {take_width_px(), ImGui::GetFrameHeight()})) {
        /* The picker works on a copy, which the caller's rounding does not shake. */
        std::copy_n(srgb, 3, picked_srgb);
        ImGui::OpenPopup("picker");
    }
    if (ImGui::IsPopupOpen("picker")) {
        /* Clear of the line, whose numbers it changes. */
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        const ImRect swatch = last_box();
        const bool is_above = swatch.Max.y + px(picker_points) > display.y;
        ImGui::SetNextWindowPos(
            {std::min(swatch.Min.x, display.x - px(picker_points + 3 * UI_MARGIN)),
             is_above ? swatch.Min.y - px(2) : swatch.Max.y + px(2)},
            ImGuiCond_Always, {0, is_above ? 1.0F : 0.0F});
    }
    if (!ImGui::BeginPopup("picker"))
        return false;
    ImGui::SetNextItemWidth(px(picker_points));
    const bool is_changed =
        ImGui::ColorPicker3("##picker", picked_srgb,
                            ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoInputs |
                                ImGuiColorEditFlags_NoOptions);
    announce("colour picker");
    if (is_changed)
        std::copy_n(picked_srgb, 3, srgb);
    if (ui_was_pressed(UI_KEY_ESCAPE) || ui_was_pressed(UI_KEY_ENTER))
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return is_changed;
}
