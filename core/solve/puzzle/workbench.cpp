#include "core/solve/puzzle/workbench.hpp"

#include <map>

namespace moonbeam {
namespace {

std::vector<ObjectIndex> actors_of(const Level& level) {
    std::vector<ObjectIndex> actors;
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        if (object.player.any() || object.motion.any() || object.is<Gate>() || object.body() != nullptr)
            actors.push_back(i);
    }
    return actors;
}

void put_in(Object& object, const Pose& pose) {
    object.position = pose.position;
    object.angle = pose.angle;
    object.player.tray = !pose.on_board;
}

}  // namespace

Workbench::Workbench(const Puzzle& puzzle) : Workbench(puzzle, actors_of(puzzle.level())) {}

Workbench::Workbench(const Puzzle& puzzle, const std::vector<ObjectIndex>& actors)
    : puzzle_(puzzle), present_(puzzle.start()), stage_(puzzle.level(), actors), placements_(puzzle.level()) {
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
            switches_.push_back({i, number_of(control->channel), control->latch});
    }
    worked_.resize(channels.size());
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece)
        judged_.push_back(puzzle.authored(piece));
}

void Workbench::arrange(const Arrangement& arrangement) {
    present_ = arrangement;
}

void Workbench::place(std::size_t piece, const Pose& pose) {
    present_.poses[piece] = pose;
}

Placements& Workbench::placements() {
    for (std::size_t piece = 0; piece < judged_.size(); ++piece) {
        if (pose_of(judged_[piece]) == present_.poses[piece]) continue;
        put_in(judged_[piece], present_.poses[piece]);
        placements_.move(puzzle_.pieces()[piece].object, judged_[piece]);
    }
    return placements_;
}

void Workbench::rest_gates() {
    std::ranges::fill(worked_, Tally{});
    for (Control& control : switches_) control.is_on = false;
}

bool Workbench::answer_gates(const Trace& trace) {
    if (switches_.empty()) return false;
    lit_.assign(worked_.size(), {});
    for (Control& control : switches_) {
        control.is_on = trace.light_on(control.object)->lit || (control.latches && control.is_on);
        Tally& tally = lit_[control.channel];
        (control.is_on ? tally.any_on : tally.any_off) = true;
    }
    worked_.swap(lit_);
    // A channel with no switch on is at rest, however many it has.
    const auto works_the_same = [](Tally a, Tally b) { return a == b || (!a.any_on && !b.any_on); };
    return !std::ranges::equal(worked_, lit_, works_the_same);
}

void Workbench::pose_actor(std::size_t number, Tick tick) {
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

void Workbench::trace_at(Tick tick, const TraceLimits& limits, Trace& trace) {
    for (std::size_t number = 0; number < actors_.size(); ++number) pose_actor(number, tick);
    trace_light(stage_.scene(), limits, room_, trace);
}

}  // namespace moonbeam
