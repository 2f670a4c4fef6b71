#include "core/solve/puzzle/trial.hpp"

#include <map>

#include "core/game/tray_rule.hpp"
#include "core/game/work.hpp"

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

std::vector<ObjectIndex> actors_of(const Level& level) {
    std::vector<ObjectIndex> actors;
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        if (!object.is_fixed() || object.is<Gate>() || object.body() != nullptr) actors.push_back(i);
    }
    return actors;
}

void put_in(Object& object, const Pose& pose) {
    object.position = pose.position;
    object.angle = pose.angle;
    object.player.tray = !pose.on_board;
}

}  // namespace

Trial::Trial(const Puzzle& puzzle) : Trial(puzzle, actors_of(puzzle.level())) {}

Trial::Trial(const Puzzle& puzzle, const std::vector<ObjectIndex>& actors)
    : puzzle_(puzzle),
      present_(puzzle.start()),
      stage_(puzzle.level(), actors),
      placements_(puzzle.level()),
      moves_(has_motion(puzzle.level())),
      has_bodies_(has_bodies(puzzle.level())),
      longest_hold_(longest_hold(puzzle.level())),
      work_of_points_(work_of_points(puzzle.level())) {
    const ObjectList& objects = puzzle.level().objects;
    std::map<std::string_view, std::size_t> channels;
    const auto number_of = [&](std::string_view channel) {
        return channels.try_emplace(channel, channels.size()).first->second;
    };
    for (const ObjectIndex index : actors) {
        const auto* gate = std::get_if<Gate>(&objects[index].kind);
        actors_.push_back(
            {&objects[index], puzzle.piece_of(index), gate != nullptr ? number_of(gate->channel) : 0});
    }
    for (ObjectIndex i = 0; i < objects.size(); ++i) {
        if (const auto* control = std::get_if<Switch>(&objects[i].kind))
            switches_.push_back({i, number_of(control->channel), puzzle.bit_of(i), memory_of(*control) > 0});
    }
    worked_.resize(channels.size());
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece)
        judged_.push_back(puzzle.authored(piece));
}

Placements& Trial::placements() {
    for (std::size_t piece = 0; piece < judged_.size(); ++piece) {
        if (pose_of(judged_[piece]) == present_.poses[piece]) continue;
        put_in(judged_[piece], present_.poses[piece]);
        placements_.move(puzzle_.pieces()[piece].object, judged_[piece]);
    }
    return placements_;
}

bool Trial::is_legal(std::size_t piece) {
    return !puzzle_.is_moved(present_, piece) || !placements().fault_of(puzzle_.pieces()[piece].object);
}

bool Trial::may_become_legal(std::size_t piece) {
    if (is_legal(piece)) return true;
    const Placements::Fault fault = placements().fault_of(puzzle_.pieces()[piece].object);
    const Object& other = puzzle_.level().objects[fault.other];
    return fault.clash != Clash::outside_the_level && (other.motion.any() || other.body() != nullptr);
}

bool Trial::is_out_of_reach(std::size_t piece) {
    const auto can_be_moved = [&](std::size_t object) {
        return puzzle_.level().objects[object].player.any();
    };
    return puzzle_.is_moved(present_, piece) &&
           placements().is_barred_in_any_order(puzzle_.pieces()[piece].object, can_be_moved);
}

bool Trial::has_piece_out_of_reach() {
    for (std::size_t piece = 0; piece < puzzle_.pieces().size(); ++piece) {
        if (is_out_of_reach(piece)) return true;
    }
    return false;
}

bool Trial::work_gates() {
    if (switches_.empty()) return false;
    lit_.assign(worked_.size(), {});
    for (const Control& control : switches_) {
        Tally& tally = lit_[control.channel];
        (control.is_on ? tally.any_on : tally.any_off) = true;
    }
    worked_.swap(lit_);
    // A channel with no switch on is at rest, however many it has.
    const auto works_the_same = [](Tally a, Tally b) { return a == b || (!a.any_on && !b.any_on); };
    return !std::ranges::equal(worked_, lit_, works_the_same);
}

void Trial::pose_actor(std::size_t number, Tick tick) {
    const Actor& actor = actors_[number];
    const Object& authored = *actor.authored;
    Pose pose = actor.piece ? present_.poses[*actor.piece] : pose_of(authored);
    if (puzzle_.is_timed()) {
        const auto* gate = std::get_if<Gate>(&authored.kind);
        const bool flipped = gate != nullptr && worked_[actor.channel].works(*gate);
        if (gate != nullptr && std::get<Gate>(stage_.actor(number).kind).open != (gate->open != flipped))
            std::get<Gate>(stage_.change(number).kind).open = gate->open != flipped;
        if (authored.body() != nullptr) {
            pose.on_board = pose.on_board && tick == 0;
        } else if (tick > 0 && authored.motion.any()) {
            apply_motion(authored.motion, tick, pose.position, pose.angle);
        }
    }
    if (pose != pose_of(stage_.actor(number))) put_in(stage_.change(number), pose);
}

SwitchSet Trial::light_at(Tick tick, Trace& trace) {
    constexpr int most_gate_answers = 8;
    for (Control& control : switches_) control.is_on = (present_.switches_on & control.bit) != 0;
    work_gates();
    for (int answers = 0;; ++answers) {
        stop_if_asked();
        for (std::size_t number = 0; number < actors_.size(); ++number) pose_actor(number, tick);
        trace_light(stage_.scene(), trial_limits, room_, trace);
        work_ += 1 + trace.legs.size() / 32 + puzzle_.level().objects.size() / 128 +
                 (work_of_points_ + work_of_nesting(trace)) / work_of_a_try;
        SwitchSet on = 0;
        for (Control& control : switches_) {
            control.is_on = trace.light_on(control.object)->lit || (control.remembers && control.is_on);
            on |= control.is_on ? control.bit : 0;
        }
        if (answers == most_gate_answers || !work_gates()) return on;
    }
}

double Trial::lasting() {
    if (!moves_) return 1;
    const Tick stride = std::max<Tick>(1, longest_hold_ / 24);
    Tick span = 1;
    for (const Tick way : {stride, -stride}) {
        for (Tick tick = present_.moment + way; span < longest_hold_ && tick >= 0; tick += way) {
            light_at(tick, light_at_other_tick_);
            if (!light_at_other_tick_.meets_goals()) break;
            span += stride;
        }
    }
    return std::min(1.0, static_cast<double>(span) / static_cast<double>(longest_hold_));
}

std::optional<ObjectIndex> Trial::unused_piece(const Trace& trace) const {
    return unused_tray_piece(puzzle_.level(), trace,
                             [&](ObjectIndex i) { return present_.poses[*puzzle_.piece_of(i)].on_board; });
}

bool Trial::wins(const Arrangement& arrangement) {
    const Trace& trace = light_of(arrangement);
    if (!trace.meets_goals() || unused_piece(trace)) return false;
    for (std::size_t piece = 0; piece < arrangement.poses.size(); ++piece) {
        if (!is_legal(piece)) return false;
    }
    return lasting() == 1;
}

std::optional<Tick> Trial::confirm(const Arrangement& arrangement, Meter& meter) {
    const Outcome outcome = play_out(puzzle_.level(), puzzle_.moves_to(arrangement), [&] {
                                return meter.cancelled();
                            }).value_or(Outcome{});
    const Tick ticks = moves_ || has_bodies_ ? std::min(patience, outcome.won_at.value_or(patience)) : 10;
    work_ += std::max(static_cast<std::size_t>(ticks), outcome.work / game_work_of_a_try);
    return outcome.won_at;
}

Trials make_trials(const Puzzle& puzzle, const Effort& effort) {
    // A batch has too little work for more.
    constexpr std::size_t most_threads = 64;
    return Trials(std::clamp<std::size_t>(effort.threads, 1, most_threads), Trial(puzzle));
}

}  // namespace moonbeam
