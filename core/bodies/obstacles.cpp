#include "core/bodies/obstacles.hpp"

#include <set>

#include "core/collision/circles_and_boxes.hpp"
#include "core/level/border.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::array<Vec2, 4> edge_normals{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

std::array<double, 4> gaps_to_edges(const Bounds& body, const Bounds& level) {
    return {body.min.x - level.min.x, level.max.x - body.max.x, body.min.y - level.min.y,
            level.max.y - body.max.y};
}

std::optional<Impact> impact_on_edges(const Bounds& body, Vec2 travel, const Bounds& level) {
    const std::array<double, 4> gaps = gaps_to_edges(body, level);
    std::optional<Impact> first;
    for (std::size_t edge = 0; edge < gaps.size(); ++edge) {
        const double closing = -dot(travel, edge_normals[edge]);
        const double gap = std::max(0.0, gaps[edge]);
        if (closing > gap + body_rounding) keep_earlier(first, Impact{gap / closing, edge_normals[edge]});
    }
    return first;
}

// These are shares of a body's size. A push may leave it this far in a wall, or cut a corner by as much.
constexpr double deepest_press = 0.05;
// Only a body that was put there, or that a wall has closed on, is this far in. It may leave on either side.
constexpr double buried_depth = 0.5;

bool is_pressed_in(const Body& body, double depth_before, double depth) {
    return depth > std::max(deepest_press * body.size, depth_before + body_rounding);
}

struct BorderPart {
    Segment ends;
    std::optional<Arc> arc;
};

void list_border(const Object& object, std::vector<BorderPart>& parts) {
    parts.clear();
    Outline outline;
    visit_border(
        object, outline,
        [&](const Arc& arc) {
            parts.push_back({{arc.start(), arc.end()}, arc});
        },
        [&](const Segment& edge, std::size_t /*number*/) {
            parts.push_back({edge, std::nullopt});
        });
}

}  // namespace

std::optional<Impact> Obstacles::Piece::impact_of(const Body& body, Vec2 place, Vec2 travel,
                                                  double skin) const {
    if (body.corners) return impact_on_outline(body.shape_at(place), travel, Convex{ends}, skin);
    if (arc) return impact(Circle{place, body.radius}, travel, *arc, skin);
    return impact(Circle{place, body.radius}, travel, Segment{ends[0], ends[1]}, skin);
}

Separation Obstacles::Piece::separation_from(const Body& body, Vec2 place) const {
    if (body.corners) return shallowest_axis(Convex{ends}, body.shape_at(place));
    const Vec2 nearest = arc ? nearest_point(*arc, place) : nearest_point(Segment{ends[0], ends[1]}, place);
    if (nearest == place && !arc) return {body.radius, left_of(normalized(ends[1] - ends[0]))};
    return separation(Circle{nearest, 0}, Circle{place, body.radius});
}

std::shared_ptr<const Obstacles::Layer> Obstacles::make_layer(const Level& now, const Level& next,
                                                              std::vector<std::size_t> members) const {
    constexpr double degrees_of_a_chord = 3;
    sort_by_id(now.objects, members);
    Layer layer;
    std::vector<BorderPart> starts;
    std::vector<BorderPart> ends;
    for (const std::size_t member : members) {
        stop_if_asked();
        list_border(now.objects[member], starts);
        list_border(next.objects[member], ends);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const BorderPart& start = starts[i];
            const BorderPart& end = starts.size() == ends.size() ? ends[i] : start;
            const Segment& edge = start.ends;
            if (!start.arc || !end.arc) {
                layer.pieces.push_back(
                    {{edge.a, edge.b}, {}, false, {end.ends.a - edge.a, end.ends.b - edge.b}, member});
                continue;
            }
            const Vec2 shift = end.arc->centre - start.arc->centre;
            layer.pieces.push_back({{edge.a, edge.b}, *start.arc, false, {shift, shift}, member});
            const double chords =
                for_polygons_ ? std::ceil(start.arc->sweep_degrees / degrees_of_a_chord) : 0;
            for (int k = 0; k < chords; ++k)
                layer.pieces.push_back({{start.arc->at(k / chords), start.arc->at((k + 1) / chords)},
                                        {},
                                        true,
                                        {shift, shift},
                                        member});
        }
    }
    std::vector<IndexedSegment> segments;
    for (std::uint32_t i = 0; i < layer.pieces.size(); ++i) {
        const Piece& piece = layer.pieces[i];
        const std::size_t first = segments.size();
        if (piece.arc) {
            stop_if_asked();
            add_chords(*piece.arc, i, segments);
        } else {
            segments.push_back({{piece.ends[0], piece.ends[1]}, i});
        }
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
    stop_if_asked();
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
    const auto offer = [&](const std::optional<Impact>& hit, Vec2 shift, std::optional<ObjectIndex> wall) {
        if (hit && (!first || hit->fraction < first->fraction)) first = {*hit, shift / tick_seconds, wall};
    };
    if (!level_.contains(swept)) {
        overlapping = overlapping || std::ranges::min(gaps_to_edges(bounds, level_)) < -touch_distance;
        offer(impact_on_edges(bounds, travel, level_), {}, std::nullopt);
    }
    visit_near(body, swept, [&](const Piece& piece) {
        // Seen from the piece, as it stands at the tick's start.
        const Vec2 shift = piece.shift_near(body.position);
        const Vec2 place = body.position - shift * start;
        const Vec2 relative = travel - shift * (1 - start);
        if (!piece.arc && !bounds_of(piece.ends).overlaps(swept.grown(std::abs(shift.x) + std::abs(shift.y))))
            return;
        overlapping = overlapping || piece.separation_from(body, place).depth > touch_distance;
        offer(piece.impact_of(body, place, relative, touch_distance), shift,
              static_cast<ObjectIndex>(piece.object));
    });
    return first;
}

bool Obstacles::Piece::bars_push(const Body& body, Vec2 from) const {
    const double depth = separation_from(body, body.position).depth;
    if (depth > 0 && is_pressed_in(body, separation_from(body, from).depth, depth)) return true;
    const Vec2 push = body.position - from;
    const double skin = deepest_press * body.size;
    return length(push) > skin && impact_of(body, from, push, skin);
}

std::vector<const Obstacles::Piece*> Obstacles::standing_pieces(const Body& body, const Bounds& area) const {
    std::vector<const Piece*> pieces;
    visit_near(body, area, [&](const Piece& piece) {
        const bool stands = piece.shifts[0] == Vec2{} && piece.shifts[1] == Vec2{};
        if (stands && (piece.arc || bounds_of(piece.ends).overlaps(area))) pieces.push_back(&piece);
    });
    return pieces;
}

Vec2 Obstacles::slide(const Body& body, Vec2 from, std::span<const Piece* const> pieces) const {
    constexpr int most_legs = 3;
    Vec2 travel = body.position - from;
    for (int leg = 0; leg < most_legs; ++leg) {
        std::optional<Impact> hit = impact_on_edges(body.bounds_at(from), travel, level_);
        for (const Piece* piece : pieces)
            keep_earlier(hit, piece->impact_of(body, from, travel, touch_distance));
        if (!hit) return from + travel;
        from = from + travel * hit->fraction;
        travel = (travel - hit->normal * dot(travel, hit->normal)) * (1 - hit->fraction);
    }
    return from;
}

Vec2 Obstacles::confine(const Body& body, Vec2 from) const {
    // What starts outside the level is brought in, whatever lies between.
    if (!level_.contains(body.bounds_at(from).centre())) return body.position;
    std::vector<const Piece*> pieces =
        standing_pieces(body, body.bounds_at(from).grown(distance(from, body.position)));
    const auto bars = [&](const Piece* piece) { return piece->bars_push(body, from); };
    const std::array<double, 4> gaps_before = gaps_to_edges(body.bounds_at(from), level_);
    const std::array<double, 4> gaps = gaps_to_edges(body.bounds_at(body.position), level_);
    bool edge_bars = false;
    for (std::size_t edge = 0; edge < gaps.size(); ++edge)
        edge_bars = edge_bars || is_pressed_in(body, -gaps_before[edge], -gaps[edge]);
    if (!edge_bars && std::ranges::none_of(pieces, bars)) return body.position;

    std::set<std::size_t> buried_in;
    for (const Piece* piece : pieces) {
        if (piece->separation_from(body, from).depth > buried_depth * body.size)
            buried_in.insert(piece->object);
    }
    std::erase_if(pieces, [&](const Piece* piece) { return buried_in.contains(piece->object); });
    return edge_bars || std::ranges::any_of(pieces, bars) ? slide(body, from, pieces) : body.position;
}

void Obstacles::find_contacts(const Body& body, double margin, std::vector<WallContact>& contacts) const {
    struct Found {
        WallContact contact;
        std::array<Vec2, 2> ends;
    };
    // Each is compared with every other.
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
        found.push_back(
            {{apart, piece.shift_near(body.position) / tick_seconds, static_cast<ObjectIndex>(piece.object)},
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
