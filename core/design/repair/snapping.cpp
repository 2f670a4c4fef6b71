#include "core/design/repair/alterations.hpp"

#include <fmt/core.h>

#include <set>

#include "core/design/measures.hpp"
#include "core/game/freedom.hpp"
#include "core/game/legal_moves.hpp"
#include "core/geometry/angle.hpp"
#include "core/level/pose.hpp"
#include "core/light/tracer.hpp"

namespace moonbeam {
namespace {

constexpr double degrees_on_a_grid = 45;
constexpr double degrees_on_a_pivot = 15;
constexpr double stop_spacing = 30;

Tick last_tick_of(std::span<const Move> moves, std::string_view id) {
    Tick last = 0;
    for (const Move& move : moves) last = std::max(last, move.object == id ? move.tick : 0);
    return last;
}

// Calls `change(piece, solved)`, which gives words for what it did, on each piece that may be altered.
template <class Change>
bool alter_pieces(AlteredLevel& altered, Alteration::Sort sort, const Change& change) {
    const Layers layers(altered.level);
    const Level solved = solved_state(altered.level);
    const std::size_t before = altered.alterations.size();
    constexpr double ring_in_sizes = 0.6;
    for (std::size_t i = 0; i < solved.objects.size(); ++i) {
        Object piece = altered.level.objects[i];
        if (!piece.is_piece() || !may_be_altered(piece, layers)) continue;
        std::optional<std::string> text = change(piece, i, solved);
        if (!text) continue;
        const Outline ring =
            circle_outline(solved.objects[i].position, ring_in_sizes * length(bounds_of(piece).size()));
        altered.alterations.push_back({sort, piece.id, std::move(*text), ring});
        // Its last pose is kept exactly. Those of earlier steps go to the nearest that are left.
        for (Move& move : altered.level.solution) {
            if (move.object == piece.id && move.tick < last_tick_of(altered.level.solution, piece.id))
                snap_to_rights(piece, move);
        }
        altered.level.objects.set(i, std::move(piece));
    }
    return altered.alterations.size() > before;
}

// Steps count from the angle at the start, so that moves to a whole number of them from the solution's.
void give_steps(Object& piece, double meant, double degrees) {
    const double turn = turn_between(meant, piece.angle);
    const double steps = std::round(turn / degrees);
    piece.player.step = degrees;
    if (turn != 0)
        piece.angle = tidy(wrap_degrees(meant + degrees * (steps == 0 ? std::copysign(1.0, turn) : steps)));
}

// Stops count from the rail's start, so a straight rail is cut to begin at one.
bool give_stops(Object& piece, Vec2 meant, double spacing) {
    const Outline rail = rail_of(piece);
    if (rail.points.size() != 2) return false;
    const Vec2 along = normalized(rail.points[1] - rail.points[0]);
    const auto stop_near = [&](Vec2 point) {
        return tidy(meant +
                    along * (spacing * std::trunc(dot(point - meant, along) / spacing + touch_distance)));
    };
    piece.position = stop_near(piece.position);
    piece.player.rail = {tidy(stop_near(rail.points[0]) - piece.position),
                         tidy(stop_near(rail.points[1]) - piece.position)};
    piece.player.grid = spacing;
    return true;
}

// How many stops the piece can slide from its place in the solution.
int free_stops(Level solved, std::size_t index, Vec2 stride) {
    constexpr int most_stops = 4;
    for (int stops = 0; stops < most_stops; ++stops) {
        solved.objects.edit(index, [&](Object& piece) { piece.position = piece.position + stride; });
        if (placement_fault(solved, index)) return stops;
    }
    return most_stops;
}

// Along the light that comes to it, where every place is worth a thought, or else level.
Vec2 rail_direction(const Level& solved, std::size_t index) {
    const Trace trace = trace_light(solved);
    const auto leg = std::ranges::find(trace.legs, static_cast<ObjectIndex>(index), &Leg::object);
    const bool steers = leg != trace.legs.end() && solved.objects[index].facts().reflects();
    return steers ? leg->direction : direction_of(solved.objects[index].angle);
}

}  // namespace

std::optional<AlteredLevel> with_steps(AlteredLevel altered, double degrees,
                                       std::span<const std::string> only) {
    const double spacing = neat(stop_spacing / 2 * scale_of(altered.level), scale_of(altered.level));
    const auto snap = [&](Object& piece, std::size_t index,
                          const Level& solved) -> std::optional<std::string> {
        const Object& meant = solved.objects[index];
        if (!only.empty() && std::ranges::count(only, piece.id) == 0) return std::nullopt;
        if (piece.player.can_turn() && piece.player.step == 0) {
            give_steps(piece, meant.angle, degrees);
            if (!piece.player.rail.empty() && piece.player.grid == 0)
                give_stops(piece, meant.position, spacing);
            return fmt::format("Let {} turn in steps of {}°", piece.id, degrees);
        }
        if (piece.player.rail.empty() || piece.player.grid > 0 || !give_stops(piece, meant.position, spacing))
            return std::nullopt;
        return fmt::format("Give the rail of {} stops", piece.id);
    };
    return alter_pieces(altered, Alteration::Sort::give_steps, snap) ? std::optional(std::move(altered))
                                                                     : std::nullopt;
}

std::optional<AlteredLevel> with_grid(AlteredLevel altered) {
    constexpr std::array grids{200.0, 100.0, 80.0, 60.0, 50.0, 40.0, 32.0, 30.0,
                               25.0,  20.0,  10.0, 5.0,  2.0,  1.0,  0.5};
    // Grids from 20 to 80, with a little slack.
    constexpr Interval usable{19, 81};
    const double scale = scale_of(altered.level);
    const Level meant = solved_state(altered.level);
    const auto* const grid = std::ranges::find_if(grids, [&](double size) {
        bool fits = size >= usable.from * scale && size <= usable.to * scale;
        for (std::size_t i = 0; fits && i < meant.objects.size(); ++i) {
            const Vec2 at = meant.objects[i].position;
            fits = !goes_anywhere(altered.level.objects[i]) || !meant.objects[i].on_board() ||
                   touches(Vec2{std::remainder(at.x, size), std::remainder(at.y, size)}, Vec2{});
        }
        return fits;
    });
    const auto snap = [&](Object& piece, std::size_t index,
                          const Level& solved) -> std::optional<std::string> {
        if (!goes_anywhere(piece)) return std::nullopt;
        piece.player.grid = *grid;
        piece.position = nearest_legal_position(piece, piece.position);
        if (!piece.player.can_turn() || piece.player.step > 0)
            return fmt::format("Put {} on a grid of {}", piece.id, *grid);
        give_steps(piece, solved.objects[index].angle, degrees_on_a_grid);
        return fmt::format("Put {} on a grid of {}, with steps of {}°", piece.id, *grid, degrees_on_a_grid);
    };
    if (grid == grids.end() || !alter_pieces(altered, Alteration::Sort::put_on_grid, snap))
        return std::nullopt;
    return with_steps(altered, degrees_on_a_pivot).value_or(altered);
}

std::optional<AlteredLevel> with_rails(AlteredLevel altered) {
    const double scale = scale_of(altered.level);
    const double spacing = neat(stop_spacing * scale, scale);
    bool turns_too = false;
    const auto snap = [&](Object& piece, std::size_t index, Level solved) -> std::optional<std::string> {
        if (!goes_anywhere(piece)) return std::nullopt;
        const Vec2 meant = solved.objects[index].position;
        const Vec2 stride = rail_direction(solved, index) * spacing;
        // It must fit at the angle at which it starts, too.
        const auto room_towards = [&](Vec2 way) {
            Level unturned = solved;
            unturned.objects.edit(index, [&](Object& each) { each.angle = piece.angle; });
            return std::min(free_stops(solved, index, way), free_stops(unturned, index, way));
        };
        const int back = room_towards(-stride);
        const int on = room_towards(stride);
        if (back + on == 0) return std::nullopt;
        const bool is_used =
            solved.objects[index].on_board() && (piece.player.tray || piece.position != meant);
        piece.position = tidy(meant + stride * (!is_used ? 0 : back > on ? -back : on));
        piece.player.tray = piece.player.move = false;
        piece.player.rail = {tidy(meant - stride * back - piece.position),
                             tidy(meant + stride * on - piece.position)};
        turns_too = turns_too || piece.player.can_turn();
        return fmt::format("Put {} on a rail", piece.id);
    };
    if (!alter_pieces(altered, Alteration::Sort::put_on_rail, snap)) return std::nullopt;
    // A piece that both slides and turns freely has too many cases for a proof.
    return turns_too ? with_steps(altered, degrees_on_a_pivot).value_or(altered) : altered;
}

std::optional<AlteredLevel> with_pivots(AlteredLevel altered) {
    constexpr double degrees_off_at_the_start = 45;
    std::set<std::string> pinned;
    const auto pin = [&](Object& piece, std::size_t index,
                         const Level& solved) -> std::optional<std::string> {
        const Object& meant = solved.objects[index];
        if (!goes_anywhere(piece) || !piece.player.can_turn() || !meant.on_board()) return std::nullopt;
        if (same_angle(piece.angle, meant.angle) && (piece.player.tray || piece.position != meant.position))
            piece.angle = nearest_legal_angle(
                piece, meant.angle + std::max(degrees_off_at_the_start, piece.player.step));
        piece.position = meant.position;
        piece.player.tray = piece.player.move = false;
        pinned.insert(piece.id);
        return fmt::format("Fix {} on a pivot, so that it only turns", piece.id);
    };
    if (!alter_pieces(altered, Alteration::Sort::put_on_pivot, pin)) return std::nullopt;
    for (Move& move : altered.level.solution) {
        if (pinned.contains(move.object)) move.position.reset();
    }
    std::erase_if(altered.level.solution,
                  [&](const Move& move) { return pinned.contains(move.object) && !move.angle; });
    return with_rails(altered).value_or(altered);
}

}  // namespace moonbeam
