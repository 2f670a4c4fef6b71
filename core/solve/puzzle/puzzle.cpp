#include "core/solve/puzzle/puzzle.hpp"

#include "core/game/freedom.hpp"
#include "core/geometry/angle.hpp"
#include "core/level/scenery.hpp"
#include "core/solve/prove/coverage.hpp"

namespace moonbeam {
namespace {

bool can_take_the_same_angles(const Object& a, const Object& b) {
    constexpr std::size_t most_listed = 720;
    const auto can_take_all_of = [](const Object& piece, const Object& other) {
        const std::optional<std::vector<double>> angles = legal_angles(other, most_listed);
        const auto can_take = [&](double angle) { return !angle_fault(piece, angle); };
        return angles ? std::ranges::all_of(*angles, can_take)
                      : other.player.step == 0 && can_take(other.angle);
    };
    return a.angle == b.angle || (can_take_all_of(a, b) && can_take_all_of(b, a));
}

bool can_stand_in(const Object& a, const Object& b) {
    const bool goes_anywhere = a.player.can_move() && a.player.rail.empty();
    return goes_anywhere && are_built_alike(a, b) && can_take_the_same_angles(a, b);
}

std::vector<Freedom> freedoms_by(const PlayerRights& rights, std::size_t piece, const Outline& track,
                                 Vec2 level_size) {
    using enum Freedom::Way;
    std::vector<Freedom> freedoms;
    const double first = rights.range ? wrap_degrees(rights.range->x) : 0;
    if (rights.can_turn())
        freedoms.push_back(
            {piece, angle, {first, first + (rights.range ? sweep_of(*rights.range) : 360)}, rights.step});
    if (!rights.rail.empty()) {
        freedoms.push_back({piece, rail, {0, perimeter_of(track)}, rights.grid});
    } else if (rights.can_move()) {
        freedoms.push_back({piece, x, {0, level_size.x}, rights.grid});
        freedoms.push_back({piece, y, {0, level_size.y}, rights.grid});
    }
    return freedoms;
}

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

double reach_of(const Object& object) {
    const Outline outline = outline_of(object);
    return std::max(reach_from(object.position, outline.points),
                    reach_from(object.position, outline.holes.corners));
}

Puzzle::Puzzle(Level level) : level_(with_inert_scenery(std::move(level))) {
    constexpr std::size_t most_compared = 64;
    level_.solution.clear();
    for (ObjectIndex i = 0; i < level_.objects.size(); ++i) {
        const Object& object = level_.objects[i];
        piece_numbers_.push_back(object.player.any() ? static_cast<std::uint32_t>(pieces_.size()) : no_piece);
        if (!object.player.any()) continue;
        Piece piece{i, pieces_.size()};
        for (std::size_t other = std::min(pieces_.size(), most_compared); other-- > 0;) {
            if (pieces_[other].first_twin == other && can_stand_in(object, authored(other)))
                piece.first_twin = other;
        }
        piece.reach = reach_of(object);
        piece.rail = rail_of(object);
        piece.freedoms = freedoms_by(object.player, pieces_.size(), piece.rail, level_.size);
        pieces_.push_back(std::move(piece));
        start_.poses.push_back(pose_of(object));
        if (object.must_be_passed) ++pieces_[pieces_.back().first_twin].twins_to_pass;
    }
    if (has_gates(level_)) find_switches();
    timed_ = has_motion(level_) || has_bodies(level_) || !switches_.empty();
}

void Puzzle::find_switches() {
    Channels with_gates;
    for (const Object& object : level_.objects) {
        if (const auto* gate = object.as<Gate>()) with_gates.insert(gate->channel);
    }
    for (ObjectIndex i = 0; i < level_.objects.size(); ++i) {
        const auto* control = level_.objects[i].as<Switch>();
        if (control == nullptr || !with_gates.contains(control->channel)) continue;
        switches_.push_back(i);
        if (memory_of(*control) == 0) continue;
        (control->latch ? latches_ : lingering_) |= bit_of(i);
        remembers_ = true;
    }
}

SwitchSet Puzzle::bit_of(ObjectIndex object) const {
    const auto found = std::ranges::lower_bound(switches_, object);
    const auto number = found - switches_.begin();
    const bool has_one =
        found != switches_.end() && *found == object && number < std::numeric_limits<SwitchSet>::digits;
    return has_one ? SwitchSet{1} << number : 0;
}

std::vector<ObjectIndex> Puzzle::twins_of(ObjectIndex object) const {
    const std::optional<std::size_t> piece = piece_of(object);
    if (!piece) return {object};
    std::vector<ObjectIndex> twins;
    for (const Piece& other : pieces_) {
        if (other.first_twin == pieces_[*piece].first_twin) twins.push_back(other.object);
    }
    return twins;
}

std::size_t Puzzle::pieces_moved(const Arrangement& arrangement) const {
    std::size_t moved = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) moved += is_moved(arrangement, i) ? 1U : 0U;
    return moved;
}

std::vector<Move> Puzzle::moves_between(const Arrangement& before, const Arrangement& after) const {
    std::vector<Move> moves;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const Pose& from = before.poses[i];
        const Pose& to = after.poses[i];
        if (from == to || (!to.on_board && (!from.on_board || start_.poses[i].on_board))) continue;
        moves.push_back({authored(i).id});
        if (!to.on_board) {
            moves.back().tray = true;
        } else if (to.position != from.position || !from.on_board) {
            moves.back().position = to.position;
        }
        if (to.angle != from.angle) moves.back().angle = to.angle;
    }
    return moves;
}

Arrangement Puzzle::after(std::span<const Move> moves) const {
    Level played = level_;
    played.solution.assign(moves.begin(), moves.end());
    played = solved_state(played);
    Arrangement arrangement = start_;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (const Object& piece = played.objects[pieces_[i].object]; piece.on_board())
            arrangement.poses[i] = pose_of(piece);
    }
    return arrangement;
}

double Puzzle::value_of(const Freedom& freedom, const Pose& pose) const {
    switch (freedom.way) {
        case Freedom::Way::angle:
            return freedom.span.from + wrap_degrees(tidy(within_a_turn(pose.angle) - freedom.span.from));
        case Freedom::Way::x: return pose.position.x;
        case Freedom::Way::y: return pose.position.y;
        case Freedom::Way::rail: break;
    }
    const Outline& rail = pieces_[freedom.piece].rail;
    const std::optional<double> along = distance_along(rail, nearest_point(rail, pose.position));
    return along ? *along : perimeter_of(rail);
}

Pose Puzzle::with_value(const Freedom& freedom, Pose pose, double value) const {
    const Object& object = authored(freedom.piece);
    switch (freedom.way) {
        case Freedom::Way::angle:
            // It may keep its own angle, even outside its range.
            pose.angle = object.player.range && same_angle(value, object.angle)
                             ? object.angle
                             : nearest_legal_angle(object, wrap_degrees(tidy(wrap_degrees(value))));
            return pose;
        case Freedom::Way::x: pose.position.x = value; break;
        case Freedom::Way::y: pose.position.y = value; break;
        case Freedom::Way::rail:
            pose.position = point_along(pieces_[freedom.piece].rail.points, std::max(0.0, value));
            break;
    }
    pose.position = nearest_legal_position(object, pieces_[freedom.piece].rail, pose.position);
    return pose;
}

std::string Puzzle::name_of(const Freedom& freedom) const {
    return authored(freedom.piece).id +
           std::array{" angle", " x", " y", " on its rail"}[static_cast<std::size_t>(freedom.way)];
}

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
