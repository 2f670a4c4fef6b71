#include "tests/support/rooms.hpp"

#include "core/light/tracer.hpp"

namespace moonbeam::test {
namespace {

// One side of a room that runs clockwise. It turns by `bend` degrees on its way; 0 is straight.
struct Side {
    Vec2 from;
    Vec2 to;
    double bend = 0;

    double heading_at_start() const { return heading_of(to - from) - bend / 2; }
    double heading_at_end() const { return heading_of(to - from) + bend / 2; }
    Vec2 bulge() const { return left_of(normalized(to - from)) * (bend > 0 ? 1 : -1); }
    double radius() const { return distance(from, to) / 2 / direction_of(std::abs(bend) / 2).y; }
    Vec2 centre() const { return lerp(from, to, 0.5) - bulge() * (radius() * direction_of(bend / 2).x); }
    Vec2 at(double share) const {
        if (bend == 0) return lerp(from, to, share);
        return centre() + rotated(from - centre(), direction_of(bend * share));
    }
    double distance_to(Vec2 point) const {
        if (bend == 0) return distance(Segment{from, to}, point);
        const Arc curve = make_arc(centre(), radius(), heading_of(bulge()), std::abs(bend));
        return distance(nearest_point(curve, point), point);
    }
};
using Room = std::vector<Side>;

// By the even-odd rule on the chords, and then on the sliver between each chord and its arc. The tracer has
// no part in it.
bool is_inside(const Room& room, Vec2 point) {
    bool inside = false;
    for (const Side& side : room) {
        const double beside = cross(side.to - side.from, point - side.from);
        if ((side.from.y > point.y) != (side.to.y > point.y) && (beside > 0) == (side.to.y > side.from.y))
            inside = !inside;
        if (beside * side.bend < 0 && distance(point, side.centre()) < side.radius()) inside = !inside;
    }
    return inside;
}

bool is_clear_of_walls(const Room& room, Vec2 point, double margin) {
    return std::ranges::all_of(room, [&](const Side& side) { return side.distance_to(point) > margin; });
}

// Star-shaped about the origin, so some corners point inwards.
std::vector<Vec2> star_corners(Random& random) {
    std::vector<Vec2> corners(5 + random.below(4));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const double share =
            (static_cast<double>(i) + random.between(0, 0.4)) / static_cast<double>(corners.size());
        corners[i] = direction_of(360 * share) * random.between(0.45, 1);
    }
    return corners;
}

Room sharp_room(Random& random) {
    const std::vector<Vec2> corners = star_corners(random);
    Room room;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const double bend = std::array{0.0, 1.0, -1.0}[random.below(3)];
        room.push_back({corners[i], corners[(i + 1) % corners.size()], bend * random.between(2, 20)});
    }
    return room;
}

// Most corners are rounded off. Where two roundings use up the side between them, arc runs into arc.
Room rounded_room(Random& random) {
    const std::vector<Vec2> corners = star_corners(random);
    const auto corner = [&](std::size_t i) { return corners[i % corners.size()]; };
    Room room;
    double side_left = distance(corner(0), corner(1)) * random.between(0.1, 0.45);
    for (std::size_t i = 1; i <= corners.size(); ++i) {
        const Vec2 in = corner(i) - corner(i - 1);
        const Vec2 out = corner(i + 1) - corner(i);
        const double most = std::min(side_left, 0.55 * length(out));
        const double cut = most * std::array{0.0, 1.0, 1.0, random.between(0.05, 0.9)}[random.below(4)];
        const Vec2 start = corner(i) - normalized(in) * cut;
        if (!room.empty() && !touches(room.back().to, start)) room.push_back({room.back().to, start});
        const Vec2 from = room.empty() ? start : room.back().to;
        room.push_back({from, cut > 0 ? corner(i) + normalized(out) * cut : from,
                        turn_between(heading_of(in), heading_of(out))});
        side_left = length(out) - cut;
    }
    room.push_back({room.back().to, room.front().from});
    std::erase_if(room, [](const Side& side) { return side.from == side.to; });
    return room;
}

// Its sides meet at angles from far below what counts as in line to far above it.
Room barely_bent_room(Random& random) {
    Room room;
    for (const Side& side : rounded_room(random)) {
        const double kink = std::pow(10.0, random.between(-9, -3));
        const Vec2 middle =
            side.at(0.5) + left_of(side.to - side.from) * (random.below(2) == 0 ? kink : -kink);
        room.push_back({side.from, middle, side.bend / 2});
        room.push_back({middle, side.to, side.bend / 2});
    }
    return room;
}

// A circle, a stadium, or a room whose walls close in on each other until they are tangent.
Room regular_room(Random& random) {
    const std::array<Room, 4> rooms{
        Room{{{1, 0}, {-1, 0}, 180}, {{-1, 0}, {1, 0}, 180}},
        Room{{{-0.5, -0.5}, {0.5, -0.5}},
             {{0.5, -0.5}, {0.5, 0.5}, 180},
             {{0.5, 0.5}, {-0.5, 0.5}},
             {{-0.5, 0.5}, {-0.5, -0.5}, 180}},
        Room{{{1, 0}, {0, 1}, -90}, {{0, 1}, {-1, 0}, -90}, {{-1, 0}, {0, -1}, -90}, {{0, -1}, {1, 0}, -90}},
        Room{{{0, 0}, {1, 0}}, {{1, 0}, {0, 1}, -90}, {{0, 1}, {0, 0}}}};
    return rooms[random.below(rooms.size())];
}

Room cut_into_pieces(const Room& whole, Random& random) {
    Room room;
    for (const Side& side : whole) {
        const double share = random.between(0.1, 0.9);
        room.push_back({side.from, side.at(share), side.bend * share});
        room.push_back({side.at(share), side.to, side.bend * (1 - share)});
    }
    return room;
}

Room room_in_style(std::uint32_t style, Random& random) {
    switch (style) {
        case 0: return sharp_room(random);
        case 1: return rounded_room(random);
        case 2: return barely_bent_room(random);
        case 3: return regular_room(random);
        default:
            return cut_into_pieces(random.below(2) == 0 ? rounded_room(random) : regular_room(random),
                                   random);
    }
}

// As the editor would store it: by its centre and angle, so that it meets the next only up to rounding.
Object piece_for(const Side& side, std::string id) {
    // On a very large piece, an angle rounded to 1e-9 would leave a real gap.
    const bool rounded = (side.bend == 0 ? distance(side.from, side.to) : side.radius()) < 5000;
    const auto stored = [&](auto value) { return rounded ? tidy(value) : value; };
    if (side.bend == 0)
        return mirror(std::move(id), stored(lerp(side.from, side.to, 0.5)),
                      stored(heading_of(side.from - side.to)), stored(distance(side.from, side.to)), true);
    return arc(std::move(id), Mirror{true}, stored(side.centre()), stored(side.radius()),
               stored(heading_of(side.bulge())), stored(std::abs(side.bend)));
}

// Half of the beams come in at any angle, and half skim the wall ever more closely.
Ray beam_at_a_joint(const Room& room, double size, Random& random) {
    while (true) {
        const Side& side = room[random.below(room.size())];
        const bool at_end = random.below(2) == 0;
        const double steepness =
            random.below(2) == 0 ? random.between(0, 180) : std::pow(10.0, random.between(-7, 1));
        const double back =
            at_end ? side.heading_at_end() + 180 - steepness : side.heading_at_start() + steepness;
        const double miss = random.below(8) == 0 ? 0 : std::pow(10.0, random.between(-7, -5));
        const Vec2 joint = at_end ? side.to : side.from;
        const Vec2 target = joint + direction_of(random.between(0, 360)) * miss;
        const Vec2 from = joint + direction_of(back) * (size * std::pow(10.0, random.between(-3, 0)));
        // A light that touches a wall is mounted on it, and may shine out.
        if (is_inside(room, from) && is_clear_of_walls(room, from, 2 * touch_distance))
            return {from, normalized(target - from)};
    }
}

}  // namespace

void shine_in_room(std::uint32_t number, std::size_t beams, Escapes& count,
                   const std::function<void(const Level&)>& checked) {
    constexpr TraceLimits limits{.bounces_per_light = 8, .threads = 1};
    Random random(number);
    const double size = std::array{0.05, 3.0, 400.0, 40'000.0}[number / 5 % 4];
    const Vec2 middle = Vec2{2, 2} * size + Vec2{1, 0.7} * std::array{0, 1234, 800'000}[number / 20 % 3];
    const Vec2 turn = direction_of(random.below(2) == 0 ? 0 : random.between(0, 360));
    Room room = room_in_style(number % 5, random);
    Level level = level_of({}, middle + Vec2{2, 2} * size);
    for (Side& side : room) {
        side = {middle + rotated(side.from, turn) * size, middle + rotated(side.to, turn) * size, side.bend};
        level.objects.add(piece_for(side, std::to_string(random.below(1'000'000'000))));
    }
    for (std::size_t i = 0; i < beams; ++i) {
        const Ray beam = beam_at_a_joint(room, size, random);
        level.objects.add(light("l" + std::to_string(i), beam.origin, heading_of(beam.direction)));
    }
    if (checked) checked(level);
    const Trace trace = trace_light(level, limits);
    for (const Beam& beam : trace.beams) {
        // No way leads back in, so the last leg tells.
        const Leg& last = trace.legs_of(beam).back();
        const Vec2 midway = lerp(last.from, last.to, 0.5);
        const bool outside = !is_inside(room, midway) && is_clear_of_walls(room, midway, 4 * touch_distance);
        ++count.beams;
        count.escaped += outside || last.event == Event::edge ? 1 : 0;
        count.went_on += last.event == Event::limit ? 1 : 0;
    }
}

}  // namespace moonbeam::test
