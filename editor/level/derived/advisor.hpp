#pragma once

#include <map>
#include <set>

#include "core/check/health.hpp"
#include "core/solve/puzzle/shortcuts.hpp"
#include "editor/level/derived/inputs.hpp"
#include "editor/level/derived/packing.hpp"
#include "editor/level/pack/pack_entry.hpp"

namespace moonbeam::editor {

/// An effort that ends when the job is cancelled, and reports its progress.
template <class Link>
Effort effort_for(Link& link, std::size_t work) {
    return {.work = work, .keep_going = [&link, work](std::size_t done) {
                if (work > 0)
                    report_progress(std::min(1.0, static_cast<double>(done) / static_cast<double>(work)));
                return !link.cancelled();
            }};
}

/// One win, ready to be shown, read about and played.
struct RouteCard {
    Shortcut win;
    std::string remarks;
    Level posed;  ///< With the pieces where the win has them.
    Trace trace;
    Replay replay;
};

struct Advice : Analysis {
    std::optional<Health> health;   ///< Nothing until there is a verdict to show.
    std::vector<Problem> problems;  ///< What `check --deep` would add, once there is a verdict.
    std::vector<RouteCard> cards;   ///< The shortcuts, after the solver's own win if the choice is open.
    std::vector<WinMap> regions;    ///< Where each freely moved piece still wins.
};

/// A map varies one arrangement, which a win in several steps does not have.
inline bool has_win_map(const Win& win) {
    return win.leeways.size() > 1 && win.steps.empty();
}

struct MapChoice {
    std::array<std::size_t, 2> freedoms{0, 1};  ///< Into the intended win's leeways.
    double leeways_shown = 6;                   ///< How many times its leeway each side of the map spans.

    bool operator==(const MapChoice&) const = default;
};

/// Runs the solver in the background on the level in view, and on the open pack.
class Advisor {
public:
    /// Larger levels are searched only on request.
    static constexpr std::size_t most_objects_unasked = 5000;

    /// Starts what has become necessary. True if there is something new to show.
    bool update(const EditedLevel* edited, std::span<const PackEntry> pack);
    /// Going on with a level that is not proved does not count.
    bool busy() const {
        return (advice_.running() && !goes_on()) || map_.running() || solution_.running() ||
               pack_job_.running();
    }

    /// Null unless it is about the level exactly as it is now.
    const Advice* advice_for(const EditedLevel& edited) const;
    const WinMap* map_for(const EditedLevel& edited) const;
    /// The card of `shown_solution`, once it is ready.
    const RouteCard* solution_for(const EditedLevel& edited) const;
    /// From 0 to 1, while a search of this level runs.
    std::optional<double> progress_for(const EditedLevel& edited) const;
    const Health* health_of(const PackEntry& entry) const;
    /// Why the search of this level broke off, if it did.
    std::optional<std::string> failure_for(const EditedLevel& edited) const;

    /// With ten times the work.
    void search_longer(const EditedLevel& edited);
    /// A win that a playtest found. It is tried at once, and again after every edit.
    void suspect(const EditedLevel& edited, const std::vector<Move>& moves);
    void stop() {
        was_stopped_ = true;
        advice_.cancel();
    }
    bool was_stopped() const { return was_stopped_ && !advice_.running(); }

    std::size_t chosen_card = 0;
    std::optional<std::size_t> shown_solution;  ///< Of those that were counted.
    MapChoice map_choice;
    std::vector<std::string> warnings;  ///< For the editor to take and show.

private:
    using Version = std::pair<std::uint64_t, std::uint64_t>;
    using FileVersion = std::pair<std::filesystem::path, std::filesystem::file_time_type>;

    static Version version_of(const EditedLevel& edited) {
        return {edited.number(), edited.document().committed_revision()};
    }
    bool is_about(const EditedLevel& edited) const {
        return version_ == version_of(edited) && !edited.document().previewing();
    }
    bool goes_on() const { return advice_.result() && advice_.result()->goes_on; }
    void search(const EditedLevel& edited, std::size_t work);
    /// False if they were known.
    bool remember(std::uint64_t level_number, const std::vector<Move>& moves);
    void update_map();
    bool update_solution();
    bool update_pack(std::span<const PackEntry> pack);

    Job<Advice> advice_;
    Version version_;
    std::size_t work_ = 0;
    bool was_stopped_ = false;
    std::map<std::uint64_t, std::vector<std::vector<Move>>> suspects_;  ///< By open level, the newest first.
    Job<WinMap> map_;
    std::optional<MapChoice> mapped_;
    Job<RouteCard> solution_;
    std::optional<std::size_t> carded_solution_;
    Job<Health> pack_job_;
    FileVersion judged_;                                   ///< What `pack_job_` is about.
    std::map<FileVersion, std::optional<Health>> health_;  ///< Nothing where the search failed.
    std::set<FileVersion> looked_at_twice_;
};

}  // namespace moonbeam::editor

namespace moonbeam {

template <>
struct Packing<editor::Advice>
    : DerivedPacking<editor::Advice, Analysis, &editor::Advice::health, &editor::Advice::problems,
                     &editor::Advice::cards, &editor::Advice::regions> {};

}  // namespace moonbeam
