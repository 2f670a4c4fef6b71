#include "tests/support/puzzles/halls.hpp"

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"
#include "core/geometry/angle.hpp"
#include "core/light/aiming.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam::test {
namespace {

class HallMaker {
public:
    HallMaker(std::uint64_t seed, bool stepped) : dice_(seed), stepped_(stepped) {
        solved_.size = {400, 300};
    }

    Level make() {
        for (std::size_t count = 3 + dice_.below(4); count > 0; --count) add(any_optic());
        optics_ = solved_.objects.size();
        Light light;
        if (dice_.chance(0.15)) light = {Color::yellow, 2, dice_.pick(std::array{0.0, 20.0}), 16};
        add({"", light, PointShape{}});
        solved_.objects.edit(optics_, [&](Object& moon) {
            moon.angle = snapped(heading_of(target_for(optics_) - moon.position));
        });
        aim_in_turn();
        for (std::size_t count = dice_.below(8); count > 0; --count) {
            const Level before = solved_;
            add_wall();
            if (legs().size() < trace_light(before, short_light()).legs.size()) solved_ = before;
        }
        add_goal(House{});
        if (dice_.chance(0.2)) add_goal(dice_.chance(0.5) ? Kind{House{}} : Kind{Checkpoint{}});

        Level level = solved_;
        for (std::size_t i = 0, pieces = 0; i < level.objects.size(); ++i) {
            if (!dice_.chance(i < optics_ ? 0.8 : 0.15) || (stepped_ && ++pieces > 3)) continue;
            level.objects.edit(i, [&](Object& piece) { hand_over(piece); });
            if (const auto move = move_between(level.objects[i], solved_.objects[i]))
                level.solution.push_back(*move);
        }
        return level;
    }

private:
    static constexpr double step = 30;
    static TraceLimits short_light() { return {.bounces_per_light = 20}; }

    std::vector<Leg> legs() const { return trace_light(solved_, short_light()).legs; }

    double snapped(double angle) const {
        return stepped_ ? wrap_degrees(7.5 * std::round(angle / 7.5)) : angle;
    }

    void add(Object object) {
        const auto is_near = [&](const Object& other) {
            return distance(other.position, object.position) < 50;
        };
        for (int tries = 0; tries == 0 || (tries < 4 && std::ranges::any_of(solved_.objects, is_near));
             ++tries) {
            const Vec2 place = dice_.within(solved_.bounds().grown(-40));
            object.position = {10 * std::round(place.x / 10), 10 * std::round(place.y / 10)};
        }
        object.angle = snapped(dice_.between(0, 360));
        add_as_it_is(std::move(object));
    }

    void add_as_it_is(Object object) {
        object.id = "o" + std::to_string(solved_.objects.size());
        solved_.objects.add(std::move(object));
    }

    Object any_optic() {
        Object optic{"", Mirror{dice_.chance(0.3)}, SegmentShape{dice_.pick(std::array{30.0, 50.0, 70.0})}};
        if (dice_.chance(0.15)) optic.kind = Splitter{};
        if (dice_.chance(0.12)) {
            Filter filter{dice_.pick(std::array{Color::red, Color::cyan})};
            filter.one_way = dice_.chance(0.3);
            optic.kind = filter;
        }
        return optic;
    }

    // Mostly on the next optic, and never on that one itself.
    Vec2 target_for(std::size_t source) {
        const std::size_t skipped = dice_.chance(0.6) ? 0 : dice_.below(optics_ - 1);
        const Segment edge = outline_of(solved_.objects[(source + 1 + skipped) % optics_]).edge(0);
        return lerp(edge.a, edge.b,
                    dice_.pick(std::array{0.0, 0.5, 0.5, dice_.between(0, 1), dice_.between(0.3, 0.7)}));
    }

    void aim_in_turn() {
        std::vector<bool> is_aimed(optics_);
        for (std::size_t round = 0; round < optics_; ++round) {
            for (const Leg& leg : legs()) {
                if (!leg.object || *leg.object >= optics_ || is_aimed[*leg.object]) continue;
                is_aimed[*leg.object] = true;
                const Vec2 target = target_for(*leg.object);
                solved_.objects.edit(*leg.object, [&](Object& optic) {
                    if (can_be_aimed(optic) && distance(target, optic.position) > 40)
                        aim_mirror(optic, {leg.from, leg.direction}, target);
                    optic.angle = snapped(optic.angle);
                });
                break;
            }
        }
    }

    // Mostly the last.
    Leg any_leg() { return dice_.chance(0.7) ? legs().back() : dice_.pick(legs()); }

    // Most of them end just beside the light.
    void add_wall() {
        constexpr double half = 25;
        Object wall{"", Wall{}, SegmentShape{2 * half}};
        if (dice_.chance(0.25)) {
            if (dice_.chance(0.5))
                wall.shape = dice_.chance(0.5) ? Shape{BoxShape{{20, 20}}} : Shape{CircleShape{10}};
            return add(wall);
        }
        const Leg leg = dice_.pick(legs());
        wall.angle =
            wrap_degrees(heading_of(leg.direction) + dice_.between(20, 160) + (dice_.chance(0.5) ? 180 : 0));
        wall.position = lerp(leg.from, leg.to, dice_.between(0, 1)) +
                        direction_of(wall.angle) * (half + dice_.pick(std::array{1e-4, 1e-2, 1.0, 10.0}));
        add_as_it_is(wall);
    }

    void add_goal(const Kind& kind) {
        const Leg leg = any_leg();
        const double size = dice_.pick(std::array{1e-3, 1.0, 12.0});
        add_as_it_is({"", kind, dice_.chance(0.7) ? Shape{BoxShape{{size, size}}} : Shape{CircleShape{size}},
                      lerp(leg.from, leg.to, dice_.between(0.2, 0.9))});
    }

    // Some start as the solution has them.
    void hand_over(Object& piece) {
        const bool starts_solved = dice_.chance(0.3);
        if (dice_.chance(0.25)) {
            const Vec2 along = direction_of(45 * static_cast<double>(dice_.below(8))) * 20;
            piece.player.rail = {{}, along * 2};
            if (dice_.chance(0.3)) piece.player.rail.push_back(along * 2 + left_of(along));
            piece.player.grid = stepped_ ? 20 : 0;
            if (!starts_solved) move_along_rail(piece, piece.position + along);
            if (stepped_ || dice_.chance(0.5)) return;
        }
        piece.player.rotate = true;
        piece.player.step = stepped_ || dice_.chance(0.15) ? step : 0;
        if (dice_.chance(0.25))
            piece.player.range = Vec2{wrap_degrees(piece.angle - step), wrap_degrees(piece.angle + 3 * step)};
        if (!starts_solved)
            piece.angle = wrap_degrees(piece.angle + step * static_cast<double>(1 + dice_.below(11)));
    }

    Dice dice_;
    bool stepped_;
    Level solved_;
    std::size_t optics_ = 0;  ///< They are its first objects.
};

}  // namespace

Level hall_of_mirrors(std::uint64_t seed, bool stepped) {
    return HallMaker(seed, stepped).make();
}

}  // namespace moonbeam::test
