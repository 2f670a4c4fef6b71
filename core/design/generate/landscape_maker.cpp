#include <map>

#include "core/design/free_space.hpp"
#include "core/design/generate/makers.hpp"
#include "core/design/judging.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/alterations.hpp"
#include "core/design/repair/closing.hpp"
#include "core/draw/object_art.hpp"
#include "core/solve/prove/prover.hpp"

namespace moonbeam {
namespace {

LandscapePlan plan_for(const Recipe& recipe, Dice& dice) {
    constexpr std::array<std::size_t, 5> pieces{2, 3, 3, 3, 4};
    LandscapePlan plan{recipe.pieces > 0
                           ? recipe.pieces
                           : std::min(usual_pieces_for(recipe, pieces) + dice.below(2), pieces.back())};
    plan.splitters = std::max<std::size_t>(recipe.with.splitters ? 1 : 0, least_splitters_for(recipe));
    plan.pieces = std::max(plan.pieces, plan.splitters);
    plan.has_decoy = recipe.with.decoys && recipe.difficulty > 1;
    // Kept ground has no hollow for a lake.
    plan.has_lake = recipe.with.water && plan.pieces > 1 &&
                    std::ranges::none_of(recipe.kept.objects,
                                         [&](const Object& each) { return is_ground(each, recipe.kept); });
    return plan;
}

FreeSpace space_about_kept(const Level& kept) {
    constexpr double gap_to_kept = 4;
    FreeSpace space(kept);
    for (const Object& object : kept.objects) {
        if (object.looks_like<Note>()) space.take(box_outline(note_area(object)), 0);
        if (object.is_solid() && object.on_board() && !object.is<House>())
            space.take(outline_of(object), gap_to_kept * scale_of(kept));
    }
    return space;
}

// The player has to find its place as well as its angle, which multiplies the ways to go wrong.
AlteredLevel with_a_sliding_mirror(AlteredLevel altered, Dice& dice) {
    Move& move = altered.level.solution[dice.below(altered.level.solution.size())];
    for (std::size_t i = 0; i < altered.level.objects.size(); ++i) {
        if (altered.level.objects[i].id != move.object) continue;
        move.position = altered.level.objects[i].position;
        altered.level.objects.edit(i, [](Object& piece) { piece.player.tray = true; });
    }
    return with_rails(altered).value_or(altered);
}

bool has_floating_house(const Level& level, const Level& kept) {
    return std::ranges::any_of(level.objects, [&](const Object& object) {
        return object.is<House>() && kept.objects.find(object.id) == nullptr &&
               !stands_on_something(level, object);
    });
}

bool is_quickly_proved(const Level& level, const Win& meant, Meter& meter) {
    constexpr std::size_t work_of_setting_up = 400;
    const Puzzle puzzle(level);
    Prover prover(puzzle, shortcuts_of(puzzle, meant.moves.size(), meant.route));
    Trials trials(1, Trial(puzzle));
    meter.add(work_of_setting_up);
    const std::size_t end = meter.done() + usual_analysis_work / 10;
    return !prover.next_win(trials, meter, [&] { return meter.done() < end; }) && prover.has_proved_none();
}

std::optional<Vec2> place_for_decoy(const Level& level, const FreeSpace& space, double reach, Dice& dice) {
    constexpr int most_tries = 200;
    constexpr double sky_share = 0.8;
    // In reaches, from its centre.
    constexpr double to_the_edge = 1.6;
    constexpr double to_a_piece = 3.3;
    constexpr double to_the_rest = 1.1;
    const Bounds sky = Bounds{{}, {level.size.x, sky_share * level.size.y}}.grown(-to_the_edge * reach);
    for (int tries = 0; tries < most_tries; ++tries) {
        const Vec2 place = neat(dice.within(sky), scale_of(level));
        const auto is_near = [&](const Object& other) {
            return other.is_piece() && distance(other.position, place) < to_a_piece * reach;
        };
        if (std::ranges::none_of(level.objects, is_near) &&
            space.is_free(circle_outline(place, to_the_rest * reach)))
            return place;
    }
    return std::nullopt;
}

// Adds copies of `model` to a proved landscape whose pieces all turn in steps, and moves them about, until
// the model player needs as much thought as the recipe asks for. The level stays proved.
Level with_tempting_decoys(Level level, const Object& model, const Recipe& recipe, Dice& dice, Meter& meter) {
    constexpr std::size_t most_pieces = 10;
    constexpr std::size_t most_work = usual_analysis_work;
    constexpr int most_tries = 300;
    const Puzzle puzzle(level);
    const std::optional<Win> meant = stored_win(puzzle, level, meter);
    std::optional<Thinking> best = meant ? thinking_for_solution(level, meter) : std::nullopt;
    if (!best || puzzle.pieces().size() >= most_pieces) return level;
    const FreeSpace space = space_left_by(puzzle, level, *meant, gap_between_solids);
    const std::size_t first_added = level.objects.size();
    const std::size_t end = meter.done() + most_work;
    for (int tries = 0;
         tries < most_tries && best->rating() < recipe.difficulty && meter.done() < end && !meter.cancelled();
         ++tries) {
        Level next = level;
        const std::size_t added = level.objects.size() - first_added;
        if (puzzle.pieces().size() + added == most_pieces)
            next.objects.remove_if([doomed = level.objects[first_added + dice.below(added)].id](
                                       const Object& each) { return each.id == doomed; });
        const std::optional<Vec2> place =
            place_for_decoy(next, space, length(bounds_of(model).size()) / 2, dice);
        if (!place) break;
        Object decoy = model;
        decoy.position = *place;
        decoy.angle = std::round(dice.between(0, 359));
        add_named(next, std::move(decoy));
        const std::optional<Thinking> thinking = thinking_for_solution(next, meter);
        if (!is_nearer_the_recipe(thinking, *best, recipe) || !is_quickly_proved(next, *meant, meter))
            continue;
        best = thinking;
        level = std::move(next);
    }
    return level;
}

// Deals the ids of the new mirrors out again from left to right, so that they do not give the route away.
void rename_mirrors(Level& level, const Level& kept) {
    std::vector<std::size_t> mirrors;
    std::vector<std::string> ids;
    for (std::size_t i = kept.objects.size(); i < level.objects.size(); ++i) {
        if (!level.objects[i].is_piece() || !level.objects[i].is<Mirror>()) continue;
        mirrors.push_back(i);
        ids.push_back(level.objects[i].id);
    }
    std::ranges::sort(mirrors, {}, [&](std::size_t i) { return level.objects[i].position; });
    std::map<std::string, std::string> renamed;
    for (std::size_t i = 0; i < mirrors.size(); ++i) {
        level.objects.edit(mirrors[i],
                           [&](Object& mirror) { renamed[std::exchange(mirror.id, ids[i])] = ids[i]; });
    }
    for (Move& move : level.solution) {
        if (renamed.contains(move.object)) move.object = renamed[move.object];
    }
}

}  // namespace

std::optional<Level> make_landscape(const Recipe& recipe, Dice& dice, Meter& meter) {
    constexpr int most_plantings = 60;
    constexpr std::size_t work_of_a_planting = 20;
    // More mirrors that turn freely would take too long to prove.
    constexpr std::size_t most_turning_freely = 4;
    // For each step of difficulty above the usual.
    constexpr double sliding_chance = 0.5;
    constexpr Interval reliefs{0.4, 0.7};
    constexpr std::size_t closing_rounds = 8;
    const LandscapePlan plan = plan_for(recipe, dice);
    const FreeSpace space = space_about_kept(recipe.kept);
    std::optional<PlantedRoute> planted;
    for (int plantings = 0; !planted && plantings < most_plantings; ++plantings) {
        meter.add(work_of_a_planting);
        planted = plant_route(recipe, plan, space, dice);
    }
    if (!planted) return std::nullopt;
    AlteredLevel altered{planted->level};
    const bool needs_more_decoys = plan.has_decoy && recipe.difficulty >= usual_generated_difficulty;
    const std::size_t mirrors = plan.pieces + (plan.has_decoy ? 1 : 0);
    if (needs_more_decoys || mirrors > most_turning_freely || !is_fair(altered.level, meter))
        altered = with_steps(altered, landscape_step_degrees).value_or(altered);
    if (dice.chance(sliding_chance * (recipe.difficulty - usual_generated_difficulty)))
        altered = with_a_sliding_mirror(altered, dice);
    const std::optional<AlteredLevel> grounded =
        with_ground(altered, {dice.between(reliefs), planted->sight_lines}, dice, meter);
    if (!grounded || has_floating_house(grounded->level, recipe.kept)) return std::nullopt;
    const Closing closing = close_cheats(*grounded, Preference::solids,
                                         {closing_rounds, usual_analysis_work, planted->sight_lines}, meter);
    const auto rocks =
        std::ranges::count(closing.altered.alterations, Alteration::Sort::add_rock, &Alteration::sort);
    if (closing.verdict != ShortcutVerdict::proved || std::cmp_greater(rocks, mirrors)) return std::nullopt;
    Level level = closing.altered.level;
    if (needs_more_decoys) {
        Object model = turning_mirror(scale_of(level));
        model.player.step = landscape_step_degrees;
        level = with_tempting_decoys(level, model, recipe, dice, meter);
    }
    rename_mirrors(level, recipe.kept);
    return level;
}

}  // namespace moonbeam
