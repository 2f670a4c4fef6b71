#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// Only the designer's own files hold those.
Level without_comments(Level level);

/// The level as players get it, which is all of it that a page, a link to play, a picture, a report, a replay
/// or a playtest file may hold. It plays and looks the same. It has no comments, properties, unknown keys,
/// prefabs, groups, names of layers or editor's flags, and no picture or note that cannot come into view.
Level for_players(Level level);

/// The same, for what goes elsewhere without the pictures, whose paths would tell of someone's folders.
Level for_players_without_pictures(Level level);

}  // namespace moonbeam
