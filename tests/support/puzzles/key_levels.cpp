#include "tests/support/puzzles/key_levels.hpp"

#include <set>

#include "core/light/tracer.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

constexpr double key_cell = 40;
constexpr double key_side = 8 * key_cell;

class KeyLevelMaker {
public:
    explicit KeyLevelMaker(std::uint64_t seed) : dice_(seed) { level_.size = {key_side, key_side}; }

    Level make() {
        const bool has_colours = dice_.chance(0.2);
        add(light("", {}, 0, has_colours ? Color::red : Color::white), Vec2{key_cell, 4 * key_cell});
        if (has_colours || dice_.chance(0.15))
            add(light("", {}, 90, has_colours ? Color::blue : Color::white), Vec2{4 * key_cell, key_cell});
        for (std::size_t pieces = dice_.chance(0.4) ? 3 : 2; pieces > 0; --pieces) add_piece();
        for (std::size_t fixed = dice_.below(3); fixed > 0; --fixed) {
            const Kind kind = dice_.chance(0.5) ? Kind{Splitter{}} : Mirror{true};
            add({"", kind, SegmentShape{24}, {}, dice_.pick(std::array{45.0, 135.0})}, lit_place(0));
        }
        // The holds are short, since the plain judge plays them tick by tick.
        House home{dice_.pick(std::array{0.0, 0.05, 0.5})};
        if (has_colours && dice_.chance(0.5)) home.color = Color::red;
        add(box("", home, {}, {16, 16}), lit_place(2));
        std::set<std::string> channels;
        for (std::size_t switches = 1 + dice_.below(3); switches > 0; --switches) {
            Switch control{dice_.chance(0.6) ? "a" : "b"};
            control.latch = dice_.chance(0.55);
            if (!control.latch && dice_.chance(0.5)) control.linger = dice_.chance(0.5) ? 0.035 : 0.07;
            if (has_colours && dice_.chance(0.4))
                control.color = dice_.pick(std::array{Color::red, Color::blue});
            if (add_aside(box("", control, {}, {16, 16}))) channels.insert(control.channel);
        }
        for (const std::string& channel : channels) {
            for (std::size_t gates = dice_.chance(0.3) ? 2 : 1; gates > 0; --gates) add_gate(channel);
        }
        if (dice_.chance(0.15)) add_aside(box("", Sleeper{}, {}, {16, 16}));
        if (dice_.chance(0.1)) add(circle("", Checkpoint{}, {}, 6), lit_place(0));
        return level_;
    }

private:
    void add(Object object, std::optional<Vec2> place) {
        if (!place) return;
        object.id = "o" + std::to_string(level_.objects.size());
        object.position = *place;
        taken_.insert(*place);
        level_.objects.add(std::move(object));
    }

    // Where the light can get to, but where it does not hide the house.
    bool add_aside(const Object& object) {
        constexpr int places = 4;
        constexpr int looks = 40;
        const Level before = level_;
        for (int place = 0; place < places; ++place) {
            add(object, lit_place(1));
            for (int look = 0; look < looks && level_.objects.size() > before.objects.size(); ++look) {
                if (some_light().all_houses_lit()) return true;
            }
            level_ = before;
        }
        return false;
    }

    // With the pieces turned at random, and without the gates.
    Trace some_light() {
        Level turned = level_;
        for (std::size_t i = 0; i < turned.objects.size(); ++i) {
            turned.objects.edit(i, [&](Object& object) {
                if (object.player.step > 0)
                    object.angle += object.player.step * static_cast<double>(dice_.below(8));
                if (object.player.tray) object.player.tray = dice_.chance(0.3);
                object.scenery = object.is<Gate>();
            });
        }
        return trace_light(turned);
    }

    // A free cell on a leg that has had so many turns, if one is soon found, and otherwise on any leg.
    std::optional<Vec2> lit_place(std::size_t turns) {
        constexpr int tries = 40;
        for (int i = 0; i < tries; ++i) {
            const Trace light = some_light();
            const std::size_t number = dice_.below(light.legs.size());
            const Leg& leg = light.legs[number];
            const Vec2 along =
                leg.from + leg.direction * (key_cell * static_cast<double>(1 + dice_.below(4)));
            const Vec2 place{std::round(along.x), std::round(along.y)};
            if ((number >= turns || i > tries / 2) &&
                distance(leg.from, along) + 1 < distance(leg.from, leg.to) && !taken_.contains(place))
                return place;
        }
        return std::nullopt;
    }

    void add_piece() {
        const Kind kind = dice_.chance(0.2) ? Kind{Splitter{}} : Mirror{dice_.chance(0.5)};
        Object piece{"", kind, SegmentShape{24}, {}, 45 + 90 * static_cast<double>(dice_.below(4))};
        piece.player.rotate = true;
        piece.player.step = 90;
        // It stands either in the light or beside it.
        if (dice_.chance(0.25)) {
            piece.player.grid = key_cell / 2;
            piece.player.rail = {{0, 0}, {key_cell / 2, 0}};
            piece.player.step = 180;
            piece.player.tray = dice_.chance(0.5);
        }
        add(piece, lit_place(0));
    }

    // Mostly it bars the way to a goal.
    void add_gate(const std::string& channel) {
        constexpr int tries = 30;
        const Gate gate{channel, dice_.chance(0.25), dice_.chance(0.4)};
        const GoalRole barred = dice_.chance(0.65) ? GoalRole::fill : GoalRole::work_gates;
        for (int i = 0; i < tries; ++i) {
            for (const Leg& leg : some_light().legs) {
                const Vec2 place = leg.to - leg.direction * 6;
                if (leg.object && level_.objects[*leg.object].facts().goal == barred)
                    return add({"", gate, SegmentShape{8}, {}, std::round(leg.heading_in()) + 90},
                               Vec2{std::round(place.x), std::round(place.y)});
            }
        }
    }

    Dice dice_;
    Level level_;
    std::set<Vec2> taken_;
};

}  // namespace

Level key_level(std::uint64_t seed) {
    return KeyLevelMaker(seed).make();
}

Level key_and_door(const Switch& key, double slit) {
    Level level =
        level_of({light("moon", {100, 100}), with_rights(mirror("m", {400, 100}, 200), {.rotate = true}),
                  circle("key", key, {250, 400}, 20), house("home", {600, 400}),
                  chain("west", Wall{}, {{450, 1000}, {450, 300}, {500, 300}}),
                  wall("east", {570, 300}, {1000, 300}), chain("door", Gate{}, {{500, 300}, {533, 300}}),
                  chain("leaf", Gate{}, {{533 + slit, 300}, {570, 300}})});
    level.solution = {{"m", {}, 238}, {"m", {}, 208, {}, ticks_per_second}};
    return level;
}

}  // namespace moonbeam::test
