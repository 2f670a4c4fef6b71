#include "core/game/game.hpp"
#include "core/system/supervision.hpp"

#include <bit>

#include "core/game/stable_hash.hpp"
#include "core/game/still.hpp"
#include "core/game/tray_rule.hpp"
#include "core/game/work.hpp"

namespace moonbeam {
namespace {

class Hash : public StableHash {
public:
    void add(std::uint64_t word) {
        for (unsigned shift = 0; shift < 64; shift += 8) add_byte(static_cast<std::uint8_t>(word >> shift));
    }
    void add(Tick count) { add(static_cast<std::uint64_t>(count)); }
    void add(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }
    void add(Vec2 point) {
        add(point.x);
        add(point.y);
    }
};

// Without the stored solution and the properties, which would be copied again at every tick.
Level board_of(const Level& level) {
    Level board;
    board.size = level.size;
    board.objects = level.objects;
    return board;
}

}  // namespace

Tick ticks_to_fill(const House& house) {
    return std::max<Tick>(1, std::llround(ticks_per_second * house.hold));
}

Tick longest_hold(const Level& level) {
    Tick slowest = 1;
    for (const Object& object : level.objects) {
        if (const auto* house = object.as<House>()) slowest = std::max(slowest, ticks_to_fill(*house));
    }
    return slowest;
}

std::optional<Tick> deadline_of(const LevelHeader& level) {
    if (level.time_limit <= 0) return std::nullopt;
    return std::llround(ticks_per_second * level.time_limit);
}

void Game::BodyObjects::place_in(Level& level, const Bodies& bodies) {
    last_.swap(before_last_);
    last_.resize(bodies.all().size());
    for (std::size_t i = 0; i < last_.size(); ++i) {
        const Body& body = bodies.all()[i];
        if (last_[i].use_count() != 1) {
            stop_if_asked();
            last_[i] = std::make_shared<Object>(level.objects[body.object]);
        }
        // Taking a reference orders the writes after the reads of another thread that has just dropped its
        // own.
        std::shared_ptr<Object> object = last_[i];
        object->position = body.position;
        object->set_velocity(body.velocity);
        level.objects.set_posed(body.object, std::move(object));
    }
}

Game::Game(Level level)
    : authored_(std::move(level)),
      arranged_(authored_),
      posed_(authored_),
      scene_(posed_),
      trace_(trace_light(scene_)),
      bodies_(authored_),
      moves_by_itself_(has_motion(authored_)),
      lit_ticks_(trace_.houses.size()) {}

Tick Game::ticks_needed(std::size_t house) const {
    return ticks_to_fill(std::get<House>(posed_.objects[trace_.houses[house].object].kind));
}

Channels lit_channels(const Level& level, const Trace& trace) {
    Channels channels;
    for (const Reception& sensor : trace.sensors) {
        const auto* control = std::get_if<Switch>(&level.objects[sensor.object].kind);
        if (control != nullptr && sensor.lit) channels.insert(control->channel);
    }
    return channels;
}

std::optional<ObjectIndex> Game::unused_piece() const {
    return unused_tray_piece(authored_, trace_, [&](ObjectIndex i) { return posed_.objects[i].on_board(); });
}

std::vector<double> Game::charges() const {
    std::vector<double> charges(lit_ticks_.size());
    for (std::size_t i = 0; i < charges.size(); ++i) {
        charges[i] = static_cast<double>(lit_ticks_[i]) / static_cast<double>(ticks_needed(i));
    }
    return charges;
}

std::uint64_t Game::hash_with_win(std::optional<Tick> won_at) const {
    Hash hash;
    hash.add(tick_);
    hash.add(won_at.value_or(-1));
    for (const Object& object : posed_.objects) {
        if (object.scenery) continue;
        hash.add(object.on_board() ? object.position : Vec2{infinity, infinity});
        hash.add(object.angle);
        if (object.body() != nullptr) hash.add(object.body()->velocity);
    }
    for (const Leg& leg : trace_.legs) {
        hash.add(leg.to);
        hash.add(leg.direction);
        hash.add(static_cast<std::uint64_t>(leg.color));
    }
    for (const Tick lit : lit_ticks_) hash.add(lit);
    for (const Tick left : switches_.ticks_left()) hash.add(left);
    return hash.value();
}

void Game::relight() {
    posed_.objects = posed_at(board_of(arranged_), tick_, switches_.signals()).objects;
    body_objects_.place_in(posed_, bodies_);
    scene_.update(posed_);
    trace_light(scene_, {}, trace_);
}

tl::expected<void, Refusal> Game::make(std::span<const Move> moves) {
    if (moves.empty()) return {};
    stop_if_asked();
    Level present = board_of(arranged_);
    bodies_.place_in(present);
    const tl::expected<Level, Refusal> next = make_moves(authored_, present, moves, tick_);
    if (!next) return tl::make_unexpected(next.error());
    // Before the first tick, the gates have seen no other arrangement.
    const bool gates_may_lag = tick_ > 0 && has_gates(arranged_);
    if (gates_may_lag && !before_moves_) before_moves_ = arranged_.objects;
    for (ObjectIndex i = 0; i < present.objects.size(); ++i) {
        if (&next->objects[i] == &present.objects[i]) continue;
        arranged_.objects.set(i, next->objects[i]);
        if (next->objects[i].body() == nullptr) continue;
        bodies_.reset(arranged_, i);
        // It has been moved, even if only to where it was last put.
        if (gates_may_lag) unanswered_ = gate_settling_ticks;
    }
    body_objects_.forget();
    relight();
    bodies_.set_scenery(posed_, posed_);
    return {};
}

void Game::throw_body(ObjectIndex object, Vec2 velocity) {
    bodies_.set_velocity(object, velocity);
    bodies_.place_in(posed_);
}

void Game::set_off(std::span<const ObjectIndex> switches) {
    Trace light;
    for (const Reception& sensor : trace_.sensors)
        light.sensors.push_back(
            {sensor.object, Color::none, std::ranges::count(switches, sensor.object) > 0});
    switches_.follow(posed_, light);
    relight();
}

Tick Game::quiet_ticks() const {
    if (!bodies_.all().empty()) return at_rest() ? max_tick : 1;
    return moves_by_itself_ ? 1 : switches_.ticks_unchanged(posed_, trace_);
}

// The gates are as they were in the tick that has just been lit.
void Game::step_bodies() {
    if (bodies_.all().empty()) return;
    if (moves_by_itself_ || has_gates(arranged_)) {
        const Level board = board_of(arranged_);
        bodies_.set_scenery(posed_at(board, tick_ - 1, switches_.signals()),
                            posed_at(board, tick_, switches_.signals()));
    }
    bodies_.step();
}

void Game::charge(Tick ticks) {
    Tick slowest = 1;
    for (std::size_t i = 0; i < lit_ticks_.size(); ++i) {
        slowest = std::max(slowest, ticks_needed(i) - lit_ticks_[i]);
        lit_ticks_[i] = trace_.houses[i].lit ? std::min(lit_ticks_[i] + ticks, ticks_needed(i)) : 0;
    }
    const Tick full_at = tick_ + slowest - 1;
    if (!won_at_ && trace_.meets_goals() && slowest <= ticks && full_at < deadline().value_or(full_at + 1) &&
        !unused_piece()) {
        first_looked_won_ = first_looked_won_.value_or(full_at);
        if (unanswered_ == 0 || would_win_again(authored_, posed_, scene_, switches_)) won_at_ = full_at;
    }
    tick_ += ticks;
}

// A tick's moves count by where they leave the pieces, since a replay keeps no more than that.
void Game::note_moves() {
    if (!before_moves_) return;
    before_moves_->for_each_difference(arranged_.objects, [&](std::size_t i) {
        const Object& before = (*before_moves_)[i];
        const Object& now = arranged_.objects[i];
        if (move_between(before, now) || move_between(now, before)) unanswered_ = gate_settling_ticks;
    });
    before_moves_.reset();
}

void Game::let_gates_answer(Tick passed) {
    if (unanswered_ == 0) return switches_.follow(posed_, trace_, passed);
    const Signals before = switches_.signals();
    switches_.follow(posed_, trace_);
    unanswered_ = switches_.signals() == before ? 0 : unanswered_ - 1;
}

void Game::run(Tick ticks) {
    const bool is_dark = scene_.lights().empty();
    if (ticks > 0) note_moves();
    while (ticks > 0 && !at_rest()) {
        stop_if_asked();
        const Tick stride = ticks == 1 || unanswered_ > 0 ? 1 : std::min(ticks, quiet_ticks());
        charge(stride);
        step_bodies();
        let_gates_answer(stride);
        ticks -= stride;
        // Without a light, only the last tick's surfaces can be looked at.
        if (!is_dark || ticks == 0 || at_rest()) relight();
    }
    if (ticks <= 0) return;
    unanswered_ = 0;
    charge(ticks);
}

tl::expected<void, Refusal> Game::replay(std::span<const Move> moves, Tick end) {
    const std::vector<Move> ordered = in_tick_order(moves);
    auto next = std::ranges::lower_bound(ordered, tick_, {}, &Move::tick);
    while (next != ordered.end() && next->tick < end) {
        const auto later = std::ranges::upper_bound(ordered, next->tick, {}, &Move::tick);
        run(next->tick - tick_);
        if (auto made = make({std::to_address(next), std::to_address(later)}); !made) return made;
        next = later;
    }
    run(end - tick_);
    return {};
}

tl::expected<Outcome, Refusal> play_out(const Level& level, std::span<const Move> moves,
                                        const std::function<bool()>& cancelled) {
    const std::vector<Move> ordered = in_tick_order(moves);
    const Tick end = (ordered.empty() ? 0 : ordered.back().tick) + longest_hold(level) + patience;
    const TickCost cost(level);
    std::size_t work = 0;
    Game game(level);
    for (auto next = ordered.begin(); game.tick() < end && (!game.won_at() || next != ordered.end());) {
        const auto later = std::ranges::upper_bound(ordered, game.tick(), {}, &Move::tick);
        if (auto made = game.make({std::to_address(next), std::to_address(later)}); !made)
            return tl::make_unexpected(made.error());
        next = later;
        if (next == ordered.end() &&
            (game.out_of_time() || game.scene().houses().empty() || game.scene().lights().empty()))
            break;
        const bool asks = cancelled && game.tick() % ticks_per_second == ticks_per_second - 1;
        if (work > most_watching_work || (asks && cancelled())) return Outcome{game.won_at(), true, work};
        work += cost.of(game);
        game.run(game.at_rest() ? (next != ordered.end() ? next->tick : end) - game.tick() : 1);
    }
    return Outcome{game.won_at(), false, work};
}

int stars_for(const LevelHeader& level, Tick won_at, std::size_t pieces) {
    const auto stars = [](const std::optional<Vec2>& most, double used) {
        return !most || used <= most->x ? 3 : used <= most->y ? 2 : 1;
    };
    return std::min(stars(level.star_pieces, static_cast<double>(pieces)),
                    stars(level.star_seconds, static_cast<double>(won_at + 1) / ticks_per_second));
}

}  // namespace moonbeam
