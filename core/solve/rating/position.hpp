#pragma once

#include <set>

#include "core/solve/puzzle/puzzle.hpp"

// Where the model player stands, and the poses that it thinks of for a piece.
namespace moonbeam {

/// A puzzle part-way through an attempt, in which each piece is moved once.
struct Position {
    Arrangement arrangement;
    std::vector<bool> is_settled;  ///< By piece.
};

inline bool stays_in_place(const Puzzle& puzzle, std::size_t piece) {
    return !puzzle.authored(piece).player.can_move();
}

/// Places that are closer than this look alike.
inline double grain_of(const Puzzle& puzzle) {
    constexpr double grains_on_the_diagonal = 24;
    return length(puzzle.level().size) / grains_on_the_diagonal;
}

/// Those that are still to be moved. Of twins in the tray, only the first.
std::vector<std::size_t> pieces_in_hand(const Puzzle& puzzle, const Position& position);

/// On these lines or beside them. A pivot or a rail has its places wherever the lines run.
std::set<Vec2> places_along(const Puzzle& puzzle, std::size_t piece, std::span<const Segment> lines);

/// One for each different effect.
std::vector<double> angles_to_try(const Puzzle& puzzle, std::size_t piece);

/// Whether half a turn changes nothing for it.
bool has_two_fronts(const Object& piece);

}  // namespace moonbeam
