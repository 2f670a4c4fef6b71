#include <fmt/format.h>

#include "editor/lab/own_shapes.hpp"
#include "editor/lab/panels/lab_panels.hpp"
#include "editor/shapes/panels/shape_canvas.hpp"
#include "editor/shapes/shape_sketch.hpp"
#include "editor/toolkit/glyphs.hpp"
#include "editor/toolkit/painter.hpp"

namespace moonbeam::ui {
namespace {

using editor::OwnShapes;

void later_in_own(LabFrame& frame, std::function<void(OwnShapes&)> change) {
    frame.later_in_page([change = std::move(change)](editor::Lab& lab) { change(lab.own); });
}

void draw_paste_question(LabFrame& frame, const editor::OwnPaste& field, std::size_t index) {
    wrapped_text(field.paste.question, field.answer ? theme::text_dim : theme::warning);
    for (std::size_t i = 0; i < field.paste.readings.size(); ++i) {
        const std::string& label = field.paste.readings[i].label;
        if (i > 0 && ImGui::GetItemRectMax().x + ImGui::CalcTextSize(label.c_str()).x + px(40) <
                         ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x)
            ImGui::SameLine(0, px(4));
        if (toggle_button(label.c_str(), field.answer == i))
            later_in_own(frame, [=](OwnShapes& own) { own.answer_question(index, i); });
    }
}

void draw_paste_field(LabFrame& frame, std::size_t index) {
    const OwnShapes& scene = frame.page.own;
    const editor::OwnPaste& field = scene.pastes()[index];
    const auto holds = [&](std::size_t side) {
        return scene.of_pair(side) != nullptr && scene.of_pair(side)->paste == index;
    };
    ImGui::PushID(static_cast<int>(index));
    const float right = ImGui::GetWindowContentRegionMax().x;
    const ImVec2 place = ImGui::GetCursorScreenPos();
    text_at({place.x, place.y + ImGui::GetStyle().FramePadding.y}, ImGui::GetWindowPos().x + right - px(170),
            field.name,
            holds(0)   ? editor::first_color
            : holds(1) ? editor::second_color
                       : theme::text);
    if (std::ranges::any_of(scene.shapes(), [&](const editor::OwnShape& shape) {
            return shape.paste == index && shape.start() != shape.pasted.transform;
        })) {
        ImGui::SetCursorPosX(right - px(166));
        if (ImGui::Button("Put back", {px(76), 0}))
            later_in_own(frame, [index](OwnShapes& own) { own.put_back(index); });
        tooltip("Undo the dragging");
        ImGui::SameLine();
    }
    ImGui::SetCursorPosX(right - px(86));
    if (ImGui::Button("Paste", {px(56), 0}))
        frame.later([index](Shell& shell) {
            shell.host.clipboard.read([&own = lab_in(shell).own, index](const std::string& text) {
                if (index < own.pastes().size()) own.type(index, text);
            });
        });
    tooltip("Replace the text with the clipboard's");
    ImGui::SameLine(0, px(4));
    if (ImGui::Button("×", {px(26), 0}))
        later_in_own(frame, [index](OwnShapes& own) { own.remove_paste(index); });
    tooltip("Remove this shape");
    std::string typed = field.typed;
    glyphs().want(typed);
    if (ImGui::InputTextMultiline("##shape", &typed, {-FLT_MIN, px(44)}))
        later_in_own(frame, [index, typed](OwnShapes& own) { own.type(index, typed); });
    if (!field.complaint.empty()) wrapped_text(field.complaint, theme::error);
    if (!field.paste.skipped_keys.empty())
        wrapped_text(fmt::format("These keys are unknown, and are left out: {}.",
                                 fmt::join(field.paste.skipped_keys, ", ")),
                     theme::warning);
    if (!field.paste.question.empty()) draw_paste_question(frame, field, index);
    if (const std::string echo = echo_of(scene, index); !echo.empty()) wrapped_text(echo, theme::text_dim);
    ImGui::PopID();
}

void draw_pair_chooser(LabFrame& frame, std::size_t side) {
    const OwnShapes& scene = frame.page.own;
    ImGui::PushID(static_cast<int>(side));
    const float width = std::min(px(120), (ImGui::GetWindowWidth() - px(56)) / 2);
    ImGui::SetNextItemWidth(width);
    const ImVec2 place = ImGui::GetCursorScreenPos();
    if (ImGui::BeginCombo("##side", "")) {
        for (std::size_t i = 0; i < scene.shapes().size(); ++i) {
            if (!row(static_cast<int>(i), scene.shapes()[i].name, &scene.shapes()[i] == scene.of_pair(side)))
                continue;
            later_in_own(frame, [=](OwnShapes& own) { own.choose(side, i); });
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndCombo();
    }
    text_at({place.x + px(8), place.y + ImGui::GetStyle().FramePadding.y}, place.x + width - px(26),
            scene.of_pair(side)->name, side == 0 ? editor::first_color : editor::second_color);
    ImGui::PopID();
}

void draw_overlapping_pairs(LabFrame& frame) {
    constexpr std::size_t most_listed = 6;
    const OwnShapes& scene = frame.page.own;
    const auto overlaps = scene.overlaps();
    text(overlaps.empty() ? "No two shapes overlap." : "These pairs overlap:", theme::text_dim);
    for (std::size_t i = 0; i < std::min(overlaps.size(), most_listed); ++i) {
        const std::array pair = overlaps[i];
        if (row(static_cast<int>(i), scene.shapes()[pair[0]].name + " and " + scene.shapes()[pair[1]].name,
                false, theme::text, px(8)))
            later_in_own(frame, [pair](OwnShapes& own) {
                own.choose(0, pair[0]);
                own.choose(1, pair[1]);
            });
    }
    if (overlaps.size() > most_listed)
        text(fmt::format("and {} more", overlaps.size() - most_listed), theme::text_dim);
}

void label_next_field(const char* label) {
    ImGui::AlignTextToFramePadding();
    text(label, theme::text_dim);
    ImGui::SameLine(px(66));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

void draw_pose_field(LabFrame& frame, const char* label, const Transform& pose,
                     const std::function<void(OwnShapes&, const Transform&)>& set) {
    label_next_field(label);
    frame.fields.draw(
        (std::string("##") + label).c_str(),
        fmt::format("{:.9g}, {:.9g}, {:.9g}", pose.position.x, pose.position.y, pose.angle),
        [set](Shell& shell, const std::string& typed) {
            const std::vector<double> numbers = editor::numbers_in(typed);
            if (numbers.size() != 2 && numbers.size() != 3)
                return shell.warn("A pose is x, y and an angle in degrees");
            set(lab_in(shell).own, {{numbers[0], numbers[1]}, numbers.size() == 3 ? numbers[2] : 0});
        });
    tooltip("x, y and the angle in degrees. The shape is turned about (0, 0), and then moved.");
}

void draw_motion(LabFrame& frame, std::size_t side) {
    const OwnShapes& scene = frame.page.own;
    const editor::OwnShape& shape = *scene.of_pair(side);
    const auto index = static_cast<std::size_t>(&shape - scene.shapes().data());
    ImGui::PushID(static_cast<int>(index));
    bool moves = shape.end.has_value();
    if (ImGui::Checkbox("##moves", &moves))
        later_in_own(frame, [=](OwnShapes& own) {
            if (moves) return own.set_off(index);
            own.set_end(index, {});
        });
    ImGui::SameLine();
    text(shape.name + " moves", side == 0 ? editor::first_color : editor::second_color);
    if (shape.end) {
        draw_pose_field(frame, "From", shape.start(),
                        [index](OwnShapes& own, const Transform& pose) { own.place(index, pose); });
        draw_pose_field(frame, "To", *shape.end,
                        [index](OwnShapes& own, const Transform& pose) { own.set_end(index, pose); });
    }
    ImGui::PopID();
}

void draw_answer_field(LabFrame& frame, const char* label, const char* hint,
                       std::string editor::OwnAnswer::*field) {
    label_next_field(label);
    std::string typed = frame.page.own.own_answer.*field;
    if (ImGui::InputTextWithHint((std::string("##") + label).c_str(), hint, &typed))
        later_in_own(frame, [=](OwnShapes& own) { own.own_answer.*field = typed; });
}

}  // namespace

void draw_own_pastes(LabFrame& frame) {
    const OwnShapes& scene = frame.page.own;
    for (std::size_t i = 0; i < scene.pastes().size(); ++i) {
        draw_paste_field(frame, i);
        ImGui::Separator();
    }
    if (ImGui::Button("Add a shape")) later_in_own(frame, &OwnShapes::add_paste);
}

void draw_own_results(LabFrame& frame) {
    const OwnShapes& scene = frame.page.own;
    if (scene.of_pair(1) != nullptr) {
        draw_pair_chooser(frame, 0);
        ImGui::SameLine();
        text("to", theme::text_dim);
        tooltip("The normal points from the first to the second, which is the one that is moved out");
        ImGui::SameLine();
        draw_pair_chooser(frame, 1);
    }
    draw_readings(own_readings(scene));
    if (scene.result()) {
        section("Motion");
        draw_motion(frame, 0);
        draw_motion(frame, 1);
        section("Your own answer");
        draw_answer_field(frame, "Normal", "x, y", &editor::OwnAnswer::normal);
        draw_answer_field(frame, "Depth", "negative for a gap", &editor::OwnAnswer::depth);
        if (scene.result()->moves)
            draw_answer_field(frame, "Time", "of the impact, from 0 to 1", &editor::OwnAnswer::fraction);
        draw_readings(answer_readings(scene));
    }
    if (scene.shapes().size() <= 2) return;
    section("All shapes");
    draw_overlapping_pairs(frame);
}

void draw_own_toolbar(LabFrame& frame) {
    using Picture = OwnShapes::Picture;
    const OwnShapes& scene = frame.page.own;
    for (const auto& [label, picture] :
         {std::pair{"Shapes", Picture::shapes}, {"Axes", Picture::axes}, {"Minkowski", Picture::minkowski}}) {
        if (toggle_button(label, scene.picture() == picture))
            later_in_own(frame, [shown = picture](OwnShapes& own) { own.show(shown); });
        ImGui::SameLine(0, px(picture == Picture::minkowski ? 14 : 2));
    }
    if (ImGui::Button("Fit")) later_in_own(frame, &OwnShapes::show_all);
    ImGui::SameLine(0, px(2));
    ImGui::BeginDisabled(!scene.result());
    if (ImGui::Button("Zoom to the gap")) later_in_own(frame, &OwnShapes::show_gap);
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(2));
    if (toggle_button("y up", scene.camera.y_up))
        later_in_own(frame, [](OwnShapes& own) { own.camera.y_up = !own.camera.y_up; });
}

std::string draw_own_canvas(LabFrame& frame, const Bounds& area) {
    if (area.size().x < 1 || area.size().y < 1) return {};
    const ShapeCanvasInput input = take_shape_canvas(frame, area);
    const OwnShapes& scene = frame.page.own;
    editor::Camera camera = scene.camera;
    input.steer(camera, !scene.is_dragging());
    if (input.does_anything() || camera.visible() != scene.camera.visible())
        later_in_own(frame, [input, turns = frame.modifiers.shift](OwnShapes& own) {
            input.steer(own.camera, !own.is_dragging());
            if (input.pressed) own.press(own.camera.to_world(input.pixel), turns);
            if (input.dragged != Vec2{}) own.drag_to(own.camera.to_world(input.pixel));
            if (input.released) own.release();
        });

    DisplayList list;
    draw_own_shapes(list, scene, camera);
    paint(*ImGui::GetWindowDrawList(), list, area);
    return input.hovered ? camera.place_text(camera.to_world(input.pixel)) : "";
}

}  // namespace moonbeam::ui
