#include "core/solve/search/exploration.hpp"

#include "core/light/aiming.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t batch_size = 128;
// Bounds the memory of a long search.
constexpr std::size_t most_kept_poses = 1'000'000;

int progress_at(const Object& goal, const Reception& light) {
    if (goal.facts().goal == GoalRole::keep_dark) return light.lit ? -2 : 0;
    if (light.lit) return 4;
    return light.received != Color::none ? 1 : 0;
}

double miss_at(const Object& goal, Vec2 centre, const Trace& trace) {
    const Color wanted = wanted_color(goal.kind).value_or(Color::white);
    double least_square = infinity;
    for (const Leg& leg : trace.legs) {
        const Vec2 gap = centre - nearest_point(leg.path(), centre);
        if ((leg.color & wanted) != Color::none) least_square = std::min(least_square, dot(gap, gap));
    }
    return std::min<double>(max_coordinate, std::sqrt(least_square));
}

// Sliding a straight mirror along its own line keeps its aim, and may get it out of a tight spot.
bool slide_clear(std::size_t piece, Arrangement& arrangement, Trial& trial) {
    const Object& authored = trial.puzzle().authored(piece);
    const PlayerRights& rights = authored.player;
    if (!can_be_aimed(authored) || !rights.can_move() || rights.grid > 0 || !rights.rail.empty())
        return false;
    Pose& pose = arrangement.poses[piece];
    const Vec2 centre = pose.position;
    for (const double share : {0.5, -0.5, 0.9, -0.9}) {
        pose.position = centre + direction_of(pose.angle) * (share * trial.puzzle().pieces()[piece].reach);
        trial.arrange(arrangement);
        if (trial.is_legal(piece)) return true;
    }
    return false;
}

}  // namespace

Exploration::Exploration(const Puzzle& puzzle, const Landmarks& landmarks, std::size_t most_pieces,
                         std::uint64_t seed, Stepping stepping)
    : puzzle_(puzzle), landmarks_(landmarks), most_pieces_(most_pieces), stepping_(stepping), dice_(seed) {
    const Level& level = puzzle.level();
    if (has_motion(level) || has_bodies(level))
        last_moment_ = level.time_limit > 0
                           ? std::min<Tick>(patience, std::llround(level.time_limit * ticks_per_second))
                           : patience;
    for (const bool houses : {true, false}) {
        for (const Object& object : level.objects) {
            const GoalRole role = object.facts().goal;
            if (role != GoalRole::none && (role == GoalRole::fill) == houses)
                goal_centres_.push_back(bounds_of(object).centre());
        }
    }
}

void Exploration::look_at(State& state, Trial& trial) const {
    const Trace& trace = trial.light_of(state.arrangement);
    const Level& level = puzzle_.level();
    list_stretches(puzzle_, trace, state.stretches);
    state.niche = 0;
    state.progress = 0;
    state.miss = 0;
    state.winning_route.reset();
    state.switches_after = trial.switches_on();
    state.meets_goals = trace.meets_goals();
    auto centre = goal_centres_.begin();
    for (const std::vector<Reception>* goals : {&trace.houses, &trace.sensors}) {
        for (const Reception& light : *goals) {
            const Object& goal = level.objects[light.object];
            const bool is_held =
                stepping_.most_steps > 0 && (state.switches_after & puzzle_.bit_of(light.object)) != 0;
            state.progress += progress_at(goal, {light.object, light.received, light.lit || is_held});
            state.niche = mixed(state.niche, static_cast<std::uint64_t>(light.received));
            if (!light.lit && goal.facts().wants_light()) state.miss += miss_at(goal, *centre, trace);
            ++centre;
        }
    }
    if (trace.meets_goals()) {
        const double lasting = trial.lasting();
        state.progress += static_cast<int>(8 * lasting);
        state.miss = 1 - lasting;
        if (lasting == 1) state.winning_route = route_of(puzzle_, trace);
    }
    // Sums, so that the order in which pieces are met does not count. With many beams, their ends count more
    // coarsely.
    state.niche = mixed(state.niche, static_cast<std::uint64_t>(state.progress));
    for (std::size_t i = 0; i < state.stretches.size(); ++i) {
        const std::optional<std::size_t> piece = state.stretches[i].piece;
        if (piece && std::ranges::count(std::span(state.stretches).first(i), piece, &BeamStretch::piece) == 0)
            state.niche += mixed(puzzle_.pieces()[*piece].first_twin);
    }
    const double cell =
        length(level.size) / 24 * static_cast<double>(std::max<std::size_t>(1, trace.beams.size()));
    for (const Beam& beam : trace.beams) {
        const Vec2 end = trace.legs_of(beam).back().to / cell;
        state.niche +=
            mixed(static_cast<std::uint64_t>(std::abs(end.x)), static_cast<std::uint64_t>(std::abs(end.y)));
    }
    if (stepping_.most_steps == 0) return;
    state.niche = mixed(state.niche, state.switches_after);
    // The light never meets a zone, but where that is decides which other pieces can be moved.
    for (std::size_t piece = 0; piece < puzzle_.pieces().size(); ++piece) {
        if (!puzzle_.authored(piece).is<Zone>()) continue;
        const Vec2 place = state.arrangement.poses[piece].position / (4 * cell);
        state.niche += mixed(static_cast<std::uint64_t>(std::abs(place.x)),
                             static_cast<std::uint64_t>(std::abs(place.y)));
    }
}

// Waiting for what the light does at the start is no step.
std::size_t Exploration::steps_in(const State& state) const {
    const bool waits_first = !state.earlier.empty() && state.earlier.front().poses == puzzle_.start().poses;
    return state.earlier.size() + (waits_first ? 0 : 1);
}

bool Exploration::take_step(const State& parent, State& child, Trial& trial, Dice& dice) const {
    Arrangement& arrangement = child.arrangement;
    const Arrangement& before = parent.earlier.empty() ? puzzle_.start() : parent.earlier.back();
    // A piece that another has been moved onto must have got there first.
    bool is_called_for = false;
    for (std::size_t piece = 0; piece < before.poses.size() && !is_called_for; ++piece)
        is_called_for = arrangement.poses[piece] != before.poses[piece] && !trial.may_become_legal(piece);
    if (is_called_for || (parent.switches_after != arrangement.switches_on && dice.chance(0.5))) {
        child.earlier.push_back(parent.arrangement);
        arrangement.switches_on = parent.switches_after;
        // The player may also wait for a switch to run out.
        if (dice.chance(0.1)) arrangement.switches_on &= ~(puzzle_.lingering() & dice.word());
    }
    std::size_t touched = 0;
    for (std::size_t piece = 0; piece < before.poses.size(); ++piece) {
        const auto moves_it = [&](const Arrangement& step) { return puzzle_.is_moved(step, piece); };
        touched += moves_it(arrangement) || std::ranges::any_of(child.earlier, moves_it) ? 1U : 0U;
    }
    return touched <= most_pieces_ && steps_in(child) <= stepping_.most_steps;
}

bool Exploration::vary(const State& parent, State& child, Trial& trial, Dice& dice) const {
    Arrangement& arrangement = child.arrangement = parent.arrangement;
    child.earlier = parent.earlier;
    const bool new_moment = last_moment_ > 0 && dice.chance(0.15);
    if (new_moment)
        arrangement.moment =
            dice.chance(0.1) ? 0 : static_cast<Tick>(dice.below(static_cast<std::size_t>(last_moment_)));
    if (!puzzle_.pieces().empty() && !new_moment) {
        const std::size_t changed = change_a_piece(puzzle_, landmarks_, parent.stretches, arrangement, dice);
        if (arrangement.poses == parent.arrangement.poses) return false;
        for (std::size_t other = dice.below(arrangement.poses.size());
             puzzle_.pieces_moved(arrangement) > most_pieces_;
             other = (other + 1) % arrangement.poses.size()) {
            if (other != changed) arrangement.poses[other] = puzzle_.start().poses[other];
        }
        trial.arrange(arrangement);
        const bool has_steps = stepping_.most_steps > 0;
        if (!(has_steps ? trial.may_become_legal(changed) : trial.is_legal(changed)) &&
            !slide_clear(changed, arrangement, trial))
            return false;
        if (has_steps && !take_step(parent, child, trial, dice)) return false;
    }
    look_at(child, trial);
    return true;
}

std::size_t Exploration::pick_parent() {
    const auto tier =
        dice_.chance(0.4)
            ? std::prev(by_progress_.end())
            : std::next(by_progress_.begin(), static_cast<std::ptrdiff_t>(dice_.below(by_progress_.size())));
    // Mostly the least used, which spreads the search; otherwise the nearest miss, which homes in.
    const bool homing = dice_.chance(0.25);
    const auto cost = [&](std::size_t i) {
        const double uses = static_cast<double>(kept_[i].uses + 1);
        return homing ? uses * (1 + kept_[i].state.miss) : uses;
    };
    std::size_t best = dice_.pick(tier->second);
    for (int rival = 0; rival < (homing ? 12 : 4); ++rival) {
        if (const std::size_t other = dice_.pick(tier->second); cost(other) < cost(best)) best = other;
    }
    ++kept_[best].uses;
    return best;
}

void Exploration::keep(const State& state) {
    if (const auto known = by_niche_.find(state.niche); known != by_niche_.end()) {
        State& holder = kept_[known->second].state;
        if (steps_in(state) != steps_in(holder)) {
            if (steps_in(state) < steps_in(holder)) holder = state;
            return;
        }
        // A niche is wide, and its best member may be a dead end, so now and then another takes over.
        if (state.miss < holder.miss || dice_.chance(0.1)) holder = state;
    } else if (kept_.size() * (puzzle_.pieces().size() + 10) * (state.earlier.size() + 1) < most_kept_poses) {
        by_niche_[state.niche] = kept_.size();
        by_progress_[state.progress].push_back(kept_.size());
        kept_.push_back({state});
    }
}

void Exploration::start_from(const Arrangement& arrangement, Trial& trial, std::vector<Arrangement> earlier) {
    if (puzzle_.pieces_moved(arrangement) > most_pieces_) return;
    State state{.arrangement = arrangement, .earlier = std::move(earlier)};
    look_at(state, trial);
    if (!state.winning_route) keep(state);
}

std::vector<Find> Exploration::advance(Trials& trials, Meter& meter) {
    children_.resize(kept_.empty() ? 1 : batch_size);
    if (kept_.empty()) {
        children_.front() = {0, true, {puzzle_.start()}};
        children_.front().state.arrangement.switches_on = stepping_.first_on;
        look_at(children_.front().state, trials.front());
        keep(children_.front().state);
    } else {
        for (Child& child : children_) child.parent = pick_parent();
        const std::uint64_t seed = dice_.word();
        parallel_for(batch_size, trials.size(), [&](std::size_t thread, std::size_t i) {
            Dice dice(mixed(seed, i));
            Child& child = children_[i];
            child.is_possible = vary(kept_[child.parent].state, child.state, trials[thread], dice);
        });
    }
    for (Trial& trial : trials) meter.add(trial.take_work());
    std::vector<Find> finds;
    for (Child& child : children_) {
        if (!child.is_possible) {
            meter.add(1);
        } else if (child.state.winning_route) {
            finds.push_back(
                {child.state.arrangement, std::move(*child.state.winning_route), child.state.earlier});
        } else {
            keep(child.state);
        }
    }
    return finds;
}

std::vector<Find> Exploration::glimpses() const {
    std::vector<Find> found;
    for (const Child& child : children_) {
        if (child.is_possible && child.state.meets_goals && !child.state.winning_route)
            found.push_back({child.state.arrangement, {}, child.state.earlier});
    }
    return found;
}

}  // namespace moonbeam
