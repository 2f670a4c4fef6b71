#pragma once

#include <set>

#include "core/level/level.hpp"

// Small levels that are drawn from the lists of kinds, shapes and fields, so that whatever is added to those
// lists is drawn too.
namespace moonbeam::test {

/// Its objects are mostly put where the light of its `solution` goes, or would go if nothing stopped it. That
/// solution often wins. With `stepped`, every piece has only a few poses.
Level feature_level(std::uint64_t seed, bool stepped);

/// "filter", "filter.one_way", "circle.arc", "player.tray": a kind, a shape, or a field without its default.
using Features = std::set<std::string>;
Features features_of(const Object& object);
/// Those of the level itself and of all its objects.
Features features_of(const Level& level);
/// All that the lists have.
Features all_features();

}  // namespace moonbeam::test
