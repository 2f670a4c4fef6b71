#pragma once

#include "core/solve/analysis.hpp"

// What is asked of a level after it has been made or altered.
namespace moonbeam {

/// An analysis that ends soon after its first shortcut, and otherwise goes on for up to `proof_work`.
Analysis look_for_shortcuts(const Level& level, std::size_t proof_work, Meter& meter);

/// The stored solution, if it wins just as it is stored.
std::optional<Win> stored_win(const Puzzle& puzzle, const Level& level, Meter& meter);

/// Each pose that the stored solution moves the piece to, in order.
std::vector<Pose> stored_poses(const Level& level, Object piece);

/// Whether the stored solution still wins by the route and steps of `before`, with as much leeway, and the
/// level is not won at the start.
bool keeps_win(const Level& level, const Win& before, Meter& meter);

/// Whether the stored solution wins, and needs no finer aim or timing than is fair.
bool is_fair(const Level& level, Meter& meter);

}  // namespace moonbeam
