#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

enum class PuzzleStyle : std::uint8_t { landscape, board };

constexpr std::array<PuzzleStyle, 2> choices_of(PuzzleStyle /*any*/) {
    return {PuzzleStyle::landscape, PuzzleStyle::board};
}
constexpr std::string_view name_of(PuzzleStyle style) {
    return style == PuzzleStyle::landscape ? "landscape" : "board";
}

/// What a generated puzzle has besides mirrors.
struct Ingredients {
    bool splitters = false;
    bool colours = false;
    bool decoys = false;
    bool water = false;  ///< Only in a landscape of two pieces or more, whose ground is not kept.

    bool operator==(const Ingredients&) const = default;
};

inline constexpr std::size_t most_generated_pieces = 8;
inline constexpr int usual_generated_difficulty = 3;

struct Recipe {
    PuzzleStyle style = PuzzleStyle::landscape;
    int difficulty = usual_generated_difficulty;  ///< The rating of its thinking, from 1 to 5.
    std::size_t pieces = 0;                       ///< That the solution moves. 0 leaves it to the difficulty.
    Ingredients with;
    /// The puzzle is built about these objects, and gets this level's size and look.
    Level kept;

    bool operator==(const Recipe&) const = default;
};

/// A landscape with one beam has too few ways to go wrong to be hard.
constexpr Ingredients usual_ingredients(PuzzleStyle style, int difficulty) {
    return style == PuzzleStyle::board
               ? Ingredients{true, true, true}
               : Ingredients{.splitters = difficulty > usual_generated_difficulty, .decoys = true};
}

/// For another puzzle like this level. It keeps what is locked, and the scenery.
Recipe recipe_to_vary(const Level& level);

}  // namespace moonbeam
