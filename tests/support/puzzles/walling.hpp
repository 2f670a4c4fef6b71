#pragma once

#include "core/solve/analysis.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam::test {

/// A planted level of turning mirrors, from which the cheats that the proof by chains finds are walled off.
class Walling {
public:
    struct Look {
        std::size_t work = 0;
        std::vector<Move> cheat;
        bool is_proved = false;

        bool operator==(const Look&) const = default;
    };

    Walling(std::uint64_t seed, std::size_t mirrors);

    /// Runs the proof on the level as it now is.
    Look look(std::size_t threads);
    /// True if it ends with a proof.
    bool wall_off_all();

    const Level& level() const { return level_; }
    /// As of the last look.
    const Puzzle& puzzle() const { return *analysis_.puzzle; }
    WantedWins wanted() const;

private:
    Level level_;
    Analysis analysis_;
};

}  // namespace moonbeam::test
