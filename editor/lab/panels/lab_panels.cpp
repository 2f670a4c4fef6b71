#include "editor/lab/panels/lab_panels.hpp"
#include "editor/shapes/panels/shape_canvas.hpp"
#include "editor/toolkit/painter.hpp"

namespace moonbeam::ui {
namespace {

void draw_lab_choice(LabFrame& frame, const editor::LabChoice& choice, std::size_t index) {
    text(choice.label, theme::text_dim);
    const std::size_t across = choice.options.size() == 3 ? 3 : 2;
    const float width = ImGui::GetContentRegionAvail().x / static_cast<float>(across) - px(3);
    for (std::size_t option = 0; option < choice.options.size(); ++option) {
        if (option % across != 0) ImGui::SameLine(0, px(4));
        if (toggle_button(choice.options[option].c_str(), option == choice.chosen, {width, 0}))
            frame.later_in_page([=](editor::Lab& changed) { changed.scene().choose(index, option); });
    }
}

void draw_lab_topics(LabFrame& frame, bool in_a_popup) {
    const std::span<const editor::LabTopic> topics = editor::lab_topics();
    for (std::size_t i = 0; i < topics.size(); ++i) {
        if (row(static_cast<int>(i), std::to_string(i + 1) + ". " + std::string(topics[i].title),
                &topics[i] == &frame.page.topic(), theme::text, px(2))) {
            frame.later_in_page([i](editor::Lab& changed) { changed.show(i); });
            if (in_a_popup) ImGui::CloseCurrentPopup();
        }
        ImGui::Spacing();
    }
}

void draw_lab_list(LabFrame& frame) {
    const editor::Lab& lab = frame.page;
    if (lab.shows_own()) {
        // The pastes need the room, so the other topics go into a list that drops down.
        ImGui::SetNextItemWidth(-FLT_MIN);
        const std::string title =
            std::to_string(editor::lab_topics().size()) + ". " + std::string(lab.topic().title);
        if (ImGui::BeginCombo("##page", title.c_str(), ImGuiComboFlags_HeightLargest)) {
            draw_lab_topics(frame, true);
            ImGui::EndCombo();
        }
        wrapped_text(lab.topic().explanation, theme::text_dim);
        return draw_own_pastes(frame);
    }
    section("Collision Lab");
    draw_lab_topics(frame, false);
    section("A whole game");
    action_button(frame, ActionId::open_capture, nullptr, {-FLT_MIN, 0});
    text("Or a sample:", theme::text_dim);
    ImGui::PushID("samples");
    int number = 0;
    for (const Action& sample : frame.shell.actions.all()) {
        if (sample.id == ActionId::sample_capture && row(number++, sample.label, false, theme::text, px(2)))
            frame.later(sample);
    }
    ImGui::PopID();
}

void draw_lab_controls(LabFrame& frame) {
    const editor::Lab& lab = frame.page;
    if (!lab.shows_own()) {
        heading(lab.topic().title);
        wrapped_text(lab.topic().explanation, theme::text_dim);
        ImGui::Spacing();
    }
    if (ImGui::Button("Copy as doctest"))
        frame.later([](Shell& shell) {
            const std::string test_case = lab_in(shell).test_case();
            if (test_case.empty()) return shell.warn("There is no answer to copy yet");
            shell.host.clipboard.write(test_case);
            shell.notify("Copied a doctest case of this query and its answer");
        });
    ImGui::SameLine();
    if (ImGui::Button("Reset")) frame.later_in_page([](editor::Lab& changed) { changed.reset(); });
    if (is_in_browser) action_button(frame, ActionId::copy_lab_link);
    const std::vector<editor::LabChoice>& choices = lab.scene().choices;
    for (std::size_t i = 0; !lab.shows_own() && i < choices.size(); ++i)
        draw_lab_choice(frame, choices[i], i);
    ImGui::Spacing();
    ImGui::Separator();
    if (lab.shows_own()) return draw_own_results(frame);
    draw_readings(lab.scene().readings());
}

void draw_lab_canvas(LabFrame& frame, const Bounds& area) {
    if (area.size().x < 1 || area.size().y < 1) return;
    const View view = editor::lab_view(area.size(), frame.scale);
    ImGui::SetCursorScreenPos(to_imgui(area.min));
    ImGui::InvisibleButton("lab canvas", to_imgui(area.size()));
    const Pointer pointer{view.to_level(from_imgui(ImGui::GetMousePos()) - area.min), frame.modifiers};
    const bool moved = from_imgui(ImGui::GetIO().MouseDelta) != Vec2{} && ImGui::IsMousePosValid();
    if (moved && (ImGui::IsItemHovered() || ImGui::IsItemActive()))
        frame.later_in_page([pointer](editor::Lab& changed) { changed.scene().move(pointer); });
    if (ImGui::IsItemActivated())
        frame.later_in_page([pointer, view](editor::Lab& changed) { changed.scene().press(pointer, view); });
    if (ImGui::IsItemDeactivated())
        frame.later_in_page([](editor::Lab& changed) { changed.scene().release(); });
    DisplayList list;
    frame.page.draw(list, view);
    paint(*ImGui::GetWindowDrawList(), list, area);
}

}  // namespace

Layout lay_out_lab(const Layout& window, double scale) {
    return with_sides(window, 170 * scale, 350 * scale, 0);
}

Status draw_lab(LabFrame frame, const Layout& window) {
    const double scale = frame.scale;
    const bool own = frame.page.shows_own();
    const Layout layout = own ? with_sides(window, 300 * scale, 320 * scale, toolbar_height * scale)
                              : lay_out_lab(window, scale);
    region("lab list", layout.left, panel_color, [&] { draw_lab_list(frame); });
    region("lab controls", layout.right, panel_color, [&] { draw_lab_controls(frame); });
    if (!own) {
        draw_lab_canvas(frame, layout.canvas);
        return {"Drag a shape, or one of its white points · Ctrl: finer steps"};
    }
    control_bar("lab toolbar", layout.toolbar, panel_color, 425, [&] { draw_own_toolbar(frame); });
    return {"Drag a shape to move it · Shift-drag: turn it · Drag elsewhere: pan · Wheel: zoom",
            draw_own_canvas(frame, layout.canvas)};
}

}  // namespace moonbeam::ui
