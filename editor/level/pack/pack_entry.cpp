#include "editor/level/pack/pack_entry.hpp"

#include "core/check/check.hpp"
#include "core/io/look_file.hpp"
#include "core/io/pack_file.hpp"
#include "editor/level/pack/check_summary.hpp"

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

void advance(PackEntry& entry) {
    switch (entry.stage) {
        case PackEntry::Stage::unread: return read_level_of(entry);
        case PackEntry::Stage::unchecked: return check_level_of(entry);
        case PackEntry::Stage::done: return;
    }
}

}  // namespace moonbeam::editor
