#include <fmt/core.h>

#include "app/cli/console.hpp"
#include "core/capture/auditor.hpp"
#include "core/io/capture/capture_file.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "core/io/json.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam::cli {
namespace {

Data answer_data(const CollisionAnswer& answer, std::span<const ShapeId> ids) {
    Data::Map map;
    if (answer.normal && is_finite(*answer.normal)) put(map, "normal", *answer.normal + Vec2{});
    if (answer.depth && std::isfinite(*answer.depth)) put(map, "depth", *answer.depth);
    if (answer.hit) put(map, "hit", ids[*answer.hit]);
    if (answer.point && is_finite(*answer.point)) put(map, "point", *answer.point);
    return {std::move(map)};
}

Data finding_data(const AuditFinding& finding, std::span<const ShapeId> ids) {
    Data::Map map;
    put(map, "frame", finding.frame);
    put(map, "kind", finding.kind);
    put(map, "shapes", json_list(finding.shapes, [&](ShapeNumber shape) { return ids[shape]; }));
    put(map, "last_frame", finding.last_frame);
    put(map, "frames", finding.frames);
    if (finding.cover) put(map, "cover", ids[*finding.cover]);
    put(map, "game", finding.game ? answer_data(*finding.game, ids) : Data{});
    put(map, "ours", answer_data(finding.ours, ids));
    put(map, "message", explain(finding, ids).why);
    return {std::move(map)};
}

void print_audit_json(const AuditReport& report, std::span<const ShapeId> ids) {
    Data::Map map;
    put(map, "frames", report.frames);
    put(map, "frames_with_contacts", report.frames_with_contacts);
    put(map, "contacts", report.contacts);
    put(map, "rays", report.rays);
    put(map, "left_out", report.left_out);
    put(map, "findings", Data::List{});
    print_out(json_page(map, {}, {"findings", report.findings.size(), [&](std::size_t i) {
                                      return finding_data(report.findings[i], ids);
                                  }}));
}

void print_audit_text(const AuditReport& report, std::span<const ShapeId> ids) {
    const std::vector<FindingGroup> groups = grouped(report.findings);
    for (const FindingGroup& group : groups) {
        const AuditFinding& first = report.findings[group.members.front()];
        const FindingText text = explain(first, ids);
        print_line(fmt::format("frame {}: {}{}{}", first.frame, name_of(first.kind),
                               text.shapes.empty() ? "" : ": ", text.shapes));
        if (!text.game.empty()) print_line("  game: " + text.game);
        if (!text.ours.empty()) print_line("  ours: " + text.ours);
        print_line("  " + text.why);
        if (group.frames > 1)
            print_line(fmt::format("  It happens on {} frames{}, and last on frame {}.", group.frames,
                                   group.has_other_shapes ? " and at other seams too" : "",
                                   report.findings[group.members.back()].last_frame));
    }
    if (report.left_out > 0)
        print_line(fmt::format("{} more are left out, past the limit of {}", report.left_out, max_findings));
    print_line(fmt::format("{} in {}", groups.empty() ? "no findings" : count_of(groups.size(), "finding"),
                           coverage_text(report)));
}

}  // namespace

Status run_audit(const Options& options) {
    CaptureFile file(options.level);
    std::vector<ShapeId> ids;
    std::optional<Auditor> auditor;
    while (!file.at_end() && !(auditor && auditor->report().too_crowded_at)) {
        const CaptureBatch batch = file.read_on();
        if (!auditor && file.reader().header()) auditor.emplace(*file.reader().header());
        ids.insert(ids.end(), batch.new_ids.begin(), batch.new_ids.end());
        for (const CaptureFrame& frame : batch.frames) auditor->take(frame);
    }
    const ReadingNotes& notes = file.reader().notes();
    const std::string source = options.level.string();
    report_warnings(notes.warnings);
    if (notes.error) return report_error(*notes.error);
    if (!auditor) return report_error(source + ": the capture has no whole header line");
    if (notes.cut_line != 0)
        report_warning(
            FileError{"the last line is cut off, and is left out", notes.cut_line, {}, source}.message());
    const AuditReport& report = auditor->report();
    if (report.too_crowded_at) return report_error(source + ": " + crowding_text(*report.too_crowded_at));
    if (options.json) {
        print_audit_json(report, ids);
    } else {
        print_audit_text(report, ids);
    }
    return report.findings.empty() ? Status::fine : Status::no;
}

}  // namespace moonbeam::cli
