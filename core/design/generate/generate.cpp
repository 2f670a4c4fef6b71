#include "core/design/generate/generate.hpp"

#include <fmt/core.h>

#include "core/check/check.hpp"
#include "core/design/generate/makers.hpp"
#include "core/design/judging.hpp"
#include "core/design/measures.hpp"
#include "core/level/layers.hpp"
#include "core/solve/prove/coverage.hpp"

namespace moonbeam {
namespace {

// After this it settles for another difficulty, and after that for nothing.
constexpr std::size_t work_for_the_difficulty = 6 * usual_analysis_work;
constexpr std::size_t work_for_any_puzzle = 30 * usual_analysis_work;

bool keeps_promises(const Level& level, const Recipe& recipe, Meter& meter) {
    if (!check_level(level).empty()) return false;
    const Analysis analysis = look_for_shortcuts(level, usual_analysis_work, meter);
    return analysis.is_proved && analysis.intended_is_stored && analysis.too_tight().empty() &&
           (recipe.style != PuzzleStyle::board || has_one_solution(*analysis.puzzle, meter));
}

void dress(Level& level, const Recipe& recipe, std::uint64_t seed) {
    using enum ThemeName;
    // The houses of the last two have colours of their own, which would mislead where colour counts.
    constexpr std::array themes{night, forest, deep, dusk, frost};
    constexpr std::size_t themes_for_colours = 3;
    const auto moves = static_cast<double>(level.solution.size());
    level.star_pieces = {moves, moves + 1};
    if (!recipe.kept.name.empty()) {
        level.name = fmt::format("{} {}", recipe.kept.name, seed);
        return;
    }
    level.name = fmt::format("{} {}", recipe.style == PuzzleStyle::board ? "Board" : "Landscape", seed);
    if (level.theme == ThemeChoice{} && recipe.kept.objects.empty())
        level.theme.base =
            themes.at(Dice(seed).below(recipe.with.colours ? themes_for_colours : themes.size()));
}

std::optional<std::string> fault_in(const Recipe& recipe) {
    constexpr std::size_t most_kept_objects = 500;
    const Level& kept = recipe.kept;
    const Vec2 cells = kept.cell > 0 ? kept.size / kept.cell : Vec2{16, 9};
    if (recipe.style == PuzzleStyle::board &&
        (std::min(cells.x, cells.y) < 5 || std::max(cells.x, cells.y) > 24))
        return "a board must be from 4 to 23 cells on each side";
    if (all_of_kind<Light>(kept).size() > 1) return "more than one light is locked";
    if (const std::optional<ProofGap> gap = gap_in_proofs(kept); gap && gap->object)
        return kept.objects[*gap->object].id + " is locked, and has an option that no proof covers";
    if (kept.objects.size() > most_kept_objects)
        return fmt::format("more than {} objects are locked or scenery", most_kept_objects);
    return std::nullopt;
}

}  // namespace

std::optional<Thinking> thinking_for_solution(const Level& level, Meter& meter) {
    constexpr std::size_t work_of_setting_up = 200;
    meter.add(work_of_setting_up);
    const Puzzle puzzle(level);
    return think_through(puzzle, {puzzle.after(level.solution)}, meter);
}

bool is_nearer_the_recipe(const std::optional<Thinking>& next, const Thinking& before, const Recipe& recipe) {
    if (!next) return false;
    return before.rating() < recipe.difficulty
               ? next->dead_ends > before.dead_ends && next->rating() <= recipe.difficulty
               : next->dead_ends < before.dead_ends && next->rating() >= recipe.difficulty;
}

tl::expected<Generated, std::string> generate(const Recipe& recipe, const Effort& effort) {
    if (const std::optional<std::string> fault = fault_in(recipe)) return tl::unexpected(*fault);
    constexpr std::size_t work_of_an_attempt = 500;
    std::optional<Generated> best;
    const auto has_settled = [&](std::size_t done) { return best && done >= work_for_the_difficulty; };
    Effort bounded = effort;
    bounded.keep_going = [&](std::size_t done) {
        return !has_settled(done) && (!effort.keep_going || effort.keep_going(done));
    };
    Meter meter(bounded);
    const auto miss = [&](const Thinking& thinking) {
        return std::abs(thinking.rating() - recipe.difficulty);
    };
    const auto goes_on = [&] { return best ? miss(best->thinking) > 0 : meter.done() < work_for_any_puzzle; };
    until_stopped([&] {
        for (std::uint64_t attempt = 0; goes_on() && !meter.cancelled(); ++attempt) {
            Dice dice(mixed(effort.seed, attempt));
            meter.add(work_of_an_attempt);
            std::optional<Level> level =
                (recipe.style == PuzzleStyle::board ? make_board : make_landscape)(recipe, dice, meter);
            if (!level) continue;
            dress(*level, recipe, effort.seed);
            // Rating is far quicker than proving, so it goes first.
            const std::optional<Thinking> thinking = thinking_for_solution(*level, meter);
            if (thinking && (!best || miss(*thinking) < miss(best->thinking)) &&
                keeps_promises(*level, recipe, meter) && !has_settled(meter.done()))
                best = {std::move(*level), *thinking};
        }
    });
    if (best) return *best;
    if (meter.cancelled()) return tl::unexpected<std::string>("no puzzle was found in that time");
    return tl::unexpected<std::string>(recipe.kept.objects.empty()
                                           ? "no puzzle was found with those pieces"
                                           : "no puzzle was found that fits about what is locked");
}

Recipe recipe_to_vary(const Level& level) {
    const auto has = [&](const auto& is_it) { return std::ranges::any_of(level.objects, is_it); };
    Recipe recipe{.style = level.cell > 0 ? PuzzleStyle::board : PuzzleStyle::landscape, .kept = level};
    std::set<std::string> moved;
    for (const Move& move : level.solution) moved.insert(move.object);
    recipe.pieces = std::min(moved.size(), most_generated_pieces);
    recipe.with = {has(&Object::is<Splitter>), has(&Object::is<Filter>), true, has(is_water)};
    const Layers layers(level);
    // A copy of a prefab stays or goes as a whole.
    std::set<std::string> kept_copies;
    const auto stays = [&](const Object& object) { return layers.is_locked(object) || object.scenery; };
    for (const Object& object : level.objects) {
        if (object.copy && layers.is_locked(object)) kept_copies.insert(object.copy->id);
    }
    std::set<std::string> dropped_copies;
    for (const Object& object : level.objects) {
        if (object.copy && !stays(object) && !kept_copies.contains(object.copy->id))
            dropped_copies.insert(object.copy->id);
    }
    recipe.kept.objects.remove_if([&](const Object& object) {
        return object.copy ? dropped_copies.contains(object.copy->id) : !stays(object);
    });
    // Each variation gets its seed after this name, in the place of an earlier one.
    std::string& name = recipe.kept.name;
    name.erase(name.find_last_not_of(" 0123456789") + 1);
    if (name.empty()) name = "Variation";
    recipe.kept.id.clear();
    recipe.kept.solution.clear();
    recipe.kept.least_pieces = 0;
    recipe.kept.use_whole_tray = false;
    return recipe;
}

}  // namespace moonbeam
