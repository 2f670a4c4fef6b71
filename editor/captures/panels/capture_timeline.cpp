#include <fmt/core.h>

#include "core/io/text.hpp"
#include "editor/captures/panels/capture_panels.hpp"
#include "editor/shapes/shape_sketch.hpp"
#include "editor/toolkit/plot.hpp"

namespace moonbeam::ui {
namespace {

void draw_capture_marks(const CaptureViewer& viewer, const Bounds& slider) {
    const Capture& capture = viewer.capture();
    SliderMarks marks(slider, static_cast<double>(capture.size() - 1));
    for (const std::size_t index : viewer.noted_frames())
        marks.low(static_cast<double>(index), theme::text_dim);
    for (const AuditFinding& finding : viewer.source().audit().report.findings)
        marks.tall(static_cast<double>(capture.index_of(finding.frame)), theme::error);
    const editor::ComparedCapture* other = viewer.compared();
    if (other != nullptr && other->comparison && other->comparison->first_visible)
        marks.tall(static_cast<double>(capture.index_of(other->comparison->first_visible->frame)),
                   editor::compared_color);
    tooltip("Red marks are findings, grey ones are notes, and a yellow one is where two captures part");
}

std::string value_text(std::optional<double> value) {
    return value ? fmt::format("{:.5g}", *value + 0.0) : "–";
}

// The plots show this many frames on each side of the present one, so that one frame's jolt can be seen.
constexpr std::size_t frames_plotted_each_way = 90;

std::vector<Plot> plots_of(const CaptureViewer& viewer, std::span<const ShapeSample> samples,
                           const ShapeSample& now) {
    const auto along = [samples](std::optional<Vec2> ShapeSample::*field, double Vec2::*axis) {
        return [=](std::size_t i) {
            return samples[i].*field ? std::optional((*(samples[i].*field)).*axis) : std::nullopt;
        };
    };
    const auto of = [samples](std::optional<double> ShapeSample::*field) {
        return [=](std::size_t i) { return samples[i].*field; };
    };
    const auto here = static_cast<std::size_t>(&now - samples.data());
    const auto x = along(&ShapeSample::middle, &Vec2::x);
    const auto y = along(&ShapeSample::middle, &Vec2::y);
    const auto step_x = along(&ShapeSample::velocity, &Vec2::x);
    const auto step_y = along(&ShapeSample::velocity, &Vec2::y);
    std::vector<Plot> plots{{"x " + value_text(x(here)), 0, {{x, editor::first_color}}, false},
                            {"y " + value_text(y(here)), 0, {{y, theme::gate}}, false},
                            {fmt::format("Step {}, {}", value_text(step_x(here)), value_text(step_y(here))),
                             0,
                             {{step_x, editor::first_color}, {step_y, theme::gate}}}};
    if (viewer.partner()) {
        plots.push_back({"Depth " + value_text(now.depth),
                         0,
                         {{of(&ShapeSample::depth), editor::our_color},
                          {of(&ShapeSample::game_depth), editor::their_color}}});
    } else {
        plots.push_back({fmt::format("Contacts {}", now.contacts),
                         0,
                         {{[samples](std::size_t i) { return static_cast<double>(samples[i].contacts); },
                           editor::their_color}}});
    }
    for (Plot& plot : plots) {
        plot.count = samples.size();
        plot.marked = here;
        plot.least_range = viewer.capture().header.tolerance;
    }
    return plots;
}

}  // namespace

void draw_capture_timeline(ViewerFrame& frame) {
    const CaptureViewer& viewer = frame.page;
    if (!viewer.has_frame()) return;
    ImGui::SetCursorPosY(px(4));
    action_button(frame, ActionId::play_capture, viewer.is_playing() ? "Pause###play" : "Play###play",
                  {px(56), 0});
    for (const auto& [id, label] : {std::pair{ActionId::first_frame, "«"},
                                    {ActionId::previous_frame, "–1"},
                                    {ActionId::next_frame, "+1"}}) {
        ImGui::SameLine(0, px(2));
        action_button(frame, id, label);
    }
    ImGui::SameLine(0, px(2));
    if (const std::optional<double> speed = choose_speed(viewer.speed, editor::timeline_speeds))
        frame.later_in_page([speed](CaptureViewer& played) { played.speed = *speed; });
    ImGui::SameLine();
    int index = static_cast<int>(viewer.index());
    const bool has_captions = ImGui::GetWindowWidth() > px(620);
    ImGui::SetNextItemWidth(-px(has_captions ? 300 : 150));
    if (ImGui::SliderInt("##index", &index, 0, static_cast<int>(viewer.capture().size() - 1), "",
                         ImGuiSliderFlags_NoInput))
        frame.later_in_page(
            [index](CaptureViewer& scrubbed) { scrubbed.go_to(static_cast<std::size_t>(index)); });
    draw_capture_marks(viewer, last_item_area());
    ImGui::SameLine();
    action_button(frame, ActionId::follow_capture);
    ImGui::SameLine();
    if (has_captions) {
        text("Frame", theme::text_dim);
        ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(px(76));
    frame.fields.draw("##frame", std::to_string(viewer.frame().number),
                      [](Shell& shell, const std::string& typed) {
                          constexpr double largest = 9e18;
                          const std::optional<double> number = parse_number(typed);
                          if (!number || std::abs(*number) > largest)
                              return shell.warn("That is not the number of a frame");
                          if (CaptureViewer* shown = shell.shown<CaptureViewer>())
                              shown->go_to(shown->capture().index_of(static_cast<std::int64_t>(*number)));
                      });
    if (!has_captions) return;
    ImGui::SameLine();
    text(fmt::format("of {}", viewer.capture()[viewer.capture().size() - 1].number), theme::text_dim);
}

void draw_capture_plots(ViewerFrame& frame) {
    const CaptureViewer& viewer = frame.page;
    if (!viewer.has_frame() || !viewer.picked())
        return text("Click a shape to see its trail, its contacts and its plots.", theme::text_dim);
    const editor::PickedHistory& history = viewer.history();
    const std::size_t now = viewer.index() - history.first;
    const std::size_t first = now - std::min(now, frames_plotted_each_way);
    const std::span<const ShapeSample> samples =
        std::span(history.samples)
            .first(std::min(history.samples.size(), now + frames_plotted_each_way))
            .subspan(first);
    const std::vector<Plot> plots = plots_of(viewer, samples, history.samples[now]);
    const auto count = static_cast<float>(plots.size());
    const ImVec2 size(
        (ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count,
        ImGui::GetContentRegionAvail().y);
    if (size.x < px(20) || size.y < px(36)) return;
    constexpr std::array tips{"Where the middle of the picked shape is",
                              "Where the middle of the picked shape is",
                              "How far it moved since the frame before: x in blue, y in orange",
                              "Green is our answer and pink the game's. A negative depth is a gap."};
    for (std::size_t i = 0; i < plots.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        // The plot moves with the frame, so only the press counts and not a drag.
        if (const std::optional<std::size_t> held = draw_plot(plots[i], size);
            held && ImGui::IsItemActivated())
            frame.later_in_page(
                [index = history.first + first + *held](CaptureViewer& shown) { shown.go_to(index); });
        tooltip(tips.at(i), "Click to go to a frame");
        ImGui::PopID();
        ImGui::SameLine();
    }
}

}  // namespace moonbeam::ui
