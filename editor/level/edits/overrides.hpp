#pragma once

#include "core/level/prefabs.hpp"

// The ways in which a copy differs from its prefab, one by one.
namespace moonbeam::editor {

struct Override {
    std::string part;   ///< Its id in the prefab.
    std::string field;  ///< As a file has it, such as "length" or "player.step". Empty for a removed part.

    bool operator==(const Override&) const = default;
};

/// In the order of the prefab's parts.
std::vector<Override> overrides_in(const Level& level, CopyRun run);
/// Makes that field, or that part, as the prefab has it. The copy's other overrides stay.
void reset_override(Level& level, CopyRun run, const Override& which);

}  // namespace moonbeam::editor
