#include <map>

#include "core/design/generate/cell_planter.hpp"
#include "core/design/generate/makers.hpp"
#include "core/solve/analysis.hpp"
#include "core/solve/prove/prover.hpp"

namespace moonbeam {
namespace {

void add_wall_cell(BoardLayout& layout, BoardCell cell) {
    layout.walls.insert(cell);
    layout.taken.insert(cell);
}

// Rock that is there for no reason keeps the rest from spelling out the route.
void add_outcrops(BoardLayout& layout, Dice& dice) {
    constexpr double cells_of_an_outcrop = 30;
    const Vec2 size = layout.cells.max;
    for (int outcrop = 0; outcrop < size.x * size.y / cells_of_an_outcrop; ++outcrop) {
        const Vec2 place = dice.within(layout.cells.grown(0.49));
        BoardCell cell{std::round(place.x), std::round(place.y)};
        for (std::size_t left = 2 + dice.below(4);
             left > 0 && (layout.is_spare(cell) || layout.walls.contains(cell)); --left) {
            add_wall_cell(layout, cell);
            cell = cell + dice.pick(cell_ways);
        }
    }
}

// For some of the wins, the spare cells that their light runs through. The meant win has none.
std::optional<std::vector<std::set<BoardCell>>> detours_of(const BoardLayout& layout, Meter& meter) {
    constexpr std::size_t most_listed = 40;
    const Puzzle puzzle(with_walls(layout));
    Prover prover(puzzle, any_win());
    Trials trials(1, Trial(puzzle));
    std::vector<std::set<BoardCell>> detours;
    const std::size_t end = meter.done() + usual_analysis_work / 2;
    while (!prover.finished() && detours.size() < most_listed && meter.done() < end && !meter.cancelled()) {
        const std::optional<Arrangement> win = prover.advance(trials, meter);
        if (!win) continue;
        trials.front().arrange(*win);
        std::set<BoardCell> cells;
        for (const Leg& leg : useful_legs(trials.front().light())) {
            for (int half = 0; half * layout.level.cell / 2 < distance(leg.from, leg.to) + 1; ++half)
                cells.insert(layout.cell_at(leg.from + leg.direction * (half * layout.level.cell / 2.01)));
        }
        std::erase_if(cells, [&](BoardCell cell) { return !layout.is_spare(cell); });
        if (!cells.empty()) detours.push_back(std::move(cells));
    }
    if (detours.empty() && !prover.covered_all()) return std::nullopt;
    return detours;
}

// A second win within the cells of the meant one could not be walled off.
bool has_a_win_within(BoardLayout layout, Meter& meter) {
    for (int row = 1; row <= layout.cells.max.y; ++row) {
        for (int column = 1; column <= layout.cells.max.x; ++column) {
            if (const BoardCell cell{1.0 * column, 1.0 * row}; layout.is_spare(cell))
                add_wall_cell(layout, cell);
        }
    }
    return !has_one_solution(Puzzle(with_walls(layout)), meter);
}

// A decoy is in the way as a wall is, but looks as if it might help.
void block(BoardLayout& layout, BoardCell cell, const Ingredients& with, Dice& dice) {
    const auto is_wall = [&](BoardCell way) { return layout.walls.contains(cell + way); };
    if (!with.decoys || (layout.decoys > 0 && (std::ranges::any_of(cell_ways, is_wall) || dice.chance(0.3))))
        return add_wall_cell(layout, cell);
    ++layout.decoys;
    if (with.colours && dice.chance(0.4))
        return layout.put(cell, layout.block("filter", Filter{dice.pick(primary_colours)}, house_share));
    layout.put(cell, layout.diagonal("fixed", Mirror{true}, dice.chance(0.5) ? 45 : 135));
}

BoardCell best_cell_against(const std::vector<std::set<BoardCell>>& detours, const BoardLayout& layout,
                            Dice& dice) {
    std::map<BoardCell, double> worth;
    for (const std::set<BoardCell>& cells : detours) {
        for (const BoardCell cell : cells) ++worth[cell];
    }
    for (auto& [cell, value] : worth) {
        const bool joins = std::ranges::any_of(
            cell_ways, [&, at = cell](BoardCell way) { return layout.walls.contains(at + way); });
        value *= dice.between(0.85, 1) * (joins ? 1.15 : 1);
    }
    return std::ranges::max_element(worth, {}, &std::pair<const BoardCell, double>::second)->first;
}

bool leave_one_solution(BoardLayout& layout, const Ingredients& with, Dice& dice, Meter& meter) {
    constexpr int cells_counted_for_outcrops = 3;
    const double most_blocked = layout.cells.max.x * layout.cells.max.y / 5;
    for (int blocked = 0; blocked < most_blocked;) {
        std::optional<std::vector<std::set<BoardCell>>> detours = detours_of(layout, meter);
        if (!detours) {
            // Too many cases to list.
            add_outcrops(layout, dice);
            blocked += cells_counted_for_outcrops;
            continue;
        }
        if (detours->empty()) return true;
        for (int now = 0; now < 3 && !detours->empty(); ++now, ++blocked) {
            const BoardCell cell = best_cell_against(*detours, layout, dice);
            block(layout, cell, with, dice);
            std::erase_if(*detours, [&](const std::set<BoardCell>& cells) { return cells.contains(cell); });
        }
    }
    return false;
}

}  // namespace

bool has_one_solution(const Puzzle& puzzle, Meter& meter) {
    Meter counting({.work = usual_analysis_work / 2, .threads = 1});
    const SolutionCount count = count_solutions(puzzle, counting).value_or(SolutionCount{});
    meter.add(counting.done());
    return count.is_all && count.found == 1;
}

std::optional<Level> make_board(const Recipe& recipe, Dice& dice, Meter& meter) {
    constexpr int most_plantings = 2000;
    constexpr std::size_t most_on_an_open_board = 5;
    constexpr std::array<std::size_t, 5> usual_pieces{2, 3, 3, 3, 5};
    const auto grade = static_cast<std::size_t>(std::clamp(recipe.difficulty, 1, 5) - 1);
    const std::size_t wanted = recipe.pieces > 0 ? recipe.pieces : usual_pieces.at(grade) + dice.below(2);
    const std::size_t kept_houses = all_of_kind<House>(recipe.kept).size();
    const std::size_t splitters = std::max(recipe.with.splitters ? 1 + dice.below(wanted / 5 + 1) : 0,
                                           std::max<std::size_t>(kept_houses, 1) - 1);
    const std::size_t fixed = recipe.with.decoys ? dice.below(3) : 0;
    BoardLayout empty = empty_layout(recipe.kept);
    // The tray covers the lowest row, so that is the floor.
    for (int column = 1; recipe.kept.objects.empty() && column <= empty.cells.max.x; ++column)
        add_wall_cell(empty, {1.0 * column, empty.cells.max.y});
    for (int plantings = 0; plantings < most_plantings; ++plantings) {
        meter.add(2);
        std::optional<BoardLayout> layout =
            plant_cells(recipe, empty, {std::max(wanted, splitters), splitters, fixed}, dice);
        if (!layout) continue;
        // A puzzle in one corner leaves the rest of the board idle.
        const Vec2 spread = bounds_of(std::vector(layout->lit.begin(), layout->lit.end())).size();
        if (layout->lit.empty() || spread.x < 0.6 * empty.cells.max.x || spread.y < 0.3 * empty.cells.max.y)
            continue;
        if (has_a_win_within(*layout, meter)) continue;
        // Many pieces need a narrower board, or their cases would take too long to list.
        for (std::size_t pieces = std::min(wanted, most_on_an_open_board); pieces <= wanted; ++pieces)
            add_outcrops(*layout, dice);
        if (!leave_one_solution(*layout, recipe.with, dice, meter)) return std::nullopt;
        if (recipe.with.decoys && layout->decoys == 0) return std::nullopt;
        return with_walls(*layout);
    }
    return std::nullopt;
}

}  // namespace moonbeam
