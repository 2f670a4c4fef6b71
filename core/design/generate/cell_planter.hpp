#pragma once

#include "core/design/generate/board_layout.hpp"

namespace moonbeam {

/// What a board's route bends at.
struct CellPlan {
    std::size_t pieces = 0;  ///< In the tray, splitters included.
    std::size_t splitters = 0;
    std::size_t fixed_mirrors = 0;
};

/// One try at laying a random route, with its light, filters and houses, on the spare cells.
std::optional<BoardLayout> plant_cells(const Recipe& recipe, const BoardLayout& layout, const CellPlan& plan,
                                       Dice& dice);

}  // namespace moonbeam
