#include "core/game/game.hpp"

#include "core/level/pose.hpp"

namespace moonbeam {

Tick ticks_to_fill(const House& house) {
    return std::max<Tick>(1, std::llround(ticks_per_second * house.hold));
}

Game::Game(Level level)
    : authored_(std::move(level)),
      present_(authored_),
      scene_(present_),
      trace_(trace_light(scene_)),
      lit_ticks_(trace_.houses.size()) {}

Tick Game::ticks_needed(std::size_t house) const {
    return ticks_to_fill(std::get<House>(present_.objects[trace_.houses[house].house].kind));
}

std::vector<double> Game::charges() const {
    std::vector<double> charges(lit_ticks_.size());
    for (std::size_t i = 0; i < charges.size(); ++i) {
        charges[i] = static_cast<double>(lit_ticks_[i]) / static_cast<double>(ticks_needed(i));
    }
    return charges;
}

tl::expected<void, Refusal> Game::make(std::span<const Move> moves) {
    if (moves.empty()) return {};
    tl::expected<Level, Refusal> next = make_moves(authored_, present_, moves);
    if (!next) return tl::make_unexpected(next.error());
    present_ = std::move(*next);
    scene_.update(present_);
    trace_ = trace_light(scene_);
    return {};
}

// The light changes only with a move, so any number of ticks can be counted at once.
void Game::run(Tick ticks) {
    if (ticks <= 0) return;
    Tick slowest = 1;
    for (std::size_t i = 0; i < lit_ticks_.size(); ++i) {
        slowest = std::max(slowest, ticks_needed(i) - lit_ticks_[i]);
        lit_ticks_[i] = trace_.houses[i].lit ? std::min(lit_ticks_[i] + ticks, ticks_needed(i)) : 0;
    }
    if (!won_at_ && trace_.all_houses_lit() && slowest <= ticks) won_at_ = tick_ + slowest - 1;
    tick_ += ticks;
}

tl::expected<void, Refusal> Game::replay(std::span<const Move> moves, Tick end) {
    const std::vector<Move> ordered = in_tick_order(moves);
    auto next = std::ranges::lower_bound(ordered, tick_, {}, &Move::tick);
    while (next != ordered.end() && next->tick < end) {
        const auto later = std::ranges::upper_bound(ordered, next->tick, {}, &Move::tick);
        run(next->tick - tick_);
        if (auto made = make({next, later}); !made) return made;
        next = later;
    }
    run(end - tick_);
    return {};
}

std::vector<Move> Game::moves_to_present() const {
    std::vector<Move> moves;
    for (std::size_t i = 0; i < authored_.objects.size(); ++i) {
        if (auto move = move_between(authored_.objects[i], present_.objects[i]))
            moves.push_back(std::move(*move));
    }
    return moves;
}

tl::expected<std::optional<Tick>, Refusal> play_out(const Level& level, std::span<const Move> moves) {
    Tick last_move = 0;
    for (const Move& move : moves) last_move = std::max(last_move, move.tick);
    Tick slowest = 1;
    for (const Object& object : level.objects) {
        if (const auto* house = std::get_if<House>(&object.kind))
            slowest = std::max(slowest, ticks_to_fill(*house));
    }
    Game game(level);
    if (auto played = game.replay(moves, last_move + slowest); !played)
        return tl::make_unexpected(played.error());
    return game.won_at();
}

}  // namespace moonbeam
