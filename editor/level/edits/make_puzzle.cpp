
#include <random>

#include "core/game/freedom.hpp"
#include "core/game/game.hpp"
#include "core/game/still.hpp"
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
    const Level solved = solved_state(level);
    std::string text = "First steer the light onto every house; that becomes the solution.";
    if (!tray_pieces(solved).empty()) text += " The tray's pieces count where they are drawn.";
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
    std::vector<Move> moves;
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
        if (auto move = move_between(puzzle.objects[i], solved.objects[i])) moves.push_back(std::move(*move));
    }
    replace_solution(puzzle, std::move(moves));
    return puzzle;
}

}  // namespace

tl::expected<Level, std::string> make_puzzle(const Level& level, std::uint32_t seed) {
    Level base = level;
    std::optional<Level> solved = winning_arrangement(level);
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
    constexpr int attempts_if_it_moves = 3;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        Level puzzle = scrambled(base, *solved, random);
        // A level that changes by itself takes long to watch, and one that wins by itself is seldom mended by
        // luck.
        if (attempt == attempts_if_it_moves && (has_motion(level) || has_bodies(level))) break;
        if (wins_untouched(puzzle)) continue;
        const auto outcome = play_out(puzzle, puzzle.solution);
        if (outcome && *outcome) return puzzle;
        if (!outcome) reason = "A player could not make this solution: " + outcome.error().message() + ".";
    }
    return tl::make_unexpected(reason);
}

}  // namespace moonbeam::editor
