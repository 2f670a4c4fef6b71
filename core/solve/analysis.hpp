#pragma once

#include "core/solve/shortcuts.hpp"

namespace moonbeam {

/// How hard a win is to hit by chance.
struct Difficulty {
    double bits =
        0;  ///< Over every freedom that the win uses: how often its span must be halved to reach its leeway.

    /// From 1 to 5.
    int rating() const { return 1 + static_cast<int>(std::min(4.0, bits / 7)); }
};

/// Everything that the solver has to say about a level.
struct Analysis {
    enum class Stage : std::uint8_t { solving, shortcuts, done };

    std::shared_ptr<const Puzzle> puzzle;
    Stage stage = Stage::solving;
    Solving solving;  ///< Found without the stored solution.
    /// The stored solution if its final poses win, and otherwise the solver's. The rest is about this.
    std::optional<Win> intended;
    bool intended_is_stored = false;
    bool needs_timed_moves = false;  ///< The stored solution wins, but only by its timing.
    Difficulty difficulty;
    std::vector<Shortcut> shortcuts;
    std::vector<std::string> idle_pieces;  ///< No win that was found moves or lights them.

    bool is_solvable() const { return intended || needs_timed_moves; }
    std::vector<Leeway> too_tight() const;
};

/// About a second's worth for a level of ordinary size.
inline constexpr std::size_t usual_analysis_work = 200'000;

/// Solving gets up to half of the work. `report` is called when it is over, before the search for shortcuts.
Analysis analyse(const Level& level, const Effort& effort,
                 const std::function<void(const Analysis&)>& report = {});

/// "wins from 41.2° to 43.0°".
std::string leeway_text(const Leeway& leeway);

}  // namespace moonbeam
