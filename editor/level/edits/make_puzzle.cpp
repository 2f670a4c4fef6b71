
#include <random>

#include "core/game/freedom.hpp"
#include "core/game/solved.hpp"
#include "core/game/steps.hpp"
#include "core/level/pose.hpp"
#include "editor/level/edits/solution_edits.hpp"

namespace moonbeam::editor {
namespace {

bool wins_untouched(const Level& level) {
    return play_out(level, {}).value().won_at.has_value();
}

Indices tray_pieces(const Level& level) {
    return indices_where(level.objects, [](const Object& object) { return !object.on_board(); });
}

// Each piece of the tray goes onto the board where the editor draws it.
Level with_tray_laid_out(Level level) {
    edit_each(level, tray_pieces(level), [](Object& piece) {
        apply_move(piece, {piece.id, piece.position});
    });
    return level;
}

// The pieces that the light does not meet and the win does not need go back into the tray.
Level without_spare_pieces(Level laid_out, const Level& level) {
    std::unordered_set<std::size_t> met;
    for (const Leg& leg : still_of(laid_out).trace.legs) {
        if (leg.object) met.insert(*leg.object);
    }
    for (const std::size_t index : tray_pieces(level)) {
        if (met.contains(index)) continue;
        Level without = laid_out;
        without.objects.set(index, level.objects.shared_at(index));
        if (wins_untouched(without)) laid_out = std::move(without);
    }
    return laid_out;
}

// What the designer means as the solved state: the level as it stands, or else as its solution leaves it.
std::optional<Level> winning_arrangement(const Level& level) {
    std::vector<Level> states{level};
    if (!level.solution.empty()) states.push_back(solved_state(level));
    if (const auto winning = std::ranges::find_if(states, wins_untouched); winning != states.end())
        return *winning;
    for (const Level& state : states) {
        if (tray_pieces(state).empty()) continue;
        const Level laid_out = with_tray_laid_out(state);
        if (wins_untouched(laid_out)) return without_spare_pieces(laid_out, state);
    }
    return std::nullopt;
}

std::string why_no_puzzle(const Level& level) {
    if (const auto fault = last_step_tick(level) > 0 ? fault_in_solution(level) : std::nullopt)
        return "The steps on the timeline do not win: " + *fault;
    const Level solved = solved_state(level);
    std::string text = "First steer the light onto every house; that becomes the solution.";
    if (!tray_pieces(solved).empty()) text += " The tray's pieces count where they are drawn.";
    if (has_gates(level))
        text += " If that takes several steps, add them on the timeline, or win a playtest and store it.";
    const std::string why = why_not_won(with_tray_laid_out(solved));
    return why.empty() ? text : text + "\n\n" + why;
}

void scramble(Object& piece, const Level& level, std::mt19937& random) {
    const auto pick = [&](double count) {
        return std::floor(static_cast<double>(random() % 10'000) / 10'000 * count);
    };
    if (piece.player.can_turn()) {
        const double step = piece.player.step > 0 ? piece.player.step : 5;
        const double steps = std::max(1.0, std::round((20 + pick(60)) / step));
        piece.angle = nearest_legal_angle(
            piece, tidy(wrap_degrees(piece.angle + (pick(2) == 0 ? -steps : steps) * step)));
    }
    if (piece.player.can_move() && !piece.player.tray) {
        constexpr double spots = 24;
        const Vec2 spot =
            tidy(Vec2{level.size.x * (1 + pick(spots - 1)), level.size.y * (1 + pick(spots - 1))} / spots);
        move_along_rail(piece, nearest_legal_position(piece, spot));
    }
}

Level scrambled(const Level& level, const Level& solved, std::mt19937& random) {
    constexpr int tries_per_piece = 30;
    Level puzzle = level;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        Object start = solved.objects[i];
        start.player.tray = level.objects[i].player.tray;
        start.player.move = level.objects[i].player.move;
        for (int attempt = 0; start.is_piece() && attempt <= tries_per_piece; ++attempt) {
            Object piece = start;
            if (attempt < tries_per_piece) scramble(piece, level, random);
            puzzle.objects.set(i, std::move(piece));
            if (!placement_fault(puzzle, i)) break;
        }
    }
    return puzzle;
}

// Those that the light comes onto while nobody plays.
std::vector<ObjectIndex> switches_set_off(const Level& level) {
    if (!has_gates(level)) return {};
    Rehearsal idle(Game(level), {Step{}}, patience);
    idle.advance();
    return idle.rung().front().switches;
}

// A switch that a light of its own shines on is meant to be on.
bool trips_a_switch(const Level& puzzle, const Level& level) {
    const std::vector<ObjectIndex> tripped = switches_set_off(puzzle);
    if (tripped.empty()) return false;
    Level bare = level;
    edit_each(bare, indices_where(level.objects, [](const Object& object) { return object.is_piece(); }),
              [](Object& piece) { piece.scenery = true; });
    const auto are_among = [&](const std::vector<ObjectIndex>& meant) {
        return std::ranges::all_of(tripped, [&](ObjectIndex i) { return std::ranges::count(meant, i) > 0; });
    };
    return !are_among(switches_set_off(level)) || !are_among(switches_set_off(bare));
}

// The steps of `level` from the start of `puzzle`. The first also puts right what the scramble has spoiled.
std::vector<Move> steps_from_scramble(const Level& puzzle, const Level& level) {
    Steps steps = with_whole_poses(level, steps_of(level.solution));
    const Steps unmended = steps;
    const auto wins = [&](const Steps& tried) {
        return play_out(puzzle, moves_of(tried)).value_or(Outcome{}).won_at.has_value();
    };
    const Step mending{0, moves_between(puzzle, level)};
    take_over(steps.front(), mending);
    if (steps.front().tick > 0 && !wins(steps)) {
        steps = unmended;
        steps.insert(steps.begin(), mending);
    }
    const bool is_own_step = steps.size() > unmended.size();
    for (const Move& mend : mending.moves) {
        if (!is_own_step && std::ranges::count(unmended.front().moves, mend.object, &Move::object) > 0)
            continue;
        Steps fewer = steps;
        std::erase(fewer.front().moves, mend);
        if (wins(fewer)) steps = std::move(fewer);
    }
    return moves_of(with_changes_only(puzzle, steps));
}

}  // namespace

tl::expected<Level, std::string> make_puzzle(const Level& level, std::uint32_t seed) {
    Level base = level;
    const bool has_steps = last_step_tick(level) > 0 && !wins_untouched(level) &&
                           play_out(level, level.solution).value_or(Outcome{}).won_at;
    std::optional<Level> solved = has_steps ? solved_state(level) : winning_arrangement(level);
    if (!solved) return tl::make_unexpected(why_no_puzzle(level));
    if (std::ranges::none_of(level.objects, [](const Object& object) { return object.is_piece(); })) {
        for (const Leg& leg : still_of(*solved).trace.legs) {
            if (leg.event == Event::reflect && leg.object)
                base.objects.edit(*leg.object, [](Object& mirror) { mirror.player.rotate = true; });
        }
        solved = base;
    }
    std::mt19937 random(seed);
    std::string reason = "No piece that the player may move or turn changes where the light ends up.";
    constexpr int most_attempts = 20;
    // A level that changes by itself takes long to watch, and one that wins by itself is seldom mended by
    // luck.
    int plays_left = has_motion(level) || has_bodies(level) ? 3 : most_attempts;
    for (int attempt = 0; attempt < most_attempts && plays_left > 0; ++attempt) {
        Level puzzle = scrambled(base, *solved, random);
        // Where the order does not matter, a start that lights a switch is better than none.
        if ((has_steps || attempt < most_attempts / 2) && trips_a_switch(puzzle, level)) {
            if (has_steps) reason = "Wherever the pieces were put, the light set off a switch by itself.";
            continue;
        }
        --plays_left;
        if (wins_untouched(puzzle)) continue;
        replace_solution(puzzle,
                         has_steps ? steps_from_scramble(puzzle, level) : moves_between(puzzle, *solved));
        const auto outcome = play_out(puzzle, puzzle.solution);
        if (outcome && *outcome) return puzzle;
        if (!outcome) reason = "A player could not make this solution: " + outcome.error().message() + ".";
    }
    return tl::make_unexpected(reason);
}

}  // namespace moonbeam::editor
