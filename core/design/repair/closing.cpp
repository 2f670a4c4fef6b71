#include "core/design/repair/closing.hpp"

#include <fmt/core.h>

#include "core/check/check.hpp"
#include "core/check/health.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/cover.hpp"

namespace moonbeam {
namespace {

constexpr double gap_between_solids = 14;

// What the cost of an alteration is multiplied by. Nothing if it is out of the question.
std::optional<double> weight_of(Alteration::Sort sort, Taste taste) {
    using enum Alteration::Sort;
    const bool is_grown = sort == raise_ground || sort == extend_wall || sort == add_peak;
    const bool is_solid = is_grown || sort == add_rock || sort == add_cell;
    if (is_solid ? taste == Taste::pieces : taste == Taste::scenery) return std::nullopt;
    if (taste == Taste::pieces) return 1;
    if (!is_solid) return taste == Taste::ground ? 2.2 : 1.6;
    if (taste == Taste::rocks) return is_grown ? 2 : 1;
    return is_grown ? 1 : taste == Taste::ground ? 2.2 : 1.5;
}

Room room_with_sight_lines(const Puzzle& puzzle, const Level& level, const Win& intended,
                           const ClosingLimits& limits) {
    Room room = room_left_by(puzzle, level, intended, gap_between_solids);
    for (const Segment& line : limits.sight_lines) room.take(line, gap_between_solids * scale_of(level) / 2);
    return room;
}

class Closer {
public:
    Closer(const Draft& start, const Analysis& first, Taste taste, const ClosingLimits& limits, Meter& meter)
        : start_(start),
          taste_(taste),
          meter_(meter),
          dice_(mixed(meter.effort().seed, static_cast<std::uint64_t>(taste))),
          room_(room_with_sight_lines(*first.puzzle, start.level, *first.intended, limits)),
          site_{start.level, *first.puzzle, *first.intended, room_},
          cover_(gap_between_solids * scale_of(start.level)),
          problems_(check_level(start.level).size()) {
        for (Mend& mend : wall_extensions(site_)) offer(std::move(mend));
        for (Mend& mend : piece_mends(site_)) offer(std::move(mend));
    }

    /// A draft that stops the analysis's cheats and all earlier ones, or the reason why there is none.
    tl::expected<Draft, std::string> answer(const Analysis& analysis) {
        constexpr int most_refusals = 40;
        learn_from(analysis);
        for (int refusals = 0; refusals < most_refusals && !meter_.cancelled(); ++refusals) {
            if (const std::vector<std::size_t> left = cover_.unstopped(); !left.empty())
                return tl::unexpected(why_unstopped(cover_.cheats()[left.front()]));
            const std::optional<std::vector<std::size_t>> choice = cover_.choose(dice_);
            meter_.add(work_of_a_choice);
            if (!choice) break;
            choice_ = *choice;
            if (Draft draft = drafted(choice_); is_sound(draft.level)) return draft;
            cover_.ban(first_unsound(*choice));
        }
        return tl::unexpected<std::string>(
            "What would stop its shortcuts does not fit beside the stored solution.");
    }

private:
    // In tries that take as long.
    static constexpr std::size_t work_of_a_choice = 3000;
    static constexpr std::size_t work_of_an_idea = 10;

    void offer(std::optional<Mend> mend) {
        const std::optional<double> weight = mend ? weight_of(mend->alteration.sort, taste_) : std::nullopt;
        if (!weight) return;
        const double price = *weight * mend->alteration.cost;
        cover_.add(std::move(*mend), price);
    }

    void think_up(const Cheat& cheat) {
        if (taste_ != Taste::pieces) offer(solid_against(site_, cheat, dice_));
        if (taste_ != Taste::scenery) offer(zone_against(site_, cheat, dice_));
        meter_.add(work_of_an_idea);
    }

    void learn_from(const Analysis& analysis) {
        constexpr int first_ideas = 2500;
        constexpr int later_ideas = 700;
        const std::size_t known = cover_.cheats().size();
        for (Cheat& cheat : cheats_in(analysis, dice_, meter_)) {
            const auto culprit = std::ranges::find_if(choice_, [&](std::size_t mend) {
                return cover_.mend(mend).invites && cover_.mend(mend).invites(cheat);
            });
            if (culprit != choice_.end()) {
                cover_.ban(*culprit);
            } else {
                cover_.add(std::move(cheat));
            }
        }
        const std::span<const Cheat> news = std::span(cover_.cheats()).subspan(known);
        for (int i = 0; i < (known == 0 ? first_ideas : later_ideas) && !news.empty(); ++i)
            think_up(dice_.pick(news));
        const std::vector<std::size_t> left = cover_.unstopped();
        for (int i = 0; i < later_ideas && !left.empty(); ++i) think_up(cover_.cheats()[dice_.pick(left)]);
    }

    Draft drafted(std::span<const std::size_t> choice) const {
        Draft draft = start_;
        for (const std::size_t index : choice) {
            const Mend& mend = cover_.mend(index);
            mend.apply(draft.level);
            draft.alterations.push_back(mend.alteration);
            Alteration& made = draft.alterations.back();
            if (!made.object.empty()) continue;
            made.object = draft.level.objects[draft.level.objects.size() - 1].id;
            made.text += " (" + made.object + ")";
        }
        return draft;
    }

    bool is_sound(const Level& level) {
        return keeps_win(level, site_.intended, meter_) && check_level(level).size() <= problems_;
    }

    std::size_t first_unsound(std::span<const std::size_t> choice) {
        std::size_t count = 1;
        while (count < choice.size() && is_sound(drafted(choice.first(count)).level)) ++count;
        return choice[count - 1];
    }

    std::string why_unstopped(const Cheat& cheat) const {
        const auto is_fixed = [&](const Object& object) {
            return object.is_piece() && !may_be_altered(object, site_.layers);
        };
        const auto locked = std::ranges::find_if(start_.level.objects, is_fixed);
        if (cheat.route == site_.intended.route)
            return "The stored solution's own route can be taken with fewer pieces, and no other start or "
                   "limit was found that prevents it.";
        return fmt::format(
            "The shortcut {} runs so near the stored solution that nothing fits between them{}.",
            route_text(site_.puzzle, cheat.route),
            locked == start_.level.objects.end()
                ? ", and no limit on a piece parts them"
                : fmt::format(", and {} is {}", locked->id, locked->copy ? "a part of a prefab" : "locked"));
    }

    const Draft& start_;
    Taste taste_;
    Meter& meter_;
    Dice dice_;
    Room room_;
    Site site_;
    Cover cover_;
    std::vector<std::size_t> choice_;  ///< The last one.
    std::size_t problems_;
};

}  // namespace

Closing close_cheats(const Draft& start, Taste taste, const ClosingLimits& limits, Meter& meter) {
    const Analysis first = survey(start.level, limits.proof_work, meter);
    if (!first.intended_is_stored)
        return {start, ShortcutVerdict::shortcuts, "The stored solution does not win."};
    Closing closing{start};
    std::optional<Closer> closer;
    Analysis analysis = first;
    for (std::size_t round = 0; !analysis.shortcuts.empty() && !meter.cancelled(); ++round) {
        if (round == limits.rounds) {
            closing.reason = "Each repair left another shortcut, such as " +
                             route_text(*analysis.puzzle, analysis.shortcuts.front().route) + ".";
            return closing;
        }
        if (!closer) closer.emplace(start, first, taste, limits, meter);
        tl::expected<Draft, std::string> next = closer->answer(analysis);
        if (!next) return {std::move(closing.draft), ShortcutVerdict::shortcuts, next.error()};
        closing.draft = std::move(*next);
        analysis = survey(closing.draft.level, limits.proof_work, meter);
    }
    if (analysis.is_proved) return {std::move(closing.draft), ShortcutVerdict::proved};
    if (meter.cancelled()) return {std::move(closing.draft), ShortcutVerdict::shortcuts, "The time ran out."};
    return {std::move(closing.draft), ShortcutVerdict::unproved, verdict_text(analysis)};
}

}  // namespace moonbeam
