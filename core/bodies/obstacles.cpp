#include "core/bodies/obstacles.hpp"

#include "core/collision/circles_and_boxes.hpp"

namespace moonbeam {
namespace {

constexpr std::array<Vec2, 4> edge_normals{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

std::array<double, 4> gaps_to_edges(const Bounds& body, const Bounds& level) {
    return {body.min.x - level.min.x, level.max.x - body.max.x, body.min.y - level.min.y,
            level.max.y - body.max.y};
}

}  // namespace

Separation Obstacles::Piece::separation_from(const Body& body, Vec2 place) const {
    if (body.corners) return separation(Convex{ends}, body.shape_at(place));
    const Vec2 nearest = arc ? nearest_point(*arc, place) : nearest_point(Segment{ends[0], ends[1]}, place);
    if (nearest == place && !arc) return {body.radius, left_of(normalized(ends[1] - ends[0]))};
    return separation(Circle{nearest, 0}, Circle{place, body.radius});
}

std::shared_ptr<const Obstacles::Layer> Obstacles::make_layer(const Level& now, const Level& next,
                                                              std::vector<std::size_t> members) const {
    std::ranges::sort(members, {}, [&](std::size_t i) -> const std::string& { return now.objects[i].id; });
    Layer layer;
    std::vector<Surface> starts;
    std::vector<Surface> ends;
    for (const std::size_t member : members) {
        starts.clear();
        ends.clear();
        add_surfaces(now.objects[member], 0, starts);
        add_surfaces(next.objects[member], 0, ends);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const Surface& start = starts[i];
            const Surface& end = starts.size() == ends.size() ? ends[i] : start;
            const Segment& edge = start.segment;
            if (!start.arc || !end.arc) {
                layer.pieces.push_back(
                    {{edge.a, edge.b}, {}, false, {end.segment.a - edge.a, end.segment.b - edge.b}});
                continue;
            }
            const Vec2 shift = end.arc->centre - start.arc->centre;
            layer.pieces.push_back({{edge.a, edge.b}, *start.arc, false, {shift, shift}});
            const double chords = for_polygons_ ? std::ceil(start.arc->sweep_degrees / 3) : 0;
            for (int k = 0; k < chords; ++k)
                layer.pieces.push_back(
                    {{start.arc->at(k / chords), start.arc->at((k + 1) / chords)}, {}, true, {shift, shift}});
        }
    }
    std::vector<IndexedSegment> segments;
    for (std::uint32_t i = 0; i < layer.pieces.size(); ++i) {
        const Piece& piece = layer.pieces[i];
        const std::size_t first = segments.size();
        piece.arc ? add_chords(*piece.arc, i, segments)
                  : segments.push_back({{piece.ends[0], piece.ends[1]}, i});
        for (IndexedSegment& added : std::span(segments).subspan(first))
            added.thickness += std::max(length(piece.shifts[0]), length(piece.shifts[1]));
    }
    layer.index = SpatialIndex(segments, level_);
    return std::make_shared<const Layer>(std::move(layer));
}

bool Obstacles::update(const Level& now, const Level& next, bool for_polygons) {
    std::vector<std::size_t> still;
    std::vector<std::size_t> moving;
    std::vector<ObjectList::Shared> still_objects;
    for (std::size_t i = 0; i < now.objects.size(); ++i) {
        const Object& object = now.objects[i];
        if (!object.is_solid() || object.body() != nullptr) continue;
        has_gates_ = has_gates_ || object.is<Gate>();
        const bool changes = object.motion.any() || object.is<Gate>();
        (changes ? moving : still).push_back(i);
        if (!changes) still_objects.push_back(now.objects.shared_at(i));
    }
    const bool rearranged =
        level_ != now.bounds() || still_objects != still_objects_ || for_polygons != for_polygons_;
    level_ = now.bounds();
    for_polygons_ = for_polygons;
    still_objects_ = std::move(still_objects);
    if (rearranged) still_ = make_layer(now, now, std::move(still));
    moving_ = make_layer(now, next, std::move(moving));
    return rearranged || any_can_move();
}

template <class Visit>
void Obstacles::visit_near(const Body& body, const Bounds& area, const Visit& visit) const {
    for (const Layer* layer : {still_.get(), moving_.get()}) {
        layer->index.visit_cells(area, [&](const Bounds&, SpatialIndex::Items items) {
            for (const std::uint32_t item : items) {
                const Piece& piece = layer->pieces[item];
                if (body.corners ? !piece.arc : !piece.is_chord) visit(piece);
            }
        });
    }
}

std::optional<WallImpact> Obstacles::first_impact(const Body& body, Vec2 travel, double start,
                                                  bool& overlapping) const {
    const Bounds bounds = body.bounds_at(body.position);
    Bounds swept = body.bounds_at(body.position + travel);
    swept.add(bounds);
    std::optional<WallImpact> first;
    const auto offer = [&](const std::optional<Impact>& hit, Vec2 shift) {
        if (hit && (!first || hit->fraction < first->fraction)) first = {*hit, shift / tick_seconds};
    };
    if (!level_.contains(swept)) {
        const std::array<double, 4> gaps = gaps_to_edges(bounds, level_);
        for (std::size_t edge = 0; edge < gaps.size(); ++edge) {
            const double closing = -dot(travel, edge_normals[edge]);
            const double gap = std::max(0.0, gaps[edge]);
            overlapping = overlapping || gaps[edge] < -touch_distance;
            if (closing > gap + 1e-9) offer(Impact{gap / closing, edge_normals[edge]}, {});
        }
    }
    visit_near(body, swept, [&](const Piece& piece) {
        // Seen from the piece, as it stands at the tick's start.
        const Vec2 shift = piece.shift_near(body.position);
        const Vec2 place = body.position - shift * start;
        const Vec2 relative = travel - shift * (1 - start);
        if (!piece.arc && !bounds_of(piece.ends).overlaps(swept.grown(std::abs(shift.x) + std::abs(shift.y))))
            return;
        overlapping = overlapping || piece.separation_from(body, place).depth > touch_distance;
        offer(body.corners ? impact(body.shape_at(place), relative, Convex{piece.ends}, touch_distance)
              : piece.arc  ? impact(Circle{place, body.radius}, relative, *piece.arc, touch_distance)
                           : impact(Circle{place, body.radius}, relative,
                                    Segment{piece.ends[0], piece.ends[1]}, touch_distance),
              shift);
    });
    return first;
}

void Obstacles::find_contacts(const Body& body, double margin, std::vector<WallContact>& contacts) const {
    struct Found {
        WallContact contact;
        std::array<Vec2, 2> ends;
    };
    constexpr std::size_t most_found = 64;
    std::vector<Found> found;
    const Bounds bounds = body.bounds_at(body.position);
    const std::array<double, 4> gaps = gaps_to_edges(bounds, level_);
    for (std::size_t edge = 0; edge < gaps.size(); ++edge) {
        const Vec2 corner = edge % 2 == 0 ? level_.min : level_.max;
        const Vec2 along = left_of(edge_normals[edge]) * 2 * max_coordinate;
        if (gaps[edge] <= margin)
            found.push_back({{{-gaps[edge], edge_normals[edge]}, {}}, {corner - along, corner + along}});
    }
    visit_near(body, bounds.grown(margin), [&](const Piece& piece) {
        const Separation apart = piece.separation_from(body, body.position);
        if (apart.depth < -margin || found.size() == most_found) return;
        const Vec2 point = body.position - apart.normal * (body.radius - apart.depth);
        found.push_back({{apart, piece.shift_near(body.position) / tick_seconds},
                         piece.arc ? std::array{point, point} : piece.ends});
    });
    const auto hides = [](const Found& face, const Found& other) {
        const Vec2 normal = face.contact.separation.normal;
        return face.contact.wall_velocity == other.contact.wall_velocity &&
               shadow_on({other.ends}, normal, {}).to <=
                   shadow_on({face.ends}, normal, {}).to + touch_distance;
    };
    contacts.clear();
    for (std::size_t i = 0; i < found.size(); ++i) {
        bool hidden = false;
        for (std::size_t j = 0; j < found.size() && !hidden; ++j)
            hidden = i != j && hides(found[j], found[i]) && (j < i || !hides(found[i], found[j]));
        if (!hidden) contacts.push_back(found[i].contact);
    }
}

}  // namespace moonbeam
