#pragma once

#include <functional>

#include "core/level/level.hpp"

namespace moonbeam {

/// The level for code that only reasons about play. Each piece of scenery is an empty note that stays
/// where it is, so every other object keeps its index.
Level with_inert_scenery(Level level);

/// Calls `change` for the path of each picture in the level and in its prefabs.
void change_pictures(Level& level, const std::function<void(std::string&)>& change);
void change_pictures(std::vector<Prefab>& prefabs, const std::function<void(std::string&)>& change);

struct PictureUse {
    std::string path;
    std::string object;  ///< The first that has it. Empty for the backdrop and for a prefab with no copy.
};

/// Each picture of the level once, in the order of first use.
std::vector<PictureUse> pictures_in(const Level& level);

/// For a file that goes elsewhere without the pictures. Scenery that was only a picture is left out.
Level without_pictures(Level level);

}  // namespace moonbeam
