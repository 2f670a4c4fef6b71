#pragma once

#include <filesystem>

#include "core/report/heat_map.hpp"
#include "core/solve/analysis.hpp"
#include "core/system/file_error.hpp"

// What a pile of plays says about a game.
namespace moonbeam {

/// A level as the designer has it now.
struct PresentLevel {
    std::string id;
    std::string title;
    Level level;
    std::filesystem::path entry;  ///< Its path within the pack, if it is in one.

    /// The `folder_mark` that its plays record, if it is in a pack and goes by its file's name.
    std::optional<std::string> folder() const;
    bool operator==(const PresentLevel&) const = default;
};

/// `unknown` where the level has neither a stored solution that wins nor a stated intent.
enum class Meant : std::uint8_t { yes, no, unknown };

/// How a play wins one version of a level.
struct Ruling {
    std::string route;              ///< "moon → m1 → home".
    std::vector<std::string> ways;  ///< The same, with a line for each beam.
    Meant meant = Meant::unknown;
    std::string reason;         ///< Why it was not meant.
    std::vector<Move> placing;  ///< Its last poses at tick 0, or its steps where whole plays are judged.
    std::vector<Segment> light;
    /// The level no longer allows a move as it was, and the nearest pose was taken.
    bool was_snapped = false;
};

struct ReportedPlay {
    SharedPlay kept;
    std::string tester;                ///< Their name, or "Tester 3".
    std::size_t attempt = 1;           ///< This tester's, at this level.
    std::optional<std::size_t> route;  ///< Set for a win.
    std::optional<bool> still_wins;    ///< Set for a win, if the present level is known.
};

/// The wins that take one route.
struct RouteGroup {
    Ruling ruling;            ///< Of the example.
    std::size_t example = 0;  ///< Among the plays. It is one that still wins, if any does.
    std::size_t wins = 0;
    std::size_t still_winning = 0;
};

struct ReportedNote {
    PinnedNote note;
    std::size_t play = 0;
};

/// How the testers fared at one level. Each counts once, however many attempts they made.
struct Turnout {
    /// For each tester who won, the time of all attempts up to the first win. The shortest comes first.
    std::vector<Tick> times_to_win;
    /// The same for each who never did, whether they skipped the level, left it or closed the game.
    std::vector<Tick> times_to_give_up;
    std::size_t skipped = 0;
    std::size_t took_hints = 0;
    std::vector<std::int64_t> ratings;  ///< The last of each tester who gave one.

    std::size_t won() const { return times_to_win.size(); }
    std::size_t gave_up() const { return times_to_give_up.size(); }
    std::size_t started() const { return won() + gave_up(); }
    std::optional<double> mean_rating() const;
};

struct LevelReport {
    std::string id;           ///< The level's, unless another in the report has that too.
    PresentLevel shown;       ///< The present level, or else the version that was played most.
    bool is_present = false;  ///< Then each win has been tried on it.
    std::vector<ReportedPlay> plays;
    std::vector<SharedPlay>
        glances;               ///< Of the testers who never touched the level, and so did not start it.
    std::size_t versions = 0;  ///< That were played.
    Turnout turnout;
    std::optional<Thinking> thinking;
    std::optional<Precision> precision;
    std::vector<RouteGroup> routes;  ///< Those that were not meant first, and then by their wins.
    std::vector<ReportedNote> notes;
    std::vector<HeatMap::Spot> heat;
    double heat_cell = 0;
    std::vector<FileError> warnings;

    /// The testers behind `glances`.
    std::size_t only_looked() const;
    std::size_t wins() const;
    std::size_t unintended_wins() const;
    std::size_t still_winning() const;
    std::size_t resets() const;
    /// Whether a player could still take it, as far as is known.
    bool is_open(const RouteGroup& route) const { return !is_present || route.still_winning > 0; }
    bool has_open_shortcut() const;
};

/// The part of `make_report` for one level. It fills in a report that has its id, its glances, the present
/// level if there is one, and its plays, sitting by sitting and with only their testers.
LevelReport report_on_level(LevelReport report);

struct Report {
    /// The present levels in their order, played or not, and then the others as the testers met them.
    std::vector<std::shared_ptr<const LevelReport>> levels;
    std::size_t plays = 0;
    std::size_t testers = 0;  ///< Without the designer.
    bool has_designers_plays = false;

    /// Null if it has no such level.
    const LevelReport* find(std::string_view id) const;
    const LevelReport* find(const PresentLevel& level) const;
    const LevelReport* find(const SharedPlay& play) const;
    /// The longest time that any tester spent on one level.
    Tick longest_time() const;
};

/// What has not changed since `earlier` is taken from there.
Report make_report(const PlayPile& pile, std::span<const PresentLevel> present = {},
                   const Report& earlier = {});

/// Of times that are in order.
std::optional<Tick> median_of(std::span<const Tick> times);

}  // namespace moonbeam
