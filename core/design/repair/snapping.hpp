#pragma once

#include "core/design/draft.hpp"

// Alterations that leave the player fewer poses, and keep those of the stored solution among them. Each gives
// nothing if it finds nothing to alter or cannot be done.
namespace moonbeam {

/// Gives each piece that turns or slides freely steps of so many degrees, or stops on its rail. With
/// `only`, it does so for the pieces of those ids.
std::optional<Draft> with_steps(Draft draft, double degrees, std::span<const std::string> only = {});
/// Puts each free piece on the coarsest grid that the solution lies on, and gives all pieces steps.
std::optional<Draft> with_grid(Draft draft);
/// Puts each free piece on a rail through its place in the solution.
std::optional<Draft> with_rails(Draft draft);
/// Fixes each free piece that turns at its place in the solution, so that it only turns.
std::optional<Draft> with_pivots(Draft draft);

}  // namespace moonbeam
