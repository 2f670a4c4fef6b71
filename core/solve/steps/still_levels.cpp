#include "core/solve/steps/still_levels.hpp"

namespace moonbeam {
namespace {

// It stops light just as a house does, but no light counts as lighting it, so it is in no route.
Kind deaf_goal() {
    return Switch{"deaf", Color::none};
}

// `level` has no switch that works a gate.
void make_goals_of(SwitchSet goals, const Puzzle& puzzle, bool heeds_colours, Level& level) {
    level.use_whole_tray = false;
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        const bool is_asked_for = (goals & (object.is<House>() ? the_houses : puzzle.bit_of(i))) != 0;
        if (is_asked_for) {
            const House goal{0, heeds_colours ? wanted_color(object.kind) : std::nullopt};
            level.objects.edit(i, [&](Object& changed) { changed.kind = goal; });
        } else if (object.is<House>() || object.is<Sleeper>()) {
            level.objects.edit(i, [](Object& changed) { changed.kind = deaf_goal(); });
        } else if (object.is<Checkpoint>()) {
            level.objects.edit(i, [](Object& changed) { changed.scenery = true; });
        }
    }
}

}  // namespace

Signals signals_of(const Puzzle& puzzle, SwitchSet on) {
    Trace light;
    for (const ObjectIndex each : puzzle.switches())
        light.sensors.push_back({each, Color::none, (on & puzzle.bit_of(each)) != 0});
    Switches switches;
    switches.follow(puzzle.level(), light);
    return switches.signals();
}

Level with_switches_held(const Puzzle& puzzle, SwitchSet held, SwitchSet on) {
    // More switches never work fewer gates, so a gate is decided if the two extremes agree.
    const Signals least = signals_of(puzzle, on & held);
    const Signals most = signals_of(puzzle, on | ~held);
    Level level = puzzle.level();
    // The prefixes keep the channels of the three sorts apart, whatever they are called.
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].is<Switch>()) {
            level.objects.edit(i, [&](Object& object) {
                std::get<Switch>(object.kind)
                    .channel.insert(0, (held & puzzle.bit_of(i)) != 0 ? "held " : "live ");
            });
        } else if (level.objects[i].is<Gate>()) {
            level.objects.edit(i, [&](Object& object) {
                auto& gate = std::get<Gate>(object.kind);
                const bool is_decided = least.work(gate) == most.work(gate);
                gate.open = gate.open != least.work(gate);
                gate.channel.insert(0, is_decided ? "fixed " : "live ");
            });
        }
    }
    return level;
}

Level asking_for(const Puzzle& puzzle, SwitchSet goals, SwitchSet on) {
    Level level = with_switches_held(puzzle, ~SwitchSet{0}, on);
    if (goals != the_houses) {
        make_goals_of(goals, puzzle, /*heeds_colours=*/true, level);
        return level;
    }
    // The houses may have filled while the gates stood otherwise.
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].is<House>())
            level.objects.edit(i, [](Object& house) { std::get<House>(house.kind).hold = 0; });
    }
    return level;
}

std::optional<Level> asking_at_any_time_for(const Puzzle& puzzle, SwitchSet goals) {
    Level level = puzzle.level();
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        const bool moves = object.motion.any() || object.body() != nullptr;
        if (!moves && !object.is<Gate>()) continue;
        // Without something that only stops light, every beam goes at least as far.
        if (object.facts().material.value_or(Material::wall) != Material::wall || object.is<Light>())
            return std::nullopt;
        level.objects.edit(i, [](Object& gone) { gone.scenery = true; });
    }
    // The light that is let through must not spoil a colour.
    make_goals_of(goals, puzzle, /*heeds_colours=*/false, level);
    return level;
}

void freeze(Level& level, const Puzzle& puzzle, std::span<const std::size_t> pieces) {
    for (const std::size_t piece : pieces) {
        level.objects.edit(puzzle.pieces()[piece].object, [](Object& object) {
            // A goal counts even while it is in the tray, so that one is left as it is.
            if (!object.on_board() && object.facts().goal != GoalRole::none) return;
            object.scenery = object.scenery || !object.on_board();
            object.player = {};
        });
    }
}

}  // namespace moonbeam
