#include "ui.h"

#include <algorithm>
#include <new>
#include <vector>

#include <imgui.h>
#include <imgui_internal.h>

static_assert(sizeof(ImDrawVert) == sizeof(wold_overlay_vertex), "vertices are copied whole");

struct ui {
    std::vector<wold_overlay_vertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<wold_overlay_batch> batches;
    wold_overlay_desc overlay = wold_overlay_defaults();
};

namespace
{

constexpr float font_points = 14, built_in_font_px = 13, margin_points = 8, label_points = 128;
constexpr ImGuiKey editing_keys[] = {ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_Home,
                                     ImGuiKey_End,       ImGuiKey_Delete,     ImGuiKey_Backspace,
                                     ImGuiKey_Enter,     ImGuiKey_Escape};
const ImVec4 tones[] = {
    {0.93F, 0.92F, 0.89F, 1}, {0.66F, 0.66F, 0.64F, 1}, {1, 0.76F, 0.36F, 1}, {1, 0.88F, 0.84F, 1}};
const ImVec4 lit = {0.55F, 0.37F, 0.12F, 1};

/* The style's own record of the scale, which nothing here uses otherwise. */
float px(float points)
{
    return points * ImGui::GetStyle().MouseCursorScale;
}

void set_style(float scale)
{
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowRounding = 5;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {8, 8};
    style.ItemSpacing = {4, 4};
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
    style.MouseCursorScale = scale;
    ImVec4 *colors = style.Colors;
    colors[ImGuiCol_Text] = tones[UI_PLAIN];
    colors[ImGuiCol_WindowBg] = {0.07F, 0.075F, 0.08F, 0.86F};
    for (const int color : {ImGuiCol_FrameBg, ImGuiCol_Button})
        colors[color] = {0.21F, 0.22F, 0.23F, 1};
    for (const int color : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                            ImGuiCol_HeaderHovered})
        colors[color] = {0.3F, 0.31F, 0.32F, 1};
    for (const int color :
         {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_SliderGrab,
          ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram, ImGuiCol_TextSelectedBg})
        colors[color] = lit;
    colors[ImGuiCol_CheckMark] = tones[UI_ACCENT];
}

void gather(ui *panels, const ImDrawList &list, wold_texture font)
{
    const size_t first_vertex = panels->vertices.size(), first_index = panels->indices.size();
    const auto *vertices = reinterpret_cast<const wold_overlay_vertex *>(list.VtxBuffer.Data);
    panels->vertices.insert(panels->vertices.end(), vertices, vertices + list.VtxBuffer.Size);
    panels->indices.insert(panels->indices.end(), list.IdxBuffer.begin(), list.IdxBuffer.end());
    for (const ImDrawCmd &command : list.CmdBuffer) {
        wold_overlay_batch batch = wold_overlay_batch_defaults();
        batch.texture = font;
        batch.first_index = static_cast<uint32_t>(first_index) + command.IdxOffset;
        batch.index_count = command.ElemCount;
        batch.first_vertex = static_cast<uint32_t>(first_vertex) + command.VtxOffset;
        memcpy(batch.clip_px, &command.ClipRect, sizeof batch.clip_px);
        if (batch.index_count > 0)
            panels->batches.push_back(batch);
    }
}

void fill_line()
{
    ImGui::SetNextItemWidth(-FLT_MIN);
}

} // namespace

ui *ui_create(void)
{
    ui *panels = new (std::nothrow) ui;
    if (!panels)
        return nullptr;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM < 18700
    for (int key = 0; key < IM_ARRAYSIZE(editing_keys); key++)
        io.KeyMap[editing_keys[key]] = key;
#else
    io.ConfigInputTrickleEventQueue = false; /* the caller does that */
#endif
    return panels;
}

void ui_destroy(ui *panels)
{
    if (panels)
        ImGui::DestroyContext();
    delete panels;
}

const void *ui_set_scale(float scale, const void *font, size_t font_bytes, uint32_t size_px[2])
{
    /* Latin, Greek, Cyrillic, and the punctuation and signs that the settings' help uses. */
    static const ImWchar ranges[] = {0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F, 0x2010,
                                     0x2026, 0x2070, 0x207F, 0x2212, 0x2212, 0};
    set_style(scale);
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    ImFontConfig config;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    config.FontDataOwnedByAtlas = !font;
    config.SizePixels = ImFloor((font ? font_points : built_in_font_px) * scale);
    if (font)
        atlas->AddFontFromMemoryTTF(const_cast<void *>(font), static_cast<int>(font_bytes),
                                    config.SizePixels, &config, ranges);
    else
        atlas->AddFontDefault(&config);
    /* Rows are as high with either font. */
    ImGui::GetStyle().FramePadding.y += (ImFloor(font_points * scale) - config.SizePixels) / 2;
    unsigned char *pixels = nullptr;
    int width = 0, height = 0;
    atlas->GetTexDataAsRGBA32(&pixels, &width, &height);
    size_px[0] = static_cast<uint32_t>(width);
    size_px[1] = static_cast<uint32_t>(height);
    return pixels;
}

void ui_begin_frame(const ui_input *input, uint32_t width_px, uint32_t height_px, float elapsed_s)
{
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(width_px), static_cast<float>(height_px)};
    /* Capped, or on a slow device each key would seem to be held, and repeat. */
    io.DeltaTime = std::clamp(elapsed_s, 1e-4F, 0.1F);
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = {input->pointer_px[0], input->pointer_px[1]};
    io.MouseWheel = input->wheel;
    std::copy_n(input->buttons, UI_BUTTON_COUNT, io.MouseDown);
    std::copy_n(input->keys, IM_ARRAYSIZE(editing_keys), io.KeysDown);
    io.KeyCtrl = input->keys[UI_KEY_CONTROL];
    io.KeyShift = input->keys[UI_KEY_SHIFT];
#else
    io.AddKeyEvent(ImGuiMod_Ctrl, input->keys[UI_KEY_CONTROL]);
    io.AddKeyEvent(ImGuiMod_Shift, input->keys[UI_KEY_SHIFT]);
    io.AddMousePosEvent(input->pointer_px[0], input->pointer_px[1]);
    io.AddMouseWheelEvent(0, input->wheel);
    for (int button = 0; button < UI_BUTTON_COUNT; button++)
        io.AddMouseButtonEvent(button, input->buttons[button]);
    for (int key = 0; key < IM_ARRAYSIZE(editing_keys); key++)
        io.AddKeyEvent(editing_keys[key], input->keys[key]);
#endif
    io.AddInputCharactersUTF8(input->text);
    ImGui::NewFrame();
}

void ui_discard_frame(void)
{
    ImGui::EndFrame();
}

const wold_overlay_desc *ui_end_frame(ui *panels, wold_texture font)
{
    ImGui::Render();
    const ImDrawData *drawn = ImGui::GetDrawData();
    panels->vertices.clear();
    panels->indices.clear();
    panels->batches.clear();
    try {
        for (int i = 0; i < drawn->CmdListsCount; i++)
            gather(panels, *drawn->CmdLists[i], font);
    } catch (const std::bad_alloc &) {
        return nullptr;
    }
    wold_overlay_desc &overlay = panels->overlay;
    overlay.vertices = panels->vertices.data();
    overlay.indices = panels->indices.data();
    overlay.batches = panels->batches.data();
    overlay.vertex_count = static_cast<uint32_t>(panels->vertices.size());
    overlay.index_count = static_cast<uint32_t>(panels->indices.size());
    overlay.batch_count = static_cast<uint32_t>(panels->batches.size());
    return &overlay;
}

bool ui_covers(const float pointer_px[2])
{
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return !context.OpenPopupStack.empty() ||
           std::any_of(context.Windows.begin(), context.Windows.end(),
                       [&](const ImGuiWindow *panel) {
                           return panel->Active && !panel->IsFallbackWindow &&
                                  !(panel->Flags & ImGuiWindowFlags_NoMouseInputs) &&
                                  panel->Rect().Contains(ImVec2(pointer_px[0], pointer_px[1]));
                       });
}

bool ui_takes_keys(void)
{
    const ImGuiContext &context = *ImGui::GetCurrentContext();
    return !context.OpenPopupStack.empty() ||
           (context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID);
}

void ui_begin_panel(const ui_panel *panel)
{
    const ImVec2 display = ImGui::GetIO().DisplaySize,
                 anchor = {panel->anchor[0], panel->anchor[1]};
    const float margin = px(margin_points), top = px(panel->top);
    const ImVec2 room = {std::max(display.x - 2 * margin, margin),
                         std::max(display.y - 2 * margin - top, margin)};
    const float width = std::min(px(panel->width), room.x);
    ImGui::SetNextWindowPos({margin + anchor.x * room.x, margin + top + anchor.y * room.y},
                            ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width > 0 ? width : room.x, room.y});
    const ImVec4 alarm = {0.45F, 0.06F, 0.05F, 0.95F};
    ImGui::PushStyleColor(ImGuiCol_WindowBg,
                          panel->is_alarm ? alarm : ImGui::GetStyleColorVec4(ImGuiCol_WindowBg));
    ImGui::Begin(panel->name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_AlwaysAutoResize |
                     (panel->is_inert
                          ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing
                          : 0));
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(width > 0 ? 0 : room.x - margin);
}

void ui_end_panel(void)
{
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void ui_begin_scope(const char *name)
{
    ImGui::PushID(name);
}

void ui_end_scope(void)
{
    ImGui::PopID();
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

void ui_progress(float share, const char *text)
{
    ImGui::ProgressBar(share, {-FLT_MIN, 0}, text);
}

void ui_same_line(float x)
{
    ImGui::SameLine(px(x));
}

bool ui_button(const char *label, float width, bool is_lit)
{
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_lit ? lit : ImGui::GetStyleColorVec4(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          is_lit ? lit : ImGui::GetStyleColorVec4(ImGuiCol_ButtonHovered));
    const bool is_clicked = ImGui::Button(label, {width > 0 ? px(width) : -FLT_MIN, 0});
    ImGui::PopStyleColor(2);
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
    return ImGui::InputTextWithHint("##line", hint, text, size,
                                    ImGuiInputTextFlags_EnterReturnsTrue);
}

bool ui_begin_choice(const char *chosen)
{
    fill_line();
    return ImGui::BeginCombo("##choice", chosen, ImGuiComboFlags_HeightLarge);
}

bool ui_choice(const char *label, bool is_chosen)
{
    return ImGui::Selectable(label, is_chosen);
}

void ui_end_choice(void)
{
#if IMGUI_VERSION_NUM < 18700
    const int escape = UI_KEY_ESCAPE;
#else
    const ImGuiKey escape = ImGuiKey_Escape;
#endif
    if (ImGui::IsKeyPressed(escape))
        ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
}

bool ui_label(ui_tone tone, const char *label, const char *help)
{
    ImGui::AlignTextToFramePadding();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushClipRect(corner, {corner.x + px(label_points - margin_points - 2), FLT_MAX}, true);
    ui_text(tone, label);
    const bool is_hovered = ImGui::IsItemHovered();
    ImGui::PopClipRect();
    if (is_hovered && help) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(px(300));
        ui_text(UI_PLAIN, help);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
    ui_same_line(label_points);
    return is_hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
}
