#pragma once

#include <set>

#include "core/design/generate/makers.hpp"

namespace moonbeam {

// Shares of a cell.
inline constexpr double piece_share = 0.85;
inline constexpr double house_share = 0.7;

/// A column and a row, or a step from one cell to the next.
using BoardCell = Vec2;

inline constexpr std::array<BoardCell, 4> cell_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A board's level, and which of its cells are in use.
struct BoardLayout {
    Level level;
    Bounds cells;
    std::set<BoardCell> taken;
    std::set<BoardCell> lit;
    std::set<BoardCell> walls;
    std::size_t decoys = 0;

    BoardCell cell_at(Vec2 place) const {
        return {std::round(place.x / level.cell), std::round(place.y / level.cell)};
    }
    bool is_spare(BoardCell cell) const {
        return cells.contains(cell) && !taken.contains(cell) && !lit.contains(cell);
    }
    void put(BoardCell cell, Object object) {
        object.position = cell * level.cell;
        taken.insert(cell);
        add_named(level, std::move(object));
    }
    Object diagonal(std::string id, const Kind& kind, double angle) const {
        return {std::move(id), kind, SegmentShape{tidy(piece_share * level.cell)}, {}, angle};
    }
    Object block(std::string id, const Kind& kind, double share) const {
        return {std::move(id), kind, BoxShape{tidy(Vec2{share, share} * level.cell)}};
    }
};

/// With the cells taken that the kept objects stand on.
BoardLayout empty_layout(const Level& kept);
/// Wall cells that touch become one piece of rock.
Level with_walls(const BoardLayout& layout);

}  // namespace moonbeam
