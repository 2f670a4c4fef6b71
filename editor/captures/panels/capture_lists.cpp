#include <fmt/core.h>

#include "core/io/text.hpp"
#include "editor/captures/panels/capture_panels.hpp"

namespace moonbeam::ui {
namespace {

void draw_audit_state(const editor::OpenCapture& source) {
    const AuditReport& report = source.audit().report;
    if (const std::optional<double> share = source.reading())
        return text(fmt::format("Reading the file: {:.0f}%", 100 * *share), theme::text_dim);
    if (report.too_crowded_at)
        return wrapped_text("The audit stopped: " + crowding_text(*report.too_crowded_at) + ".",
                            theme::warning);
    if (!source.is_audited() && !source.has_grown())
        return text(fmt::format("Auditing: {}%", 100 * report.frames / source.capture().size()),
                    theme::text_dim);
    if (report.frames == 0) return wrapped_text("There are no frames yet.", theme::text_dim);
    if (report.findings.empty()) {
        wrapped_text("None in " + coverage_text(report) + ".",
                     report.frames_with_contacts > 0 ? theme::player : theme::text_dim);
    } else if (report.left_out > 0) {
        wrapped_text(fmt::format("Those after the first {} are left out.", max_findings), theme::warning);
    }
}

void draw_findings_list(ViewerFrame& frame, std::optional<std::size_t>& finding_seen) {
    const CaptureViewer& viewer = frame.page;
    const editor::AuditResult& audit = viewer.source().audit();
    const auto holds_shown = [&](const FindingGroup& group) {
        return viewer.finding_number() && std::ranges::binary_search(group.members, *viewer.finding_number());
    };
    std::optional<std::size_t> scroll_to;
    if (std::exchange(finding_seen, viewer.finding_number()) != viewer.finding_number() &&
        viewer.finding_number())
        scroll_to =
            static_cast<std::size_t>(std::ranges::find_if(audit.groups, holds_shown) - audit.groups.begin());
    const float line = ImGui::GetTextLineHeight();
    const float height = 2 * line + px(2);
    const float pitch = height + ImGui::GetStyle().ItemSpacing.y;
    ImGui::BeginChild("findings", {0, std::min(ImGui::GetContentRegionAvail().y * 0.7F,
                                               pitch * static_cast<float>(audit.groups.size()))});
    visible_rows(audit.groups.size(), pitch, scroll_to, [&](std::size_t i) {
        const FindingGroup& group = audit.groups[i];
        const AuditFinding& first = audit.report.findings[group.members.front()];
        const ImVec2 place = ImGui::GetCursorScreenPos();
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable("##finding", holds_shown(group), 0, {0, height}))
            frame.later_in_page(
                [number = group.members.front()](CaptureViewer& shown) { shown.show_finding(number); });
        ImGui::PopID();
        const float right = ImGui::GetItemRectMax().x - px(6);
        const std::int64_t last = audit.report.findings[group.members.back()].last_frame;
        const std::string when =
            group.frames > 1 ? fmt::format("{}–{}", first.frame, last) : fmt::format("frame {}", last);
        const float when_left = right - ImGui::CalcTextSize(when.c_str()).x;
        text_at(place, when_left - px(4), name_of(first.kind), theme::error);
        text_at({when_left, place.y}, right, when, theme::text_dim);
        text_at({place.x, place.y + line}, right,
                group.has_other_shapes ? viewer.name_of(*first.snagged) + ", at several seams"
                                       : explain(first, viewer.capture().ids()).shapes);
    });
    ImGui::EndChild();
}

void draw_shapes_list(ViewerFrame& frame, std::string& query) {
    const CaptureViewer& viewer = frame.page;
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##query", "Find a shape", &query);
    const std::string wanted = lower_case(query);
    // What moves comes first, because it is what one looks for.
    std::vector<std::pair<bool, ShapeNumber>> listed;
    for (const RecordedShape& shape : viewer.cursor().scene().shapes()) {
        if (wanted.empty() || lower_case(viewer.name_of(shape.number)).find(wanted) != std::string::npos)
            listed.emplace_back(shape.traits->is_static, shape.number);
    }
    std::ranges::sort(listed);
    ImGui::BeginChild("shapes");
    visible_rows(listed.size(), ImGui::GetTextLineHeightWithSpacing(), {}, [&](std::size_t i) {
        const ShapeNumber shape = listed[i].second;
        Rgba color = listed[i].first ? theme::text_dim : theme::text;
        if (viewer.cursor().fault_of(shape)) color = theme::error;
        if (!row(static_cast<int>(shape), viewer.name_of(shape),
                 shape == viewer.picked() || shape == viewer.partner(), color))
            return;
        frame.later_in_page([shape, keys = frame.modifiers](CaptureViewer& shown) {
            if ((keys.shift || keys.ctrl) && shown.picked()) return shown.pick(shown.picked(), shape);
            shown.pick(shape);
            const Collider* collider = shown.cursor().collider_of(shape);
            if (collider != nullptr && !shown.camera.visible().overlaps(collider->bounds()))
                shown.show_picked();
        });
    });
    ImGui::EndChild();
}

}  // namespace

void draw_capture_lists(ViewerFrame& frame, CaptureLists& lists) {
    const editor::OpenCapture& source = frame.page.source();
    const std::size_t count = source.audit().groups.size();
    section(count == 0 ? "Findings" : fmt::format("Findings ({})", count));
    draw_audit_state(source);
    if (count > 0) draw_findings_list(frame, lists.finding_seen);
    section("Shapes");
    draw_shapes_list(frame, lists.query);
}

}  // namespace moonbeam::ui
