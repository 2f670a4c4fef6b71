#include "core/design/repair/closing.hpp"

#include <fmt/core.h>

#include <bit>
#include <map>

#include "core/check/check.hpp"
#include "core/check/health.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/remedies.hpp"

namespace moonbeam {
namespace {

bool are_rivals(const Remedy& one, const Remedy& other, double gap) {
    using enum Alteration::Sort;
    const Alteration& a = one.alteration;
    const Alteration& b = other.alteration;
    const auto sets_start = [](const Alteration& each) {
        return each.sort == limit_range || each.sort == restart;
    };
    const bool do_the_same =
        (sets_start(a) && sets_start(b)) || (a.sort == b.sort && (a.sort == shorten || a.sort == move_house));
    if (do_the_same && a.object == b.object) return true;
    return one.takes_room && other.takes_room && bounds_of(a.place).grown(gap).overlaps(bounds_of(b.place)) &&
           gap_between(a.place, b.place) < gap;
}

void take_out(std::vector<std::uint64_t>& open, const std::vector<std::uint64_t>& stopped) {
    for (std::size_t i = 0; i < open.size(); ++i) open[i] &= ~stopped[i];
}

// Cheats, remedies, and the choice of a cheap set of remedies that stops all of the cheats.
class RemedyChooser {
public:
    using Choice = std::vector<std::size_t>;

    /// Remedies that take room keep `gap` from each other.
    explicit RemedyChooser(double gap) : gap_(gap) {}

    const std::vector<Cheat>& cheats() const { return cheats_; }
    const Remedy& remedy(std::size_t index) const { return offers_[index].remedy; }

    void add(Cheat cheat) {
        stop_if_asked();
        cheats_.push_back(std::move(cheat));
        for (Offer& offer : offers_) judge(offer, cheats_.size() - 1);
    }

    /// `price` stands for its cost in the choice.
    void add(Remedy remedy, double price) {
        stop_if_asked();
        offers_.push_back({std::move(remedy), price});
        for (std::size_t cheat = 0; cheat < cheats_.size(); ++cheat) judge(offers_.back(), cheat);
    }

    void ban(std::size_t remedy) {
        offers_[remedy].is_banned = true;
        std::ranges::fill(offers_[remedy].stopped, 0);
    }

    /// The cheats that no remedy stops.
    std::vector<std::size_t> unstopped() const {
        const Bits any = stopped_by_any();
        std::vector<std::size_t> left;
        for (std::size_t cheat = 0; cheat < cheats_.size(); ++cheat) {
            if ((any[cheat / word_bits] >> cheat % word_bits & 1U) == 0) left.push_back(cheat);
        }
        return left;
    }

    /// Remedies that go together and stop every cheat that any remedy stops. Nothing if none were found.
    /// It chooses greedily, and then again and again with a few of the best choice's remedies taken out.
    std::optional<Choice> choose(Dice& dice) {
        constexpr int rounds = 60;
        constexpr int rounds_between_fresh_starts = 10;
        constexpr std::size_t most_taken_out = 3;
        const Bits all = stopped_by_any();
        std::optional<Choice> best;
        double least = infinity;
        for (int round = 0; round < rounds; ++round) {
            stop_if_asked();
            Choice choice = round % rounds_between_fresh_starts == 0 ? Choice{} : best.value_or(Choice{});
            for (std::size_t left = 1 + dice.below(most_taken_out); left > 0 && !choice.empty(); --left)
                choice.erase(choice.begin() + static_cast<std::ptrdiff_t>(dice.below(choice.size())));
            if (!complete(choice, all, dice)) continue;
            double price = 0;
            for (const std::size_t remedy : choice) price += offers_[remedy].price;
            if (price >= least) continue;
            least = price;
            best = std::move(choice);
        }
        return best;
    }

private:
    using Bits = std::vector<std::uint64_t>;
    static constexpr std::size_t word_bits = 64;

    struct Offer {
        Remedy remedy;
        double price = 0;
        Bits stopped;
        bool is_banned = false;
    };

    void judge(Offer& offer, std::size_t cheat) const {
        if (cheat % word_bits == 0) offer.stopped.push_back(0);
        if (!offer.is_banned && std::ranges::any_of(cheats_[cheat].steps, offer.remedy.stops))
            offer.stopped.back() |= std::uint64_t{1} << cheat % word_bits;
    }

    Bits stopped_by_any() const {
        Bits any((cheats_.size() + word_bits - 1) / word_bits);
        for (const Offer& offer : offers_) {
            for (std::size_t i = 0; i < any.size(); ++i) any[i] |= offer.stopped[i];
        }
        return any;
    }

    bool goes_with(std::size_t remedy, const Choice& others) {
        return std::ranges::none_of(others, [&](std::size_t other) {
            const auto [known, is_new] = clashes_.try_emplace(std::minmax(remedy, other));
            if (is_new) known->second = are_rivals(offers_[remedy].remedy, offers_[other].remedy, gap_);
            return known->second;
        });
    }

    /// Adds remedies until nothing of `open` is left.
    bool complete(Choice& choice, Bits open, Dice& dice) {
        // Each pick weighs the price differently, so that both many small remedies and a few large ones get
        // tried.
        constexpr std::array fixed_prices{0.0, 0.0, 1.0, 10.0};
        constexpr double least_luck = 0.92;
        for (const std::size_t remedy : choice) take_out(open, offers_[remedy].stopped);
        std::vector<std::pair<double, std::size_t>> ranked;
        while (std::ranges::any_of(open, [](std::uint64_t word) { return word != 0; })) {
            const double fixed_price = dice.pick(fixed_prices);
            ranked.clear();
            for (std::size_t remedy = 0; remedy < offers_.size(); ++remedy) {
                int gain = 0;
                for (std::size_t i = 0; i < open.size(); ++i)
                    gain += std::popcount(open[i] & offers_[remedy].stopped[i]);
                if (gain > 0)
                    ranked.emplace_back(
                        gain * dice.between(least_luck, 1) / (offers_[remedy].price + fixed_price), remedy);
            }
            std::ranges::make_heap(ranked);
            while (!ranked.empty() && !goes_with(ranked.front().second, choice)) {
                std::ranges::pop_heap(ranked);
                ranked.pop_back();
            }
            if (ranked.empty()) return false;
            choice.push_back(ranked.front().second);
            take_out(open, offers_[choice.back()].stopped);
        }
        return true;
    }

    double gap_;
    std::vector<Cheat> cheats_;
    std::vector<Offer> offers_;
    std::map<std::pair<std::size_t, std::size_t>, bool> clashes_;
};

// What the cost of an alteration is multiplied by. Nothing if it is out of the question.
std::optional<double> weight_of(Alteration::Sort sort, Preference preference) {
    using enum Alteration::Sort;
    // What is not preferred costs more, and most where ground is asked for.
    constexpr double instead_of_ground = 2.2;
    constexpr double piece_instead_of_rock = 1.6;
    constexpr double ground_instead_of_rock = 2;
    constexpr double rock_instead_of_any_solid = 1.5;
    const bool is_grown =
        sort == raise_ground || sort == extend_wall || sort == extend_gate || sort == add_peak;
    const bool is_solid = is_grown || sort == add_rock || sort == add_cell;
    if (is_solid ? preference == Preference::pieces : preference == Preference::solids) return std::nullopt;
    if (preference == Preference::pieces) return 1;
    if (!is_solid) return preference == Preference::ground ? instead_of_ground : piece_instead_of_rock;
    if (preference == Preference::rocks) return is_grown ? ground_instead_of_rock : 1;
    return is_grown ? 1 : preference == Preference::ground ? instead_of_ground : rock_instead_of_any_solid;
}

FreeSpace space_with_sight_lines(const Puzzle& puzzle, const Level& level, const Win& intended,
                                 const ClosingLimits& limits) {
    FreeSpace space = space_left_by(puzzle, level, intended, gap_between_solids);
    for (const Segment& line : limits.sight_lines) space.take(line, gap_between_solids * scale_of(level) / 2);
    return space;
}

class CheatCloser {
public:
    CheatCloser(const AlteredLevel& start, const Analysis& first, Preference preference,
                const ClosingLimits& limits, Meter& meter)
        : start_(start),
          preference_(preference),
          meter_(meter),
          dice_(mixed(meter.effort().seed, static_cast<std::uint64_t>(preference))),
          space_(space_with_sight_lines(*first.puzzle, start.level, *first.intended, limits)),
          context_{start.level, *first.puzzle, *first.intended, space_},
          chooser_(gap_between_solids * scale_of(start.level)),
          problems_(check_level(start.level).size()) {
        for (Remedy& remedy : wall_extensions(context_)) offer(std::move(remedy));
        for (Remedy& remedy : gate_extensions(context_)) offer(std::move(remedy));
        for (Remedy& remedy : piece_remedies(context_)) offer(std::move(remedy));
    }

    /// A level that stops the analysis's cheats and all earlier ones, or the reason why there is none.
    tl::expected<AlteredLevel, std::string> answer(const Analysis& analysis) {
        constexpr int most_refusals = 40;
        learn_from(analysis);
        for (int refusals = 0; refusals < most_refusals && !meter_.cancelled(); ++refusals) {
            if (const std::vector<std::size_t> left = chooser_.unstopped(); !left.empty())
                return tl::unexpected(why_unstopped(chooser_.cheats()[left.front()]));
            const std::optional<std::vector<std::size_t>> choice = chooser_.choose(dice_);
            meter_.add(work_of_a_choice);
            if (!choice) break;
            choice_ = *choice;
            if (AlteredLevel altered = altered_by(choice_); is_sound(altered.level)) return altered;
            chooser_.ban(first_unsound(*choice));
        }
        return tl::unexpected<std::string>(
            "What would stop its shortcuts does not fit beside the stored solution.");
    }

private:
    // In tries that take as long.
    static constexpr std::size_t work_of_a_choice = 3000;
    static constexpr std::size_t work_of_an_idea = 10;

    void offer(std::optional<Remedy> remedy) {
        const std::optional<double> weight =
            remedy ? weight_of(remedy->alteration.sort, preference_) : std::nullopt;
        if (!weight) return;
        const double price = *weight * remedy->alteration.cost;
        chooser_.add(std::move(*remedy), price);
    }

    void think_up(const Cheat& cheat) {
        const CheatStep& step = cheat.steps.size() > 1 ? dice_.pick(cheat.steps) : cheat.steps.front();
        if (preference_ != Preference::pieces) offer(solid_against(context_, step, dice_));
        if (preference_ != Preference::solids) offer(zone_against(context_, step, dice_));
        meter_.add(work_of_an_idea);
    }

    void learn_from(const Analysis& analysis) {
        constexpr int first_ideas = 2500;
        constexpr int later_ideas = 700;
        const std::size_t known = chooser_.cheats().size();
        for (Cheat& cheat : cheats_in(analysis, dice_, meter_)) {
            const auto culprit = std::ranges::find_if(choice_, [&](std::size_t remedy) {
                return chooser_.remedy(remedy).invites &&
                       std::ranges::any_of(cheat.steps, chooser_.remedy(remedy).invites);
            });
            if (culprit != choice_.end()) {
                chooser_.ban(*culprit);
            } else {
                chooser_.add(std::move(cheat));
            }
        }
        const std::span<const Cheat> news = std::span(chooser_.cheats()).subspan(known);
        for (int i = 0; i < (known == 0 ? first_ideas : later_ideas) && !news.empty(); ++i)
            think_up(dice_.pick(news));
        const std::vector<std::size_t> left = chooser_.unstopped();
        for (int i = 0; i < later_ideas && !left.empty(); ++i) think_up(chooser_.cheats()[dice_.pick(left)]);
    }

    AlteredLevel altered_by(std::span<const std::size_t> choice) const {
        AlteredLevel altered = start_;
        for (const std::size_t index : choice) {
            const Remedy& remedy = chooser_.remedy(index);
            remedy.apply(altered.level);
            altered.alterations.push_back(remedy.alteration);
            Alteration& made = altered.alterations.back();
            if (!made.object.empty()) continue;
            made.object = altered.level.objects[altered.level.objects.size() - 1].id;
            made.text += " (" + made.object + ")";
        }
        return altered;
    }

    bool is_sound(const Level& level) {
        return keeps_win(level, context_.intended, meter_) && check_level(level).size() <= problems_;
    }

    std::size_t first_unsound(std::span<const std::size_t> choice) {
        std::size_t count = 1;
        while (count < choice.size() && is_sound(altered_by(choice.first(count)).level)) ++count;
        return choice[count - 1];
    }

    std::string why_unstopped(const Cheat& cheat) const {
        const auto is_fixed = [&](const Object& object) {
            return object.is_piece() && !may_be_altered(object, context_.layers);
        };
        const auto locked = std::ranges::find_if(start_.level.objects, is_fixed);
        if (cheat.route == context_.intended.route)
            return "The stored solution's own route can be taken with fewer pieces or steps, and no other "
                   "start or "
                   "limit was found that prevents it.";
        return fmt::format(
            "The shortcut {} runs so near the stored solution that nothing fits between them{}.",
            route_text(context_.puzzle, cheat.route),
            locked == start_.level.objects.end()
                ? ", and no limit on a piece parts them"
                : fmt::format(", and {} is {}", locked->id, locked->copy ? "a part of a prefab" : "locked"));
    }

    const AlteredLevel& start_;
    Preference preference_;
    Meter& meter_;
    Dice dice_;
    FreeSpace space_;
    RepairContext context_;
    RemedyChooser chooser_;
    std::vector<std::size_t> choice_;  ///< The last one.
    std::size_t problems_;
};

}  // namespace

Closing close_cheats(const AlteredLevel& start, Preference preference, const ClosingLimits& limits,
                     Meter& meter) {
    const Analysis first = look_for_shortcuts(start.level, limits.proof_work, meter);
    if (!first.intended_is_stored)
        return {start, ShortcutVerdict::shortcuts, "The stored solution does not win."};
    Closing closing{start};
    std::optional<CheatCloser> closer;
    Analysis analysis = first;
    for (std::size_t round = 0; !analysis.shortcuts.empty() && !meter.cancelled(); ++round) {
        if (round == limits.rounds) {
            closing.reason = "Each repair left another shortcut, such as " +
                             route_text(*analysis.puzzle, analysis.shortcuts.front().route) + ".";
            return closing;
        }
        if (!closer) closer.emplace(start, first, preference, limits, meter);
        tl::expected<AlteredLevel, std::string> next = closer->answer(analysis);
        if (!next) return {std::move(closing.altered), ShortcutVerdict::shortcuts, next.error()};
        closing.altered = std::move(*next);
        analysis = look_for_shortcuts(closing.altered.level, limits.proof_work, meter);
    }
    if (analysis.is_proved) return {std::move(closing.altered), ShortcutVerdict::proved};
    if (meter.cancelled())
        return {std::move(closing.altered), ShortcutVerdict::shortcuts, "The time ran out."};
    return {std::move(closing.altered), ShortcutVerdict::unproved, verdict_text(analysis)};
}

}  // namespace moonbeam
