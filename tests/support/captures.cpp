#include "tests/support/captures.hpp"

#include <fmt/format.h>

#include <fstream>

#include "core/io/capture/capture_reader.hpp"

namespace moonbeam::test {

std::string capture_of(const std::vector<std::string>& frames) {
    std::string text(capture_header);
    for (std::size_t i = 0; i < frames.size(); ++i)
        text += fmt::format("{{\"frame\": {}{}{}}}\n", i, frames[i].empty() ? "" : ", ", frames[i]);
    return text;
}

std::string box_json(std::string_view id, const Bounds& box, std::string_view more) {
    return fmt::format(R"({{"id": "{0}", "points": [[{1}, {2}], [{3}, {2}], [{3}, {4}], [{1}, {4}]]{5}}})",
                       id, box.min.x, box.min.y, box.max.x, box.max.y, more);
}

std::string ball_json(std::string_view id, Vec2 position, double radius, std::string_view more) {
    return fmt::format(R"({{"id": "{}", "points": [[0, 0]], "radius": {}, "position": [{}, {}]{}}})", id,
                       radius, position.x, position.y, more);
}

AuditReport audit_of(const Capture& capture) {
    Auditor auditor(capture.header);
    for (std::size_t i = 0; i < capture.size(); ++i) auditor.take(capture[i]);
    return auditor.report();
}

std::string findings_in(const std::string& text) {
    const ParsedCapture parsed = parse_capture(text);
    if (parsed.notes.error) return parsed.notes.error->message();
    std::vector<std::string> lines;
    for (const AuditFinding& finding : audit_of(parsed.capture).findings) {
        lines.push_back(fmt::format("{}{} {}", finding.frame,
                                    finding.frames > 1 ? fmt::format("-{}", finding.last_frame) : "",
                                    name_of(finding.kind)));
        for (const ShapeNumber shape : finding.shapes) lines.back() += " " + parsed.capture.ids()[shape].text;
    }
    return fmt::format("{}", fmt::join(lines, "; "));
}

// Each ball rolls on a floor tile of its own while a crate tumbles over it, so the right contacts are known.
void write_long_capture(const std::filesystem::path& file, std::size_t frames, std::size_t shapes) {
    constexpr double pitch = 3;
    constexpr double radius = 0.5;
    std::ofstream out(file, std::ios::binary);
    out << capture_header;
    for (std::size_t frame = 0; frame < frames; ++frame) {
        std::vector<std::string> moves;
        std::vector<std::string> contacts;
        for (std::size_t i = 0; i < shapes / 2; ++i) {
            const double left = pitch * static_cast<double>(i);
            const double phase = 1.7 * static_cast<double>(frame) + 13 * static_cast<double>(i);
            const Vec2 swing = direction_of(phase);
            const Vec2 ball{left + 1.5 + 0.6 * swing.x, radius - 0.005 - 0.003 * swing.y};
            const Vec2 crate{left + 1.5 - 0.5 * swing.y, 1.75 + 0.03 * swing.x};
            if (frame == 0)
                moves.push_back(box_json(fmt::format("tile-{}", i), {{left, -1}, {left + pitch, 0}},
                                         R"(, "static": true)"));
            moves.push_back(fmt::format(
                R"({{"id":"ball-{}",{}"position":[{:.17g},{:.17g}],"angle":{:.17g}}})", i,
                frame == 0 ? R"("points":[[0,0]],"radius":0.5,)" : "", ball.x, ball.y, 69 * swing.x));
            moves.push_back(
                fmt::format(R"({{"id":"crate-{}",{}"position":[{:.17g},{:.17g}],"angle":{:.17g}}})", i,
                            frame == 0 ? R"("points":[[-0.5,-0.5],[0.5,-0.5],[0.5,0.5],[-0.5,0.5]],)" : "",
                            crate.x, crate.y, wrap_degrees(phase + swing.y)));
            contacts.push_back(fmt::format(
                R"({{"a":"tile-{0}","b":"ball-{0}","normal":[0,1],"depth":{1:.17g}}})", i, radius - ball.y));
        }
        out << fmt::format("{{\"frame\":{},\"shapes\":[{}],\"contacts\":[{}]}}\n", frame,
                           fmt::join(moves, ","), fmt::join(contacts, ","));
    }
}

}  // namespace moonbeam::test
