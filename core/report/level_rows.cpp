#include "core/report/level_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/io/text.hpp"
#include "core/play/records/sitting_file.hpp"

namespace moonbeam {
namespace {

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

}  // namespace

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

}  // namespace moonbeam
