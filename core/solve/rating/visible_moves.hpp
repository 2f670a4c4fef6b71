#pragma once

#include "core/solve/puzzle/trial.hpp"

namespace moonbeam {

/// A puzzle part-way through an attempt, in which each piece is moved once.
struct Position {
    Arrangement arrangement;
    std::vector<bool> is_settled;  ///< By piece.
};

/// The different things that a player who follows the light can do next, the best-looking first. A move looks
/// better if it lights more goals, and then if it brings the light nearer to the dark houses.
std::vector<Position> visible_moves(Trial& trial, const Position& position, const Arrangement& intended);

}  // namespace moonbeam
