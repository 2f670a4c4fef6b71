#include "editor/captures/capture_files.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/shapes/panels/shape_canvas.hpp"
#include "editor/toolkit/painter.hpp"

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

void draw_lab_pages(Frame& frame, bool in_a_popup) {
    const std::span<const editor::LabPage> pages = editor::lab_pages();
    for (std::size_t i = 0; i < pages.size(); ++i) {
        if (row(static_cast<int>(i), std::to_string(i + 1) + ". " + std::string(pages[i].title),
                &pages[i] == &frame.editor.lab.page(), theme::text, px(2))) {
            frame.later([i](Editor& edited) { edited.lab.show(i); });
            if (in_a_popup) ImGui::CloseCurrentPopup();
        }
        ImGui::Spacing();
    }
}

}  // namespace

void draw_lab_list(Frame& frame) {
    const editor::Lab& lab = frame.editor.lab;
    if (lab.shows_own()) {
        // The pastes need the room, so the other pages go into a list that drops down.
        ImGui::SetNextItemWidth(-FLT_MIN);
        const std::string title =
            std::to_string(editor::lab_pages().size()) + ". " + std::string(lab.page().title);
        if (ImGui::BeginCombo("##page", title.c_str(), ImGuiComboFlags_HeightLargest)) {
            draw_lab_pages(frame, true);
            ImGui::EndCombo();
        }
        wrapped_text(lab.page().explanation, theme::text_dim);
        return draw_own_pastes(frame);
    }
    section("Collision Lab");
    draw_lab_pages(frame, false);
    section("A whole game");
    action_button(frame, ActionId::open_capture, nullptr, {-FLT_MIN, 0});
    text("Or a sample:", theme::text_dim);
    ImGui::PushID("samples");
    int number = 0;
    for (const editor::SampleCapture& sample : editor::sample_captures()) {
        if (row(number++, sample.title, false, theme::text, px(2)))
            frame.later([&sample](Editor& edited) { open_sample_capture(edited, sample); });
    }
    ImGui::PopID();
}

void draw_lab_controls(Frame& frame) {
    const editor::Lab& lab = frame.editor.lab;
    if (!lab.shows_own()) {
        heading(lab.page().title);
        wrapped_text(lab.page().explanation, theme::text_dim);
        ImGui::Spacing();
    }
    if (ImGui::Button("Copy as doctest"))
        frame.later([](Editor& edited) {
            const std::string test_case = edited.lab.test_case();
            if (test_case.empty()) return edited.warn("There is no answer to copy yet");
            edited.clipboard.write(test_case);
            edited.notify("Copied a doctest case of this query and its answer");
        });
    ImGui::SameLine();
    if (ImGui::Button("Reset")) frame.later([](Editor& edited) { edited.lab.reset(); });
    if (is_in_browser) action_button(frame, ActionId::copy_lab_link);
    const std::vector<editor::LabChoice>& choices = lab.scene().choices;
    for (std::size_t i = 0; !lab.shows_own() && i < choices.size(); ++i)
        draw_lab_choice(frame, choices[i], i);
    ImGui::Spacing();
    ImGui::Separator();
    if (lab.shows_own()) return draw_own_results(frame);
    draw_readings(lab.scene().readings());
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
