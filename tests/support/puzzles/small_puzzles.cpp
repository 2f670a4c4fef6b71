#include "tests/support/puzzles/small_puzzles.hpp"

#include "core/solve/puzzle/dice.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

constexpr double small_cell = 40;
constexpr std::size_t small_side = 4;

class SmallPuzzleMaker {
public:
    SmallPuzzleMaker(std::uint64_t seed, bool stepped) : dice_(seed), stepped_(stepped) {
        level_.size = Vec2{1, 1} * (small_cell * (small_side + 1));
    }

    Level make() {
        const bool has_colors = dice_.chance(0.3);
        Object moon = light("", {}, 0, has_colors && dice_.chance(0.3) ? any_color() : Color::white);
        if (dice_.chance(0.15)) moon.player.step = stepped_ ? 90 : 0;
        moon.player.rotate = moon.player.step > 0 || (!stepped_ && dice_.chance(0.15));
        add(moon, 90);
        if (dice_.chance(0.15)) add(light("", {}, 0, any_color()), 90);
        for (std::size_t houses = dice_.chance(0.25) ? 2 : 1; houses > 0; --houses) {
            House house;
            if (has_colors && dice_.chance(0.6)) house.color = any_color();
            add(dice_.chance(0.7) ? box("", house, {}, {24, 24}) : circle("", house, {}, 12), 90);
        }
        for (std::size_t count = dice_.below(4); count > 0; --count) add(any_optic(has_colors), 45);
        if (dice_.chance(0.2)) add(box("", Sleeper{}, {}, {20, 20}), 90);
        if (dice_.chance(0.15)) add(circle("", Checkpoint{}, {}, 10), 90);
        if (dice_.chance(0.15)) add(box("", Zone{}, {}, {small_cell, small_cell}), 90);
        if (dice_.chance(0.2)) {
            Gate gate;
            gate.open = dice_.chance(0.3);
            add({"", gate, SegmentShape{2 * small_cell}}, 90);
            add(box("", Switch{}, {}, {20, 20}), 90);
        }
        Object piece;
        for (std::size_t i = 0, count = dice_.chance(0.4) ? 3 : 2; i < count; ++i) {
            if (i == 0 || dice_.chance(0.7)) piece = with_rights(any_optic(has_colors), any_rights());
            add(piece, 45);
        }
        return level_;
    }

private:
    Color any_color() {
        return dice_.pick(std::array{Color::red, Color::blue, Color::magenta, Color::yellow});
    }

    Object any_optic(bool has_colors) {
        const double roll = dice_.between(0, 1);
        Object optic = mirror("", {}, 0, dice_.pick(std::array{30.0, 40.0, 40.0, 60.0}), dice_.chance(0.6));
        if (roll < 0.3) optic.kind = Splitter{};
        if (roll > 0.85) optic.kind = Wall{};
        if (has_colors && roll > 0.6 && roll < 0.85) optic.kind = Filter{any_color()};
        if (dice_.chance(0.1)) optic.shape = BoxShape{{20, 20}};
        return optic;
    }

    PlayerRights any_rights() {
        const std::vector<Vec2> rail{{-small_cell, 0}, {small_cell, 0}, {small_cell, small_cell}};
        if (!stepped_)
            return dice_.pick(std::array<PlayerRights, 5>{{{.rotate = true},
                                                           {.rotate = true},
                                                           {.range = Vec2{20, 160}},
                                                           {.rail = rail},
                                                           {.rotate = true, .rail = rail}}});
        return dice_.pick(std::array<PlayerRights, 6>{{{.step = 45},
                                                       {.step = 22.5, .range = Vec2{0, 135}},
                                                       {.grid = small_cell / 2, .rail = rail},
                                                       {.grid = small_cell},
                                                       {.grid = small_cell, .tray = true},
                                                       {.step = 90, .grid = 2 * small_cell, .tray = true}}});
    }

    void add(Object object, double step) {
        const auto any = [&] { return small_cell * static_cast<double>(1 + dice_.below(small_side)); };
        const auto is_there = [&](const Object& other) { return other.position == object.position; };
        do {
            object.position = {any(), any()};
        } while (std::ranges::any_of(level_.objects, is_there));
        object.angle = std::fmod(step * static_cast<double>(dice_.below(8)), 360);
        object.id = "o" + std::to_string(level_.objects.size());
        level_.objects.add(std::move(object));
    }

    Dice dice_;
    bool stepped_;
    Level level_;
};

}  // namespace

Level small_puzzle(std::uint64_t seed, bool stepped) {
    return SmallPuzzleMaker(seed, stepped).make();
}

}  // namespace moonbeam::test
