#include "editor/level/pack/pack_entry.hpp"

#include <algorithm>

#include "core/check/check.hpp"
#include "core/io/pack_file.hpp"
#include "core/io/picture_folder.hpp"
#include "core/level/count_of.hpp"

namespace moonbeam::editor {
namespace {

void read_level_of(PackEntry& entry) {
    const tl::expected<LoadedLevel, FileError> loaded = load_playable(entry.path);
    if (!loaded) {
        std::error_code error;
        entry.stage = PackEntry::Stage::done;
        entry.severity = Severity::error;
        entry.status = std::filesystem::exists(entry.path, error) ? "broken" : "missing";
        entry.details = loaded.error().message();
        return;
    }
    constexpr std::size_t bounces_in_a_thumbnail = 2000;
    entry.stage = PackEntry::Stage::unchecked;
    entry.level = as_read_from(loaded->level, entry.path);
    entry.thumbnail = still_of(*entry.level, {.total_bounces = bounces_in_a_thumbnail});
    entry.status = "checking…";
    entry.details = entry.path.string();
}

void check_level_of(PackEntry& entry) {
    const CheckSummary summary = summary_of_checks(*entry.level, check_level(*entry.level));
    entry.stage = PackEntry::Stage::done;
    entry.severity = summary.severity;
    entry.status = summary.status;
    entry.details = summary.details;
}

}  // namespace

CheckSummary summary_of_checks(const Level& level, std::span<const Problem> problems) {
    if (!problems.empty()) {
        const Severity worst = problems.front().severity;
        const auto count = static_cast<std::size_t>(std::ranges::count(problems, worst, &Problem::severity));
        return {worst, count_of(count, name_of(worst)), problems.front().message};
    }
    if (level.solution.empty()) return {Severity::warning, "no solution", "It has no stored solution"};
    return {{}, "solution wins", "The stored solution wins"};
}

void advance(PackEntry& entry) {
    switch (entry.stage) {
        case PackEntry::Stage::unread: return read_level_of(entry);
        case PackEntry::Stage::unchecked: return check_level_of(entry);
        case PackEntry::Stage::done: return;
    }
}

}  // namespace moonbeam::editor
