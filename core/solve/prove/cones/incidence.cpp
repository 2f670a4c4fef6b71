#include "core/solve/prove/cones/incidence.hpp"

#include "core/geometry/angle.hpp"
#include "core/system/per_thread.hpp"

namespace moonbeam {
namespace {

// The unknowns. Those of the pose are the four spreads of a loose point.
constexpr std::size_t of_slope = 0;
constexpr std::size_t of_height = 1;
constexpr std::size_t of_pose = 2;
constexpr std::size_t of_landing = 6;
constexpr std::size_t of_leaving = 7;

// It covers the rounding of directions, here and in the tracer.
constexpr double sine_slack = 1e-10;
constexpr Interval all_sines{-1, 1};

// The tracer may take the normal at a point that only touches the beam.
double sine_slack_on(const Arc& arc) {
    return 2 * touch_distance / arc.radius + sine_slack;
}

// A beam that comes this near to grazing would have a gain without limit.
double cosine_for_gains(double sine) {
    constexpr double least_cosine = 0.2;
    return std::sqrt(std::max(least_cosine * least_cosine, 1 - sine * sine));
}

}  // namespace

Incidence::Lines Incidence::take_lines(const Bundle& lines, double depth) {
    // A bundle is often thin and aslant, so heights are measured from its long diagonal.
    const Vec2 first = *std::ranges::min_element(lines.corners(), {}, &Vec2::x);
    const Vec2 last = *std::ranges::max_element(lines.corners(), {}, &Vec2::x);
    const auto height_of = [&](Vec2 line) { return line.y + line.x * depth; };
    const double middle = (first.x + last.x) / 2;
    const double half = last.x - middle;
    const double rise = half > 0 ? (height_of(last) - height_of(first)) / 2 : 0;
    Interval rest{infinity, -infinity};
    for (const Vec2 line : lines.corners()) {
        const double share = half > 0 ? std::clamp((line.x - middle) / half, -1.0, 1.0) : 0;
        const Vec2 corner = corners_[corner_count_++] = {share, height_of(line) - rise * share};
        rest = {std::min(rest.from, corner.y), std::max(rest.to, corner.y)};
    }
    Estimate height = Estimate::between(rest).with_error_as(of_height);
    height.terms[of_slope] = rise;
    for (Vec2& corner : std::span(corners_).first(corner_count_))
        corner.y = height.terms[of_height] > 0 ? (corner.y - height.centre) / height.terms[of_height] : 0;

    // Neither part of the unit direction has a second derivative above 1.
    const double x = 1 / std::sqrt(1 + middle * middle);
    PointEstimate direction{{x, half * half / 2}, {middle * x, half * half / 2}};
    direction.x.terms[of_slope] = -middle * x * x * x * half;
    direction.y.terms[of_slope] = x * x * x * half;
    return {{{depth}, height}, direction};
}

PointEstimate Incidence::turned_in(const LoosePoint& way) const {
    const Vec2 centre = unrotated(way.centre, axis_);
    PointEstimate estimate{{centre.x}, {centre.y}};
    for (std::size_t i = 0; i < way.spread.size(); ++i) {
        const Vec2 spread = unrotated(way.spread[i], axis_);
        estimate.x.terms[of_pose + i] = spread.x;
        estimate.y.terms[of_pose + i] = spread.y;
    }
    return estimate;
}

PointEstimate Incidence::framed(LoosePoint point) const {
    point.centre = point.centre - origin_;
    return turned_in(point);
}

PointEstimate Incidence::swung(const LoosePose& pose, Vec2 way) const {
    return turned_in(LoosePose{.swing = pose.swing}.loosened(way));
}

Incidence Incidence::on_face(const Cone& cone, const Bundle& hits, const LooseEdge& edge, bool is_front,
                             Interval span) {
    Incidence found(cone.origin, cone.axis);
    const PointEstimate middle = found.framed(point_between(edge.a, edge.b, (span.from + span.to) / 2));
    const Lines lines = found.take_lines(hits, middle.x.centre);
    const Vec2 front = left_of(normalized(edge.middle.b - edge.middle.a));
    found.normal_ = found.swung(edge.owner.pose, is_front ? -front : front);
    const PointEstimate along = found.normal_.across();
    found.sine_ = dot(lines.direction, along).widened(sine_slack);
    found.sines_ = found.sine_.range();
    found.cosine_ = dot(lines.direction, found.normal_);

    // Beams that may graze the face land anywhere on the span.
    const double half_span = (span.to - span.from) * length(edge.middle) / 2 + cone_slack;
    Estimate travel{0, half_span};
    if (const Interval cosines = found.cosine_.range(); 4 * cosines.from > cosines.to && cosines.from > 1e-6)
        travel = (cross(lines.direction, lines.point - middle) * reciprocal_of(found.cosine_))
                     .within({-half_span, half_span});
    found.point_ = middle + along * travel.with_error_as(of_landing);
    return found;
}

std::optional<Incidence> Incidence::on_circle(const Cone& cone, const Bundle& lines, const LooseEdge& edge,
                                              bool from_hollow) {
    const Arc& arc = *edge.arc;
    Incidence found(cone.origin, cone.axis);
    const PointEstimate centre = found.framed(edge.owner.pose.loosened(arc.centre));
    const Lines beams = found.take_lines(lines, centre.x.centre);
    const Estimate sine =
        (cross(beams.direction, beams.point - centre) * ((from_hollow ? -1 : 1) / arc.radius))
            .widened(sine_slack_on(arc));
    found.sines_ = sine.range();
    if (found.least_sine() > 1) return std::nullopt;
    found.sine_ = sine.within(all_sines);
    found.cosine_ = cosine_for(found.sine_).with_error_as(of_landing);
    if (!found.land_on_arc(edge, beams.direction, from_hollow) || found.depths_in(cone).to < cone.start.from)
        return std::nullopt;
    return found;
}

std::optional<Incidence> Incidence::next_in_hollow(const LooseEdge& edge) const {
    const double slack = sine_slack_on(*edge.arc);
    Incidence next = *this;
    next.sines_ = {sines_.from - slack, sines_.to + slack};
    next.sine_ = sine_.widened(slack);
    next.cosine_ = cosine_for(next.sine_);
    if (!next.land_on_arc(edge, reflected_direction(), true)) return std::nullopt;
    return next;
}

bool Incidence::land_on_arc(const LooseEdge& edge, const PointEstimate& direction, bool from_hollow) {
    const Arc& arc = *edge.arc;
    const double outwards = from_hollow ? 1 : -1;
    normal_ = direction * cosine_ - direction.across() * sine_;
    point_ = framed(edge.owner.pose.loosened(arc.centre)) + normal_ * (outwards * arc.radius);
    curvature_ = 1 / arc.radius;
    is_within_arc_ = arc.whole();
    if (arc.whole()) return true;
    const Interval from_middle = dot(normal_, swung(edge.owner.pose, arc.middle * outwards)).range();
    is_within_arc_ = from_middle.from > arc.half_sweep.x + graze_length(arc) / arc.radius;
    return from_middle.to >= arc.half_sweep.x - cone_slack / arc.radius;
}

Incidence Incidence::round_about(const LooseEdge& edge, Vec2 spoke, double half_degrees, Interval sines) {
    const Arc& arc = *edge.arc;
    Incidence found(arc.centre, spoke);
    for (const double side : {-1.0, 1.0}) found.corners_[found.corner_count_++] = {side, 0};
    // A whole circle is the same however it is turned.
    const LoosePose spread{.swing = half_degrees + (arc.whole() ? 0 : edge.owner.pose.swing)};
    found.normal_ = found.swung(spread, spoke);
    found.point_ = found.framed({arc.centre, {edge.owner.pose.shifts[0], edge.owner.pose.shifts[1]}}) +
                   found.normal_ * arc.radius;
    found.sine_ = Estimate::between(sines).with_error_as(of_slope);
    found.sines_ = sines;
    found.cosine_ = cosine_for(found.sine_).with_error_as(of_landing);
    return found;
}

Interval Incidence::angles() const {
    const auto angle_of = [](double sine) {
        sine = std::clamp(sine, -1.0, 1.0);
        return turn_between(0, heading_of({std::sqrt(1 - sine * sine), sine}));
    };
    return {angle_of(sines_.from), angle_of(sines_.to)};
}

Interval Incidence::depths_in(const Cone& cone) const {
    const Estimate depth = point_.turned_in(unrotated(cone.axis, axis_)).x + Estimate{cone.framed(origin_).x};
    return depth.widened(cone_slack).range();
}

std::optional<Cone> Incidence::refracted(double ratio) const {
    const Estimate sine = (sine_ * ratio).within(all_sines);
    return leaving(normal_ * cosine_for(sine).with_error_as(of_leaving) + normal_.across() * sine);
}

std::optional<Cone> Incidence::reflected() const {
    return leaving(reflected_direction());
}

std::optional<Cone> Incidence::leaving(const PointEstimate& direction) const {
    constexpr double least_forwards = 0.5;
    if (length(direction.centre()) < least_forwards) return std::nullopt;
    const Vec2 axis = normalized(direction.centre());
    const PointEstimate way = direction.turned_in(axis);
    if (way.x.range().from < least_forwards) return std::nullopt;
    const Estimate slope = (way.y * reciprocal_of(way.x)).widened(sine_slack);
    if (std::abs(slope.centre) + slope.radius() > steepest_slope) return std::nullopt;
    const PointEstimate start =
        (point_ - PointEstimate{{point_.x.centre}, {point_.y.centre}}).turned_in(axis);
    const Estimate offset = start.y - slope * start.x;

    auto& lines = per_thread<std::vector<Vec2>, struct KeptLeavingLines>();
    lines.clear();
    const auto term = [&](std::size_t unknown) { return Vec2{slope.terms[unknown], offset.terms[unknown]}; };
    for (const Vec2 corner : std::span(corners_).first(corner_count_))
        lines.push_back(Vec2{slope.centre, offset.centre} + term(of_slope) * corner.x +
                        term(of_height) * corner.y);
    const auto spread_by = [&](Vec2 spread) {
        for (std::size_t i = lines.size(); i-- > 0;) {
            lines.push_back(lines[i] - spread);
            lines[i] = lines[i] + spread;
        }
    };
    // Each spread doubles the points, so one that is nearly along an axis is counted with the errors.
    constexpr double small_share = 0.05;
    const Vec2 small = Vec2{slope.radius(), offset.radius()} * small_share;
    Vec2 error{slope.error, offset.error};
    for (std::size_t unknown = of_pose; unknown < Estimate::unknowns; ++unknown) {
        const Vec2 size{std::abs(term(unknown).x), std::abs(term(unknown).y)};
        if (size.x > small.x && size.y > small.y) {
            spread_by(term(unknown));
        } else {
            error = error + size;
        }
    }
    spread_by({error.x, 0});
    return Cone{origin_ + rotated(point_.centre(), axis_), rotated(axis, axis_),
                Bundle::round(lines, error.y + cone_slack), start.x.widened(cone_slack).range()};
}

Gain Incidence::gain_of_refraction(double ratio) const {
    const double before = cosine_for_gains(least_sine());
    const double by_turn = ratio * before / cosine_for_gains(ratio * least_sine());
    return {by_turn, curvature_ * std::abs(by_turn - 1) / before};
}

Gain Incidence::gain_of_reflection() const {
    return {1, 2 * curvature_ / cosine_for_gains(least_sine())};
}

}  // namespace moonbeam
