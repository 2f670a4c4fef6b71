#include "core/design/repair/harden.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/check/check.hpp"
#include "core/check/health.hpp"
#include "core/design/judging.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/closing.hpp"
#include "core/io/text.hpp"
#include "core/level/layers.hpp"

namespace moonbeam {
namespace {

using Need = Hardening::Need;

// With fewer, they may well be meant.
constexpr std::size_t sticks_of_a_heap = 3;
constexpr std::size_t enough_repairs = 3;
// As a share of its height. A house that is further above a level's own ground is meant to float.
constexpr double gap_of_a_hovering_house = 0.25;
constexpr std::size_t most_walls_looked_at = 200;

// A stick is a wall that is a plain line. It is loose if nothing says that it was placed with care: a neat
// angle, a picture, a group or a lock.
std::vector<Object> loose_sticks_of(const Level& level) {
    const Layers layers(level);
    std::vector<Object> sticks;
    for (const Object& wall : level.objects) {
        if (wall.is_fixed_wall() && may_be_altered(wall, layers) &&
            std::holds_alternative<SegmentShape>(wall.shape) && std::remainder(wall.angle, 45) != 0 &&
            !wall.has_picture() && wall.group.empty())
            sticks.push_back(wall);
    }
    if (sticks.size() > most_walls_looked_at) sticks.clear();
    return sticks;
}

bool are_joined(const Outline& one, const Outline& other) {
    return std::ranges::any_of(one.points, [&](Vec2 end) {
        return touches(end, other.points.front()) || touches(end, other.points.back());
    });
}

void remove_wall(AlteredLevel& altered, const Object& wall) {
    altered.alterations.push_back(
        {Alteration::Sort::remove_wall, wall.id, "Remove " + wall.id, outline_of(wall)});
    altered.level.objects.remove_if([&](const Object& object) { return object.id == wall.id; });
}

bool bears_something(const Level& level, const Object& wall) {
    const Outline outline = outline_of(wall);
    constexpr double widest_contact = 2;
    const double near = widest_contact * scale_of(level);
    return std::ranges::any_of(level.objects, [&](const Object& other) {
        return !other.is<Wall>() && !other.is<Zone>() && !other.looks_like<Note>() && other.on_board() &&
               bounds_of(outline).grown(near).overlaps(bounds_of(other)) &&
               gap_between(outline, outline_of(other)) < near;
    });
}

// How many loose sticks lie on or against each other.
std::size_t heaped_sticks_in(const Level& level) {
    constexpr double widest_gap_in_a_heap = 15;
    const double near = widest_gap_in_a_heap * scale_of(level);
    std::vector<Outline> sticks;
    std::ranges::transform(loose_sticks_of(level), std::back_inserter(sticks), outline_of);
    return static_cast<std::size_t>(std::ranges::count_if(sticks, [&](const Outline& stick) {
        return std::ranges::any_of(sticks, [&](const Outline& other) {
            return &other != &stick && gap_between(stick, other) < near && !are_joined(stick, other);
        });
    }));
}

std::optional<AlteredLevel> without_loose_sticks(AlteredLevel altered) {
    const std::vector<Object> sticks = loose_sticks_of(altered.level);
    for (const Object& stick : sticks) remove_wall(altered, stick);
    return sticks.empty() ? std::nullopt : std::optional(std::move(altered));
}

// For a proved level: takes away, one by one, each wall without which it is still proved. Ground stays, and
// so does a wall that something stands on or is mounted on. Nothing if no wall can go.
std::optional<AlteredLevel> without_needless_walls(AlteredLevel altered, Meter& meter) {
    const Level whole = altered.level;
    const Layers layers(whole);
    std::size_t looked_at = 0;
    // The newest are the likeliest to be leftovers.
    for (std::size_t i = whole.objects.size();
         i-- > 0 && looked_at < most_walls_looked_at && !meter.cancelled();) {
        const Object& wall = whole.objects[i];
        if (!wall.is_fixed_wall() || !may_be_altered(wall, layers) || is_ground(wall, whole) ||
            bears_something(whole, wall))
            continue;
        ++looked_at;
        AlteredLevel fewer = altered;
        remove_wall(fewer, wall);
        const Analysis analysis = look_for_shortcuts(fewer.level, usual_analysis_work, meter);
        if (analysis.is_proved && analysis.intended_is_stored) altered = std::move(fewer);
    }
    return altered.level.objects.size() < whole.objects.size() ? std::optional(std::move(altered))
                                                               : std::nullopt;
}

Need need_of(const Analysis& analysis) {
    if (analysis.is_proved && analysis.is_fair()) return Need::nothing;
    if (!analysis.intended_is_stored) return Need::solution;
    if (analysis.is_proved) return Need::room;
    return analysis.shortcuts.empty() ? Need::proof : Need::closing;
}

std::string finding_of(const Analysis& analysis) {
    switch (need_of(analysis)) {
        case Need::nothing: return "It is proved to have no shortcut, and it is fair.";
        case Need::room:
            return analysis.too_tight().empty()
                       ? "It is proved to have no shortcut, but it needs a quicker hand than is fair."
                       : "It is proved to have no shortcut, but it needs finer aim than a mouse gives.";
        case Need::solution:
            return "It has no stored solution that wins, so nothing says which way is meant.";
        case Need::proof:
        case Need::closing: break;
    }
    return verdict_text(analysis);
}

std::string advice_on_locks(const Level& level) {
    constexpr std::size_t most_named = 4;
    const Layers layers(level);
    std::vector<std::string_view> ids;
    for (const Object& object : level.objects) {
        if (object.is_piece() && layers.is_locked(object) && ids.size() < most_named)
            ids.emplace_back(object.id);
    }
    if (ids.empty()) return {};
    return fmt::format(
        "A locked piece is never limited, which often stands in the way of a proof. Try unlocking {}.",
        fmt::join(ids, " or "));
}

bool unseats_a_house(const Level& before, const Level& after) {
    return std::ranges::any_of(before.objects, [&](const Object& house) {
        const Object* now = house.is<House>() ? after.objects.find(house.id) : nullptr;
        return now != nullptr && stands_on_something(before, house) && !stands_on_something(after, *now);
    });
}

class Hardener {
public:
    Hardener(const Level& level, const Effort& effort, const std::function<void(const Hardening&)>& report)
        : level_(level), report_(report), meter_(effort) {}

    Hardening run() {
        found_.finding = "The time ran out before it was looked at.";
        until_stopped([&] { search(); });
        if (!found_.repairs.empty() || found_.need == Need::nothing) found_.reason.clear();
        const bool lacks_proof = (found_.need == Need::closing || found_.need == Need::proof) &&
                                 std::ranges::none_of(found_.repairs, &Repair::is_proved);
        if (const std::string advice = lacks_proof ? advice_on_locks(level_) : ""; !advice.empty())
            found_.reason =
                found_.reason.empty() || found_.need == Need::proof ? advice : found_.reason + " " + advice;
        return std::move(found_);
    }

private:
    void search() {
        const Analysis first = look_for_shortcuts(level_, ClosingLimits{}.proof_work, meter_);
        if (!first.is_proved && first.shortcuts.empty() && meter_.cancelled()) return;
        found_.need = need_of(first);
        found_.finding = finding_of(first);
        found_.reason = found_.need == Need::solution ? "" : "The time ran out.";
        if (report_) report_(found_);
        if (!first.intended_is_stored) return;
        problems_ = check_level(level_).size();
        const AlteredLevel untouched{level_};
        if (heaped_sticks_in(level_) >= sticks_of_a_heap) rebuild(untouched);
        if (found_.need != Need::nothing) repair(untouched);
        if (first.is_proved) {
            if (std::optional<AlteredLevel> tidier = without_needless_walls(untouched, meter_))
                offer({std::move(*tidier), ShortcutVerdict::proved});
            if (const std::optional<AlteredLevel> footed =
                    with_footings(untouched, gap_of_a_hovering_house, meter_))
                close(*footed, Preference::ground);
        }
        if (heaped_sticks_in(level_) < sticks_of_a_heap && found_.need == Need::closing) rebuild(untouched);
    }

    // The levels that a proof has a chance with, and that are fair if they can be.
    std::vector<AlteredLevel> starts_from(const AlteredLevel& altered) {
        std::vector<AlteredLevel> starts;
        for (const auto snapped : {with_grid, with_rails}) {
            if (std::optional<AlteredLevel> next = snapped(altered); next && is_fair(next->level, meter_))
                starts.push_back(std::move(*next));
        }
        if (starts.empty() && !is_fair(altered.level, meter_)) starts = widenings_of(altered, meter_);
        if (starts.empty()) starts.push_back(altered);
        return starts;
    }

    void repair(const AlteredLevel& altered) {
        constexpr double degrees_of_a_step = 7.5;
        const std::vector<AlteredLevel> starts = starts_from(altered);
        bool has_proof = false;
        for (const Preference preference : {Preference::ground, Preference::rocks, Preference::pieces}) {
            bool is_settled = true;
            for (const AlteredLevel& start : starts) {
                const ShortcutVerdict verdict = close(start, preference);
                has_proof = has_proof || verdict == ShortcutVerdict::proved;
                is_settled = is_settled && verdict != ShortcutVerdict::unproved;
            }
            // Another preference would only wait as long for its proof.
            if (!is_settled && !has_proof) break;
        }
        if (const std::optional<AlteredLevel> pinned = with_pivots(altered)) {
            for (const AlteredLevel& start : starts_from(*pinned)) close(start, Preference::ground);
        }
        if (has_proof && (found_.repairs.size() >= enough_repairs || found_.need == Need::room)) return;
        if (const std::optional<AlteredLevel> stepped = with_steps(starts.front(), degrees_of_a_step))
            close(*stepped, Preference::ground);
    }

    // Puts ground and rocks in the place of loose sticks, or of nothing.
    void rebuild(const AlteredLevel& altered) {
        const std::optional<AlteredLevel> cleared = without_loose_sticks(altered);
        const bool is_bare = std::ranges::none_of(altered.level.objects, &Object::is_fixed_wall);
        if (!cleared && (!is_bare || altered.level.cell > 0)) return;
        Dice dice(meter_.effort().seed);
        const AlteredLevel start = starts_from(cleared.value_or(altered)).front();
        const AlteredLevel grounded = with_ground(start, {}, dice, meter_).value_or(start);
        close(with_footings(grounded, infinity, meter_).value_or(grounded), Preference::ground);
    }

    ShortcutVerdict close(const AlteredLevel& start, Preference preference) {
        if (meter_.cancelled()) return ShortcutVerdict::shortcuts;
        Closing closing = close_cheats(start, preference, {}, meter_);
        const ShortcutVerdict verdict = closing.verdict;
        offer(std::move(closing));
        return verdict;
    }

    void offer(Closing closing) {
        const bool is_proved = closing.verdict == ShortcutVerdict::proved;
        const bool is_fair_now = is_fair(closing.altered.level, meter_);
        const bool is_a_gain =
            is_proved ? found_.need != Need::room || is_fair_now
                      : closing.verdict == ShortcutVerdict::unproved && found_.need == Need::closing;
        if (!is_a_gain || closing.altered.alterations.empty() ||
            unseats_a_house(level_, closing.altered.level) ||
            check_level(closing.altered.level).size() > problems_) {
            if (!std::exchange(has_reason_, true))
                found_.reason = is_proved
                                    ? "Nothing that may be altered makes it both fair and free of warnings."
                                    : closing.reason;
            return;
        }
        Repair repair{std::move(closing.altered), is_proved, std::move(closing.reason)};
        if (is_proved && !is_fair_now) repair.remark = "It is still too tight.";
        // Two repairs that read the same look much the same.
        std::vector<Repair>& repairs = found_.repairs;
        repairs.push_back(std::move(repair));
        std::ranges::stable_sort(repairs, {}, [](const Repair& each) {
            const std::size_t heaped = heaped_sticks_in(each.level);
            return std::tuple(!each.is_proved, !each.remark.empty(), heaped >= sticks_of_a_heap, each.cost());
        });
        std::set<std::string> titles;
        std::erase_if(repairs, [&](const Repair& each) { return !titles.insert(each.title()).second; });
        if (report_) report_(found_);
    }

    const Level& level_;
    const std::function<void(const Hardening&)>& report_;
    Meter meter_;
    Hardening found_;
    std::size_t problems_ = 0;
    bool has_reason_ = false;
};

}  // namespace

std::string Repair::title() const {
    std::map<Alteration::Sort, std::size_t> counts;
    for (const Alteration& alteration : alterations) ++counts[alteration.sort];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [sort, count] : counts) {
        const Alteration::Facts facts = Alteration::facts_of(sort);
        parts.push_back(sort == Alteration::Sort::lay_ground
                            ? std::string(facts.noun)
                            : count_of(count, facts.noun).append(facts.after_noun));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> Repair::steps() const {
    std::vector<std::string> lines;
    std::vector<std::string> removed;
    for (const Alteration& alteration : alterations) {
        if (alteration.sort == Alteration::Sort::remove_wall) {
            removed.push_back(alteration.object);
        } else {
            lines.push_back(alteration.text);
        }
    }
    if (!removed.empty()) lines.insert(lines.begin(), fmt::format("Remove {}", fmt::join(removed, ", ")));
    return lines;
}

Hardening harden(const Level& level, const Effort& effort,
                 const std::function<void(const Hardening&)>& report) {
    return Hardener(level, effort, report).run();
}

}  // namespace moonbeam
