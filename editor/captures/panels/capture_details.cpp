#include <fmt/core.h>
#include <fmt/format.h>

#include "core/io/text.hpp"
#include "editor/captures/panels/capture_panels.hpp"
#include "editor/captures/picked_pair.hpp"
#include "editor/shapes/panels/shape_canvas.hpp"
#include "editor/shapes/shape_sketch.hpp"

namespace moonbeam::ui {
namespace {

using editor::Reading;

constexpr std::size_t most_answers_listed = 12;

void draw_reading_notes(const editor::OpenCapture& source) {
    const ReadingNotes& notes = source.notes();
    if (notes.error)
        wrapped_text(source.name() + ": " + notes.error->detail() + "." +
                         (source.capture().size() > 0 ? " The frames before that are shown." : ""),
                     theme::error);
    // While the game writes, its last line is often unfinished.
    if (notes.cut_line != 0 && !source.has_grown())
        wrapped_text(
            fmt::format("Line {}, the last, is cut off. All earlier frames are here.", notes.cut_line),
            theme::text_dim);
    for (const FileError& warning : notes.warnings) wrapped_text(warning.detail() + ".", theme::warning);
}

void draw_difference(ViewerFrame& frame, const char* title, const CaptureDifference& difference) {
    if (ImGui::Button(fmt::format("{} on frame {}", title, difference.frame).c_str()))
        frame.later_in_page([difference](CaptureViewer& viewer) { viewer.show_difference(difference); });
    wrapped_text(difference.what);
}

void draw_comparison(ViewerFrame& frame, const editor::ComparedCapture& other) {
    section("Compared with");
    wrapped_text(other.source->name(), editor::compared_color);
    draw_reading_notes(*other.source);
    if (!other.comparison) {
        text("Comparing…", theme::text_dim);
    } else if (other.comparison->shared_frames == 0) {
        wrapped_text("They have no frame number in common.", theme::warning);
    } else {
        const auto& [shared_frames, first_bit, first_visible] = *other.comparison;
        if (first_visible) draw_difference(frame, "They part", *first_visible);
        if (first_bit && (!first_visible || first_bit->frame < first_visible->frame))
            draw_difference(frame, "The last digits differ", *first_bit);
        if (!first_visible)
            wrapped_text(fmt::format("They {} on the {} that both have.",
                                     first_bit ? "stay within the tolerance" : "are exactly the same",
                                     count_of(shared_frames, "frame")),
                         theme::player);
        if (!other.cursor.index()) wrapped_text("It does not have this frame.", theme::text_dim);
    }
    if (ImGui::Button("Stop comparing"))
        frame.later_in_page([](CaptureViewer& viewer) { viewer.compare_with(nullptr); });
}

void draw_repeats(ViewerFrame& frame, const CaptureViewer& viewer) {
    const std::size_t number = *viewer.finding_number();
    const FindingGroup& group = *std::ranges::find_if(
        viewer.source().audit().groups,
        [&](const FindingGroup& each) { return std::ranges::binary_search(each.members, number); });
    if (group.members.size() == 1) return;
    const auto place =
        static_cast<std::size_t>(std::ranges::lower_bound(group.members, number) - group.members.begin());
    for (const auto& [label, to] : {std::pair{"Earlier", place - 1}, {"Later", place + 1}}) {
        ImGui::BeginDisabled(to >= group.members.size());
        if (ImGui::Button(label))
            frame.later_in_page(
                [next = group.members[to]](CaptureViewer& shown) { shown.show_finding(next); });
        ImGui::EndDisabled();
        ImGui::SameLine(0, px(4));
    }
    text(fmt::format(" time {} of {}", place + 1, group.members.size()), theme::text_dim);
}

void draw_finding(ViewerFrame& frame, const CaptureViewer& viewer) {
    const AuditFinding& finding = *viewer.finding();
    const FindingText words = explain(finding, viewer.capture().ids());
    heading(name_of(finding.kind), theme::error);
    wrapped_text(finding.frames > 1 ? fmt::format("Frames {} to {}. On the first of them:", finding.frame,
                                                  finding.last_frame)
                                    : fmt::format("Frame {}", finding.frame),
                 theme::text_dim);
    std::vector<Reading> rows;
    if (!words.game.empty()) rows.push_back({"Game", words.game, editor::their_color});
    if (!words.ours.empty()) rows.push_back({"Ours", words.ours, editor::our_color});
    if (finding.shapes.size() == 2 && finding.ours.normal)
        rows.push_back({"",
                        fmt::format("Normals point from {} to {}.", viewer.name_of(finding.shapes[0]),
                                    viewer.name_of(finding.shapes[1])),
                        theme::text_dim});
    draw_readings(rows);
    wrapped_text(words.why);
    draw_repeats(frame, viewer);
}

void draw_pair_details(const CaptureViewer& viewer) {
    section(fmt::format("From {} to {}", viewer.name_of(viewer.pair()[0]), viewer.name_of(viewer.pair()[1])));
    if (!viewer.pair_collision())
        return wrapped_text("One of them is missing or broken on this frame.", theme::text_dim);
    std::vector<Reading> rows = editor::exact_readings(*viewer.pair_collision());
    const ShapeTraits& first = *viewer.cursor().scene().find(*viewer.picked())->traits;
    const ShapeTraits& second = *viewer.cursor().scene().find(*viewer.partner())->traits;
    if (first.skin + second.skin > 0) rows.front().value += ", with their skins";
    const std::vector<CollisionAnswer> answers = game_answers(viewer);
    for (const CollisionAnswer& answer :
         std::span(answers).first(std::min(answers.size(), most_answers_listed)))
        rows.push_back({"Game", contact_text(answer.normal, answer.depth), editor::their_color});
    if (answers.empty())
        rows.push_back(
            {"Game", viewer.frame().contacts ? "no contact" : "not recorded", editor::their_color});
    if (!must_collide(first, second))
        rows.push_back({"Audit", "skips this pair, which is not meant to collide", theme::text_dim});
    draw_readings(rows);
}

std::string traits_text(const ShapeTraits& traits) {
    const ShapeTraits usual;
    std::vector<std::string> words;
    if (traits.is_static) words.emplace_back("static");
    if (traits.sensor) words.emplace_back("sensor");
    if (traits.one_sided) words.emplace_back("one-sided");
    if (traits.facing) words.push_back("facing " + editor::short_text(*traits.facing));
    if (traits.skin != 0) words.push_back(fmt::format("skin {:.6g}", traits.skin));
    if (!traits.body.empty()) words.push_back("body " + traits.body);
    if (traits.category != usual.category) words.push_back(fmt::format("category {:#x}", traits.category));
    if (traits.mask != usual.mask) words.push_back(fmt::format("mask {:#x}", traits.mask));
    if (traits.group != 0) words.push_back(fmt::format("group {}", traits.group));
    return fmt::format("{}", fmt::join(words, ", "));
}

void draw_contacts_of_picked(ViewerFrame& frame, const CaptureViewer& viewer) {
    const ShapeNumber picked = *viewer.picked();
    std::size_t count = 0;
    for (const GameContact& contact : contacts_of(viewer.frame())) {
        if ((contact.a != picked && contact.b != picked) || ++count > most_answers_listed) continue;
        const ShapeNumber other = contact.a == picked ? contact.b : contact.a;
        if (row(static_cast<int>(count),
                fmt::format("Contact: {} → {}", viewer.name_of(contact.a), viewer.name_of(contact.b)),
                other == viewer.partner()))
            frame.later_in_page([=](CaptureViewer& shown) { shown.pick(picked, other); });
        tooltip("Pick this pair");
        ImGui::Indent(px(10));
        wrapped_text(contact_text(contact.normal, contact.depth), editor::their_color);
        ImGui::Unindent(px(10));
    }
    if (count > most_answers_listed)
        text(fmt::format("and {} more", count - most_answers_listed), theme::text_dim);
    if (count == 0)
        wrapped_text(viewer.frame().contacts ? "The game lists no contact for it."
                                             : "Contacts are not recorded on this frame.",
                     theme::text_dim);
}

void draw_shape_details(ViewerFrame& frame, const CaptureViewer& viewer) {
    section(viewer.name_of(*viewer.picked()));
    const RecordedShape* shape = viewer.cursor().scene().find(*viewer.picked());
    if (shape == nullptr) return text("It is not there on this frame.", theme::text_dim);
    draw_contacts_of_picked(frame, viewer);
    std::vector<Reading> rows{{"Position", editor::exact_text(shape->transform.position)},
                              {"Angle", fmt::format("{:.10g}°", shape->transform.angle + 0.0)},
                              {"Shape", editor::geometry_text(*shape->traits->geometry)}};
    if (const std::string traits = traits_text(*shape->traits); !traits.empty())
        rows.push_back({"Also", traits});
    if (const std::optional<PolygonFault> fault = viewer.cursor().fault_of(shape->number))
        rows.push_back({"Fault", "it " + editor::fault_text(*fault), theme::error});
    draw_readings(rows);
    if (!viewer.partner())
        wrapped_text("Shift-click another shape to measure between the two.", theme::text_dim);
}

void draw_frame_details(const CaptureViewer& viewer) {
    const CaptureFrame& shown = viewer.frame();
    section(fmt::format("Frame {}", shown.number));
    if (!shown.note.empty()) wrapped_text(shortened(shown.note, 2000), theme::warm);
    wrapped_text(
        fmt::format("{}, {} and {}. Lengths agree within {:g}.",
                    count_of(viewer.cursor().scene().shapes().size(), "shape"),
                    shown.contacts ? count_of(shown.contacts->size(), "contact") : "no record of contacts",
                    count_of(shown.rays.size(), "ray"), viewer.capture().header.tolerance),
        theme::text_dim);
}

}  // namespace

void draw_capture_details(ViewerFrame& frame) {
    const CaptureViewer& viewer = frame.page;
    draw_reading_notes(viewer.source());
    if (!viewer.has_frame()) return;
    if (viewer.finding() != nullptr) draw_finding(frame, viewer);
    if (viewer.compared() != nullptr) draw_comparison(frame, *viewer.compared());
    if (viewer.partner() && !viewer.is_at_finding()) draw_pair_details(viewer);
    if (viewer.picked()) {
        ImGui::Spacing();
        if (viewer.partner()) {
            action_button(frame, ActionId::pair_to_lab, nullptr, {-FLT_MIN, 0});
            action_button(frame, ActionId::copy_pair_test, nullptr,
                          {ImGui::GetContentRegionAvail().x / 2 - px(2), 0});
            ImGui::SameLine(0, px(4));
        }
        action_button(frame, ActionId::copy_small_capture, nullptr, {-FLT_MIN, 0});
        draw_shape_details(frame, viewer);
    }
    draw_frame_details(viewer);
    if (!viewer.picked() && !viewer.source().audit().groups.empty())
        wrapped_text("Click a finding on the left, or press N, to see the game's answer beside ours.");
}

}  // namespace moonbeam::ui
