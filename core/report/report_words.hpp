#pragma once

#include "core/report/report.hpp"

// The sentences that the editor, the command line and the page share.
namespace moonbeam {

/// "212 plays by 9 testers".
std::string headline_of(const Report& report);
/// Names the level that lost the most players, and of those the one with the fewest winners. Empty if nobody
/// gave up.
std::string hardest_level_text(const Report& report);
/// A few short sentences: how many won, in what time, and with what help.
std::vector<std::string> summary_of(const LevelReport& level);
/// "2 of 7 recorded wins no longer win." Empty if there is no win or no present level.
std::string still_winning_text(const LevelReport& level);
/// "3 wins, not meant; now closed".
std::string route_headline(const LevelReport& level, const RouteGroup& route);
/// "won in 0:42 with 1 hint", by the game's clock.
std::string outcome_text(const KeptPlay& kept);

inline constexpr std::string_view picture_legend =
    "The glow shows where pieces were tried, from purple for briefly to yellow for longest. A dashed line is "
    "the light of a win.";
inline constexpr std::string_view prediction_caveat =
    "Thinking and precision are predicted from 1 to 5. Thinking comes from a model player that has not been "
    "checked against people.";

}  // namespace moonbeam
