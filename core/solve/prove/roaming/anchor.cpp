#include "core/solve/prove/roaming/anchor.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

// A piece may pass each corner that it grazes on either side, and each time the paths multiply.
constexpr std::size_t most_visits_for_a_body = 5000;

bool is_deep_in_a_zone(const Region& region, std::span<const Outline> zones) {
    return std::ranges::any_of(zones, [&](const Outline& zone) {
        const Vec2 middle = middle_of(region);
        return zone.closed && encloses(zone, middle) &&
               distance(zone, middle) > length(longest_span_of(region)) + cone_slack;
    });
}

}  // namespace

std::optional<LooseEdge> sure_part_of(const Anchor& anchor, LooseObject turned, double size) {
    const Interval along{anchor.ahead.to - size + cone_slack, anchor.ahead.from - cone_slack};
    if (along.to - along.from <= cone_slack) return std::nullopt;
    const Bounds places = bounds_of(anchor.place.region.corners()).grown(cone_slack);
    LoosePose& pose = turned.pose;
    pose.position = places.centre();
    pose.shifts = {Vec2{places.size().x / 2, 0}, Vec2{0, places.size().y / 2}};
    const Vec2 direction = direction_of(pose.angle);
    const Segment middle{pose.position + direction * along.from, pose.position + direction * along.to};
    return LooseEdge{turned, pose.loosened(middle.a), pose.loosened(middle.b), middle};
}

std::optional<std::vector<FloorPlan::Patch>> BodyFinder::body_about(Anchor& anchor, Interval angles,
                                                                    double size) {
    if (is_deep_in_a_zone(anchor.place.region, setting_.zones)) return std::nullopt;
    body_.clear();
    size_ = size;
    visits_ = 0;
    const auto reach_within = [&](Interval headings, double most) {
        const Sheaf sheaf(anchor.place.cell, anchor.place.region, headings);
        const double depth = reach_out(sheaf, sheaf.cell, sheaf.cone.lines, sheaf.cone.start.to + most);
        return (depth - sheaf.cone.start.from) / direction_of(headings.to - sheaf.heading).x + cone_slack;
    };
    const auto reach_towards = [&](Interval headings, double most) {
        if (headings.to - headings.from <= sector_degrees) return reach_within(headings, most);
        double reach = -infinity;
        visit_sectors(headings, [&](std::size_t /*sector*/, Interval part) {
            reach = std::max(reach, reach_within(part, most));
        });
        return reach;
    };
    Interval ahead = anchor.ahead;
    if (angles.to - angles.from >= 180) {
        reach_towards({0, 360}, size);
    } else {
        ahead.to = std::min(ahead.to, reach_towards(angles, ahead.to));
        if (!ahead.empty())
            ahead.from = std::max(
                ahead.from, size - reach_towards({angles.from + 180, angles.to + 180}, size - ahead.from));
    }
    if (visits_ > most_visits_for_a_body) {
        std::array<Vec2, 4> in_reach =
            bounds_of(anchor.place.region.corners()).grown(size + cone_slack).corners();
        body_.clear();
        setting_.floor.cut_up(Region::round(in_reach, 0), body_);
        return body_;
    }
    if (ahead.empty()) return std::nullopt;
    anchor.ahead = ahead;
    return body_;
}

double BodyFinder::reach_out(const Sheaf& sheaf, std::size_t cell, const Bundle& lines, double most) {
    if (lines.empty() || is_on_path_[cell] || ++visits_ > most_visits_for_a_body) return -infinity;
    steps_ += 3;
    const FloorPlan::Cell& room = setting_.floor.cells()[cell];
    const Region region = sheaf.footprint(lines, room.region, most);
    if (region.empty()) return -infinity;
    add_to_patches(body_, cell, region);
    double depth = sheaf.depths_of(region).to;
    is_on_path_[cell] = true;
    for (const FloorPlan::Face& face : room.faces) {
        if (!face.beyond) continue;
        const auto go_on = [&](const Bundle& onward) {
            depth = std::max(depth, reach_out(sheaf, *face.beyond, onward, most));
        };
        if (!face.stops_pieces) {
            go_on(sheaf.crossing(lines, face.edge));
            continue;
        }
        // A piece may touch a wall. So it may go past its tip, or lie on it and be met from either side.
        for (const Vec2 tip : face.tips) go_on(sheaf.passing(lines, tip, cone_slack));
        const double margin = cone_slack * (1 + length(face.edge) / size_);
        const Vec2 middle = lerp(face.edge.a, face.edge.b, 0.5);
        const Vec2 half = face.course * (1 + length(face.edge) / 2);
        go_on(sheaf.passing(sheaf.passing(lines, middle - half, margin), middle + half, margin));
    }
    is_on_path_[cell] = false;
    return depth;
}

}  // namespace moonbeam
