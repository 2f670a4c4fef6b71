#pragma once

#include <filesystem>

#include "core/game/still.hpp"
#include "editor/shell/modals.hpp"

// What sharing a prefab would do to each of a pack's other levels.
namespace moonbeam::editor {

/// A level of the pack that is open in a tab. It is changed there, and its file is left alone.
struct OpenLevel {
    std::uint64_t tab = 0;
    std::uint64_t revision = 0;
    Level level;
};

struct PackLevel {
    std::filesystem::path file;
    std::optional<OpenLevel> open;
};

struct LevelUpdate : PackLevel {
    std::string bytes;  ///< Of a file that is not open, as it was read.
    Level updated;
    Still before;  ///< As its stored solution leaves it, like `after`.
    Still after;
    std::vector<Bounds> places;  ///< Of the copies that change.
    std::vector<std::string> changes;
    std::vector<std::string> risks;  ///< With any, the level is not chosen at first.
    bool is_chosen = false;
};

struct SharePreview : Prompt::Details {
    std::vector<LevelUpdate> updates;
    std::vector<std::string> left_alone;  ///< Why, for the levels that one might expect to change.
};

/// Whether two versions of a prefab differ, with the paths of their pictures as `file` would have them.
bool versions_differ(const Prefab& a, const Prefab& b, const std::filesystem::path& file);

/// `shared` are the new versions, and `earlier` the prefabs that the pack has so far.
SharePreview preview_sharing(const std::vector<PackLevel>& levels, const std::vector<Prefab>& shared,
                             const std::vector<Prefab>& earlier);

}  // namespace moonbeam::editor
