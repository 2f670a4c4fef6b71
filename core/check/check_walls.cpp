#include <fmt/core.h>

#include <functional>
#include <map>

#include "core/check/overlaps.hpp"
#include "core/check/validators.hpp"
#include "core/collision/broad_phase.hpp"
#include "core/collision/outlines/overlap.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// In points of a piece times points of a wall.
constexpr std::size_t most_wall_tests = 50'000'000;

bool can_be_spoilt_by_wall(const Object& object) {
    return object.on_board() && object.is_solid() && !object.motion.any() &&
           (object.player.any() || object.is<Mirror>());
}

// A hair each way stands for the small turns, and a quarter turn for the large ones.
bool is_held_by(const Object& piece, const Outline& wall) {
    const double least = std::max(1.0, piece.player.step);
    return std::ranges::all_of(std::array{least, -least, 90.0}, [&](double degrees) {
        Object turned = piece;
        turned.angle += degrees;
        return intrudes(outline_of(turned), wall);
    });
}

std::optional<Problem> piece_on_wall(const Object& piece, std::size_t index, const std::string& wall_id,
                                     const Outline& wall) {
    if (intrudes(outline_of(piece), wall)) {
        return warning_on(piece, fmt::format("it overlaps \"{}\", where a player may not leave it", wall_id));
    }
    if (piece.player.can_move() || !is_held_by(piece, wall)) return std::nullopt;
    return warning_on(piece, fmt::format("a player cannot turn it, because it lies on \"{}\"", wall_id),
                      object_fix("Make it fixed", index, [](Object& fixed) { fixed.player.revoke(); }));
}

// Whether the wall covers the left of `mirror`, at its middle and near both ends.
bool covers_front(const Outline& wall, const Segment& mirror) {
    constexpr double just_off = 1e-3;
    const Vec2 forward = left_of(normalized(mirror.b - mirror.a)) * just_off;
    return std::ranges::all_of(std::array{0.01, 0.5, 0.99}, [&](double along) {
        return encloses(wall, lerp(mirror.a, mirror.b, along) + forward);
    });
}

// A fixed mirror that lies on a wall and faces away from it works, and is left in peace.
std::optional<Problem> mirror_on_wall(const Object& mirror, std::size_t index, const std::string& wall_id,
                                      const Outline& wall) {
    if (!wall.closed || !std::holds_alternative<SegmentShape>(mirror.shape)) return std::nullopt;
    const Segment face = outline_of(mirror).edge(0);
    if (touches(face.a, face.b) || !covers_front(wall, face)) return std::nullopt;
    if (covers_front(wall, {face.b, face.a})) {
        return warning_on(mirror, fmt::format("it lies inside \"{}\", where no light reaches it", wall_id));
    }
    if (std::get<Mirror>(mirror.kind).two_sided) return std::nullopt;
    return warning_on(mirror,
                      fmt::format("it lies on \"{}\" and faces into it, so it reflects nothing", wall_id),
                      turn_round_fix(index));
}

// By wall, the pieces whose bounds meet its own. Nothing if too many lie close together.
std::optional<std::map<std::size_t, std::vector<std::size_t>>> pieces_near_walls(const Level& level) {
    std::vector<Bounds> boxes;
    std::vector<std::size_t> objects;
    const auto take = [&](const auto& is_wanted) {
        for (std::size_t i = 0; i < level.objects.size(); ++i) {
            if (!std::invoke(is_wanted, level.objects[i])) continue;
            stop_if_asked();
            boxes.push_back(bounds_of(level.objects[i]).grown(touch_distance));
            objects.push_back(i);
        }
    };
    take(&Object::is_fixed_wall);
    const std::size_t walls = objects.size();
    take(can_be_spoilt_by_wall);

    std::map<std::size_t, std::vector<std::size_t>> near;
    if (walls == 0 || walls == objects.size()) return near;
    BroadPhase grid;
    grid.looks_left = max_overlap_looks;
    const std::span<const BroadPhase::Pair> pairs = grid.reset(boxes);
    if (grid.looks_left == 0) return std::nullopt;
    for (const auto& [first, second] : pairs) {
        if (first < walls && second >= walls) near[objects[first]].push_back(objects[second]);
    }
    return near;
}

}  // namespace

void check_walls(const Level& level, Problems& problems) {
    const Problem gave_up =
        level_warning("too many objects lie close together to find every piece on a wall");
    const auto near = pieces_near_walls(level);
    if (!near) return problems.push_back(gave_up);
    std::map<std::size_t, Problem> by_piece;
    std::size_t tests = 0;
    for (const auto& [wall_index, pieces] : *near) {
        if (tests > most_wall_tests) break;
        const Object& wall = level.objects[wall_index];
        const Outline outline = outline_of(wall);
        for (const std::size_t index : pieces) {
            stop_if_asked();
            const Object& piece = level.objects[index];
            if (by_piece.contains(index)) continue;
            tests += outline.corner_count() * outline_of(piece).corner_count();
            if (tests > most_wall_tests) break;
            const auto find_problem = piece.player.any() ? piece_on_wall : mirror_on_wall;
            if (auto problem = find_problem(piece, index, wall.id, outline))
                by_piece.emplace(index, std::move(*problem));
        }
    }
    for (auto& [index, problem] : by_piece) problems.push_back(std::move(problem));
    if (tests > most_wall_tests) problems.push_back(gave_up);
}

}  // namespace moonbeam
