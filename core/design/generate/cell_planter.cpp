#include "core/design/generate/cell_planter.hpp"

#include "core/light/aiming.hpp"

namespace moonbeam {
namespace {

class CellPlanter {
public:
    CellPlanter(const Recipe& recipe, BoardLayout layout, Dice& dice)
        : recipe_(recipe),
          layout_(std::move(layout)),
          dice_(dice),
          houses_(all_of_kind<House>(recipe.kept)) {}

    std::optional<BoardLayout> plant(std::size_t pieces, std::size_t splitters, std::size_t fixed) {
        std::vector<Shaft> shafts{first_shaft()};
        for (std::size_t left = pieces + fixed; left > 0; --left) {
            std::swap(shafts.back(), shafts[dice_.below(shafts.size())]);
            Shaft& shaft = shafts.back();
            if (!run(shaft, false)) return std::nullopt;
            const std::size_t lot = dice_.below(left);
            const BoardCell straight = shaft.way;
            shaft.way = left_of(straight) * (dice_.chance(0.5) ? 1 : -1);
            const double angle = std::fmod(std::round(mirror_angle_between(straight, shaft.way)), 180);
            if (lot < fixed) {
                --fixed;
                layout_.put(shaft.at, layout_.diagonal("fixed", Mirror{true}, angle));
            } else if (lot < fixed + splitters) {
                --splitters;
                add_to_tray(layout_.diagonal("splitter", Splitter{}, angle), shaft.at);
                shaft.own_cells.clear();
                shafts.push_back({shaft.at, straight});
            } else {
                add_to_tray(layout_.diagonal("mirror", Mirror{true}, angle), shaft.at);
            }
        }
        for (Shaft& shaft : shafts) {
            if (!end_in_a_house(shaft)) return std::nullopt;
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
    struct Shaft {
        BoardCell at;
        BoardCell way;
        std::vector<BoardCell> own_cells;  ///< Since the last splitter.
    };

    BoardCell any_cell() {
        const Vec2 place = dice_.within(layout_.cells.grown(0.49));
        return {std::round(place.x), std::round(place.y)};
    }

    Shaft first_shaft() {
        for (const Object& moon : all_of_kind<Light>(layout_.level))
            return {layout_.cell_at(moon.position), direction_of(90 * std::round(moon.angle / 90))};
        Shaft shaft{any_cell(), dice_.pick(cell_ways)};
        for (int tries = 0; tries < 20 && !layout_.is_spare(shaft.at); ++tries) shaft.at = any_cell();
        layout_.put(shaft.at, {"moon", Light{}, PointShape{}, {}, heading_of(shaft.way)});
        return shaft;
    }

    // On to a spare cell some way off, or else to the first cell that is taken.
    bool run(Shaft& shaft, bool until_taken) {
        const double side = shaft.way.x != 0 ? layout_.cells.max.x : layout_.cells.max.y;
        const std::size_t steps = 1 + dice_.below(static_cast<std::size_t>(side) / 2 + 1);
        for (std::size_t step = 1;; ++step) {
            shaft.at = shaft.at + shaft.way;
            if (!layout_.cells.contains(shaft.at)) return false;
            if (layout_.taken.contains(shaft.at)) return until_taken;
            if (step == steps && !until_taken) return layout_.is_spare(shaft.at);
            if (!layout_.lit.insert(shaft.at).second) crossings_.insert(shaft.at);
            shaft.own_cells.push_back(shaft.at);
        }
    }

    void add_to_tray(Object piece, BoardCell cell) {
        piece.position = cell * layout_.level.cell;
        piece.player = {.step = 90, .grid = layout_.level.cell, .tray = true};
        layout_.taken.insert(cell);
        tray_.push_back(std::move(piece));
    }

    bool end_in_a_house(Shaft& shaft) {
        if (!run(shaft, !houses_.empty())) return false;
        std::erase_if(shaft.own_cells, [&](BoardCell cell) { return crossings_.contains(cell); });
        Color wanted = Color::white;
        if (houses_.empty()) {
            if (recipe_.with.colours && !shaft.own_cells.empty() && dice_.chance(0.85))
                wanted = primary_colours.at((first_colour_ + colours_used_) % primary_colours.size());
            layout_.put(shaft.at, layout_.block("home", house_that_wants(wanted), house_share));
        } else {
            const auto house = std::ranges::find(
                houses_, shaft.at, [&](const Object& each) { return layout_.cell_at(each.position); });
            if (house == houses_.end()) return false;
            wanted = house->as<House>()->color.value_or(Color::white);
            houses_.erase(house);
        }
        if (wanted == Color::white) return true;
        ++colours_used_;
        if (shaft.own_cells.empty()) return false;
        layout_.put(dice_.pick(shaft.own_cells), layout_.block("filter", Filter{wanted}, house_share));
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

}  // namespace

std::optional<BoardLayout> plant_cells(const Recipe& recipe, const BoardLayout& layout, const CellPlan& plan,
                                       Dice& dice) {
    return CellPlanter(recipe, layout, dice).plant(plan.pieces, plan.splitters, plan.fixed_mirrors);
}

}  // namespace moonbeam
