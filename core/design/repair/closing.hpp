#pragma once

#include "core/design/repair/alterations.hpp"
#include "core/solve/analysis.hpp"

namespace moonbeam {

/// Which alterations a repair leans to.
enum class Preference : std::uint8_t {
    ground,  ///< Hills and longer walls before anything else.
    rocks,   ///< Free rocks before anything else.
    pieces,  ///< No new solids.
    solids,  ///< Only new solids.
};

struct ClosingLimits {
    std::size_t rounds = 24;
    std::size_t proof_work = usual_proof_work / 4;
    std::vector<Segment> sight_lines;  ///< They stay open.
};

struct Closing {
    AlteredLevel altered;
    ShortcutVerdict verdict = ShortcutVerdict::shortcuts;
    std::string reason;  ///< Why it is not proved, as a sentence.
};

/// Alters a level whose stored solution wins until it has no shortcut. Each round finds the cheats that are
/// left, and then chooses afresh the cheapest alterations that stop all that are known, so none pile up.
Closing close_cheats(const AlteredLevel& start, Preference preference, const ClosingLimits& limits,
                     Meter& meter);

}  // namespace moonbeam
