#include <map>
#include <set>

#include "core/areas/areas.hpp"
#include "core/design/generate/makers.hpp"
#include "core/design/measures.hpp"
#include "core/light/aiming.hpp"
#include "core/solve/analysis.hpp"
#include "core/solve/prove/prover.hpp"

namespace moonbeam {
namespace {

// Shares of a cell.
constexpr double piece_share = 0.85;
constexpr double house_share = 0.7;

// A column and a row, or a step from one cell to the next.
using BoardCell = Vec2;

constexpr std::array<BoardCell, 4> cell_ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// A board's level, and which of its cells are in use.
struct BoardLayout {
    Level level;
    Bounds cells;
    std::set<BoardCell> taken;
    std::set<BoardCell> lit;
    std::set<BoardCell> walls;
    std::size_t decoys = 0;

    BoardCell cell_at(Vec2 place) const { return cell_of(place, level.cell); }
    std::vector<BoardCell> all_cells() const {
        std::vector<BoardCell> all;
        for (int row = 1; row <= cells.max.y; ++row) {
            for (int column = 1; column <= cells.max.x; ++column) all.push_back({1.0 * column, 1.0 * row});
        }
        return all;
    }
    BoardCell any_cell(Dice& dice) const {
        // So that the cells on the rim are as likely as the others.
        constexpr double nearly_half = 0.49;
        return cell_of(dice.within(cells.grown(nearly_half)), 1);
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

// With the cells taken that the kept objects stand on.
BoardLayout empty_layout(const Level& kept) {
    constexpr double usual_cell = 60;
    // Of a cell, from its centre. A solid that only runs along its side does not take it.
    constexpr double taken_within = 0.45;
    BoardLayout layout{kept};
    if (kept.cell == 0) layout.level.cell = neat(usual_cell * scale_of(kept), scale_of(kept));
    const double cell = layout.level.cell;
    layout.cells = {{1, 1}, {std::floor(kept.size.x / cell - 0.5), std::floor(kept.size.y / cell - 0.5)}};
    for (const Object& object : kept.objects) {
        if (object.is<Light>()) layout.taken.insert(layout.cell_at(object.position));
        if (!object.is_solid() || !object.on_board()) continue;
        const Outline outline = outline_of(object);
        for (const BoardCell each : layout.all_cells()) {
            if (encloses(outline, each * cell) || distance(outline, each * cell) < taken_within * cell)
                layout.taken.insert(each);
        }
    }
    return layout;
}

// Wall cells that touch become one piece of rock.
Level with_walls(const BoardLayout& layout) {
    Level level = layout.level;
    Area cells;
    for (const BoardCell cell : layout.walls) {
        Bounds box = square_about(cell * level.cell, level.cell / 2);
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

// One try at laying a random route, with its light, filters and houses, on the spare cells.
class CellPlanter {
public:
    CellPlanter(const Recipe& recipe, BoardLayout layout, Dice& dice)
        : recipe_(recipe),
          layout_(std::move(layout)),
          dice_(dice),
          houses_(all_of_kind<House>(recipe.kept)) {}

    /// The route bends at `pieces` from the tray, of which some are `splitters`, and at `fixed` mirrors.
    std::optional<BoardLayout> plant(std::size_t pieces, std::size_t splitters, std::size_t fixed) {
        std::vector<OpenBeam> beams{first_beam()};
        for (std::size_t left = pieces + fixed; left > 0; --left) {
            std::swap(beams.back(), beams[dice_.below(beams.size())]);
            OpenBeam& beam = beams.back();
            if (!run(beam, false)) return std::nullopt;
            const std::size_t lot = dice_.below(left);
            const BoardCell straight = beam.way;
            beam.way = left_of(straight) * (dice_.chance(0.5) ? 1 : -1);
            const double angle = std::fmod(std::round(mirror_angle_between(straight, beam.way)), 180);
            if (lot < fixed) {
                --fixed;
                layout_.put(beam.at, layout_.diagonal("fixed", Mirror{true}, angle));
            } else if (lot < fixed + splitters) {
                --splitters;
                add_to_tray(layout_.diagonal("splitter", Splitter{}, angle), beam.at);
                beam.own_cells.clear();
                beams.push_back({beam.at, straight});
            } else {
                add_to_tray(layout_.diagonal("mirror", Mirror{true}, angle), beam.at);
            }
        }
        for (OpenBeam& beam : beams) {
            if (!end_in_a_house(beam)) return std::nullopt;
        }
        if (recipe_.with.colours && colours_used_ == 0 && all_of_kind<House>(recipe_.kept).empty())
            return std::nullopt;
        for (Object& piece : tray_) {
            piece.id = IdMaker(layout_.level.objects).make(piece.id);
            layout_.level.solution.push_back({piece.id, piece.position, piece.angle});
            piece.angle = 45;
            layout_.level.objects.add(piece);
        }
        return std::move(layout_);
    }

private:
    struct OpenBeam {
        BoardCell at;
        BoardCell way;
        std::vector<BoardCell> own_cells;  ///< Since the last splitter.
    };

    OpenBeam first_beam() {
        for (const Object& moon : all_of_kind<Light>(layout_.level))
            return {layout_.cell_at(moon.position), direction_of(90 * std::round(moon.angle / 90))};
        constexpr int most_tries = 20;
        OpenBeam beam{layout_.any_cell(dice_), dice_.pick(cell_ways)};
        for (int tries = 0; tries < most_tries && !layout_.is_spare(beam.at); ++tries)
            beam.at = layout_.any_cell(dice_);
        layout_.put(beam.at, {"moon", Light{}, PointShape{}, {}, heading_of(beam.way)});
        return beam;
    }

    // On to a spare cell some way off, or else to the first cell that is taken.
    bool run(OpenBeam& beam, bool until_taken) {
        const double side = beam.way.x != 0 ? layout_.cells.max.x : layout_.cells.max.y;
        const std::size_t steps = 1 + dice_.below(static_cast<std::size_t>(side) / 2 + 1);
        for (std::size_t step = 1;; ++step) {
            beam.at = beam.at + beam.way;
            if (!layout_.cells.contains(beam.at)) return false;
            if (layout_.taken.contains(beam.at)) return until_taken;
            if (step == steps && !until_taken) return layout_.is_spare(beam.at);
            if (!layout_.lit.insert(beam.at).second) crossings_.insert(beam.at);
            beam.own_cells.push_back(beam.at);
        }
    }

    void add_to_tray(Object piece, BoardCell cell) {
        piece.position = cell * layout_.level.cell;
        piece.player = {.step = 90, .grid = layout_.level.cell, .tray = true};
        layout_.taken.insert(cell);
        tray_.push_back(std::move(piece));
    }

    bool end_in_a_house(OpenBeam& beam) {
        constexpr double colour_chance = 0.85;
        if (!run(beam, !houses_.empty())) return false;
        std::erase_if(beam.own_cells, [&](BoardCell cell) { return crossings_.contains(cell); });
        Color wanted = Color::white;
        if (houses_.empty()) {
            if (recipe_.with.colours && !beam.own_cells.empty() && dice_.chance(colour_chance))
                wanted = primary_colours.at((first_colour_ + colours_used_) % primary_colours.size());
            layout_.put(beam.at, layout_.block("home", house_that_wants(wanted), house_share));
        } else {
            const auto house = std::ranges::find(
                houses_, beam.at, [&](const Object& each) { return layout_.cell_at(each.position); });
            if (house == houses_.end()) return false;
            wanted = house->as<House>()->color.value_or(Color::white);
            houses_.erase(house);
        }
        if (wanted == Color::white) return true;
        ++colours_used_;
        if (beam.own_cells.empty()) return false;
        layout_.put(dice_.pick(beam.own_cells), layout_.block("filter", Filter{wanted}, house_share));
        return true;
    }

    const Recipe& recipe_;
    BoardLayout layout_;
    Dice& dice_;
    std::vector<Object> houses_;  ///< Those that are kept and still dark.
    std::vector<Object> tray_;
    std::set<BoardCell> crossings_;
    std::size_t first_colour_ = dice_.below(primary_colours.size());
    std::size_t colours_used_ = 0;
};

void add_wall_cell(BoardLayout& layout, BoardCell cell) {
    layout.walls.insert(cell);
    layout.taken.insert(cell);
}

// Rock that is there for no reason keeps the rest from spelling out the route.
void add_outcrops(BoardLayout& layout, Dice& dice) {
    constexpr double cells_of_an_outcrop = 30;
    const Vec2 size = layout.cells.max;
    for (int outcrop = 0; outcrop < size.x * size.y / cells_of_an_outcrop; ++outcrop) {
        BoardCell cell = layout.any_cell(dice);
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
    const auto goes_on = [&] {
        return detours.size() < most_listed && meter.done() < end && !meter.cancelled();
    };
    while (const std::optional<Arrangement> win = prover.next_win(trials, meter, goes_on)) {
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
    for (const BoardCell cell : layout.all_cells()) {
        if (layout.is_spare(cell)) add_wall_cell(layout, cell);
    }
    return !has_one_solution(Puzzle(with_walls(layout)), meter);
}

// A decoy is in the way as a wall is, but looks as if it might help.
void block(BoardLayout& layout, BoardCell cell, const Ingredients& with, Dice& dice) {
    constexpr double wall_chance = 0.3;
    constexpr double filter_chance = 0.4;
    const auto is_wall = [&](BoardCell way) { return layout.walls.contains(cell + way); };
    if (!with.decoys ||
        (layout.decoys > 0 && (std::ranges::any_of(cell_ways, is_wall) || dice.chance(wall_chance))))
        return add_wall_cell(layout, cell);
    ++layout.decoys;
    if (with.colours && dice.chance(filter_chance))
        return layout.put(cell, layout.block("filter", Filter{dice.pick(primary_colours)}, house_share));
    layout.put(cell, layout.diagonal("fixed", Mirror{true}, dice.chance(0.5) ? 45 : 135));
}

BoardCell best_cell_against(const std::vector<std::set<BoardCell>>& detours, const BoardLayout& layout,
                            Dice& dice) {
    constexpr double least_luck = 0.85;
    // Wall cells that touch become one rock.
    constexpr double worth_of_joining = 1.15;
    std::map<BoardCell, double> worth;
    for (const std::set<BoardCell>& cells : detours) {
        for (const BoardCell cell : cells) ++worth[cell];
    }
    for (auto& [cell, value] : worth) {
        const bool joins = std::ranges::any_of(
            cell_ways, [&, at = cell](BoardCell way) { return layout.walls.contains(at + way); });
        value *= dice.between(least_luck, 1) * (joins ? worth_of_joining : 1);
    }
    return std::ranges::max_element(worth, {}, &std::pair<const BoardCell, double>::second)->first;
}

bool leave_one_solution(BoardLayout& layout, const Ingredients& with, Dice& dice, Meter& meter) {
    constexpr int cells_counted_for_outcrops = 3;
    constexpr int blocks_between_listings = 3;
    constexpr double cells_per_block = 5;
    const double most_blocked = layout.cells.max.x * layout.cells.max.y / cells_per_block;
    for (int blocked = 0; blocked < most_blocked;) {
        std::optional<std::vector<std::set<BoardCell>>> detours = detours_of(layout, meter);
        if (!detours) {
            // Too many cases to list.
            add_outcrops(layout, dice);
            blocked += cells_counted_for_outcrops;
            continue;
        }
        if (detours->empty()) return true;
        for (int now = 0; now < blocks_between_listings && !detours->empty(); ++now, ++blocked) {
            const BoardCell cell = best_cell_against(*detours, layout, dice);
            block(layout, cell, with, dice);
            std::erase_if(*detours, [&](const std::set<BoardCell>& cells) { return cells.contains(cell); });
        }
    }
    return false;
}

// Opens a wall cell or blocks a spare one, away from the meant light and the floor.
void change_a_cell(BoardLayout& layout, const Ingredients& with, Dice& dice) {
    const BoardCell cell = layout.any_cell(dice);
    if (cell.y == layout.cells.max.y) return;
    if (layout.walls.erase(cell) > 0) {
        layout.taken.erase(cell);
    } else if (layout.is_spare(cell)) {
        block(layout, cell, with, dice);
    }
}

// Most boards with one solution fall to working back from the houses. This opens and closes false trails, a
// few cells at a time, until the model player needs as much thought as the recipe asks for.
Level with_false_trails(BoardLayout layout, const Recipe& recipe, Dice& dice, Meter& meter) {
    // A board that already misleads is the likelier to mislead further.
    constexpr int least_tries = 10;
    constexpr int cells_changed = 6;
    Level level = with_walls(layout);
    std::optional<Thinking> best = thinking_for_solution(level, meter);
    for (int in_vain = 0; best && best->rating() != recipe.difficulty &&
                          in_vain < least_tries << best->rating() && !meter.cancelled();
         ++in_vain) {
        BoardLayout next = layout;
        for (int changed = 0; changed < cells_changed; ++changed) change_a_cell(next, recipe.with, dice);
        Level changed = with_walls(next);
        const std::optional<Thinking> thinking = thinking_for_solution(changed, meter);
        if (!is_nearer_the_recipe(thinking, *best, recipe) || !has_one_solution(Puzzle(changed), meter))
            continue;
        best = thinking;
        layout = std::move(next);
        level = std::move(changed);
        in_vain = 0;
    }
    return level;
}

}  // namespace

bool has_one_solution(const Puzzle& puzzle, Meter& meter) {
    Meter counting({.work = usual_analysis_work / 2, .threads = 1});
    const SolutionCount count = count_solutions(puzzle, counting).value_or(SolutionCount{});
    meter.add(counting.done());
    return count.is_all && count.found.size() == 1;
}

std::optional<Level> make_board(const Recipe& recipe, Dice& dice, Meter& meter) {
    constexpr int most_plantings = 2000;
    constexpr std::size_t most_on_an_open_board = 5;
    constexpr std::array<std::size_t, 5> usual_pieces{2, 3, 3, 4, 4};
    // Of the board. A puzzle in one corner leaves the rest of it idle.
    constexpr Vec2 least_spread{0.6, 0.3};
    constexpr std::size_t work_of_a_planting = 2;
    const std::size_t wanted =
        recipe.pieces > 0 ? recipe.pieces : usual_pieces_for(recipe, usual_pieces) + dice.below(2);
    const std::size_t splitters =
        std::max(recipe.with.splitters ? 1 + dice.below(wanted / 6 + 1) : 0, least_splitters_for(recipe));
    // A way round fixed mirrors is harder to see from the houses.
    const std::size_t least_fixed = recipe.difficulty > usual_generated_difficulty ? 2 : 0;
    const std::size_t fixed = recipe.with.decoys ? least_fixed + dice.below(3) : 0;
    BoardLayout empty = empty_layout(recipe.kept);
    // The tray covers the lowest row, so that is the floor.
    for (int column = 1; recipe.kept.objects.empty() && column <= empty.cells.max.x; ++column)
        add_wall_cell(empty, {1.0 * column, empty.cells.max.y});
    for (int plantings = 0; plantings < most_plantings; ++plantings) {
        meter.add(work_of_a_planting);
        std::optional<BoardLayout> layout =
            CellPlanter(recipe, empty, dice).plant(std::max(wanted, splitters), splitters, fixed);
        if (!layout) continue;
        const Vec2 spread = bounds_of(std::vector(layout->lit.begin(), layout->lit.end())).size();
        if (layout->lit.empty() || spread.x < least_spread.x * empty.cells.max.x ||
            spread.y < least_spread.y * empty.cells.max.y)
            continue;
        if (has_a_win_within(*layout, meter)) continue;
        // Many pieces need a narrower board, or their cases would take too long to list.
        for (std::size_t pieces = std::min(wanted, most_on_an_open_board); pieces <= wanted; ++pieces)
            add_outcrops(*layout, dice);
        if (!leave_one_solution(*layout, recipe.with, dice, meter)) return std::nullopt;
        if (recipe.with.decoys && layout->decoys == 0) return std::nullopt;
        return with_false_trails(std::move(*layout), recipe, dice, meter);
    }
    return std::nullopt;
}

}  // namespace moonbeam
