#include "core/solve/prove/cones/media.hpp"

#include <limits>

#include "core/solve/prove/cones/cone.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_media = std::numeric_limits<Media>::digits;

bool is_plain_outline(const Outline& outline) {
    // Far above what the tracer takes as touching or as in line.
    constexpr double least_gap = 1e-3;
    constexpr double least_sine = 1e-3;
    constexpr double least_radius = 0.1;
    constexpr std::size_t most_edges = 400;
    if (outline.arc) return outline.arc->radius >= least_radius;
    if (outline.edge_count() > most_edges) return false;
    const double to_front = signed_area(outline.points) < 0 ? -least_gap / 10 : least_gap / 10;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        stop_if_asked();
        const Segment edge = outline.edge(i);
        const Segment next = outline.edge(outline.after(i));
        if (length(edge) < 10 * least_gap ||
            std::abs(cross(edge.b - edge.a, next.b - next.a)) <= least_sine * length(edge) * length(next))
            return false;
        const Vec2 middle = lerp(edge.a, edge.b, 0.5);
        const Vec2 front = left_of(normalized(edge.b - edge.a)) * to_front;
        if (encloses(outline, middle + front) || !encloses(outline, middle - front)) return false;
        for (std::size_t j = 0; j < i; ++j) {
            if (j != outline.after(i) && i != outline.after(j) &&
                come_within(edge, outline.edge(j), least_gap))
                return false;
        }
    }
    return true;
}

enum class Whereabouts : std::uint8_t { outside, inside, unknown };

// Of something that is up to `play` from `segment`.
Whereabouts whereabouts_of(const Segment& segment, double play, std::span<const LooseEdge> glass) {
    bool is_inside = false;
    for (const LooseEdge& edge : glass) {
        if (come_within(segment, edge.middle, play + edge.play() + cone_slack)) return Whereabouts::unknown;
        if (edge.arc) {
            is_inside = distance(edge.arc->centre, segment.a) < edge.arc->radius;
        } else if (x_at_height(edge.middle, segment.a.y).value_or(-infinity) > segment.a.x) {
            is_inside = !is_inside;
        }
    }
    return is_inside ? Whereabouts::inside : Whereabouts::outside;
}

}  // namespace

GlassPieces::GlassPieces(const Level& level) : level_(level) {
    for (ObjectIndex i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].facts().material == Material::glass)
            pieces_.push_back({i, area_of(outline_of(level.objects[i]))});
    }
}

GlassPieces::Piece& GlassPieces::piece_of(ObjectIndex glass) {
    return *std::ranges::lower_bound(pieces_, glass, {}, &Piece::object);
}

void GlassPieces::look_at(std::span<const LooseEdge> edges) {
    for (Piece& piece : pieces_) piece.edges = {};
    for (std::size_t i = 0; i < edges.size() && !pieces_.empty(); ++i) {
        if (edges[i].front != Material::glass) continue;
        std::span<const LooseEdge>& own = piece_of(edges[i].owner.index).edges;
        own = edges.subspan(i - own.size(), own.size() + 1);
    }
}

Media GlassPieces::bit_of(ObjectIndex glass) {
    Piece& piece = piece_of(glass);
    const auto number = static_cast<std::size_t>(&piece - pieces_.data());
    if (!piece.is_plain) piece.is_plain = is_plain_outline(outline_of(level_.objects[glass]));
    return number < most_media && *piece.is_plain ? Media{1} << number : 0;
}

std::optional<Glass> GlassPieces::medium_in(Media media) const {
    constexpr double rounding_of_areas = 1e-6;
    const auto glass_of = [&](const Piece& piece) {
        return std::get<Glass>(level_.objects[piece.object].kind);
    };
    const auto visit_pieces = [&](const auto& visit) {
        for (std::size_t i = 0; i < std::min(pieces_.size(), most_media); ++i) {
            if ((media >> i & 1U) != 0) visit(pieces_[i]);
        }
    };
    const Piece* smallest = nullptr;
    visit_pieces([&](const Piece& piece) {
        if (smallest == nullptr || piece.area < smallest->area) smallest = &piece;
    });
    if (smallest == nullptr) return Glass{1, 0};
    bool is_known = true;
    visit_pieces([&](const Piece& piece) {
        is_known = is_known && (piece.area > (smallest->area + 1) * (1 + rounding_of_areas) - 1 ||
                                glass_of(piece) == glass_of(*smallest));
    });
    return is_known ? std::optional(glass_of(*smallest)) : std::nullopt;
}

bool GlassPieces::may_hold(Media media, const LooseEdge& edge) const {
    for (std::size_t i = 0; media != 0; ++i, media >>= 1U) {
        if ((media & 1U) != 0 && pieces_[i].object != edge.owner.index &&
            whereabouts_of(edge.middle, edge.play(), pieces_[i].edges) == Whereabouts::outside)
            return false;
    }
    return true;
}

GlassPieces::Surroundings GlassPieces::round_light(Vec2 point, double play) {
    Surroundings found;
    for (const Piece& piece : pieces_) {
        const Whereabouts light = whereabouts_of({point, point}, play, piece.edges);
        if (light == Whereabouts::outside) continue;
        const Media bit = bit_of(piece.object);
        if (light == Whereabouts::unknown || bit == 0) found.in_doubt = &piece.edges.front().owner;
        found.media |= bit;
    }
    return found;
}

bool may_lie_along(const LooseEdge& edge, const LooseEdge& other) {
    if (other.owner.index == edge.owner.index || other.front <= Material::receiver ||
        other.front == Material::sensor)
        return false;
    // Half of the angle that a chord spans is less than its length over the radius.
    const auto turn_of = [](const LooseEdge& each) {
        return each.owner.pose.swing_radians() + (each.arc ? length(each.middle) / each.arc->radius : 0) +
               cone_slack / std::min(1.0, length(each.middle));
    };
    const double area = std::abs(cross(edge.middle.b - edge.middle.a, other.middle.b - other.middle.a));
    return area <= (turn_of(edge) + turn_of(other)) * length(edge.middle) * length(other.middle) &&
           come_within(edge.middle, other.middle, edge.play() + other.play() + cone_slack);
}

}  // namespace moonbeam
