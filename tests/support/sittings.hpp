#pragma once

#include "core/play/records/sitting.hpp"

// Playtest files whose every figure is known.
namespace moonbeam::test {

/// The light is meant to go by "m1" and "m2" to "home", and "m1" alone can send it there too.
Level two_way_level(std::string id = "two-ways");
/// It stands in the way of the win with "m1" alone.
Object wall_across_the_shortcut();

/// Each takes `seconds`.
Play meant_win(Tick seconds);
Play shortcut_win(Tick seconds);
Play lost_play(Tick seconds, PlayEnd end);

/// The plays get their ids, and `level` if they have no edition.
std::string sitting_text(const std::string& id, const std::string& tester, const Level& level,
                         std::vector<Play> plays);

}  // namespace moonbeam::test
