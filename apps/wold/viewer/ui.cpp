/* Frames, the style, and panels. */
#include "ui_parts.h"

#include <algorithm>
#include <new>
#include <vector>

static_assert(sizeof(ImDrawVert) == sizeof(wold_overlay_vertex), "vertices are copied whole");

struct ui {
    std::vector<wold_overlay_vertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<wold_overlay_batch> batches;
    wold_overlay_desc overlay = wold_overlay_defaults();
};

using namespace ui_parts;

namespace
{

constexpr float font_points = 14, built_in_font_px = 13;
constexpr ImGuiKey editing_keys[] = {
    ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_Home,   ImGuiKey_End, ImGuiKey_Delete,
    ImGuiKey_Backspace, ImGuiKey_Enter,      ImGuiKey_Escape, ImGuiKey_Tab, ImGuiKey_A,
    ImGuiKey_C,         ImGuiKey_V,          ImGuiKey_X};
static_assert(IM_ARRAYSIZE(editing_keys) == UI_KEY_CONTROL, "one for each ui_key");

bool is_in_dialog;

void set_style(float scale)
{
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowRounding = 5;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.WindowMinSize = {8, 8};
    style.ItemSpacing = {UI_GAP, UI_GAP};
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
    colors[ImGuiCol_TextDisabled] = tones[UI_DIM];
    colors[ImGuiCol_PopupBg] = {0.1F, 0.105F, 0.11F, 0.98F};
    colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
    colors[ImGuiCol_ScrollbarBg] = colors[ImGuiCol_NavHighlight] = {0, 0, 0, 0};
    colors[ImGuiCol_Border] = colors[ImGuiCol_Separator] = {0.5F, 0.5F, 0.5F, 0.35F};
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

/* One that is no longer shown would go on taking clicks and keys. */
void close_forgotten_popups()
{
    const auto &popups = ImGui::GetCurrentContext()->OpenPopupStack;
    for (int level = 0; level < popups.Size; level++)
        if (popups[level].Window && !popups[level].Window->Active)
            ImGui::ClosePopupToLevel(level, true);
}

} // namespace

ui *ui_create(void)
{
    ui *panels = new (std::nothrow) ui;
    if (!panels)
        return nullptr;
    ImGui::CreateContext();
    forget_fields();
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
    close_forgotten_popups();
    ImGui::EndFrame();
}

const wold_overlay_desc *ui_end_frame(ui *panels, wold_texture font)
{
    close_forgotten_popups();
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

void ui_set_clipboard(const char *(*get)(void *user), void (*set)(void *user, const char *text),
                      void *user)
{
    ImGuiIO &io = ImGui::GetIO();
    io.GetClipboardTextFn = get;
    io.SetClipboardTextFn = set;
    io.ClipboardUserData = user;
}

void ui_window_size(float size[2])
{
    size[0] = ImGui::GetIO().DisplaySize.x / px(1);
    size[1] = ImGui::GetIO().DisplaySize.y / px(1);
}

bool ui_is_down(ui_key key)
{
    if (key >= UI_KEY_CONTROL)
        return key == UI_KEY_CONTROL ? ImGui::GetIO().KeyCtrl : ImGui::GetIO().KeyShift;
    return ImGui::IsKeyDown(ImGui::GetKeyIndex(editing_keys[key]));
}

bool ui_was_pressed(ui_key key)
{
    return key < UI_KEY_CONTROL &&
           ImGui::IsKeyPressed(ImGui::GetKeyIndex(editing_keys[key]), false);
}

bool ui_is_dragging(void)
{
    return ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
}

void ui_begin_panel(const ui_panel *panel)
{
    const ImVec2 display = ImGui::GetIO().DisplaySize,
                 anchor = {panel->anchor[0], panel->anchor[1]};
    const float margin = px(UI_MARGIN), top = px(panel->top), left = px(panel->left);
    const ImVec2 room = {std::max(display.x - 2 * margin - left - px(panel->right), margin),
                         std::max(display.y - 2 * margin - top - px(panel->bottom), margin)};
    const float width = std::min(px(panel->width), room.x);
    ImGui::SetNextWindowPos({margin + left + anchor.x * room.x, margin + top + anchor.y * room.y},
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

float ui_end_panel(void)
{
    const ImGuiWindow &panel = *ImGui::GetCurrentWindowRead();
    const float height_px =
        panel.DC.CursorMaxPos.y - panel.DC.CursorStartPos.y + 2 * panel.WindowPadding.y;
    ImGui::PopTextWrapPos();
    ImGui::End();
    return height_px / px(1);
}

bool ui_begin_dialog(const char *name, float width)
{
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float width_px = std::min(px(width), display.x);
    const bool is_new = !ImGui::IsPopupOpen(name);
    if (is_new)
        ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width_px, 0}, {width_px, display.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(2 * UI_MARGIN), px(2 * UI_MARGIN)});
    is_in_dialog =
        ImGui::BeginPopupModal(name, nullptr,
                               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                   ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    ImGui::PushTextWrapPos(0);
    return is_new;
}

void ui_end_dialog(void)
{
    ImGui::PopTextWrapPos();
    if (is_in_dialog)
        ImGui::EndPopup();
}

void ui_begin_scope(const char *name)
{
    ImGui::PushID(name);
}

void ui_begin_numbered_scope(size_t number)
{
    ImGui::PushID(static_cast<int>(number));
}

void ui_end_scope(void)
{
    ImGui::PopID();
}
