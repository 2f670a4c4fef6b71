#include "core/game/replay.hpp"

#include "core/game/freedom.hpp"
#include "core/light/cast.hpp"
#include "core/light/joints.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::int64_t first_rules = 1;
constexpr std::int64_t last_rules_with_lag = 2;

// Whether the first edition could have sent this light another way.
bool grazes_a_smooth_joint(const Game& game) {
    constexpr double skimming_degrees = 89.9;
    return std::ranges::any_of(game.trace().legs, [&](const Leg& leg) {
        stop_if_asked();
        if (leg.event == Event::corner && leg.incidence() > skimming_degrees) return true;
        const Ray ray{leg.from, leg.direction};
        return std::ranges::any_of(candidates_of(game.scene(), leg), [&](const Candidate& candidate) {
            const Approach met = approach(ray, candidate.surface);
            return corner_ahead(game.scene(), ray, candidate.surface) ||
                   (met.verdict == Verdict::hit &&
                    is_still_leaving(game.scene(), ray, candidate.surface, met));
        });
    });
}

// The first edition counted steps round and round.
bool steps_past_half_a_turn(const Level& level, const Move& move) {
    const Object* piece = level.objects.find(move.object);
    return piece != nullptr && move.angle && piece->player.step > 0 && angle_fault(*piece, *move.angle) &&
           same_angle(std::remainder(*move.angle - piece->angle, piece->player.step), 0);
}

// Before the third edition, a ball could sink into an arc from its open side.
bool has_a_ball_and_an_arc(const Level& level) {
    const auto is_an_arc = [](const Object& object) {
        const std::optional<Arc> arc = arc_of(object);
        return arc && !arc->whole() && object.is_solid();
    };
    return std::ranges::any_of(level.objects, &Object::is<Ball>) &&
           std::ranges::any_of(level.objects, is_an_arc);
}

// Plays on past the moves that other rules may have allowed, and looks for what those rules did differently.
tl::expected<Rerun, Refusal> rerun_from_other_rules(const Replay& replay) {
    const bool is_later = replay.rules > present_rules;
    // Where a body has got to also decides whether a piece may be put there.
    const bool anything_may_differ = is_later || has_bodies(replay.level);
    const std::vector<Move> ordered = in_tick_order(replay.moves);
    const auto steps_too_far = [&](const Move& move) { return steps_past_half_a_turn(replay.level, move); };
    Rerun result;
    Game game(replay.level);
    bool explained = anything_may_differ || grazes_a_smooth_joint(game);
    for (auto next = ordered.begin(); next != ordered.end() && next->tick < replay.ticks;) {
        const auto later = std::ranges::upper_bound(ordered, next->tick, {}, &Move::tick);
        const std::span<const Move> moves(std::to_address(next), std::to_address(later));
        game.run(next->tick - game.tick());
        next = later;
        const tl::expected<void, Refusal> made = game.make(moves);
        if (made) {
            result.moves.insert(result.moves.end(), moves.begin(), moves.end());
            explained = explained || grazes_a_smooth_joint(game);
        } else if (explained || std::ranges::any_of(moves, steps_too_far)) {
            explained = true;
        } else {
            return tl::make_unexpected(made.error());
        }
    }
    game.run(replay.ticks - game.tick());
    if (is_later) {
        result.ending = Rerun::Ending::later_rules;
    } else {
        explained = explained || grazes_a_smooth_joint(game);
        result.ending = explained ? Rerun::Ending::unverifiable : Rerun::Ending::different;
    }
    return result;
}

}  // namespace

tl::expected<Rerun, Refusal> rerun(const Replay& replay) {
    const tl::expected<Game, Refusal> game = run_replay(replay);
    if (game && game->state_hash() == replay.hash) return Rerun{Rerun::Ending::as_recorded, replay.moves};
    if (game && replay.rules <= last_rules_with_lag && game->state_hash_with_lagging_gates() == replay.hash)
        return Rerun{Rerun::Ending::earlier_rules, replay.moves};
    if (replay.rules == first_rules || replay.rules > present_rules ||
        (replay.rules < present_rules && has_a_ball_and_an_arc(replay.level)))
        return rerun_from_other_rules(replay);
    if (!game) return tl::make_unexpected(game.error());
    return Rerun{Rerun::Ending::different, replay.moves};
}

std::string_view describe(Rerun::Ending ending) {
    switch (ending) {
        case Rerun::Ending::as_recorded: return "ends as it was recorded";
        case Rerun::Ending::earlier_rules:
            return "was recorded under earlier rules, and its win, which was owed to a gate's lag, no longer "
                   "counts";
        case Rerun::Ending::unverifiable:
            return "was recorded under earlier rules and ends differently now, so it cannot be verified";
        case Rerun::Ending::later_rules:
            return "was recorded under later rules and ends differently here, so it cannot be verified";
        case Rerun::Ending::different: break;
    }
    return "does not end as it was recorded";
}

}  // namespace moonbeam
