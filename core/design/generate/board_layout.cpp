#include "core/design/generate/board_layout.hpp"

#include "core/design/areas.hpp"
#include "core/design/measures.hpp"

namespace moonbeam {

BoardLayout empty_layout(const Level& kept) {
    constexpr double usual_cell = 60;
    BoardLayout layout{kept};
    if (kept.cell == 0) layout.level.cell = neat(usual_cell * scale_of(kept), scale_of(kept));
    const double cell = layout.level.cell;
    layout.cells = {{1, 1}, {std::floor(kept.size.x / cell - 0.5), std::floor(kept.size.y / cell - 0.5)}};
    for (const Object& object : kept.objects) {
        if (object.is<Light>()) layout.taken.insert(layout.cell_at(object.position));
        if (!object.is_solid() || !object.on_board()) continue;
        const Outline outline = outline_of(object);
        for (int row = 1; row <= layout.cells.max.y; ++row) {
            for (int column = 1; column <= layout.cells.max.x; ++column) {
                const Vec2 centre = Vec2{1.0 * column, 1.0 * row} * cell;
                if (encloses(outline, centre) || distance(outline, centre) < 0.45 * cell)
                    layout.taken.insert(layout.cell_at(centre));
            }
        }
    }
    return layout;
}

Level with_walls(const BoardLayout& layout) {
    Level level = layout.level;
    Area cells;
    for (const BoardCell cell : layout.walls) {
        Bounds box = Bounds{cell * level.cell, cell * level.cell}.grown(level.cell / 2);
        // On the rim it runs out to the level's edge.
        for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
            if (cell.*axis == layout.cells.min.*axis) box.min.*axis = 0;
            if (cell.*axis == layout.cells.max.*axis) box.max.*axis = level.size.*axis;
        }
        cells.push_back(box_outline(box).points);
    }
    for (const Outline& polygon : polygons_of(combined({}, cells, Overlay::unite).area)) {
        Object rock{"rock", Wall{}};
        give_polygon(rock, polygon, scale_of(level));
        add_named(level, std::move(rock));
    }
    return level;
}

}  // namespace moonbeam
