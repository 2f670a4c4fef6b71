#include "core/report/gather.hpp"

#include <fmt/core.h>

#include <mutex>

#include "core/io/file_type.hpp"
#include "core/io/replay_file.hpp"
#include "core/play/records/results.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/system/files.hpp"
#include "core/system/parallel.hpp"

namespace moonbeam {
namespace {

namespace fs = std::filesystem;

struct Reading {
    std::vector<KeptPlay> plays;
    std::vector<FileError> warnings;
};

using MaybeReading = tl::expected<Reading, FileError>;

bool is_named_as_a_sitting(const fs::path& path) {
    return ending_of(path) == sitting_file_ending;
}

// Two files of one replay differ in spacing at most, so its id comes from what it means.
std::string id_of_replay(const KeptPlay& kept) {
    std::string meaning =
        fmt::format("{} {} {}", kept.play.edition->digest, kept.play.ticks, kept.play.hash.value_or(0));
    for (const PackedMoves::Step& step : kept.moves.steps())
        meaning += fmt::format(" {} {} {} {} {}", step.tick, step.piece, step.position.x, step.position.y,
                               step.angle);
    return digest_of(meaning);
}

// A replay does not say how it ended, so it has to be run.
MaybeReading read_replay_as_play(Replay replay, const std::string& file) {
    Reading reading;
    tl::expected<Game, Refusal> game = run_replay(replay);
    if (!game || game->state_hash() != replay.hash) {
        tl::expected<Rerun, Refusal> played = rerun(replay);
        if (!played)
            return file_failure(file,
                                fmt::format("at tick {}, {}", played.error().tick, played.error().message()));
        reading.warnings.push_back({fmt::format("the replay {}", describe(played->ending)), 0, {}, file});
        replay.moves = std::move(played->moves);
        game = run_replay(replay);
    }
    const Level& level = replay.level;
    const std::string title = !level.name.empty() ? level.name : !level.id.empty() ? level.id : "Untitled";
    KeptPlay kept = kept_play({.edition = edition_of(level, level.id.empty() ? title : level.id, title),
                               .moves = std::move(replay.moves),
                               .ticks = replay.ticks,
                               .hash = replay.hash,
                               .rules = replay.rules});
    kept.won_at = game ? game->won_at() : std::nullopt;
    kept.play.end = kept.won_at                   ? PlayEnd::won
                    : game && game->out_of_time() ? PlayEnd::out_of_time
                                                  : PlayEnd::left;
    kept.sitting = kept.play.id = id_of_replay(kept);
    kept.source = KeptPlay::Source::replay;
    kept.file = file;
    reading.plays.push_back(std::move(kept));
    return reading;
}

MaybeReading read_sittings_as_plays(std::string bytes, const std::string& file) {
    return parse_sittings(std::move(bytes), file).map([&](LoadedSittings&& loaded) {
        Reading reading{.warnings = std::move(loaded.warnings)};
        for (Sitting& sitting : loaded.sittings)
            std::ranges::move(kept_plays(std::move(sitting), file), std::back_inserter(reading.plays));
        return reading;
    });
}

struct Source {
    fs::path path;
    bool was_named = false;  ///< Otherwise it was found in a folder.
};

MaybeReading read_plays(const Source& source) {
    const std::string file = source.path.string();
    return read_file(source.path).and_then([&](std::string&& bytes) -> MaybeReading {
        const FileType type = type_of_bytes(bytes);
        if (type == FileType::playtest || (type == FileType::unknown && is_named_as_a_sitting(source.path)))
            return read_sittings_as_plays(std::move(bytes), file);
        if (type == FileType::replay || type == FileType::unknown)
            return parse_replay(std::move(bytes), file).and_then([&](Replay&& replay) {
                return read_replay_as_play(std::move(replay), file);
            });
        if (!source.was_named) return Reading{};
        return file_failure(file, fmt::format("this is {}, not a playtest file or a replay", describe(type)));
    });
}

// A recording that was copied as text is often saved as .txt.
bool may_hold_plays(const fs::path& path) {
    const std::string ending = ending_of(path);
    return is_named_as_a_sitting(path) || ending == ".json" || (ending == ".txt" && holds_plays(path));
}

}  // namespace

bool holds_plays(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) return true;
    const FileType type = type_of_file(path);
    return type == FileType::playtest || type == FileType::replay ||
           (type == FileType::unknown && is_named_as_a_sitting(path));
}

Gathered gather_plays(std::span<const fs::path> paths) {
    Gathered gathered;
    std::vector<Source> sources;
    for (const fs::path& path : paths) {
        std::error_code error;
        if (!fs::is_directory(path, error)) {
            sources.push_back({path, true});
            continue;
        }
        for (const fs::path& file : files_under(path, gathered.skipped)) {
            if (may_hold_plays(file)) sources.push_back({file, false});
        }
    }
    std::vector<MaybeReading> readings(sources.size());
    std::mutex mutex;
    std::size_t done = 0;
    parallel_for(sources.size(), core_count(), [&](std::size_t /*thread*/, std::size_t i) {
        stop_if_asked();
        readings[i] = read_plays(sources[i]);
        const std::lock_guard lock(mutex);
        report_progress(static_cast<double>(++done) / static_cast<double>(sources.size()));
        if (!readings[i]) return;
        for (KeptPlay& play : std::exchange(readings[i]->plays, {})) gathered.pile.add(std::move(play));
    });
    for (const MaybeReading& reading : readings) {
        if (!reading) gathered.skipped.push_back(reading.error());
        if (reading) std::ranges::copy(reading->warnings, std::back_inserter(gathered.warnings));
    }
    return gathered;
}

}  // namespace moonbeam
