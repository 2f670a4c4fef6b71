#include <fmt/format.h>

#include <map>
#include <numeric>

#include "core/design/judging.hpp"
#include "core/game/freedom.hpp"
#include "core/io/text.hpp"
#include "core/level/intent.hpp"
#include "core/report/report.hpp"
#include "core/solve/plays/stepped_win.hpp"
#include "core/solve/puzzle/shortcuts.hpp"
#include "core/solve/puzzle/trial.hpp"
#include "core/solve/puzzle/way_texts.hpp"

namespace moonbeam {
namespace {

// The same drag would end on the grid, rail or step that the piece has now. True if that changes a move.
bool snap_all(std::span<Move> moves, const Level& level) {
    bool has_changed = false;
    for (Move& move : moves) {
        const Object* piece = level.objects.find(move.object);
        if (piece != nullptr && snap_to_rights(*piece, move)) has_changed = true;
    }
    return has_changed;
}

// Judges recorded wins on one version of a level, by the solver's rules. One thread at a time may use it.
class Referee {
public:
    explicit Referee(Level level) : puzzle_(level), trial_(puzzle_) {
        const std::optional<Finish> stored =
            level.solution.empty() ? std::nullopt : finish_of(level.solution);
        const std::optional<Win> meant = stored ? in_steps(level.solution) : std::nullopt;
        judges_plays_ = is_judged_in_steps(puzzle_, meant.value_or(Win{}));
        if (judges_plays_) {
            if (meant || has_intent(level)) play_shortcuts_.emplace(puzzle_, meant.value_or(Win{}));
            meant_moves_ = meant ? meant->pieces() : 0;
            return;
        }
        if (!stored && !has_intent(level)) return;
        meant_moves_ = stored ? puzzle_.pieces_moved(stored->arrangement) : 0;
        shortcuts_ = shortcuts_of(puzzle_, meant_moves_, stored ? route_of(puzzle_, stored->trace) : Route{});
    }
    Referee(const Referee&) = delete;
    Referee& operator=(const Referee&) = delete;

    /// Nothing if the play does not win this version.
    std::optional<Ruling> rule_on(const KeptPlay& kept) {
        std::optional<Finish> finish = finish_of(kept);
        if (!finish) return std::nullopt;
        if (std::optional<Ruling> ruling = judges_plays_ ? rule_on_steps(*finish) : std::nullopt)
            return ruling;
        const Route route = route_of(puzzle_, finish->trace);
        Ruling ruling = ruling_of(*finish, route, useful_legs(finish->trace));
        if (shortcuts_) {
            // People nudge pieces that they do not need, which must not hide a shortcut.
            std::optional<Arrangement> shortcut;
            if (!puzzle_.is_timed() && trial_.wins(finish->arrangement)) {
                shortcut = shortcuts_->simplest_form_of(trial_, finish->arrangement);
            } else if (shortcuts_->includes(puzzle_, finish->arrangement, route)) {
                shortcut = finish->arrangement;
            }
            ruling.meant = shortcut ? Meant::no : Meant::yes;
            if (shortcut) ruling.reason = reason_against(*shortcut, route);
        }
        ruling.placing = puzzle_.moves_to(finish->arrangement);
        return ruling;
    }

private:
    struct Finish {
        Arrangement arrangement;
        Trace trace;
        std::vector<Move> made;  ///< The moves that the level allowed.
        bool was_snapped = false;
    };

    // Nothing if it is enough to judge where the moves leave the pieces.
    std::optional<Win> in_steps(std::span<const Move> solution) {
        if (!puzzle_.remembers() && trial_.confirm(puzzle_.after(solution), meter_)) return std::nullopt;
        return thinned_win(trial_, solution, meter_);
    }

    Ruling ruling_of(const Finish& finish, const Route& route, std::span<const Leg> legs) const {
        Ruling ruling{.route = route_text(puzzle_, route), .was_snapped = finish.was_snapped};
        ruling.ways = way_texts(puzzle_, route);
        for (const Leg& leg : legs) ruling.light.push_back(leg.path());
        return ruling;
    }

    // Nothing if the play is too long to be boiled down.
    std::optional<Ruling> rule_on_steps(const Finish& finish) {
        const std::optional<Win> win = lean_win(trial_, finish.made, meter_);
        if (!win) return std::nullopt;
        Ruling ruling = ruling_of(finish, win->route, win->legs);
        ruling.placing = win->moves;
        if (!play_shortcuts_) return ruling;
        ruling.meant = play_shortcuts_->includes(puzzle_, *win) ? Meant::no : Meant::yes;
        if (win->step_count() < play_shortcuts_->least_steps) {
            ruling.reason = fmt::format("It needs {}, and the stored solution takes {}.",
                                        count_of(win->step_count(), "step"), play_shortcuts_->least_steps);
        } else if (ruling.meant == Meant::no) {
            ruling.reason = reason_against(footprint_of(puzzle_, *win), win->route);
        }
        return ruling;
    }

    /// The level at the moment when these moves win it, if they do.
    std::optional<Finish> finish_of(std::span<const Move> moves) const {
        const Level& level = puzzle_.level();
        const std::vector<Move> ordered = in_tick_order(moves);
        const Tick end = (ordered.empty() ? 0 : ordered.back().tick) + longest_hold(level) + patience;
        Game game(level);
        std::vector<Move> made;
        for (auto next = ordered.begin(); game.tick() < end && !game.out_of_time();) {
            const auto later = std::ranges::upper_bound(ordered, game.tick(), {}, &Move::tick);
            // What the level no longer allows, the player could not have done, and may not have needed.
            if (game.make({std::to_address(next), std::to_address(later)}))
                made.insert(made.end(), next, later);
            next = later;
            const bool may_win_now = game.trace().meets_goals();
            const Trace lit = may_win_now ? game.trace() : Trace{};
            game.run(game.at_rest() ? (next != ordered.end() ? next->tick : end) - game.tick() : 1);
            if (game.won_at()) return Finish{puzzle_.after(game.moves_to_present()), lit, std::move(made)};
        }
        return std::nullopt;
    }

    // Where nothing changes by itself, only the last places matter, unless they can only be reached in order.
    std::optional<Finish> finish_of(const KeptPlay& kept) const {
        const Level& level = puzzle_.level();
        std::vector<Move> moves = kept.moves.last_places(*kept.won_at);
        std::erase_if(moves, [&](const Move& move) { return level.objects.find(move.object) == nullptr; });
        bool was_snapped = snap_all(moves, level);
        if (puzzle_.is_timed() || !Game(level).make(moves)) {
            moves = kept.moves.unpacked();
            std::erase_if(moves, [&](const Move& move) { return move.tick > *kept.won_at; });
            was_snapped = snap_all(moves, level);
        }
        std::optional<Finish> finish = finish_of(moves);
        if (finish) finish->was_snapped = was_snapped;
        return finish;
    }

    std::string reason_against(const Arrangement& arrangement, const Route& route) const {
        if (const std::vector<std::string> broken = broken_intent(puzzle_, arrangement, route);
            !broken.empty())
            return fmt::format("It {}.", fmt::join(broken, " and "));
        const std::size_t moved = puzzle_.pieces_moved(arrangement);
        if (moved >= meant_moves_) return "Its light takes another way than that of the stored solution.";
        return fmt::format("It needs {}, and the stored solution moves {}.", count_of(moved, "piece"),
                           meant_moves_);
    }

    Puzzle puzzle_;
    Trial trial_;
    Meter meter_{{.threads = 1}};
    std::size_t meant_moves_ = 0;
    bool judges_plays_ = false;  ///< Rather than arrangements.
    std::optional<WantedWins> shortcuts_;
    std::optional<PlayShortcuts> play_shortcuts_;
};

// Also counts the versions.
const Edition* most_played_edition(LevelReport& report) {
    std::map<std::string_view, std::size_t> counts;
    const Edition* most = nullptr;
    for (const ReportedPlay& play : report.plays) {
        const Edition& edition = *play.kept->play.edition;
        const std::size_t count = ++counts[edition.digest];
        if (most == nullptr || count > counts[most->digest]) most = &edition;
    }
    report.versions = counts.size();
    return most;
}

void predict_difficulty(LevelReport& report) {
    const Level& level = report.shown.level;
    const Puzzle puzzle(level);
    Meter meter({.threads = 1});
    const std::optional<Win> win = stored_win(puzzle, level, meter);
    if (!win) return;
    report.precision = precision_of(*win);
    if (has_whole_route(puzzle, *win)) report.thinking = think_through(puzzle, *win, meter);
}

// A win is judged by what the designer means now if it still wins, and otherwise as it was played.
class WinSorter {
public:
    explicit WinSorter(LevelReport& report) : report_(report) {
        if (report.is_present) present_.emplace(report.shown.level);
    }

    void take(std::size_t number) {
        ReportedPlay& play = report_.plays[number];
        const KeptPlay& kept = *play.kept;
        std::optional<Ruling> ruling = present_ ? present_->rule_on(kept) : std::nullopt;
        bool wins_now = ruling.has_value();
        if (!ruling || (ruling->was_snapped && ruling->meant != Meant::no)) {
            std::optional<Ruling> played = referee_for(*kept.play.edition).rule_on(kept);
            // A shortcut that has snapped into the solution is closed, and the tester did not find the
            // solution.
            if (played && played->meant == Meant::no) wins_now = false;
            if (!wins_now) ruling = std::move(played);
        }
        if (!ruling)
            return report_.warnings.push_back(
                {fmt::format("a play of \"{}\" is recorded as won, but its moves do not win",
                             kept.play.edition->title),
                 0,
                 {},
                 kept.file});
        if (present_) play.still_wins = wins_now;
        const auto [known, is_new] =
            numbers_.try_emplace({ruling->route, ruling->meant}, report_.routes.size());
        if (is_new) report_.routes.emplace_back();
        RouteGroup& group = report_.routes[known->second];
        if (is_new || (wins_now && group.still_winning == 0)) {
            group.ruling = std::move(*ruling);
            group.example = number;
        }
        ++group.wins;
        group.still_winning += wins_now ? 1 : 0;
        play.route = known->second;
    }

    void put_in_order() {
        const std::vector<RouteGroup> unsorted = std::exchange(report_.routes, {});
        std::vector<std::size_t> order(unsorted.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) {
            return std::pair(unsorted[i].ruling.meant == Meant::no, unsorted[i].wins);
        });
        std::vector<std::size_t> places(order.size());
        for (const std::size_t i : order) {
            places[i] = report_.routes.size();
            report_.routes.push_back(unsorted[i]);
        }
        for (ReportedPlay& play : report_.plays) {
            if (play.route) play.route = places[*play.route];
        }
    }

private:
    Referee& referee_for(const Edition& edition) {
        if (const auto known = referees_.find(edition.digest); known != referees_.end()) return known->second;
        Level level = edition.level;
        // A page may have been exported without its solutions.
        if (level.solution.empty()) level.solution = report_.shown.level.solution;
        return referees_.try_emplace(edition.digest, std::move(level)).first->second;
    }

    LevelReport& report_;
    std::optional<Referee> present_;
    std::map<std::string, Referee> referees_;
    std::map<std::pair<std::string, Meant>, std::size_t> numbers_;
};

// `plays` are one tester's.
void count_tester(std::span<ReportedPlay> plays, Turnout& turnout) {
    Tick time = 0;
    bool has_won = false;
    bool has_skipped = false;
    bool took_hint = false;
    std::optional<std::int64_t> rating;
    std::size_t attempt = 0;
    for (ReportedPlay& each : plays) {
        const Play& play = each.kept->play;
        each.attempt = ++attempt;
        if (play.rating) rating = play.rating;
        if (has_won) continue;
        time += each.kept->time();
        has_won = each.route.has_value();
        has_skipped = has_skipped || play.end == PlayEnd::skipped;
        took_hint = took_hint || !play.hints.empty();
    }
    if (plays.front().kept->source == KeptPlay::Source::head_start) return;
    (has_won ? turnout.times_to_win : turnout.times_to_give_up).push_back(time);
    turnout.skipped += has_skipped && !has_won ? 1 : 0;
    turnout.took_hints += took_hint ? 1 : 0;
    if (rating) turnout.ratings.push_back(*rating);
}

Turnout turnout_of(std::span<ReportedPlay> plays) {
    Turnout turnout;
    for (std::size_t first = 0, end = 0; first < plays.size(); first = end) {
        while (end < plays.size() && plays[end].kept->sitting == plays[first].kept->sitting) ++end;
        count_tester(plays.subspan(first, end - first), turnout);
    }
    std::ranges::sort(turnout.times_to_win);
    std::ranges::sort(turnout.times_to_give_up);
    return turnout;
}

template <class Count>
std::size_t sum_over(const std::vector<RouteGroup>& routes, const Count& count) {
    return std::transform_reduce(routes.begin(), routes.end(), std::size_t{0}, std::plus(), count);
}

}  // namespace

std::optional<double> Turnout::mean_rating() const {
    if (ratings.empty()) return std::nullopt;
    return static_cast<double>(std::reduce(ratings.begin(), ratings.end())) /
           static_cast<double>(ratings.size());
}

std::size_t LevelReport::only_looked() const {
    std::set<std::string_view> testers;
    for (const SharedPlay& kept : glances) testers.insert(kept->sitting);
    return testers.size();
}

std::size_t LevelReport::wins() const {
    return sum_over(routes, [](const RouteGroup& route) { return route.wins; });
}

std::size_t LevelReport::unintended_wins() const {
    return sum_over(routes,
                    [](const RouteGroup& route) { return route.ruling.meant == Meant::no ? route.wins : 0; });
}

std::size_t LevelReport::still_winning() const {
    return sum_over(routes, [](const RouteGroup& route) { return route.still_winning; });
}

std::size_t LevelReport::resets() const {
    return static_cast<std::size_t>(std::ranges::count(
        plays, PlayEnd::reset, [](const ReportedPlay& play) { return play.kept->play.end; }));
}

bool LevelReport::has_open_shortcut() const {
    return std::ranges::any_of(
        routes, [&](const RouteGroup& route) { return route.ruling.meant == Meant::no && is_open(route); });
}

LevelReport report_on_level(LevelReport report) {
    const Edition* usual = most_played_edition(report);
    if (!report.is_present) {
        if (usual == nullptr) usual = report.glances.at(0)->play.edition.get();
        report.shown = {report.id, usual->title, usual->level};
    }
    predict_difficulty(report);
    WinSorter sorter(report);
    HeatMap heat(report.shown.level.size);
    for (std::size_t i = 0; i < report.plays.size(); ++i) {
        stop_if_asked();
        const KeptPlay& kept = *report.plays[i].kept;
        if (kept.won_at) sorter.take(i);
        heat.add(kept);
        for (const PinnedNote& note : kept.play.notes) report.notes.push_back({note, i});
    }
    sorter.put_in_order();
    report.turnout = turnout_of(report.plays);
    report.heat = heat.spots();
    report.heat_cell = heat.cell();
    return report;
}

}  // namespace moonbeam
