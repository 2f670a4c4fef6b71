#include "editor/level/pack/share_preview.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

#include "core/game/solved.hpp"
#include "core/io/level_file.hpp"
#include "core/io/picture_folder.hpp"
#include "core/io/text.hpp"
#include "core/level/pose.hpp"
#include "core/system/files.hpp"
#include "core/system/supervision.hpp"
#include "editor/level/edits/prefab_edits.hpp"
#include "editor/level/edits/solution_edits.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

// "door gains knob; loses bar, post."
std::string prefab_change_text(const Prefab& own, const Prefab& coming) {
    constexpr std::size_t most_named = 5;
    const auto had = index_by_id(own.objects);
    const auto has = index_by_id(coming.objects);
    std::vector<std::string> gained;
    std::vector<std::string> lost;
    std::vector<std::string> changed;
    for (const Object& part : coming.objects) {
        const auto earlier = had.find(part.id);
        if (earlier == had.end()) {
            gained.push_back(part.id);
        } else if (own.objects[earlier->second] != part) {
            changed.push_back(part.id);
        }
    }
    for (const Object& part : own.objects) {
        if (!has.contains(part.id)) lost.push_back(part.id);
    }
    std::vector<std::string> clauses;
    const auto add = [&](std::string_view verb, const std::vector<std::string>& ids) {
        if (ids.size() > most_named) return clauses.push_back(fmt::format("{} {} parts", verb, ids.size()));
        if (!ids.empty()) clauses.push_back(fmt::format("{} {}", verb, fmt::join(ids, ", ")));
    };
    add("loses", lost);
    add("gains", gained);
    add("changes in", changed);
    if (clauses.empty()) clauses.emplace_back("has its parts in another order");
    return fmt::format("\"{}\" {}.", own.name, fmt::join(clauses, "; "));
}

std::vector<Bounds> places_of_changed_copies(const Level& before, const Level& after) {
    std::map<std::string, std::array<std::vector<Object>, 2>> parts;
    for (std::size_t side = 0; side < 2; ++side) {
        for (Object object : (side == 0 ? before : after).objects) {
            if (object.copy) parts[object.copy->id][side].push_back(std::move(object));
        }
    }
    std::vector<Bounds> places;
    for (const auto& [id, sides] : parts) {
        if (sides[0] == sides[1]) continue;
        Bounds& place = places.emplace_back();
        for (const std::vector<Object>& side : sides) {
            for (const Object& part : side) place.add(bounds_of(part));
        }
    }
    return places;
}

void judge_solution(const Level& before, LevelUpdate& update) {
    if (before.solution.empty()) return;
    if (const std::size_t lost = before.solution.size() - update.updated.solution.size(); lost > 0)
        return update.risks.push_back(
            fmt::format("Its stored solution would lose {}.", count_of(lost, "move")));
    const std::optional<std::string> fault = fault_in_solution(update.updated);
    if (!fault) update.changes.emplace_back("Its stored solution still wins.");
    if (fault && !fault_in_solution(before))
        update.risks.push_back("Its stored solution would no longer win: " + *fault);
}

Still solved_thumbnail(const Level& level) {
    constexpr std::size_t most_bounces = 2000;
    return solved_still(level, {.total_bounces = most_bounces});
}

tl::expected<Level, FileError> level_to_update(LevelUpdate& update) {
    if (update.open) return update.open->level;
    std::error_code error;
    if (!fs::is_regular_file(update.file, error)) return tl::make_unexpected(FileError{"it is missing"});
    return read_file(update.file)
        .and_then([&](const std::string& bytes) { return parse_level(update.bytes = bytes, {}); })
        .map([&](const LoadedLevel& loaded) { return as_read_from(loaded.level, update.file); });
}

void preview_level(const PackLevel& source, const std::vector<Prefab>& shared,
                   const std::vector<Prefab>& earlier, SharePreview& preview) {
    const auto leave_alone = [&](const std::string& why) {
        preview.left_alone.push_back(fmt::format("{} {}.", source.file.filename().string(), why));
    };
    LevelUpdate update{source};
    const tl::expected<Level, FileError> level = level_to_update(update);
    if (!level) return leave_alone("cannot be read: " + level.error().detail());
    const std::vector<Prefab> coming = as_read_from(as_written_to(shared, source.file), source.file);
    std::set<std::string> behind;
    for (const Prefab& prefab : coming) {
        const Prefab* own = find_version_of(level->prefabs, prefab);
        if (own == nullptr && find_prefab(level->prefabs, prefab.name) != nullptr)
            leave_alone(fmt::format("keeps its own \"{}\", which is another prefab", prefab.name));
        if (own == nullptr || !versions_differ(*own, prefab, source.file)) continue;
        behind.insert(prefab.name);
        update.changes.push_back(prefab_change_text(*own, prefab));
        const Prefab* last_shared = find_version_of(earlier, prefab);
        if (last_shared != nullptr && versions_differ(*own, *last_shared, source.file))
            update.risks.push_back(fmt::format(
                "Its \"{}\" is not the version that the pack had, so it may have changes of its own.",
                own->name));
    }
    if (behind.empty()) return;
    update.updated = *level;
    if (const Done done = adopt_prefabs(update.updated, with_inner_prefabs(coming, behind)); !done)
        return leave_alone("cannot be updated: " + done.error());
    update.places = places_of_changed_copies(*level, update.updated);
    update.changes.push_back(update.places.size() == 1
                                 ? "1 copy follows."
                                 : fmt::format("{} copies follow.", update.places.size()));
    judge_solution(*level, update);
    update.before = solved_thumbnail(*level);
    update.after = solved_thumbnail(update.updated);
    update.is_chosen = update.risks.empty();
    preview.updates.push_back(std::move(update));
}

}  // namespace

bool versions_differ(const Prefab& a, const Prefab& b, const fs::path& file) {
    if (has_same_parts(a, b)) return false;
    const std::vector<Prefab> written = as_written_to(std::vector{a, b}, file);
    return !has_same_parts(written.front(), written.back());
}

SharePreview preview_sharing(const std::vector<PackLevel>& levels, const std::vector<Prefab>& shared,
                             const std::vector<Prefab>& earlier) {
    SharePreview preview;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        stop_if_asked();
        report_progress(static_cast<double>(i) / static_cast<double>(levels.size()));
        preview_level(levels[i], shared, earlier, preview);
    }
    return preview;
}

}  // namespace moonbeam::editor
