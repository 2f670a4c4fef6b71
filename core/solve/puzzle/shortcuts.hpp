#pragma once

#include "core/solve/puzzle/leeway.hpp"

// What counts as a shortcut, and the other wins that a search or a proof may look for.
namespace moonbeam {

/// One sort of win that is looked for. It has all that is set here, so with nothing set it is any win.
struct WinPattern {
    std::optional<Way> missing_way;  ///< Its route lacks this way.
    std::vector<ObjectIndex> stops;  ///< Of these objects its route has at most `most_stops`.
    std::size_t most_stops = 0;
    std::vector<std::size_t> counted;  ///< Of these pieces it moves at most `most_moved`.
    std::size_t most_moved = 0;

    bool operator==(const WinPattern&) const = default;

    bool is_about_light() const { return missing_way || !stops.empty(); }
    /// Whether no such win has all of these ways in its route.
    bool rules_out(std::span<const Way> ways) const;
};

/// The wins that a search or a proof is about: those that fit any of these patterns.
struct WantedWins {
    std::vector<WinPattern> patterns;
    /// Whether a win counts even though it stops fitting once its idle moves are put back.
    bool counts_detours = true;

    bool includes(const Puzzle& puzzle, const Arrangement& win, const Route& route) const;
    /// For an arrangement that wins: the simplest form of it that is wanted, if any is.
    std::optional<Arrangement> simplest_form_of(Trial& trial, const Arrangement& win) const;
    /// The same, where `lean` is that win without its idle moves.
    std::optional<Arrangement> simplest_form_of(Trial& trial, const Arrangement& win,
                                                const Arrangement& lean) const;
    /// No such win moves more pieces.
    std::size_t most_moves(const Puzzle& puzzle) const;
};

WantedWins any_win();
WantedWins wins_with_at_most(const Puzzle& puzzle, std::size_t pieces);
/// The wins that break what the level says that every win must do. If it says nothing, those that move fewer
/// pieces than the intended one or lack a way of its route.
WantedWins shortcuts_of(const Puzzle& puzzle, std::size_t intended_moves, const Route& intended_route);
/// "moves m1", for each thing that the level asks of every win.
std::vector<std::string> stated_intent(const Puzzle& puzzle);
/// "does not move m1", for each thing that the level asks of every win and this one does not do.
std::vector<std::string> broken_intent(const Puzzle& puzzle, const Arrangement& win, const Route& route);
inline std::vector<std::string> broken_intent(const Puzzle& puzzle, const Win& win) {
    return broken_intent(puzzle, footprint_of(puzzle, win), win.route);
}

/// Whether `list_shortcut` would keep such a shortcut.
bool is_worth_listing(std::span<const Shortcut> listed, const Route& route, std::size_t steps,
                      std::size_t pieces);
/// Keeps the simplest of each route, and of those the simplest few, in order.
void list_shortcut(std::vector<Shortcut>& listed, Shortcut shortcut);

}  // namespace moonbeam
