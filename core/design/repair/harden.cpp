#include "core/design/repair/harden.hpp"

#include <fmt/format.h>

#include <set>

#include "core/check/check.hpp"
#include "core/check/health.hpp"
#include "core/design/cheats.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/clearing.hpp"
#include "core/design/repair/closing.hpp"
#include "core/design/repair/footings.hpp"
#include "core/design/repair/ground.hpp"
#include "core/design/repair/snapping.hpp"
#include "core/design/repair/widening.hpp"
#include "core/level/layers.hpp"

namespace moonbeam {
namespace {

using Need = Hardening::Need;

// With fewer, they may well be meant.
constexpr std::size_t sticks_of_a_heap = 3;
constexpr std::size_t enough_repairs = 3;
// As a share of its height. A house that is further above a level's own ground is meant to float.
constexpr double gap_of_a_hovering_house = 0.25;

Need need_of(const Analysis& analysis) {
    if (analysis.is_proved && analysis.too_tight().empty()) return Need::nothing;
    if (!analysis.intended_is_stored) return Need::solution;
    if (analysis.is_proved) return Need::room;
    return analysis.shortcuts.empty() ? Need::proof : Need::closing;
}

std::string finding_of(const Analysis& analysis) {
    switch (need_of(analysis)) {
        case Need::nothing: return "It is proved to have no shortcut, and it is fair.";
        case Need::room:
            return "It is proved to have no shortcut, but it needs finer aim than a mouse gives.";
        case Need::solution:
            return analysis.needs_timed_moves
                       ? "Its stored solution wins only by its timing, which no repair can be checked "
                         "against."
                       : "It has no stored solution that wins, so nothing says which way is meant.";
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
        const Analysis first = survey(level_, ClosingLimits{}.proof_work, meter_);
        if (!first.is_proved && first.shortcuts.empty() && meter_.cancelled()) return;
        found_.need = need_of(first);
        found_.finding = finding_of(first);
        found_.reason = found_.need == Need::solution ? "" : "The time ran out.";
        if (report_) report_(found_);
        if (!first.intended_is_stored) return;
        problems_ = check_level(level_).size();
        const Draft untouched{level_};
        if (heaped_sticks_in(level_) >= sticks_of_a_heap) rebuild(untouched);
        if (found_.need != Need::nothing) repair(untouched);
        if (first.is_proved) {
            if (std::optional<Draft> tidier = without_needless_walls(untouched, meter_))
                offer({std::move(*tidier), ShortcutVerdict::proved});
            if (const std::optional<Draft> footed = with_footings(untouched, gap_of_a_hovering_house, meter_))
                close(*footed, Taste::ground);
        }
        if (heaped_sticks_in(level_) < sticks_of_a_heap && found_.need == Need::closing) rebuild(untouched);
    }

    // The drafts that a proof has a chance with, and that are fair if they can be.
    std::vector<Draft> starts_from(const Draft& draft) {
        std::vector<Draft> starts;
        for (const auto snapped : {with_grid, with_rails}) {
            if (std::optional<Draft> next = snapped(draft); next && is_fair(next->level, meter_))
                starts.push_back(std::move(*next));
        }
        if (starts.empty() && !is_fair(draft.level, meter_)) starts = widenings_of(draft, meter_);
        if (starts.empty()) starts.push_back(draft);
        return starts;
    }

    void repair(const Draft& draft) {
        constexpr double degrees_of_a_step = 7.5;
        const std::vector<Draft> starts = starts_from(draft);
        bool has_proof = false;
        for (const Taste taste : {Taste::ground, Taste::rocks, Taste::pieces}) {
            bool is_settled = true;
            for (const Draft& start : starts) {
                const ShortcutVerdict verdict = close(start, taste);
                has_proof = has_proof || verdict == ShortcutVerdict::proved;
                is_settled = is_settled && verdict != ShortcutVerdict::unproved;
            }
            // Another taste would only wait as long for its proof.
            if (!is_settled && !has_proof) break;
        }
        if (const std::optional<Draft> pinned = with_pivots(draft)) {
            for (const Draft& start : starts_from(*pinned)) close(start, Taste::ground);
        }
        if (has_proof && (found_.repairs.size() >= enough_repairs || found_.need == Need::room)) return;
        if (const std::optional<Draft> stepped = with_steps(starts.front(), degrees_of_a_step))
            close(*stepped, Taste::ground);
    }

    // Puts ground and rocks in the place of loose sticks, or of nothing.
    void rebuild(const Draft& draft) {
        const std::optional<Draft> cleared = without_loose_sticks(draft);
        const bool is_bare = std::ranges::none_of(draft.level.objects, is_still_wall);
        if (!cleared && (!is_bare || draft.level.cell > 0)) return;
        Dice dice(meter_.effort().seed);
        const Draft start = starts_from(cleared.value_or(draft)).front();
        const Draft grounded = with_ground(start, {}, dice, meter_).value_or(start);
        close(with_footings(grounded, infinity, meter_).value_or(grounded), Taste::ground);
    }

    ShortcutVerdict close(const Draft& start, Taste taste) {
        if (meter_.cancelled()) return ShortcutVerdict::shortcuts;
        Closing closing = close_cheats(start, taste, {}, meter_);
        const ShortcutVerdict verdict = closing.verdict;
        offer(std::move(closing));
        return verdict;
    }

    void offer(Closing closing) {
        const bool is_proved = closing.verdict == ShortcutVerdict::proved;
        const bool is_fair_now = is_fair(closing.draft.level, meter_);
        const bool is_a_gain =
            is_proved ? found_.need != Need::room || is_fair_now
                      : closing.verdict == ShortcutVerdict::unproved && found_.need == Need::closing;
        if (!is_a_gain || closing.draft.alterations.empty() || unseats_a_house(level_, closing.draft.level) ||
            check_level(closing.draft.level).size() > problems_) {
            if (!std::exchange(has_reason_, true))
                found_.reason = is_proved
                                    ? "Nothing that may be altered makes it both fair and free of warnings."
                                    : closing.reason;
            return;
        }
        Repair repair{std::move(closing.draft), is_proved, std::move(closing.reason)};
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

Hardening harden(const Level& level, const Effort& effort,
                 const std::function<void(const Hardening&)>& report) {
    return Hardener(level, effort, report).run();
}

}  // namespace moonbeam
