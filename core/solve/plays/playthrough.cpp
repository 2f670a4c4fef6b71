#include "core/solve/plays/playthrough.hpp"

namespace moonbeam {
namespace {

// Starting a game, or judging a move and tracing its light, takes about as long as so many ticks.
constexpr std::size_t ticks_of_a_change = 4;

}  // namespace

Playthrough::Playthrough(const Puzzle& puzzle, Meter& meter, SwitchSet on)
    : puzzle_(&puzzle), game_(puzzle.level()), cost_(puzzle.level()), on_(on) {
    std::vector<ObjectIndex> lit = puzzle.switches();
    std::erase_if(lit, [&](ObjectIndex each) { return (on & puzzle.bit_of(each)) == 0; });
    if (!lit.empty()) game_.set_off(lit);
    count_ticks(ticks_of_a_change, meter);
}

void Playthrough::count_ticks(std::size_t ticks, Meter& meter) const {
    meter.add(1 + ticks * cost_.of(game_) / game_work_of_a_try);
}

SwitchSet Playthrough::switches_lit() const {
    SwitchSet lit = 0;
    for (const Reception& sensor : game_.trace().sensors)
        lit |= sensor.lit ? puzzle_->bit_of(sensor.object) : 0;
    return lit;
}

Arrangement Playthrough::arrangement() const {
    Arrangement now{puzzle_->start().poses, game_.tick(), on_};
    for (std::size_t piece = 0; piece < now.poses.size(); ++piece) {
        const Object& object = game_.arranged().objects[puzzle_->pieces()[piece].object];
        if (object.on_board()) now.poses[piece] = pose_of(object);
    }
    return now;
}

bool Playthrough::make(std::span<const Move> moves, Meter& meter) {
    count_ticks(ticks_of_a_change, meter);
    return game_.make(moves).has_value();
}

void Playthrough::run_towards(Tick end, Meter& meter) {
    on_ = switches_lit();
    const std::vector<Tick>& left = game_.switches().ticks_left();
    for (std::size_t i = 0; i < left.size(); ++i)
        on_ |= left[i] > 0 ? puzzle_->bit_of(game_.trace().sensors[i].object) : 0;
    game_.run(std::clamp<Tick>(end - game_.tick(), 1, game_.quiet_ticks()));
    count_ticks(1, meter);
}

void Playthrough::run_to(Tick end, Meter& meter) {
    while (game_.tick() < end && !is_over() && !meter.cancelled()) run_towards(end, meter);
}

Tick longest_linger(const Puzzle& puzzle) {
    Tick longest = 0;
    for (const ObjectIndex index : puzzle.switches()) {
        const auto& control = std::get<Switch>(puzzle.level().objects[index].kind);
        if (!control.latch) longest = std::max(longest, memory_of(control));
    }
    return longest;
}

bool is_restless(const Puzzle& puzzle) {
    return has_motion(puzzle.level()) || has_bodies(puzzle.level());
}

}  // namespace moonbeam
