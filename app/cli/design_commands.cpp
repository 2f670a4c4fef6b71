#include <fmt/core.h>

#include "app/cli/command_level.hpp"
#include "app/cli/console.hpp"
#include "app/cli/search_effort.hpp"
#include "core/design/generate/generate.hpp"
#include "core/design/repair/harden.hpp"

namespace moonbeam::cli {
namespace {

void list_repairs(const Options& options, const Hardening& hardening, std::optional<std::size_t> written) {
    tell(options, hardening.finding);
    for (std::size_t i = 0; i < hardening.repairs.size(); ++i) {
        const Repair& repair = hardening.repairs[i];
        tell(options, fmt::format("repair {}{}: {}; {}", i + 1, i == written ? " (written)" : "",
                                  repair.title(), repair.is_proved ? "proved" : "not proved"));
        if (i != written) continue;
        for (const std::string& step : repair.steps()) tell(options, "  " + step);
        if (!repair.remark.empty()) tell(options, "  " + repair.remark);
    }
    if (!hardening.reason.empty()) tell(options, "No repair was found. " + hardening.reason);
    if (!written) tell(options, "The level is written as it was.");
}

Recipe recipe_from(const Options& options, const std::optional<Level>& varied) {
    constexpr std::size_t usual_plain_mirrors = 3;
    Recipe recipe{.difficulty = 1, .pieces = usual_plain_mirrors};
    if (options.style || options.difficulty) {
        const PuzzleStyle style = options.style.value_or(PuzzleStyle::landscape);
        recipe = {.style = style,
                  .with = usual_ingredients(style, options.difficulty.value_or(usual_generated_difficulty))};
    }
    if (varied) recipe = recipe_to_vary(*varied);
    recipe.difficulty = options.difficulty.value_or(recipe.difficulty);
    recipe.with = options.ingredients.value_or(recipe.with);
    if (options.pieces > 0) recipe.pieces = options.pieces;
    return recipe;
}

}  // namespace

Status run_harden(const Options& options) {
    constexpr double usual_seconds = 30;
    const Clock::time_point start = Clock::now();
    const tl::expected<Level, Status> level = read_level_file(options.level);
    if (!level) return level.error();
    Options limits = options;
    limits.seconds = options.seconds.value_or(usual_seconds);
    const Hardening hardening = harden(*level, SearchEffort(limits, start).effort());
    const std::vector<Repair>& repairs = hardening.repairs;
    if (options.repair.value_or(0) > repairs.size()) {
        list_repairs(options, hardening, repairs.size());
        return report_error(fmt::format("there is no repair {}", *options.repair));
    }
    std::optional<std::size_t> chosen;
    if (options.repair || (!repairs.empty() && hardening.need != Hardening::Need::nothing))
        chosen = options.repair.value_or(1) - 1;
    if (const Status written =
            write_level(moved_to_output(chosen ? repairs[*chosen].level : *level, options), options.output);
        written != Status::fine)
        return written;
    list_repairs(options, hardening, chosen);
    const bool may_have_shortcuts =
        hardening.need == Hardening::Need::closing || hardening.need == Hardening::Need::solution;
    return !chosen && may_have_shortcuts ? Status::no : Status::fine;
}

Status run_generate(const Options& options) {
    std::optional<Level> varied;
    if (!options.level.empty()) {
        const tl::expected<Level, Status> level = read_level_file(options.level);
        if (!level) return level.error();
        varied = *level;
    }
    const Recipe recipe = recipe_from(options, varied);
    if (recipe.with.water && recipe.style == PuzzleStyle::board && options.ingredients)
        return report_error("--with water goes with a landscape, not with a board");
    const tl::expected<Generated, std::string> made = generate(recipe, SearchEffort(options).effort());
    if (!made) return report_error(made.error(), Status::no);
    if (options.difficulty && made->thinking.rating() != recipe.difficulty)
        report_warning(fmt::format("the nearest difficulty that was found with these pieces is {}",
                                   made->thinking.rating()));
    return write_level(varied ? moved_to_output(made->level, options) : made->level, options.output);
}

}  // namespace moonbeam::cli
