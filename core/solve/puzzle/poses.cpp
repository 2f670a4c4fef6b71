#include "core/solve/puzzle/poses.hpp"

#include "core/game/freedom.hpp"

namespace moonbeam {
namespace {

std::optional<std::vector<Vec2>> places_of(const Puzzle& puzzle, std::size_t piece, std::size_t most_poses) {
    const Object& object = puzzle.authored(piece);
    std::vector<Vec2> places;
    if (object.on_board()) places.push_back(object.position);
    if (!object.player.can_move()) return places;
    const Freedom last = puzzle.freedoms_of(piece).back();
    const bool on_rail = last.way == Freedom::Way::rail;
    // A shape may lie far from its position, which can then be outside the level.
    const double beyond = on_rail || last.step == 0 ? 0 : std::ceil(puzzle.pieces()[piece].reach / last.step);
    const double rows = last.span.to / last.step + 1 + 2 * beyond;
    const double columns = on_rail ? 1 : puzzle.level().size.x / last.step + 1 + 2 * beyond;
    if (last.step == 0 || rows * columns > static_cast<double>(most_poses)) return std::nullopt;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column)
            places.push_back(
                puzzle.with_value(last, {{(column - beyond) * last.step, 0}}, (row - beyond) * last.step)
                    .position);
    }
    return places;
}

}  // namespace

std::optional<std::vector<Pose>> poses_of(const Puzzle& puzzle, std::size_t piece, std::size_t most_poses) {
    const auto angles = legal_angles(puzzle.authored(piece), most_poses);
    const auto places = places_of(puzzle, piece, most_poses);
    if (!angles || !places || angles->size() * places->size() > most_poses) return std::nullopt;
    std::vector<Pose> poses;
    if (!puzzle.authored(piece).on_board()) poses.push_back(puzzle.start().poses[piece]);
    for (const Vec2 place : *places) {
        for (const double angle : *angles) poses.push_back({place, angle});
    }
    return poses;
}

}  // namespace moonbeam
