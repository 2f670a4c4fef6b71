#include "core/design/free_space.hpp"

#include "core/design/judging.hpp"
#include "core/design/measures.hpp"
#include "core/draw/object_art.hpp"
#include "core/solve/puzzle/trial.hpp"

namespace moonbeam {
namespace {

constexpr double cells_on_the_diagonal = 300;
// How much stays free about each thing.
constexpr double gap_to_light = 8;
constexpr double gap_to_solids = 11;
constexpr double gap_to_pieces = 12;
constexpr double moon_room = 34;

void take_light(FreeSpace& space, const Puzzle& puzzle, const Win& intended, double margin) {
    Trial trial(puzzle);
    const auto take = [&](std::span<const Leg> legs) {
        for (const Leg& leg : legs) space.take(leg.path(), margin);
    };
    take(intended.legs);
    for (const Leeway& leeway : intended.leeways) {
        for (const double share : {0.0, 0.25, 0.75, 1.0}) {
            const std::size_t piece = leeway.freedom.piece;
            Arrangement varied = intended.arrangement_of(leeway);
            const Pose meant = varied.poses[piece];
            const Pose pose = varied.poses[piece] =
                puzzle.with_value(leeway.freedom, meant, std::lerp(leeway.wins.from, leeway.wins.to, share));
            if (intended.steps.empty() && trial.wins(varied)) take(useful_legs(trial.light()));
            // A piece may be aimed long before the light comes to it.
            for (const WinStep& step : intended.steps) {
                varied = step.arrangement;
                if (std::exchange(varied.poses[piece], pose) == meant)
                    take(useful_legs(trial.light_of(varied)));
            }
        }
    }
}

void take_pieces(FreeSpace& space, const Puzzle& puzzle, const Level& level, double margin) {
    for (std::size_t i = 0; i < puzzle.pieces().size(); ++i) {
        const Puzzle::Piece& piece = puzzle.pieces()[i];
        std::vector<Pose> poses = stored_poses(level, puzzle.authored(i));
        poses.push_back(puzzle.start().poses[i]);
        for (const Pose& pose : poses) {
            if (pose.on_board) space.take(Segment{pose.position, pose.position}, piece.reach + margin);
        }
        space.take(piece.rail, piece.reach + margin);
    }
}

void take_motion(FreeSpace& space, const Object& object, double margin) {
    const double reach = reach_from(object.position, outline_of(object).points);
    Outline path{{object.position, object.position}};
    for (const Vec2 offset : object.motion.path) path.points.push_back(object.position + offset);
    space.take(path, reach + margin);
}

}  // namespace

FreeSpace::FreeSpace(const LevelHeader& level)
    : level_(level.bounds()),
      cell_(length(level.size) / cells_on_the_diagonal),
      columns_(static_cast<std::size_t>(level.size.x / cell_) + 1),
      cells_(columns_ * (static_cast<std::size_t>(level.size.y / cell_) + 1), nothing) {}

std::size_t FreeSpace::index_of(Vec2 inside) const {
    return static_cast<std::size_t>(inside.y / cell_) * columns_ + static_cast<std::size_t>(inside.x / cell_);
}

std::uint32_t FreeSpace::at(Vec2 point) const {
    return level_.contains(point) ? cells_[index_of(point)] : nothing;
}

void FreeSpace::mark(Vec2 centre, Host owner) {
    std::uint32_t& cell = cells_[index_of(level_.nearest_to(centre))];
    cell = owner && (cell == nothing || cell == *owner) ? *owner : barred;
}

// Visits the middle of each cell in the polygon, row by row.
template <class Visit>
void FreeSpace::visit_inside(const Outline& polygon, const Visit& visit) const {
    const Bounds area = bounds_of(polygon.points).clipped_to(level_);
    if (!polygon.closed || area.empty()) return;
    std::vector<double> crossings;
    for (auto row = static_cast<int>(area.min.y / cell_); row * cell_ <= area.max.y; ++row) {
        const double y = (row + 0.5) * cell_;
        crossings.clear();
        for (std::size_t i = 0; i < polygon.edge_count(); ++i) {
            if (const std::optional<double> x = x_at_height(polygon.edge(i), y))
                crossings.push_back(std::clamp(*x, 0.0, level_.max.x));
        }
        std::ranges::sort(crossings);
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            for (auto column = std::lround(crossings[i] / cell_);
                 column < std::lround(crossings[i + 1] / cell_); ++column)
                visit(Vec2{(static_cast<double>(column) + 0.5) * cell_, y});
        }
    }
}

void FreeSpace::take(const Segment& line, double margin, Host owner) {
    stop_if_asked();
    // Any point of a cell may be half a diagonal from its middle.
    constexpr double half_diagonal = 0.71;
    const double radius = margin + half_diagonal * cell_;
    const Bounds area = bounds_of(line).grown(radius).clipped_to(level_);
    if (area.empty()) return;
    for (auto row = static_cast<int>(area.min.y / cell_); row * cell_ <= area.max.y; ++row) {
        for (auto column = static_cast<int>(area.min.x / cell_); column * cell_ <= area.max.x; ++column) {
            const Vec2 centre = Vec2{column + 0.5, row + 0.5} * cell_;
            if (distance(line, centre) <= radius) mark(centre, owner);
        }
    }
}

void FreeSpace::take(const Outline& outline, double margin, Host owner) {
    for (std::size_t i = 0; i < outline.edge_count(); ++i) take(outline.edge(i), margin, owner);
    visit_inside(outline, [&](Vec2 centre) { mark(centre, owner); });
}

bool FreeSpace::is_free(Vec2 point, Host host) const {
    const std::uint32_t cell = at(point);
    return cell == nothing || cell == host;
}

bool FreeSpace::is_free(const Outline& outline, Host host) const {
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Segment edge = outline.edge(i);
        if (reach({edge.a, normalized(edge.b - edge.a)}, length(edge), host) < length(edge)) return false;
    }
    bool free = true;
    visit_inside(outline, [&](Vec2 centre) { free = free && is_free(centre, host); });
    return free;
}

double FreeSpace::reach(const Ray& ray, double most, Host host) const {
    for (int steps = 0; steps * cell_ < most + cell_; ++steps) {
        if (!is_free(ray.at(std::min(most, steps * cell_)), host)) return std::max(0, steps - 1) * cell_;
    }
    return most;
}

FreeSpace::Host FreeSpace::owner_at(Vec2 point) const {
    const std::uint32_t cell = at(point);
    return cell < barred ? Host(cell) : std::nullopt;
}

FreeSpace space_left_by(const Puzzle& puzzle, const Level& level, const Win& intended, double shore) {
    const double scale = scale_of(level);
    FreeSpace space(level);
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        if (object.looks_like<Note>()) {
            space.take(box_outline(note_area(object)), gap_to_solids * scale);
        } else if (object.is<Light>() && object.on_board()) {
            space.take(Segment{object.position, object.position}, moon_room * scale);
        } else if (object.is<House>() || is_water(object)) {
            space.take(outline_of(object), shore * scale);
        } else if (!object.scenery && !object.is_piece() && !object.is<Zone>()) {
            space.take(outline_of(object), gap_to_solids * scale,
                       object.is_fixed_wall() ? FreeSpace::Host(i) : std::nullopt);
        }
        if (object.motion.any() && !object.scenery) take_motion(space, object, gap_to_solids * scale);
    }
    take_pieces(space, puzzle, level, gap_to_pieces * scale);
    take_light(space, puzzle, intended, gap_to_light * scale);
    return space;
}

}  // namespace moonbeam
