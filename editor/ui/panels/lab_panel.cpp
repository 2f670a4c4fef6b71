#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/ui/panels/panels.hpp"
#include "editor/ui/toolkit/glyphs.hpp"
#include "editor/ui/toolkit/painter.hpp"

namespace moonbeam::ui {
namespace {

void draw_lab_choice(Frame& frame, const editor::LabChoice& choice, std::size_t index) {
    text(choice.label, theme::text_dim);
    const std::size_t across = choice.options.size() == 3 ? 3 : 2;
    const float width = ImGui::GetContentRegionAvail().x / static_cast<float>(across) - px(3);
    for (std::size_t option = 0; option < choice.options.size(); ++option) {
        if (option % across != 0) ImGui::SameLine(0, px(4));
        if (toggle_button(choice.options[option].c_str(), option == choice.chosen, {width, 0}))
            frame.later([=](Editor& edited) { edited.lab.scene().choose(index, option); });
    }
}

void draw_lab_text(Frame& frame, const editor::LabText& field, std::size_t index) {
    ImGui::PushID(static_cast<int>(index));
    ImGui::AlignTextToFramePadding();
    text(field.label, index == 0 ? editor::first_color : editor::second_color);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - px(60));
    if (ImGui::Button("Paste", {px(60), 0}))
        frame.later([index](Editor& edited) { edited.lab.scene().type(index, edited.clipboard.read()); });
    std::string typed = field.typed;
    glyphs().want(typed);
    if (ImGui::InputTextMultiline("##shape", &typed, {-FLT_MIN, px(62)}))
        frame.later([index, typed](Editor& edited) { edited.lab.scene().type(index, typed); });
    if (!field.complaint.empty()) wrapped_text(field.complaint, theme::error);
    ImGui::PopID();
}

}  // namespace

void draw_lab_list(Frame& frame) {
    section("Collision Lab");
    const std::span<const editor::LabPage> pages = editor::lab_pages();
    for (std::size_t i = 0; i < pages.size(); ++i) {
        if (row(static_cast<int>(i), std::to_string(i + 1) + ". " + std::string(pages[i].title),
                &pages[i] == &frame.editor.lab.page(), theme::text, px(2)))
            frame.later([i](Editor& edited) { edited.lab.show(i); });
        ImGui::Spacing();
    }
}

void draw_lab_controls(Frame& frame) {
    const editor::LabScene& scene = frame.editor.lab.scene();
    heading(frame.editor.lab.page().title);
    wrapped_text(frame.editor.lab.page().explanation, theme::text_dim);
    ImGui::Spacing();
    const std::string test_case = scene.test_case();
    ImGui::BeginDisabled(test_case.empty());
    if (ImGui::Button("Copy as doctest"))
        frame.later([test_case](Editor& edited) {
            edited.clipboard.write(test_case);
            edited.notify("Copied a doctest case of this query and its answer");
        });
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Reset")) frame.later([](Editor& edited) { edited.lab.reset(); });
    for (std::size_t i = 0; i < scene.choices.size(); ++i) draw_lab_choice(frame, scene.choices[i], i);
    for (std::size_t i = 0; i < scene.texts.size(); ++i) draw_lab_text(frame, scene.texts[i], i);
    const std::vector<editor::Reading> readings = scene.readings();
    ImGui::Spacing();
    ImGui::Separator();
    float widest = 0;
    for (const editor::Reading& reading : readings)
        widest = std::max(widest, ImGui::CalcTextSize(reading.label.c_str()).x);
    for (const editor::Reading& reading : readings) {
        text(reading.label, theme::text_dim);
        ImGui::SameLine(widest + px(24));
        wrapped_text(reading.value, reading.color);
    }
}

void draw_lab_canvas(Frame& frame, const Bounds& area, double scale) {
    if (area.size().x < 1 || area.size().y < 1) return;
    const View view = editor::lab_view(area.size(), scale);
    ImGui::SetCursorScreenPos(to_imgui(area.min));
    ImGui::InvisibleButton("lab canvas", to_imgui(area.size()));
    const Pointer pointer{view.to_level(from_imgui(ImGui::GetMousePos()) - area.min), frame.modifiers};
    const bool moved = from_imgui(ImGui::GetIO().MouseDelta) != Vec2{} && ImGui::IsMousePosValid();
    if (moved && (ImGui::IsItemHovered() || ImGui::IsItemActive()))
        frame.later([pointer](Editor& edited) { edited.lab.scene().move(pointer); });
    if (ImGui::IsItemActivated())
        frame.later([pointer, view](Editor& edited) { edited.lab.scene().press(pointer, view); });
    if (ImGui::IsItemDeactivated()) frame.later([](Editor& edited) { edited.lab.scene().release(); });
    DisplayList list;
    frame.editor.lab.draw(list, view);
    paint(*ImGui::GetWindowDrawList(), list, area);
}

}  // namespace moonbeam::ui
