#include "editor/level/derived/gallery.hpp"

#include <fmt/core.h>

#include "core/design/generate/generate.hpp"
#include "core/game/solved.hpp"
#include "core/io/text.hpp"
#include "core/level/pose.hpp"
#include "editor/level/derived/advisor.hpp"

namespace moonbeam::editor {
namespace {

Offer offer_of(const Repair& repair, const Level& original) {
    const bool is_sound = repair.is_proved && repair.remark.empty();
    return {repair.level,
            repair.title(),
            is_sound           ? "proved"
            : repair.is_proved ? "proved, but too tight"
                               : "not proved",
            is_sound,
            repair.remark,
            repair.alterations,
            repair.steps(),
            solved_still(repair.level),
            solved_still(original)};
}

Offer offer_of(const Generated& made, const Recipe& recipe) {
    const int rating = made.thinking.rating();
    std::string remark = fmt::format(
        "It is proved to have {}, and it needs no finer aim than a mouse gives. A model player {}.",
        recipe.style == PuzzleStyle::board ? "exactly one solution" : "no shortcut",
        thinking_text(made.thinking));
    if (rating != recipe.difficulty) remark += " This one misses the difficulty that you chose.";
    return {made.level,
            made.level.name,
            fmt::format("difficulty {} · {}", rating, count_of(made.level.solution.size(), "piece")),
            rating == recipe.difficulty,
            std::move(remark),
            {},
            {},
            solved_still(made.level),
            still_of(made.level)};
}

void take_in(Offers& offers, const Hardening& hardening, const Level& original) {
    offers.finding = hardening.finding;
    for (const Repair& repair : hardening.repairs) {
        auto known = std::ranges::find(offers.list, repair.title(), &Offer::title);
        if (known == offers.list.end()) known = offers.list.emplace(known);
        if (known->title.empty() || known->level != repair.level) *known = offer_of(repair, original);
        if (&repair == &hardening.repairs.front())
            offers.best = static_cast<std::size_t>(known - offers.list.begin());
    }
}

void offer_hardened(Job<Offers>::Link& link, const Level& level, std::uint64_t seed) {
    Effort effort = effort_for(link, 0);
    effort.seed = seed;
    Offers offers;
    const Hardening last = harden(level, effort, [&](const Hardening& early) {
        take_in(offers, early, level);
        link.publish(offers);
    });
    take_in(offers, last, level);
    offers.reason = last.reason;
    link.publish(std::move(offers));
}

void offer_generated(Job<Offers>::Link& link, const Recipe& recipe, std::uint64_t first_seed) {
    Effort effort = effort_for(link, 0);
    Offers offers;
    // A recipe that has failed once would most likely keep the designer waiting for nothing.
    for (effort.seed = first_seed; offers.list.size() < Gallery::puzzles_at_a_time && offers.reason.empty();
         ++effort.seed) {
        const tl::expected<Generated, std::string> made = generate(recipe, effort);
        // One that was cut short is not the puzzle of its seed.
        if (link.cancelled()) return;
        if (made) {
            offers.list.push_back(offer_of(*made, recipe));
        } else {
            offers.reason = fmt::format("The search ended: {}.", made.error());
        }
        link.publish(offers);
    }
}

}  // namespace

void Gallery::find_repairs(const Level& level, std::uint64_t seed) {
    clear();
    seed_ = seed;
    job_.start_portable([](auto& link, const auto&... inputs) { offer_hardened(link, inputs...); }, level,
                        seed);
}

void Gallery::make_puzzles(const Recipe& recipe, std::uint64_t first_seed) {
    recipe_ = recipe;
    clear();
    seed_ = first_seed;
    job_.start_portable([](auto& link, const auto&... inputs) { offer_generated(link, inputs...); }, recipe_,
                        first_seed);
}

bool Gallery::update() {
    if (!job_.poll()) return false;
    offers_ = job_.result().value_or(Offers{});
    if (was_stopped_ && !job_.running()) offers_.reason = "The search was stopped.";
    if (const std::optional<std::string>& failure = job_.failure())
        offers_.reason = fmt::format("The search failed: {}.", *failure);
    return true;
}

void Gallery::clear() {
    job_.forget();
    offers_ = {};
    was_stopped_ = false;
    chosen_.reset();
}

void Gallery::choose(std::size_t index) {
    if (index < offers_.list.size()) chosen_ = index;
}

}  // namespace moonbeam::editor
