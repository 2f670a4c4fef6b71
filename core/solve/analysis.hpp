#pragma once

#include <memory>

#include "core/solve/prove/obstacle.hpp"
#include "core/solve/rating/obvious_player.hpp"
#include "core/solve/solver.hpp"
#include "core/solve/steps/possibility.hpp"

namespace moonbeam {

/// How hard a win is to hit by chance.
struct Precision {
    /// Over every freedom that the win uses and that does not snap: how often its span must be halved to
    /// reach its leeway.
    double bits = 0;

    /// From 1 to 5.
    int rating() const { return 1 + static_cast<int>(std::min(4.0, bits / 7)); }
};

/// Nothing if all that it moves snaps into place, since that takes no aim.
std::optional<Precision> precision_of(const Win& win);

/// A win that owes its light to a body or to a passing state of the gates, or whose light is longer than a
/// trial follows, has no route to compare others with.
bool has_whole_route(const Puzzle& puzzle, const Win& win);

enum class ShortcutVerdict : std::uint8_t { proved, shortcuts, unproved };
constexpr std::string_view name_of(ShortcutVerdict verdict) {
    return std::array{"proved", "shortcuts", "unproved"}[static_cast<std::size_t>(verdict)];
}

/// Everything that the solver has to say about a level.
struct Analysis {
    enum class Stage : std::uint8_t { solving, shortcuts, done };

    std::shared_ptr<const Puzzle> puzzle;
    Stage stage = Stage::solving;
    Solving solving;  ///< Found without the stored solution.
    /// The stored solution if it wins, and otherwise the solver's. The rest is about this.
    std::optional<Win> intended;
    bool intended_is_stored = false;
    std::optional<Precision> precision;
    std::vector<Shortcut> shortcuts;
    std::vector<std::string> idle_pieces;  ///< No win that was found moves or lights them.
    bool is_proved = false;                ///< To have no shortcut.
    Obstacle obstacle;                     ///< To that proof.
    std::size_t tries = 0;                 ///< The work that has gone into it.
    std::size_t cases = 0;                 ///< That the prover has looked at.
    bool goes_on = false;  ///< The usual work is done and has settled nothing, so more is being done.
    bool has_proof_in_sight = false;
    std::optional<std::size_t> fewest;  ///< The fewest pieces that any win moves, if that is proved.
    std::optional<SolutionCount> solutions;
    std::optional<Thinking> thinking;
    /// Whether a win can take fewer steps than the intended one, if that takes several.
    std::optional<Possibility> skipped_step;
    /// Whether a player can get to where nothing wins any more. It is asked where steps can matter.
    std::optional<Possibility> lock_out;

    bool is_solvable() const { return intended.has_value(); }
    /// Nothing without a win.
    std::optional<ShortcutVerdict> verdict() const;
    /// Whether there are several routes, and nothing says which is meant.
    bool has_open_choice() const;
    std::vector<Leeway> too_tight() const;
    /// The numbers of the intended win's steps that leave too little time.
    std::vector<std::size_t> too_quick() const;
    bool is_fair() const { return !intended || intended->slack() >= 1; }
};

/// About a second's worth for a level of ordinary size.
inline constexpr std::size_t usual_analysis_work = 200'000;

/// About twenty seconds' worth.
inline constexpr std::size_t usual_proof_work = 25 * usual_analysis_work;

/// What an analysis does beyond its effort.
struct AnalysisExtras {
    std::vector<std::vector<Move>> suspects;  ///< Earlier cheats, which are tried first.
    std::size_t work_for_a_proof = 0;         ///< The work that it may go on to, while a proof is in sight.
    std::size_t work_without_proof = 0;       ///< The same, while none is.
    bool counts = false;                      ///< Whether to find `fewest` and `solutions`.
    bool thinks = false;                      ///< Whether to find `thinking`.
};

/// Solving gets up to half of the work. `report` is called when that is over, and then whenever there is
/// news. If it is stopped, it gives what it has.
Analysis analyse(const Level& level, const Effort& effort, const AnalysisExtras& extras = {},
                 const std::function<void(const Analysis&)>& report = {});

/// "wins from 41.2° to 43.0°", and after that any other ranges.
std::string leeway_text(const Leeway& leeway);

}  // namespace moonbeam
