#include "core/solve/prove/roaming/floor_plan.hpp"

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// What is this near a line is on it, and a surface reaches a little further than that past its ends, which
// seals joints. Both are far below the touching distance, so they close no gap that is open.
constexpr double on_the_line = touch_distance / 50;
constexpr double overhang = touch_distance / 20;
// Where a wall crosses a cut, rounding can leave such an opening between the cells on its two sides.
constexpr double false_opening = touch_distance / 10;
// Walls that cross make cells by the square of their number.
constexpr std::size_t most_planned_cells = 20'000;

/// Cuts a convex polygon in two along one edge after another.
class Partition {
public:
    /// `edges` begin with those that stop light.
    Partition(const Bounds& level, std::vector<Segment> edges, std::size_t that_stop_light)
        : edges_(std::move(edges)), that_stop_light_(that_stop_light) {
        std::vector<Part> parts;
        for (std::size_t i = 0; i < edges_.size(); ++i) parts.push_back({edges_[i], i});
        Polygon whole;
        const std::array<Vec2, 4> corners = level.corners();
        for (std::size_t i = 0; i < corners.size(); ++i) {
            whole.push_back({corners[i], i, true});
            parts = std::move(sort_by_new_line({corners[i], corners[(i + 1) % corners.size()]}, parts)[1]);
        }
        std::vector<std::pair<Polygon, std::vector<Part>>> waiting{{whole, std::move(parts)}};
        while (!waiting.empty()) {
            stop_if_asked();
            if (cells_.size() > most_planned_cells) return;
            const auto [polygon, inside] = std::move(waiting.back());
            waiting.pop_back();
            if (polygon.size() < 3) continue;
            if (inside.empty()) {
                add_cell(polygon);
                continue;
            }
            const auto longest =
                std::ranges::max_element(inside, {}, [](const Part& part) { return length(part.edge); });
            std::array<std::vector<Part>, 2> sorted = sort_by_new_line(edges_[longest->whole], inside);
            for (const bool is_right : {false, true})
                waiting.emplace_back(side_of_last_line(polygon, is_right),
                                     std::move(sorted[is_right ? 1 : 0]));
        }
        for (std::size_t i = 0; i < lines_.size(); ++i) add_faces_on(lines_[i], i < corners.size());
    }

    std::vector<FloorPlan::Cell> take_cells() { return std::move(cells_); }

private:
    struct Part {
        Segment edge;
        std::size_t whole = 0;
    };
    /// An edge or a cell, and how far along a line it lies.
    struct Stretch {
        Interval along;
        std::size_t owner = 0;
    };
    struct Line {
        Vec2 origin;
        Vec2 direction;
        std::vector<Stretch> edges;
        std::array<std::vector<Stretch>, 2> cells;  ///< On its left and on its right.

        double right_of(Vec2 point) const { return cross(direction, point - origin); }
        Interval along(Vec2 a, Vec2 b) const {
            const auto [from, to] = std::minmax({dot(direction, a - origin), dot(direction, b - origin)});
            return {from, to};
        }
    };
    /// With the line that leads to the next corner, and the side of it that the polygon is on.
    struct Corner {
        Vec2 place;
        std::size_t line = 0;
        bool is_right = false;
    };
    using Polygon = std::vector<Corner>;

    std::array<std::vector<Part>, 2> sort_by_new_line(const Segment& edge, std::span<const Part> parts) {
        Line& line = lines_.emplace_back(Line{edge.a, normalized(edge.b - edge.a)});
        std::array<std::vector<Part>, 2> sorted;
        for (const auto& [part, whole] : parts) {
            const double a = line.right_of(part.a);
            const double b = line.right_of(part.b);
            if (std::max(std::abs(a), std::abs(b)) <= on_the_line) {
                const Interval along = line.along(part.a, part.b);
                line.edges.push_back({{along.from - overhang, along.to + overhang}, whole});
            } else if (std::min(a, b) >= -on_the_line || std::max(a, b) <= on_the_line) {
                sorted[a + b > 0 ? 1 : 0].push_back({part, whole});
            } else {
                const Vec2 cut = lerp(part.a, part.b, a / (a - b));
                sorted[a > 0 ? 1 : 0].push_back({{part.a, cut}, whole});
                sorted[b > 0 ? 1 : 0].push_back({{cut, part.b}, whole});
            }
        }
        return sorted;
    }

    Polygon side_of_last_line(const Polygon& polygon, bool is_right) const {
        const auto depth_of = [&](Vec2 point) { return lines_.back().right_of(point) * (is_right ? 1 : -1); };
        Polygon side;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Corner& corner = polygon[i];
            const Vec2 next = polygon[(i + 1) % polygon.size()].place;
            const double from = depth_of(corner.place);
            const double to = depth_of(next);
            if (from > 0) side.push_back(corner);
            if ((from > 0) == (to > 0)) continue;
            const Vec2 cut = lerp(corner.place, next, from / (from - to));
            side.push_back(from > 0 ? Corner{cut, lines_.size() - 1, is_right}
                                    : Corner{cut, corner.line, corner.is_right});
        }
        return side;
    }

    void add_cell(const Polygon& polygon) {
        FloorPlan::Cell cell;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const Corner& corner = polygon[i];
            Line& line = lines_[corner.line];
            line.cells[corner.is_right ? 1 : 0].push_back(
                {line.along(corner.place, polygon[(i + 1) % polygon.size()].place), cells_.size()});
            const Vec2 inwards = Vec2{-line.direction.y, line.direction.x} * (corner.is_right ? 1 : -1);
            cell.sides.push_back({inwards, dot(inwards, line.origin) - cone_slack});
            cell.bounds.add(corner.place);
        }
        cell.bounds = cell.bounds.grown(cone_slack);
        std::array<Vec2, 4> corners = cell.bounds.corners();
        cell.region = Region::round(corners, 0);
        for (const auto& [inwards, least] : cell.sides) cell.region = cell.region.where(inwards, least);
        cells_.push_back(std::move(cell));
    }

    void add_faces_on(const Line& line, bool is_level_edge) {
        for (const Stretch& right : line.cells[1]) {
            if (is_level_edge) add_faces(line, right.along, right.owner, std::nullopt);
            for (const Stretch& left : line.cells[0]) {
                add_faces(
                    line,
                    {std::max(right.along.from, left.along.from), std::min(right.along.to, left.along.to)},
                    right.owner, left.owner);
            }
        }
    }

    void add_faces(const Line& line, Interval along, std::size_t right, std::optional<std::size_t> left) {
        while (along.from < along.to) {
            double to = along.to;
            for (const Stretch& edge : line.edges) {
                for (const double end : {edge.along.from, edge.along.to})
                    to = end > along.from ? std::min(to, end) : to;
            }
            FloorPlan::Face face{
                {line.origin + line.direction * along.from, line.origin + line.direction * to},
                line.direction,
                left,
                !left,
                !left};
            for (const auto& [covered, edge] : line.edges) {
                if (covered.from > along.from || covered.to < to) continue;
                face.stops_pieces = true;
                face.stops_light = face.stops_light || edge < that_stop_light_;
                if (edge < that_stop_light_) face.contacts.push_back({edge, face.edge});
                for (const Vec2 tip : {edges_[edge].a, edges_[edge].b}) {
                    if (distance(face.edge, tip) <= cone_slack) face.tips.push_back(tip);
                }
            }
            const bool is_false_opening = to - along.from < false_opening;
            along.from = to;
            if (is_false_opening && !face.stops_light) continue;
            cells_[right].faces.push_back(face);
            if (!left) continue;
            face.edge = {face.edge.b, face.edge.a};
            face.beyond = right;
            cells_[*left].faces.push_back(std::move(face));
        }
    }

    std::vector<Segment> edges_;
    std::size_t that_stop_light_;
    std::vector<Line> lines_;  ///< The level's four edges come first.
    std::vector<FloorPlan::Cell> cells_;
};

// The stretch of `edge` that comes within the slack of `other`.
std::optional<Segment> stretch_near(const Segment& edge, const Segment& other) {
    const Vec2 direction = normalized(other.b - other.a);
    const auto framed = [&](Vec2 way) { return Vec2{dot(direction, way), cross(direction, way)}; };
    const Interval near = clip_line(framed(edge.a - other.a), framed(edge.b - edge.a), {0, 1},
                                    Bounds{{}, {length(other), 0}}.grown(cone_slack));
    if (near.empty()) return std::nullopt;
    return Segment{lerp(edge.a, edge.b, near.from), lerp(edge.a, edge.b, near.to)};
}

// Of surfaces that touch, the one that ranks first decides, even from behind. But light only goes on from a
// surface that is in line with all the others. False if it would go on through two of them at once.
bool add_touching_surfaces(FloorPlan::Face& face, std::span<const Surface> surfaces,
                           std::span<const std::size_t> lively) {
    constexpr double most_slant_in_line = 1e-4;
    // Where two overlap by no more than this, the slack takes light round the end of each.
    constexpr double longest_joint = 2 * cone_slack;
    const std::vector<FloorPlan::Contact> own = face.contacts;
    Material to_beat = face.beyond ? Material::sensor : Material::wall;
    for (const FloorPlan::Contact& contact : own)
        to_beat =
            std::min(to_beat, std::max(surfaces[contact.surface].front, surfaces[contact.surface].back));
    std::erase_if(face.contacts, [&](const FloorPlan::Contact& contact) {
        const Material rank = surfaces[contact.surface].front;
        return rank == Material::wall || rank > to_beat;
    });
    const Bounds near = bounds_of(face.edge).grown(cone_slack);
    for (const std::size_t number : lively) {
        const Surface& other = surfaces[number];
        if (!near.overlaps(bounds_of(other.segment)) ||
            std::ranges::count(own, number, &FloorPlan::Contact::surface) > 0)
            continue;
        const std::optional<Segment> stretch = stretch_near(face.edge, other.segment);
        if (!stretch) continue;
        const bool is_in_line =
            std::abs(cross(face.course, normalized(other.segment.b - other.segment.a))) <= most_slant_in_line;
        if (other.front > Material::receiver && to_beat > Material::receiver &&
            length(*stretch) > longest_joint && is_in_line)
            return false;
        if (other.front <= to_beat && (is_in_line || other.front == Material::receiver))
            face.contacts.push_back({number, *stretch});
    }
    return true;
}

}  // namespace

std::optional<FloorPlan> FloorPlan::of(const Bounds& level, std::span<const Surface> surfaces,
                                       std::span<const Segment> borders) {
    std::vector<Segment> edges;
    std::vector<std::size_t> lively;  // Those that do more than a wall.
    for (const Surface& surface : surfaces) {
        if (surface.front != Material::wall) lively.push_back(edges.size());
        edges.push_back(surface.segment);
    }
    edges.insert(edges.end(), borders.begin(), borders.end());
    std::vector<Cell> cells = Partition(level, std::move(edges), surfaces.size()).take_cells();
    if (cells.size() > most_planned_cells) return std::nullopt;
    for (Cell& cell : cells) {
        stop_if_asked();
        for (Face& face : cell.faces) {
            if (face.stops_light && !add_touching_surfaces(face, surfaces, lively)) return std::nullopt;
        }
    }
    return FloorPlan(std::move(cells));
}

void add_to_patches(std::vector<FloorPlan::Patch>& patches, std::size_t cell, const Region& region) {
    const auto known = std::ranges::find(patches, cell, &FloorPlan::Patch::cell);
    if (known == patches.end()) {
        patches.push_back({cell, region});
    } else {
        known->region = joined(known->region, region);
    }
}

std::vector<Region> FloorPlan::places_that_see(std::span<const Patch> patches) const {
    // The slack lets a line pass each corner that it grazes on either side, and each time the paths double.
    constexpr std::size_t most_looks = 50'000;
    std::size_t looks = 0;
    std::vector<Region> places(cells_.size());
    std::vector<bool> is_on_path(cells_.size());
    const auto look = [&](const auto& again, const Sheaf& sheaf, std::size_t cell,
                          const Bundle& lines) -> void {
        if (lines.empty() || is_on_path[cell] || ++looks > most_looks) return;
        places[cell] = joined(places[cell], sheaf.footprint(lines, cells_[cell].region));
        is_on_path[cell] = true;
        for (const Face& face : cells_[cell].faces) {
            if (!face.stops_light) again(again, sheaf, *face.beyond, sheaf.crossing(lines, face.edge));
        }
        is_on_path[cell] = false;
    };
    for (const Patch& patch : patches) {
        stop_if_asked();
        visit_sectors({0, 360}, [&](std::size_t /*sector*/, Interval headings) {
            const Sheaf sheaf(patch.cell, patch.region, headings);
            look(look, sheaf, patch.cell, sheaf.cone.lines);
        });
    }
    if (looks > most_looks) return {};
    return places;
}

void FloorPlan::cut_up(const Region& region, std::vector<Patch>& patches) const {
    const Bounds bounds = bounds_of(region.corners());
    for (std::size_t number = 0; number < cells_.size(); ++number) {
        if (!cells_[number].bounds.overlaps(bounds)) continue;
        Region part = region;
        for (const auto& [inwards, least] : cells_[number].sides) part = part.where(inwards, least);
        if (!part.empty()) patches.push_back({number, part});
    }
}

}  // namespace moonbeam
