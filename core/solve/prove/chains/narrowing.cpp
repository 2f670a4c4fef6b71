#include "core/solve/prove/chains/narrowing.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam::chains {
namespace {

Face face_met_before(const Link& link) {
    return link.half_turns % 2 == 0 ? Face::front : Face::back;
}

double moment_of_beam(const Station& light) {
    return cross(light.beam.origin, light.beam.direction);
}

Ending leaving_of(const Chain& chain, std::size_t number) {
    const Link& link = chain.links[number];
    if (link.from().role == Station::Role::beam)
        return {Interval{moment_of_beam(link.from()), moment_of_beam(link.from())}};
    if (link.is_echo) return {};
    const Interval before = chain.links[number - 1].moment;
    if (link.goes_straight_on) return {before, face_met_before(link)};
    return {Interval{-before.to, -before.from},
            face_met_before(link) == Face::front ? Face::back : Face::front};
}

double slope_at(double heading) {
    const Vec2 direction = direction_of(heading);
    return direction.y / direction.x;
}

}  // namespace

double Narrowing::blur_of(const Chain& chain, std::size_t number) const {
    const Link& link = chain.links[number];
    double blur = extent(link.heading) * degree * link.sight->length + extent(link.moment) +
                  extent(leaving_of(chain, number).moment.value_or(Interval{}));
    const PieceSet near = link.passage.pieces | only(link.from().piece) | only(link.to().piece);
    for (std::size_t piece = 0; piece < posing_.size(); ++piece) {
        if ((near & only(piece)) == 0) continue;
        const LoosePose& pose = posing_.pose_of(piece);
        blur += 2 * (pose.most_shift() + pose.swing * degree * survey_.puzzle.pieces()[piece].reach);
    }
    return blur;
}

bool Narrowing::shade(Chain& chain, std::size_t number) {
    Link& link = chain.links[number];
    Bundle& lines = link.passage.lines;
    const Interval turns = padded(shifted(link.heading, -link.axis), heading_slack);
    lines = lines.where({1, 0}, slope_at(turns.from)).where({-1, 0}, -slope_at(turns.to));
    Ending arriving{link.moment};
    if (chain.goes_on_after(number)) arriving.face = face_met_before(chain.links[number + 1]);
    if (!shading_.shade(*link.sight, posing_, {leaving_of(chain, number), arriving}, link.passage))
        return false;

    link.heading = common(link.heading, shifted(headings_of(lines), link.axis));
    const LoosePose target = posing_.pose_of(link.to());
    const Vec2 centre = link.sight->cone.framed(target.position);
    const Interval heights = lines.heights_at(centre.x);
    const Interval under{centre.y - heights.to, centre.y - heights.from};
    const Interval slopes = slopes_of(lines);
    const auto moments_at = [&](double slope) {
        const double root = length(Vec2{1, slope});
        return Interval{under.from / root, under.to / root};
    };
    const Interval moments = joined(moments_at(std::clamp(0.0, slopes.from, slopes.to)),
                                    moments_at(std::max(-slopes.from, slopes.to)));
    link.moment = common(link.moment, padded(moments, target.most_shift() + cone_slack));
    return !link.heading.empty() && !link.moment.empty();
}

Linear Narrowing::angle_of(const Chain& chain, const Station& station) const {
    if (!station.piece || chain.box.pieces[*station.piece].keeps_angle)
        return within_a_turn(posing_.pose_of(station).angle);
    return Linear::unknown(chain.unknown_of({*station.piece, 0}));
}

Linear Narrowing::shift_across(const Chain& chain, const Station& station,
                               const LooseDirection& direction) const {
    if (!station.piece || chain.box.pieces[*station.piece].keeps_place) return {};
    const Puzzle::Piece& piece = survey_.puzzle.pieces()[*station.piece];
    if (piece.rail.edge_count() != 1) return {0, posing_.pose_of(station).most_shift()};
    const BoxAxis axis{*station.piece, piece.freedoms.size() - 1};
    const Linear slid =
        Linear::unknown(chain.unknown_of(axis)) - mid(chain.box.pieces[axis.piece].values[axis.freedom]);
    return system_.product(slid, direction.across(normalized(piece.rail.edge(0).b - piece.rail.edge(0).a)));
}

Linear Narrowing::tie_to_source(const Chain& chain, std::size_t number) {
    const Link& link = chain.links[number];
    const Station& source = link.from();
    const Linear heading = Linear::unknown(Chain::heading_of(number));
    const Linear angle = angle_of(chain, source) + 180.0 * link.half_turns;
    if (source.role == Station::Role::beam) {
        system_.require_zero(heading - angle - heading_of(source.beam.direction), heading_slack, number);
        return moment_of_beam(source);
    }
    const Linear before = Linear::unknown(Chain::heading_of(number - 1));
    const Linear moment = Linear::unknown(Chain::moment_of(number - 1));
    const Linear slant = before - angle;
    system_.require_zero(heading - (link.goes_straight_on ? before : angle * 2 - before), heading_slack,
                         number);
    system_.require_positive(slant, heading_slack, number);
    system_.require_positive(Linear(180) - slant, heading_slack, number);
    // The surface reaches across the light by its half length times the sine of the slant, and a sine is
    // under its tangents.
    const Interval slants = system_.range_of(slant);
    const Interval real{std::clamp(slants.from, 0.0, 180.0), std::clamp(slants.to, 0.0, 180.0)};
    const Vec2 touching = direction_of(mid(real));
    const double half = extent(real) * degree / 2;
    const Linear sine =
        (slant - mid(real)) * (touching.x * degree) + Linear(touching.y - half * half / 4, half * half / 4);
    const double slack = cone_slack + source.reach * heading_slack * degree;
    system_.require_positive(sine * source.reach - moment, slack, number - 1);
    system_.require_positive(sine * source.reach + moment, slack, number - 1);
    return link.goes_straight_on ? moment : moment * -1;
}

void Narrowing::tie_up(const Chain& chain, std::size_t number) {
    const Link& link = chain.links[number];
    const Sight& sight = *link.sight;
    const LooseDirection direction(Chain::heading_of(number), link.heading);
    const Vec2 target = posing_.pose_of(link.to()).position;
    const Linear at_target =
        Linear::unknown(Chain::moment_of(number)) - shift_across(chain, link.to(), direction);
    const auto moment_about = [&](Vec2 point) { return at_target + direction.across(point - target); };
    if (!link.is_echo) {
        const Linear at_source =
            moment_about(posing_.pose_of(link.from()).position) + shift_across(chain, link.from(), direction);
        system_.require_zero(at_source - tie_to_source(chain, number), cone_slack, number);
    }
    // Each side of the bundle is the lines through one point, and all the others pass that on one side.
    const Bundle& lines = link.passage.lines;
    const double least_run = extent(slopes_of(lines)) / 50;
    Vec2 last = lines.corners().back();
    for (const Vec2 corner : lines.corners()) {
        const Vec2 side = corner - std::exchange(last, corner);
        if (std::abs(side.x) <= least_run || std::abs(side.y) > 2 * sight.length * std::abs(side.x)) continue;
        const double depth = -side.y / side.x;
        const Interval heights = lines.heights_at(depth);
        const bool is_floor = corner.y + corner.x * depth < mid(heights);
        const Vec2 point =
            sight.cone.origin + rotated({depth, is_floor ? heights.from : heights.to}, sight.cone.axis);
        system_.require_positive(moment_about(point) * (is_floor ? -1 : 1), cone_slack, number);
    }
}

bool Narrowing::tighten(Chain& chain) {
    system_.clear();
    for (const Link& link : chain.links) {
        system_.add_unknown(link.heading);
        system_.add_unknown(link.moment);
    }
    for (const PoseRange& range : chain.box.pieces) {
        system_.add_unknown(range.values[0]);
        system_.add_unknown(range.values[1]);
    }
    for (std::size_t number = 0; number < chain.links.size(); ++number) tie_up(chain, number);
    if (!system_.tighten()) return false;
    for (std::size_t number = 0; number < chain.links.size(); ++number) {
        chain.links[number].heading = system_.bounds_of(Chain::heading_of(number));
        chain.links[number].moment = system_.bounds_of(Chain::moment_of(number));
    }
    for (std::size_t piece = 0; piece < chain.box.pieces.size(); ++piece) {
        for (std::size_t i = 0; i < survey_.puzzle.freedoms_of(piece).size(); ++i) {
            if (!survey_.boxes.narrow(chain.box, {piece, i}, system_.bounds_of(chain.unknown_of({piece, i}))))
                return false;
        }
    }
    return true;
}

bool Narrowing::narrow(Chain& chain) {
    constexpr int most_rounds = 8;
    constexpr double share_worth_shading = 0.8;
    for (int round = 0; round < most_rounds; ++round) {
        for (std::size_t piece = 0; piece < posing_.size(); ++piece)
            posing_.put(piece, survey_.boxes.loose_pose(piece, chain.box.pieces[piece]));
        bool has_changed = round == 0;
        // The newest link is the likeliest to fail.
        for (std::size_t number = chain.links.size(); number-- > 0;) {
            if (blur_of(chain, number) >= share_worth_shading * chain.links[number].shaded_at) continue;
            if (!shade(chain, number)) return false;
            chain.links[number].shaded_at = blur_of(chain, number);
            has_changed = true;
        }
        if (!has_changed) break;
        if (!tighten(chain)) return false;
    }
    return true;
}

std::size_t Narrowing::take_work() {
    constexpr std::size_t steps_of_a_try = 500;
    return 1 + shading_.take_work() + system_.take_steps() / steps_of_a_try;
}

}  // namespace moonbeam::chains
