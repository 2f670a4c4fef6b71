#include "core/game/steps.hpp"

#include <map>
#include <utility>

namespace moonbeam {
namespace {

// Rewrites each step as one move for each of its pieces: `restate(authored, before, after, last move)`.
template <class Restate>
Steps restated(const Level& level, Steps steps, const Restate& restate) {
    const auto indices = index_by_id(level.objects);
    std::map<std::size_t, Object> present;
    for (Step& step : steps) {
        struct Change {
            std::size_t piece;
            Object before;
            Move last;
        };
        std::vector<Change> changes;
        for (const Move& move : step.moves) {
            const auto found = indices.find(move.object);
            if (found == indices.end()) continue;
            Object& piece = present.try_emplace(found->second, level.objects[found->second]).first->second;
            const auto earlier = std::ranges::find(changes, found->second, &Change::piece);
            (earlier != changes.end() ? *earlier : changes.emplace_back(Change{found->second, piece})).last =
                move;
            apply_move(piece, move);
        }
        step.moves.clear();
        for (Change& change : changes) {
            restate(level.objects[change.piece], change.before, present.at(change.piece), change.last);
            if (change.last.position || change.last.angle || change.last.tray)
                step.moves.push_back(std::move(change.last));
        }
    }
    std::erase_if(steps, [](const Step& step) { return step.moves.empty(); });
    return steps;
}

}  // namespace

Steps steps_of(std::span<const Move> moves) {
    Steps steps;
    for (Move& move : in_tick_order(moves)) {
        if (steps.empty() || steps.back().tick != move.tick) steps.push_back({move.tick});
        steps.back().moves.push_back(std::move(move));
    }
    return steps;
}

std::vector<Move> moves_of(std::span<const Step> steps) {
    std::vector<Move> moves;
    for (const Step& step : steps) {
        for (const Move& move : step.moves) moves.emplace_back(move).tick = step.tick;
    }
    return moves;
}

void take_over(Step& step, const Step& earlier) {
    std::vector<Move> moves = earlier.moves;
    std::erase_if(moves, [&](const Move& move) {
        return std::ranges::count(step.moves, move.object, &Move::object) > 0;
    });
    step.moves.insert(step.moves.begin(), moves.begin(), moves.end());
}

std::vector<Steps> with_step_at(const Steps& steps, std::size_t step, Tick tick) {
    if (tick < (step == 0 ? 0 : steps[step - 1].tick + 1)) return {};
    std::vector<Steps> plays{steps};
    for (std::size_t i = step; i < steps.size(); ++i) plays.front()[i].tick += tick - steps[step].tick;
    if (step + 1 < steps.size() && tick < steps[step + 1].tick) plays.emplace_back(steps)[step].tick = tick;
    return plays;
}

// A body does not stay where it was put, so in both of these its position is stated just where it was before.
Steps with_whole_poses(const Level& level, Steps steps) {
    return restated(level, std::move(steps),
                    [](const Object& authored, const Object& /*before*/, const Object& after, Move& move) {
                        const PlayerRights& rights = authored.player;
                        if (rights.can_move() && authored.body() == nullptr) move.position = after.position;
                        if (rights.can_turn()) move.angle = after.angle;
                        if (rights.tray) move.tray = !after.on_board();
                    });
}

Steps with_changes_only(const Level& level, Steps steps) {
    return restated(level, std::move(steps),
                    [](const Object& authored, const Object& before, const Object& after, Move& move) {
                        const Move change = move_between(before, after).value_or(Move{});
                        if (authored.body() == nullptr || change.position || !after.on_board())
                            move.position = change.position;
                        move.angle = after.angle != before.angle ? std::optional(after.angle) : std::nullopt;
                        move.tray =
                            before.on_board() && !after.on_board() ? std::optional(true) : std::nullopt;
                    });
}

Rehearsal::Rehearsal(Game game, Steps steps, Tick end, std::optional<std::vector<ObjectIndex>> switches)
    : game_(std::move(game)),
      steps_(std::move(steps)),
      end_(end),
      awaited_(std::move(switches)),
      cost_(game_.authored()),
      was_lit_(game_.trace().sensors.size()),
      work_(cost_.of(game_)) {}

bool Rehearsal::advance(std::size_t work) {
    for (const std::size_t before = work_; !is_over_ && work_ - before < work;) play_a_tick();
    return is_over_;
}

void Rehearsal::note_light() {
    const std::vector<Reception>& sensors = game_.trace().sensors;
    for (std::size_t i = 0; i < sensors.size(); ++i) {
        const bool is_new = sensors[i].lit && !was_lit_[i];
        was_lit_[i] = sensors[i].lit;
        const ObjectIndex sensor = sensors[i].object;
        if (awaited_ && sensors[i].lit && rung_.size() == steps_.size()) std::erase(*awaited_, sensor);
        if (!is_new || rung_.empty() || !game_.level().objects[sensor].is<Switch>() ||
            std::ranges::count(rung_.back().switches, sensor) > 0)
            continue;
        rung_.back().switches.push_back(sensor);
        rung_.back().tick = game_.tick();
    }
}

// Or all the ticks up to the next step, if nothing changes in them.
void Rehearsal::play_a_tick() {
    // Judging a move and tracing its light take about as long as so many ticks.
    constexpr std::size_t ticks_per_step = 3;
    if (rung_.size() < steps_.size() && steps_[rung_.size()].tick <= game_.tick()) {
        work_ += ticks_per_step * cost_.of(game_);
        is_over_ = !game_.make(steps_[rung_.size()].moves);
        if (is_over_) return;
        rung_.push_back({{}, game_.tick()});
    }
    note_light();
    const bool are_all_made = rung_.size() == steps_.size();
    const bool is_content = are_all_made && awaited_ && awaited_->empty();
    const bool is_dark = !game_.trace().meets_goals();
    const Tick next_stop = are_all_made ? end_ : steps_[rung_.size()].tick;
    work_ += cost_.of(game_);
    game_.run(is_content ? 1 : std::clamp<Tick>(next_stop - game_.tick(), 1, game_.quiet_ticks()));
    if (is_dark) last_dark_ = game_.tick() - 1;
    has_succeeded_ = game_.won_at() || (is_content && !game_.out_of_time());
    is_over_ = has_succeeded_ || game_.out_of_time() || (are_all_made && game_.tick() >= end_);
}

Steps Rehearsal::key_steps() const {
    Steps keys;
    Step passed_over;
    std::optional<Tick> lit_since;
    for (std::size_t i = 0; i < rung_.size(); ++i) {
        Step step = steps_[i];
        take_over(step, passed_over);
        // A hand goes on moving while the houses fill, but the last step is due when they were lit.
        if (step.tick > last_dark_ && !lit_since) lit_since = step.tick;
        passed_over = {};
        if (rung_[i].switches.empty() && i + 1 < rung_.size()) {
            passed_over = std::move(step);
        } else {
            step.tick = std::exchange(lit_since, std::nullopt).value_or(step.tick);
            keys.push_back(std::move(step));
        }
    }
    return keys;
}

}  // namespace moonbeam
