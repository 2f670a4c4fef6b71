#pragma once

#include "core/game/switches.hpp"
#include "core/light/scene.hpp"

namespace moonbeam {

/// Gates answer a tick late, so just after a move they still show the pieces as they were. This says whether
/// the pieces as they are now, left alone, would fill the houses and win again: either with the gates where
/// they are about to end up, or with gates that start from rest. Nothing moves meanwhile, and no switch runs
/// out. `scene` is that of `posed`.
bool would_win_again(const Level& authored, const Level& posed, const Scene& scene, const Switches& switches);

}  // namespace moonbeam
