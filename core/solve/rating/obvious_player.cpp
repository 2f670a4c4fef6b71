#include "core/solve/rating/obvious_player.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/level/count_of.hpp"
#include "core/solve/rating/visible_moves.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_thinking_work = 400'000;

// Twins are sorted, since it makes no difference which of them is where.
std::vector<std::tuple<std::size_t, Vec2, double>> key_of(const Puzzle& puzzle, const Position& position) {
    std::vector<std::tuple<std::size_t, Vec2, double>> key;
    for (std::size_t piece = 0; piece < position.is_settled.size(); ++piece) {
        const Pose& pose = position.arrangement.poses[piece];
        if (position.is_settled[piece])
            key.emplace_back(puzzle.pieces()[piece].first_twin, pose.position, pose.angle);
    }
    std::ranges::sort(key);
    return key;
}

}  // namespace

std::optional<Thinking> think_through(const Puzzle& puzzle, const Win& intended, Meter& meter) {
    Trial trial(puzzle);
    Position start{puzzle.start(), std::vector<bool>(puzzle.pieces().size())};
    start.arrangement.moment = intended.arrangement.moment;
    // By how many better-looking moves were passed over on the way there. Of equals, the latest comes first.
    std::multimap<std::size_t, Position> untried{{0, std::move(start)}};
    std::set<decltype(key_of(puzzle, start))> seen;
    Thinking thinking;
    const std::size_t end = meter.done() + most_thinking_work;
    while (!untried.empty() && thinking.dead_ends < most_dead_ends) {
        const auto next = std::prev(untried.upper_bound(untried.begin()->first));
        const std::size_t passed_over = next->first;
        std::optional<Position> position = std::move(untried.extract(next).mapped());
        while (position) {
            if (meter.done() > end || meter.cancelled()) return std::nullopt;
            thinking.won = trial.wins(position->arrangement);
            if (thinking.won) return thinking;
            std::vector<Position> moves = visible_moves(trial, *position, intended.arrangement);
            meter.add(trial.take_work());
            const bool has_moves = !moves.empty();
            std::erase_if(moves,
                          [&](const Position& move) { return !seen.insert(key_of(puzzle, move)).second; });
            thinking.choices += moves.size() > 1 ? 1U : 0U;
            thinking.dead_ends += has_moves ? 0U : 1U;
            for (std::size_t rank = 1; rank < moves.size(); ++rank)
                untried.emplace(passed_over + rank, std::move(moves[rank]));
            position = moves.empty() ? std::nullopt : std::optional(std::move(moves.front()));
        }
    }
    return untried.empty() ? std::nullopt : std::optional(thinking);
}

std::string thinking_text(const Thinking& thinking) {
    if (thinking.dead_ends == 0) return "won at the first attempt";
    return fmt::format("{} after {} and {}", thinking.won ? "won" : "gave up",
                       count_of(thinking.dead_ends, "dead end"), count_of(thinking.choices, "choice"));
}

}  // namespace moonbeam
