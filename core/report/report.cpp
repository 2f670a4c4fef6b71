#include "core/report/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "core/io/text.hpp"
#include "core/play/records/playlist.hpp"
#include "core/play/records/sitting_file.hpp"

namespace moonbeam {
namespace {

// One level of a report, and the plays that are of it.
struct LevelRow {
    std::string id;  ///< No other row has it.
    const PresentLevel* present = nullptr;
    std::vector<SharedPlay> plays;
};

// What tells apart levels with one id.
struct LevelSigns {
    std::shared_ptr<const Edition> edition;
    std::optional<std::string> folder;

    bool is_in_another_folder_than(const LevelSigns& other) const {
        return folder && other.folder && folder != other.folder;
    }
};

// The stronger signs come first.
using Resemblance = std::tuple<bool, bool, bool>;

Resemblance resemblance_of(const LevelSigns& a, const LevelSigns& b) {
    return {a.folder && a.folder == b.folder, a.edition->title == b.edition->title,
            a.edition->level.objects == b.edition->level.objects};
}

bool goes_by_its_file_name(std::string_view id) {
    return lower_case(id).ends_with(".json");
}

// The rows of the levels that have one id.
class Namesakes {
public:
    /// False if a pack lists this level once more.
    bool add_present(const PresentLevel& level, std::size_t row) {
        if (std::ranges::any_of(rows_, [&](const Row& each) { return each.present->entry == level.entry; }))
            return false;
        rows_.push_back({row, &level});
        return true;
    }
    bool has_several_present() const { return rows_.size() > 1 && rows_[1].present != nullptr; }
    void expect(const Play& play) {
        if (play.folder) folders_.insert(*play.folder);
    }

    /// If it fits none of them, it gets `new_row`.
    std::size_t row_for(const Play& play, std::size_t new_row) {
        const auto [known, is_new] =
            rows_of_editions_.try_emplace({play.edition->digest, play.folder}, new_row);
        if (!is_new) return known->second;
        const LevelSigns played{play.edition, play.folder};
        if (const Row* row = is_plainly_one(play.edition->id) ? &rows_.front() : likeliest_for(played)) {
            known->second = row->number;
        } else {
            rows_.push_back({new_row, nullptr, played});
        }
        return known->second;
    }

private:
    struct Row {
        std::size_t number = 0;
        const PresentLevel* present = nullptr;
        LevelSigns signs;  ///< Those of a present level are worked out only when they are needed.
    };

    // Then the level may have been edited and renamed beyond recognition.
    bool is_plainly_one(std::string_view id) const {
        return rows_.size() == 1 && folders_.size() <= 1 &&
               (rows_.front().present != nullptr || !goes_by_its_file_name(id));
    }

    static LevelSigns signs_of(const PresentLevel& level) {
        return {edition_of(level.level, level.id, level.title), level.folder()};
    }

    const Row* likeliest_for(const LevelSigns& played) {
        constexpr Resemblance moved_unchanged{false, true, true};
        const Row* likeliest = nullptr;
        Resemblance most;
        for (Row& row : rows_) {
            if (!row.signs.edition) row.signs = signs_of(*row.present);
            const Resemblance resemblance = resemblance_of(row.signs, played);
            if (played.is_in_another_folder_than(row.signs) &&
                (row.present == nullptr || resemblance != moved_unchanged))
                continue;
            if (resemblance <= most) continue;
            most = resemblance;
            likeliest = &row;
        }
        return likeliest;
    }

    std::vector<Row> rows_;  ///< The present ones come first.
    std::set<std::string> folders_;
    std::map<std::pair<std::string, std::optional<std::string>>, std::size_t> rows_of_editions_;
};

void make_ids_unique(std::vector<LevelRow>& rows) {
    std::set<std::string> taken;
    for (LevelRow& row : rows) {
        const std::string wanted = row.id;
        for (int number = 2; !taken.insert(row.id).second; ++number)
            row.id = fmt::format("{} #{}", wanted, number);
    }
}

// The present levels in their order, and then the others as the plays come to them. Levels go by their ids,
// and where that is not enough, as for "easy/1.json" and "hard/1.json", by their folders, titles and
// objects.
std::vector<LevelRow> level_rows(std::span<const SharedPlay> plays, std::span<const PresentLevel> present) {
    std::vector<LevelRow> rows;
    std::map<std::string_view, Namesakes> by_id;
    for (const PresentLevel& level : present) {
        if (by_id[level.id].add_present(level, rows.size())) rows.push_back({level.id, &level});
    }
    for (LevelRow& row : rows) {
        if (by_id[row.present->id].has_several_present() && !row.present->entry.empty())
            row.id = valid_utf8(row.present->entry.generic_string());
    }
    for (const SharedPlay& kept : plays) by_id[kept->play.edition->id].expect(kept->play);
    for (const SharedPlay& kept : plays) {
        const std::string& id = kept->play.edition->id;
        const std::size_t row = by_id[id].row_for(kept->play, rows.size());
        if (row == rows.size()) rows.push_back({id});
        rows[row].plays.push_back(kept);
    }
    make_ids_unique(rows);
    return rows;
}

// By sitting. A name may have been typed late, so that only some of a sitting's files have it.
std::map<std::string_view, std::string> tester_names(std::span<const SharedPlay> plays) {
    std::map<std::string_view, std::string> names;
    for (const SharedPlay& kept : plays) {
        if (kept->tester.find_first_not_of(' ') != std::string::npos) names[kept->sitting] = kept->tester;
    }
    std::size_t testers = 0;
    std::size_t replays = 0;
    for (const SharedPlay& kept : plays) {
        if (names.contains(kept->sitting)) continue;
        names[kept->sitting] = kept->source == KeptPlay::Source::replay ? fmt::format("Replay {}", ++replays)
                                                                        : fmt::format("Tester {}", ++testers);
    }
    return names;
}

// A level opens by itself after the one before it, and a tester may stop there.
bool is_a_glance(const KeptPlay& kept) {
    const Play& play = kept.play;
    return kept.source == KeptPlay::Source::sitting && kept.moves.steps().empty() && play.hints.empty() &&
           play.notes.empty() && !play.rating &&
           (play.end == PlayEnd::unfinished || play.end == PlayEnd::left);
}

// A report with only its level and its plays.
LevelReport begin_report(const LevelRow& row, const std::map<std::string_view, std::string>& names) {
    std::set<std::string_view> starters;
    for (const SharedPlay& kept : row.plays) {
        if (!is_a_glance(*kept)) starters.insert(kept->sitting);
    }
    LevelReport report{.id = row.id, .is_present = row.present != nullptr};
    if (report.is_present) report.shown = *row.present;
    for (const SharedPlay& kept : row.plays) {
        if (starters.contains(kept->sitting)) {
            report.plays.push_back({kept, names.at(kept->sitting)});
        } else {
            report.glances.push_back(kept);
        }
    }
    return report;
}

bool is_up_to_date(const LevelReport& report, const LevelReport& begun) {
    return report.is_present == begun.is_present && (!report.is_present || report.shown == begun.shown) &&
           report.glances == begun.glances &&
           std::ranges::equal(report.plays, begun.plays, [](const ReportedPlay& a, const ReportedPlay& b) {
               return a.kept == b.kept && a.tester == b.tester;
           });
}

}  // namespace

std::optional<std::string> PresentLevel::folder() const {
    if (entry.empty() || has_own_id(level, entry)) return std::nullopt;
    return folder_mark(entry);
}

const LevelReport* Report::find(std::string_view id) const {
    const auto found = std::ranges::find_if(levels, [&](const auto& level) { return level->id == id; });
    return found != levels.end() ? found->get() : nullptr;
}

const LevelReport* Report::find(const PresentLevel& level) const {
    const auto found = std::ranges::find_if(levels, [&](const auto& each) {
        return each->shown.id == level.id && each->shown.entry == level.entry;
    });
    return found != levels.end() ? found->get() : find(level.id);
}

const LevelReport* Report::find(const SharedPlay& play) const {
    const auto found = std::ranges::find_if(levels, [&](const auto& level) {
        return std::ranges::count(level->plays, play, &ReportedPlay::kept) > 0;
    });
    return found != levels.end() ? found->get() : nullptr;
}

Tick Report::longest_time() const {
    Tick longest = 0;
    for (const std::shared_ptr<const LevelReport>& level : levels) {
        for (const std::vector<Tick>* times :
             {&level->turnout.times_to_win, &level->turnout.times_to_give_up}) {
            if (!times->empty()) longest = std::max(longest, times->back());
        }
    }
    return longest;
}

std::optional<Tick> median_of(std::span<const Tick> times) {
    if (times.empty()) return std::nullopt;
    return std::midpoint(times[(times.size() - 1) / 2], times[times.size() / 2]);
}

Report make_report(const PlayPile& pile, std::span<const PresentLevel> present, const Report& earlier) {
    const std::vector<SharedPlay> plays = pile.plays();
    const std::map<std::string_view, std::string> names = tester_names(plays);
    const std::vector<LevelRow> rows = level_rows(plays, present);
    std::set<std::string_view> testers;
    for (const SharedPlay& kept : plays) {
        if (!kept->is_designers()) testers.insert(kept->sitting);
    }
    std::map<std::string_view, std::shared_ptr<const LevelReport>> known;
    for (const std::shared_ptr<const LevelReport>& level : earlier.levels) known[level->id] = level;

    Report report{decltype(Report::levels)(rows.size()), 0, testers.size(),
                  std::ranges::any_of(plays, &KeptPlay::is_designers)};
    parallel_for(rows.size(), core_count(), [&](std::size_t /*thread*/, std::size_t i) {
        LevelReport begun = begin_report(rows[i], names);
        const auto old = known.find(begun.id);
        report.levels[i] = old != known.end() && is_up_to_date(*old->second, begun)
                               ? old->second
                               : std::make_shared<const LevelReport>(report_on_level(std::move(begun)));
    });
    for (const std::shared_ptr<const LevelReport>& level : report.levels) report.plays += level->plays.size();
    return report;
}

}  // namespace moonbeam
