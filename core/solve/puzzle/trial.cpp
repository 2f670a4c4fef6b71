#include "core/solve/puzzle/trial.hpp"

#include <functional>
#include <map>

#include "core/game/tray_rule.hpp"
#include "core/game/work.hpp"
#include "core/light/aiming.hpp"

namespace moonbeam {
namespace {

// A win that needs more light than this is not looked for.
constexpr TraceLimits trial_limits{.bounces_per_light = 300,
                                   .total_bounces = 20'000,
                                   .total_tests = 2'000'000,
                                   .total_fan_beams = 4000,
                                   .threads = 1};

// A try of an ordinary level costs about as much as posing this many objects.
constexpr std::size_t work_of_a_try = 32;

template <class Visit>
void visit_useful_beams(const Trace& trace, const Visit& visit) {
    for (const Beam& beam : trace.beams) {
        const Leg& last = trace.legs_of(beam).back();
        const Reception* goal =
            last.event == Event::absorb && last.object ? trace.light_on(*last.object) : nullptr;
        if (goal == nullptr || !goal->lit) continue;
        std::vector<Leg> legs;
        for (const Beam* part = &beam; part != nullptr;
             part = part->parent ? &trace.beams[*part->parent] : nullptr)
            legs.insert(legs.begin(), trace.legs_of(*part).begin(), trace.legs_of(*part).end());
        visit(beam.light, legs);
    }
}

bool is_counted_in_routes(const Puzzle& puzzle, ObjectIndex object) {
    const std::optional<std::size_t> piece = puzzle.piece_of(object);
    return piece && puzzle.pieces()[puzzle.pieces()[*piece].first_twin].twins_to_pass > 1;
}

// Gives twins that are counted the names of their sort in turn.
class TwinNames {
public:
    ObjectIndex name_of(const Puzzle& puzzle, ObjectIndex object) {
        if (!is_counted_in_routes(puzzle, object)) return object;
        const std::vector<ObjectIndex> twins = puzzle.twins_of(object);
        std::vector<ObjectIndex>& met = met_[twins.front()];
        if (std::ranges::count(met, object) == 0) met.push_back(object);
        return twins[static_cast<std::size_t>(std::ranges::find(met, object) - met.begin())];
    }

private:
    std::map<ObjectIndex, std::vector<ObjectIndex>> met_;  ///< By first twin.
};

}  // namespace

Trial::Trial(const Puzzle& puzzle)
    : puzzle_(puzzle),
      bench_(puzzle),
      moves_(has_motion(puzzle.level())),
      has_bodies_(has_bodies(puzzle.level())),
      longest_hold_(longest_hold(puzzle.level())),
      work_of_points_(work_of_points(puzzle.level())) {}

bool Trial::is_legal(std::size_t piece) {
    return bench_.present().poses[piece] == puzzle_.start().poses[piece] ||
           !bench_.placements().fault_of(puzzle_.pieces()[piece].object);
}

bool Trial::is_out_of_reach(std::size_t piece) {
    const auto can_be_moved = [&](std::size_t object) {
        return puzzle_.level().objects[object].player.any();
    };
    return bench_.present().poses[piece] != puzzle_.start().poses[piece] &&
           bench_.placements().is_barred_in_any_order(puzzle_.pieces()[piece].object, can_be_moved);
}

void Trial::light_at(Tick tick, Trace& trace) {
    constexpr int most_gate_answers = 8;
    bench_.rest_gates();
    for (int answers = 0;; ++answers) {
        stop_if_asked();
        bench_.trace_at(tick, trial_limits, trace);
        work_ += 1 + trace.legs.size() / 32 + puzzle_.level().objects.size() / 128 +
                 (work_of_points_ + work_of_nesting(trace)) / work_of_a_try;
        if (answers == most_gate_answers || !bench_.answer_gates(trace)) return;
    }
}

double Trial::lasting() {
    if (!moves_) return 1;
    const Tick stride = std::max<Tick>(1, longest_hold_ / 24);
    Tick span = 1;
    for (const Tick way : {stride, -stride}) {
        for (Tick tick = bench_.present().moment + way; span < longest_hold_ && tick >= 0; tick += way) {
            light_at(tick, light_at_other_tick_);
            if (!light_at_other_tick_.meets_goals()) break;
            span += stride;
        }
    }
    return std::min(1.0, static_cast<double>(span) / static_cast<double>(longest_hold_));
}

std::optional<ObjectIndex> Trial::unused_piece(const Trace& trace) const {
    return unused_tray_piece(puzzle_.level(), trace, [&](ObjectIndex i) {
        return bench_.present().poses[*puzzle_.piece_of(i)].on_board;
    });
}

bool Trial::wins(const Arrangement& arrangement) {
    arrange(arrangement);
    const Trace& trace = light();
    if (!trace.meets_goals() || unused_piece(trace)) return false;
    for (std::size_t piece = 0; piece < arrangement.poses.size(); ++piece) {
        if (!is_legal(piece)) return false;
    }
    return lasting() == 1;
}

std::optional<Tick> Trial::confirm(const Arrangement& arrangement, Meter& meter) {
    // A tick counts as a try, unless it takes more work than this.
    constexpr std::size_t work_of_a_plain_tick = 128;
    const Outcome outcome = play_out(puzzle_.level(), puzzle_.moves_to(arrangement), [&] {
                                return meter.cancelled();
                            }).value_or(Outcome{});
    const Tick ticks = moves_ || has_bodies_ ? std::min(patience, outcome.won_at.value_or(patience)) : 10;
    work_ += std::max(static_cast<std::size_t>(ticks), outcome.work / work_of_a_plain_tick);
    return outcome.won_at;
}

bool has_piece_out_of_reach(Trial& trial) {
    for (std::size_t piece = 0; piece < trial.puzzle().pieces().size(); ++piece) {
        if (trial.is_out_of_reach(piece)) return true;
    }
    return false;
}

ObjectIndex name_in_routes(const Puzzle& puzzle, ObjectIndex object) {
    const std::optional<std::size_t> piece = puzzle.piece_of(object);
    if (!piece || is_counted_in_routes(puzzle, object)) return object;
    return puzzle.pieces()[puzzle.pieces()[*piece].first_twin].object;
}

void tidy_way(const Puzzle& puzzle, Way& way) {
    for (ObjectIndex& object : way) object = name_in_routes(puzzle, object);
    // Bounces within one object, and the order of filters, do not make another idea.
    const auto is_filter = [&](ObjectIndex object) {
        return puzzle.level().objects[object].facts().material == Material::filter;
    };
    if (std::ranges::any_of(way, is_filter))
        std::sort(std::stable_partition(way.begin(), way.end() - 1, std::not_fn(is_filter)), way.end() - 1);
    way.erase(std::unique(way.begin(), way.end(),
                          [&](ObjectIndex a, ObjectIndex b) {
                              return a == b && !can_be_aimed(puzzle.level().objects[a]);
                          }),
              way.end());
}

Route route_of(const Puzzle& puzzle, const Trace& trace) {
    Route route;
    TwinNames names;
    visit_useful_beams(trace, [&](ObjectIndex light, const std::vector<Leg>& legs) {
        route.push_back({light});
        for (const Leg& leg : legs) route.back().push_back(leg.object.value_or(light));
        for (ObjectIndex& object : route.back()) object = names.name_of(puzzle, object);
        tidy_way(puzzle, route.back());
    });
    std::ranges::sort(route);
    route.erase(std::unique(route.begin(), route.end()), route.end());
    return route;
}

std::vector<Leg> useful_legs(const Trace& trace) {
    std::vector<Leg> all;
    visit_useful_beams(trace, [&](ObjectIndex, const std::vector<Leg>& legs) {
        all.insert(all.end(), legs.begin(), legs.end());
    });
    return all;
}

}  // namespace moonbeam
