#include "core/solve/trial.hpp"

#include <functional>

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

}  // namespace

Trial::Trial(const Puzzle& puzzle)
    : puzzle_(puzzle),
      present_(puzzle.start()),
      level_(puzzle.level()),
      scene_(level_),
      moves_(has_motion(level_)),
      has_bodies_(has_bodies(level_)),
      longest_hold_(longest_hold(level_)),
      work_of_points_(work_of_points(level_)) {
    scene_.stop_merging();
}

void Trial::arrange(const Arrangement& arrangement) {
    for (std::size_t i = 0; i < arrangement.poses.size(); ++i) {
        const Pose& pose = arrangement.poses[i];
        if (pose == present_.poses[i]) continue;
        const Object& authored = puzzle_.authored(i);
        level_.objects.set(puzzle_.pieces()[i].object, {authored.id,
                                                        authored.kind,
                                                        authored.shape,
                                                        pose.position,
                                                        pose.angle,
                                                        {.tray = !pose.on_board},
                                                        authored.motion});
    }
    present_ = arrangement;
}

bool Trial::is_legal(std::size_t piece) const {
    return present_.poses[piece] == puzzle_.start().poses[piece] ||
           !placement_fault(level_, puzzle_.pieces()[piece].object);
}

bool Trial::is_out_of_reach(std::size_t piece) const {
    if (is_legal(piece)) return false;
    const auto can_be_moved = [&](std::size_t object) {
        return puzzle_.piece_of(static_cast<ObjectIndex>(object)).has_value();
    };
    return is_barred_in_any_order(level_, puzzle_.pieces()[piece].object, can_be_moved);
}

Trace Trial::light_at(Tick tick) {
    constexpr int most_gate_answers = 8;
    Channels worked;
    for (int answers = 0;; ++answers) {
        stop_if_asked();
        if (puzzle_.is_timed()) {
            Level posed = posed_at(level_, tick, worked);
            // Where bodies will be is left to `confirm`: after the start, they are taken to be out of the
            // way.
            for (std::size_t i = 0; has_bodies_ && tick > 0 && i < posed.objects.size(); ++i) {
                if (posed.objects[i].body() != nullptr)
                    posed.objects.edit(i, [](Object& body) { body.player.tray = true; });
            }
            scene_.update(posed);
        } else {
            scene_.update(level_);
        }
        Trace trace = trace_light(scene_, trial_limits);
        work_ += 1 + trace.legs.size() / 32 + level_.objects.size() / 128 +
                 (work_of_points_ + work_of_nesting(trace)) / work_of_a_try;
        Channels lit = lit_channels(level_, trace);
        if (lit == worked || answers == most_gate_answers) return trace;
        worked = std::move(lit);
    }
}

double Trial::lasting() {
    if (!moves_) return 1;
    const Tick stride = std::max<Tick>(1, longest_hold_ / 24);
    Tick span = 1;
    for (const Tick way : {stride, -stride}) {
        for (Tick tick = present_.moment + way;
             span < longest_hold_ && tick >= 0 && light_at(tick).meets_goals(); tick += way)
            span += stride;
    }
    return std::min(1.0, static_cast<double>(span) / static_cast<double>(longest_hold_));
}

bool Trial::wins(const Arrangement& arrangement) {
    arrange(arrangement);
    if (!light().meets_goals()) return false;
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

Route route_of(const Puzzle& puzzle, const Trace& trace) {
    Route route;
    visit_useful_beams(trace, [&](ObjectIndex light, const std::vector<Leg>& legs) {
        route.push_back({light});
        for (const Leg& leg : legs) {
            const std::optional<std::size_t> piece = puzzle.piece_of(leg.object);
            route.back().push_back(piece ? puzzle.pieces()[puzzle.pieces()[*piece].first_twin].object
                                         : leg.object.value_or(light));
        }
        // Bounces within one object, and the order of filters, do not make another idea.
        std::vector<ObjectIndex>& way = route.back();
        const auto is_filter = [&](ObjectIndex object) {
            return puzzle.level().objects[object].facts().material == Material::filter;
        };
        std::sort(std::stable_partition(way.begin(), way.end() - 1, std::not_fn(is_filter)), way.end() - 1);
        way.erase(std::unique(way.begin(), way.end(),
                              [&](ObjectIndex a, ObjectIndex b) {
                                  return a == b && !can_be_aimed(puzzle.level().objects[a]);
                              }),
                  way.end());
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
