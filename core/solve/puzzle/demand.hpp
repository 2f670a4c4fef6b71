#pragma once

#include "core/solve/puzzle/trial.hpp"

namespace moonbeam {

/// One kind of win that is looked for. It has all that is set here, so with nothing set it is any win.
struct Breach {
    std::optional<Way> missing_way;  ///< Its route lacks this way.
    std::vector<ObjectIndex> stops;  ///< Of these objects its route has at most `most_stops`.
    std::size_t most_stops = 0;
    std::vector<std::size_t> counted;  ///< Of these pieces it moves at most `most_moved`.
    std::size_t most_moved = 0;

    bool is_about_light() const { return missing_way || !stops.empty(); }
    /// Whether no such win has all of these ways in its route.
    bool rules_out(std::span<const Way> ways) const;
    bool allows_moves(const Puzzle& puzzle, const Arrangement& arrangement) const;
};

/// The wins that a search or a proof is about: those of any of these kinds.
struct Demand {
    std::vector<Breach> breaches;
    /// Whether a win counts even though it stops being of such a kind once its idle moves are put back.
    bool counts_detours = true;

    bool is_met_by(const Puzzle& puzzle, const Arrangement& win, const Route& route) const;
    /// For an arrangement that wins: the simplest form of it that is looked for.
    std::optional<Arrangement> case_in(Trial& trial, const Arrangement& win) const;
    /// The same, where `lean` is that win without its idle moves.
    std::optional<Arrangement> case_in(Trial& trial, const Arrangement& win, const Arrangement& lean) const;
    /// No such win moves more pieces.
    std::size_t most_moves(const Puzzle& puzzle) const;
};

Demand any_win();
Demand wins_with_at_most(const Puzzle& puzzle, std::size_t pieces);
/// The wins that break what the level says that every win must do. If it says nothing, those that move fewer
/// pieces than the intended one or lack a way of its route.
Demand shortcuts_of(const Puzzle& puzzle, std::size_t intended_moves, const Route& intended_route);
/// "moves m1", for each thing that the level asks of every win.
std::vector<std::string> stated_intent(const Puzzle& puzzle);
/// "does not move m1", for each thing that the level asks of every win and this one does not do.
std::vector<std::string> broken_intent(const Puzzle& puzzle, const Arrangement& win, const Route& route);

}  // namespace moonbeam
