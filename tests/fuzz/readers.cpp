// A libFuzzer target: each input goes to every reader, and what is accepted must survive being written and
// used.

#include <cstdlib>

#include "core/capture/auditor.hpp"
#include "core/capture/queries.hpp"
#include "core/check/overlaps.hpp"
#include "core/io/capture/capture_reader.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "core/io/exchange/exchange.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/paste/paste.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/report/heat_map.hpp"

namespace moonbeam::test {
namespace {

void insist(bool holds) {
    if (!holds) std::abort();
}

void use_level(const Level& level) {
    const auto again = parse_level(level_text(level), "");
    insist(again && again->level == level);
    const Level posed = posed_at(solved_state(level), 100);
    trace_light(posed, {.total_bounces = 100, .total_tests = 100'000, .total_fan_beams = 20});
    make_moves(level, level, level.solution);
    Bodies bodies(level);
    for (int tick = 0; tick < 3; ++tick) bodies.step();
    insist(std::isfinite(bodies.energy()));
    find_overlaps(level);
}

void use_paste(const Paste& paste) {
    insist(!paste.readings.empty() && paste.readings.size() <= max_paste_readings);
    insist(paste.question.empty() == (paste.readings.size() == 1));
    for (const PasteReading& reading : paste.readings) {
        insist(!reading.shapes.empty() && reading.label.empty() == paste.question.empty());
        for (const PlacedGeometry& shape : reading.shapes) {
            const std::string text = paste_text(shape);
            if (text.size() > max_paste_bytes) continue;
            const auto again = read_paste(text);
            insist(again && again->question.empty() && again->readings.front().shapes == std::vector{shape});
        }
    }
}

void use_capture(const Capture& capture) {
    Auditor auditor(capture.header);
    for (std::size_t i = 0; i < capture.size(); ++i) auditor.take(capture[i]);
    for (const AuditFinding& finding : auditor.report().findings) {
        insist(!explain(finding, capture.ids()).why.empty());
        const std::size_t index = capture.index_of(finding.frame);
        if (finding.shapes.empty()) continue;
        shape_history(capture, 0, capture.size(), finding.shapes.front(), finding.shapes.back());
        insist(
            !parse_capture(capture_text(excerpt(capture, {0, index, {finding.shapes.front()}, finding.line})))
                 .notes.error);
    }
    const ParsedCapture again = parse_capture(capture_text(capture));
    insist(!again.notes.error && again.capture.size() == capture.size());
    compare(capture, again.capture);
}

void feed_readers(const std::string& bytes) {
    if (const ParsedCapture parsed = parse_capture(bytes); parsed.capture.size() > 0)
        use_capture(parsed.capture);
    if (const auto paste = read_paste(bytes)) use_paste(*paste);

    if (const auto loaded = parse_level(bytes, "")) use_level(loaded->level);
    if (const auto imported = import_level_with(bytes, "")) {
        use_level(imported->level);
        import_level_with(tmx_text(imported->level), "");
    }
    if (const auto loaded = parse_pack(bytes, ""))
        insist(parse_pack(pack_text(loaded->pack), "").value().pack == loaded->pack);
    if (const auto loaded = parse_sittings(bytes, "")) {
        for (const KeptPlay& kept : kept_plays(loaded->sittings.front(), "")) {
            const Level& level = kept.play.edition->level;
            HeatMap(level.size).add(kept);
            make_moves(level, level, kept.moves.last_places(kept.play.ticks));
        }
    }
    if (const auto replay = parse_replay(bytes, "")) {
        use_level(replay->level);
        make_moves(replay->level, replay->level, replay->moves);
    }
}

}  // namespace
}  // namespace moonbeam::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    moonbeam::test::feed_readers({data, data + size});
    return 0;
}
