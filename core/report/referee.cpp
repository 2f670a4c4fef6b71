#include "core/report/referee.hpp"

#include <fmt/format.h>

#include "core/game/freedom.hpp"
#include "core/io/text.hpp"
#include "core/level/intent.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {
namespace {

// The same drag would end on the grid, rail or step that the piece has now. True if that changes a move.
bool snap_all(std::span<Move> moves, const Level& level) {
    bool has_changed = false;
    for (Move& move : moves) {
        const Object* piece = level.objects.find(move.object);
        if (piece != nullptr && snap_to_rights(*piece, move)) has_changed = true;
    }
    return has_changed;
}

}  // namespace

Referee::Referee(Level level) : puzzle_(level), trial_(puzzle_) {
    const std::optional<Finish> stored = level.solution.empty() ? std::nullopt : finish_of(level.solution);
    if (!stored && !has_intent(level)) return;
    meant_moves_ = stored ? puzzle_.pieces_moved(stored->arrangement) : 0;
    shortcuts_ = shortcuts_of(puzzle_, meant_moves_, stored ? route_of(puzzle_, stored->trace) : Route{});
}

std::optional<Referee::Finish> Referee::finish_of(std::span<const Move> moves) const {
    const Level& level = puzzle_.level();
    const std::vector<Move> ordered = in_tick_order(moves);
    const Tick end = (ordered.empty() ? 0 : ordered.back().tick) + longest_hold(level) + patience;
    Game game(level);
    for (auto next = ordered.begin(); game.tick() < end && !game.out_of_time();) {
        const auto later = std::ranges::upper_bound(ordered, game.tick(), {}, &Move::tick);
        // What the level no longer allows, the player could not have done, and may not have needed.
        [[maybe_unused]] const auto made = game.make({std::to_address(next), std::to_address(later)});
        next = later;
        const bool may_win_now = game.trace().meets_goals();
        const Trace lit = may_win_now ? game.trace() : Trace{};
        game.run(game.at_rest() ? (next != ordered.end() ? next->tick : end) - game.tick() : 1);
        if (game.won_at()) return Finish{puzzle_.after(game.moves_to_present()), lit};
    }
    return std::nullopt;
}

// Where nothing changes by itself, only the last places matter, unless they can only be reached in order.
std::optional<Referee::Finish> Referee::finish_of(const KeptPlay& kept) const {
    const Level& level = puzzle_.level();
    std::vector<Move> moves = kept.moves.last_places(*kept.won_at);
    std::erase_if(moves, [&](const Move& move) { return level.objects.find(move.object) == nullptr; });
    bool was_snapped = snap_all(moves, level);
    if (puzzle_.is_timed() || !Game(level).make(moves)) {
        moves = kept.moves.unpacked();
        std::erase_if(moves, [&](const Move& move) { return move.tick > *kept.won_at; });
        was_snapped = snap_all(moves, level);
    }
    std::optional<Finish> finish = finish_of(moves);
    if (finish) finish->was_snapped = was_snapped;
    return finish;
}

std::string Referee::reason_against(const Arrangement& arrangement, const Route& route) const {
    if (const std::vector<std::string> broken = broken_intent(puzzle_, arrangement, route); !broken.empty())
        return fmt::format("It {}.", fmt::join(broken, " and "));
    const std::size_t moved = puzzle_.pieces_moved(arrangement);
    if (moved >= meant_moves_) return "Its light takes another way than that of the stored solution.";
    return fmt::format("It needs {}, and the stored solution moves {}.", count_of(moved, "piece"),
                       meant_moves_);
}

std::optional<Ruling> Referee::rule_on(const KeptPlay& kept) {
    std::optional<Finish> finish = finish_of(kept);
    if (!finish) return std::nullopt;
    const Route route = route_of(puzzle_, finish->trace);
    Ruling ruling{.route = route_text(puzzle_, route), .was_snapped = finish->was_snapped};
    for (const Way& way : route) ruling.ways.push_back(route_text(puzzle_, {way}));
    for (const Leg& leg : useful_legs(finish->trace)) ruling.light.push_back({leg.from, leg.to});
    if (shortcuts_) {
        // People nudge pieces that they do not need, which must not hide a shortcut.
        std::optional<Arrangement> shortcut;
        if (!puzzle_.is_timed() && trial_.wins(finish->arrangement)) {
            shortcut = shortcuts_->simplest_form_of(trial_, finish->arrangement);
        } else if (shortcuts_->includes(puzzle_, finish->arrangement, route)) {
            shortcut = finish->arrangement;
        }
        ruling.meant = shortcut ? Meant::no : Meant::yes;
        if (shortcut) ruling.reason = reason_against(*shortcut, route);
    }
    ruling.placing = puzzle_.moves_to(finish->arrangement);
    return ruling;
}

}  // namespace moonbeam
