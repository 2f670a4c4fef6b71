#include "core/design/repair/cover.hpp"

#include <bit>

#include "core/design/measures.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t word_bits = 64;

bool are_rivals(const Mend& one, const Mend& other, double gap) {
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

}  // namespace

void Cover::judge(Offer& offer, std::size_t cheat) const {
    if (cheat % word_bits == 0) offer.stopped.push_back(0);
    if (!offer.is_banned && offer.mend.stops(cheats_[cheat]))
        offer.stopped.back() |= std::uint64_t{1} << cheat % word_bits;
}

void Cover::add(Cheat cheat) {
    stop_if_asked();
    cheats_.push_back(std::move(cheat));
    for (Offer& offer : offers_) judge(offer, cheats_.size() - 1);
}

void Cover::add(Mend mend, double price) {
    stop_if_asked();
    offers_.push_back({std::move(mend), price});
    for (std::size_t cheat = 0; cheat < cheats_.size(); ++cheat) judge(offers_.back(), cheat);
}

void Cover::ban(std::size_t mend) {
    offers_[mend].is_banned = true;
    std::ranges::fill(offers_[mend].stopped, 0);
}

Cover::Bits Cover::stopped_by_any() const {
    Bits any((cheats_.size() + word_bits - 1) / word_bits);
    for (const Offer& offer : offers_) {
        for (std::size_t i = 0; i < any.size(); ++i) any[i] |= offer.stopped[i];
    }
    return any;
}

std::vector<std::size_t> Cover::unstopped() const {
    const Bits any = stopped_by_any();
    std::vector<std::size_t> left;
    for (std::size_t cheat = 0; cheat < cheats_.size(); ++cheat) {
        if ((any[cheat / word_bits] >> cheat % word_bits & 1U) == 0) left.push_back(cheat);
    }
    return left;
}

bool Cover::goes_with(std::size_t mend, const Choice& others) {
    return std::ranges::none_of(others, [&](std::size_t other) {
        const auto [known, is_new] = clashes_.try_emplace(std::minmax(mend, other));
        if (is_new) known->second = are_rivals(offers_[mend].mend, offers_[other].mend, gap_);
        return known->second;
    });
}

bool Cover::complete(Choice& choice, Bits open, Dice& dice) {
    for (const std::size_t mend : choice) take_out(open, offers_[mend].stopped);
    std::vector<std::pair<double, std::size_t>> ranked;
    while (std::ranges::any_of(open, [](std::uint64_t word) { return word != 0; })) {
        // Each pick weighs the price differently, so that both many small mends and a few large ones get
        // tried.
        const double fixed_price = dice.pick(std::array{0.0, 0.0, 1.0, 10.0});
        ranked.clear();
        for (std::size_t mend = 0; mend < offers_.size(); ++mend) {
            int gain = 0;
            for (std::size_t i = 0; i < open.size(); ++i)
                gain += std::popcount(open[i] & offers_[mend].stopped[i]);
            if (gain > 0)
                ranked.emplace_back(gain * dice.between(0.92, 1) / (offers_[mend].price + fixed_price), mend);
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

// Greedy, and then again and again with one or two of the best choice's mends taken out.
std::optional<std::vector<std::size_t>> Cover::choose(Dice& dice) {
    constexpr int rounds = 60;
    const Bits all = stopped_by_any();
    std::optional<Choice> best;
    double least = infinity;
    for (int round = 0; round < rounds; ++round) {
        stop_if_asked();
        Choice choice = round % 10 == 0 ? Choice{} : best.value_or(Choice{});
        for (std::size_t left = 1 + dice.below(3); left > 0 && !choice.empty(); --left)
            choice.erase(choice.begin() + static_cast<std::ptrdiff_t>(dice.below(choice.size())));
        if (!complete(choice, all, dice)) continue;
        double price = 0;
        for (const std::size_t mend : choice) price += offers_[mend].price;
        if (price >= least) continue;
        least = price;
        best = std::move(choice);
    }
    return best;
}

}  // namespace moonbeam
