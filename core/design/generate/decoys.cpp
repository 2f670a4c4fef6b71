#include "core/design/generate/decoys.hpp"

#include <map>

#include "core/design/cheats.hpp"
#include "core/design/generate/makers.hpp"
#include "core/design/measures.hpp"
#include "core/design/room.hpp"
#include "core/solve/prove/prover.hpp"

namespace moonbeam {
namespace {

// The thinking that it takes, unless it has a shortcut or takes long to prove.
std::optional<Thinking> thinking_if_proved(const Level& level, const Win& meant, Meter& meter) {
    constexpr std::size_t work_of_setting_up = 400;
    const Puzzle puzzle(level);
    Prover prover(puzzle, shortcuts_of(puzzle, meant.moves.size(), meant.route));
    Trials trials(1, Trial(puzzle));
    meter.add(work_of_setting_up);
    for (const std::size_t end = meter.done() + usual_analysis_work / 10;
         !prover.finished() && meter.done() < end;) {
        if (prover.advance(trials, meter)) return std::nullopt;
    }
    if (!prover.has_proved_none()) return std::nullopt;
    return think_through(puzzle, {puzzle.after(level.solution)}, meter);
}

std::optional<Vec2> place_for_decoy(const Level& level, const Room& room, double reach, Dice& dice) {
    constexpr int most_tries = 200;
    const Bounds sky = Bounds{{}, {level.size.x, 0.8 * level.size.y}}.grown(-1.6 * reach);
    for (int tries = 0; tries < most_tries; ++tries) {
        const Vec2 place = neat(dice.within(sky), scale_of(level));
        const auto is_near = [&](const Object& other) {
            return other.is_piece() && distance(other.position, place) < 3.3 * reach;
        };
        if (std::ranges::none_of(level.objects, is_near) &&
            room.is_free(outline_of({{}, Wall{}, CircleShape{1.1 * reach}, place})))
            return place;
    }
    return std::nullopt;
}

}  // namespace

Level with_tempting_decoys(Level level, const Object& model, const Recipe& recipe, Dice& dice, Meter& meter) {
    constexpr std::size_t most_pieces = 10;
    constexpr std::size_t most_work = usual_analysis_work;
    constexpr int most_tries = 300;
    const Puzzle puzzle(level);
    const std::optional<Win> meant = stored_win(puzzle, level, meter);
    std::optional<Thinking> best = meant ? thinking_if_proved(level, *meant, meter) : std::nullopt;
    if (!best || puzzle.pieces().size() >= most_pieces) return level;
    const Room room = room_left_by(puzzle, level, *meant, 14);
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
            place_for_decoy(next, room, length(bounds_of(model).size()) / 2, dice);
        if (!place) break;
        Object decoy = model;
        decoy.position = *place;
        decoy.angle = std::round(dice.between(0, 359));
        add_named(next, std::move(decoy));
        const std::optional<Thinking> thinking = thinking_if_proved(next, *meant, meter);
        if (!thinking || thinking->dead_ends <= best->dead_ends || thinking->rating() > recipe.difficulty)
            continue;
        best = thinking;
        level = std::move(next);
    }
    return level;
}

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

}  // namespace moonbeam
