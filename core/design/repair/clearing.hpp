#pragma once

#include "core/design/draft.hpp"
#include "core/solve/effort.hpp"

// Alterations that take walls away. Each gives nothing if it finds none to take.
namespace moonbeam {

/// How many loose sticks lie on or against each other. A stick is a wall that is a plain line, and it is
/// loose if nothing says that it was placed with care: a neat angle, a picture, a group or a lock.
std::size_t heaped_sticks_in(const Level& level);
std::optional<Draft> without_loose_sticks(Draft draft);

/// For a proved level: takes away, one by one, each wall without which it is still proved. Ground stays, and
/// so does a wall that something stands on or is mounted on.
std::optional<Draft> without_needless_walls(Draft draft, Meter& meter);

}  // namespace moonbeam
