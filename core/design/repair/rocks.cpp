#include "core/design/repair/rocks.hpp"

#include <numbers>

#include "core/areas/areas.hpp"
#include "core/design/measures.hpp"

namespace moonbeam {
namespace {

// How near the level's edge a rock or the tip of a peak may come.
constexpr double gap_to_the_edge = 12;

// Clockwise from the left end of its top, within the square from -1 to 1.
constexpr std::array<Vec2, 13> island_corners{{{-1, -0.5},
                                               {-0.82, -0.76},
                                               {-0.3, -0.84},
                                               {0.3, -0.82},
                                               {0.8, -0.74},
                                               {1, -0.46},
                                               {0.84, 0},
                                               {0.56, 0.3},
                                               {0.36, 0.74},
                                               {0.04, 1},
                                               {-0.24, 0.68},
                                               {-0.52, 0.44},
                                               {-0.8, 0.04}}};

std::vector<Vec2> island_about_origin(Vec2 half, Dice& dice) {
    // The top stays nearly flat.
    constexpr double top_roughness = 0.04;
    constexpr double roughness = 0.1;
    const double flip = dice.chance(0.5) ? 1 : -1;
    std::vector<Vec2> corners(island_corners.begin(), island_corners.end());
    for (Vec2& corner : corners) {
        const Vec2 rough = corner + dice.offset(corner.y < 0 ? top_roughness : roughness);
        corner = {flip * rough.x * half.x, rough.y * half.y};
    }
    return corners;
}

std::vector<Vec2> boulder_about_origin(Vec2 half, Dice& dice) {
    constexpr int count = 11;
    const Vec2 turn = direction_of(dice.between(0, 180));
    std::vector<Vec2> corners;
    corners.reserve(count);
    for (int i = 0; i < count; ++i) {
        const Vec2 way = direction_of((i + dice.between(-0.25, 0.25)) * 360 / count);
        corners.push_back(rotated(Vec2{way.x * half.x, way.y * half.y} * dice.between(0.88, 1), turn));
    }
    return corners;
}

// 1 for a circle, 0.6 for a triangle of equal sides, and 0 for a stick.
double roundness_of(const Outline& outline) {
    const double rim = perimeter_of(outline);
    return rim > 0 ? 4 * std::numbers::pi * std::abs(signed_area(outline.points)) / (rim * rim) : 0;
}

struct Foot {
    Vec2 at;
    FreeSpace::Host host;
};

// Where a ray first comes to a closed wall or to the level's edge, if nothing else is in its way.
std::optional<Foot> foot_along(const FreeSpace& space, const Level& level, const Ray& ray, double most) {
    const double to_edge = clip_line(ray.origin, ray.direction, {0, infinity}, level.bounds()).to;
    const double free = space.reach(ray, std::min(most, to_edge));
    if (free == to_edge) return Foot{ray.at(to_edge)};
    const FreeSpace::Host host = space.owner_at(ray.at(free + space.cell()));
    if (!host) return std::nullopt;
    const Outline wall = outline_of(level.objects[*host]);
    for (int steps = 0; wall.closed && free + steps * space.cell() < std::min(most, to_edge); ++steps) {
        const Vec2 at = ray.at(free + steps * space.cell());
        if (encloses(wall, at)) return Foot{at, host};
    }
    return std::nullopt;
}

// From the foot to just under the tip. `bulge` is 0 for a pointed crag and 1 for a round hill.
std::vector<Vec2> flank_of(const FreeSpace& space, const Foot& foot, Vec2 tip, Vec2 across, double half_width,
                           double bulge, Dice& dice) {
    // It never overhangs.
    constexpr double narrowing = 0.97;
    std::vector<Vec2> flank;
    double widest = infinity;
    for (const double up : {0.0, 0.14, 0.3, 0.48, 0.66, 0.82, 0.94}) {
        // The two profiles, as shares of the width at the foot.
        const double pointed = 0.1 + 0.9 * (1 - up) * (1 - 0.6 * up);
        const double round = 0.6 * std::sqrt(1 - up * up) + 0.4 * (1 - up) * (1 - up);
        const double wanted = half_width * std::lerp(pointed, round, bulge) * dice.between(0.88, 1.08);
        const Ray sideways{lerp(foot.at, tip, up), across};
        widest = space.reach(sideways, std::min(narrowing * widest, wanted), foot.host);
        flank.push_back(sideways.at(widest));
    }
    return flank;
}

// Carries a corner of the foot on until it is under ground, as it is not on a slope.
std::optional<Vec2> sunk(Vec2 corner, Vec2 down, const Level& level, FreeSpace::Host host) {
    const Outline wall = host ? outline_of(level.objects[*host]) : Outline{};
    for (const double depth : {4.0, 16.0, 36.0, 64.0}) {
        const Vec2 at = corner + down * (depth * scale_of(level));
        if (host ? encloses(wall, at) : !level.bounds().contains(at)) return at;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Outline> free_rock(const FreeSpace& space, const Level& level, Vec2 point, Dice& dice) {
    constexpr double least_area = 1200;
    constexpr double least_roundness = 0.58;
    // Half widths. Small rocks are the likelier.
    constexpr Interval sizes{25, 120};
    constexpr Interval heights_in_widths{0.55, 1.05};
    constexpr double island_chance = 0.75;
    // Of its area. One that is cut down further no longer has its shape.
    constexpr double least_left_of_an_island = 0.8;
    constexpr double least_left_of_a_boulder = 0.55;
    const double scale = scale_of(level);
    const double size = dice.mostly_low(sizes) * scale;
    const Vec2 centre = point + dice.offset(0.6 * size);
    const Bounds inside = level.bounds().grown(-gap_to_the_edge * scale);
    if (!space.is_free(centre) || !inside.contains(centre)) return std::nullopt;
    const Vec2 half{size, size * dice.between(heights_in_widths)};
    const bool is_island = dice.chance(island_chance);
    Outline rock{is_island ? island_about_origin(half, dice) : boulder_about_origin(half, dice), true};
    const double whole_area = std::abs(signed_area(rock.points));
    for (Vec2& corner : rock.points) {
        const Ray ray{centre, normalized(corner)};
        const double most = clip_line(centre, ray.direction, {0, length(corner)}, inside).to;
        const double free = space.reach(ray, most);
        corner = neat(ray.at(free < most ? free - space.cell() : free), scale);
    }
    const double area = std::abs(signed_area(rock.points));
    if (area < std::max(least_area * scale * scale,
                        (is_island ? least_left_of_an_island : least_left_of_a_boulder) * whole_area) ||
        roundness_of(rock) < least_roundness || !space.is_free(rock))
        return std::nullopt;
    return rock;
}

std::optional<Peak> peak_through(const FreeSpace& space, const Level& level, Vec2 point, Dice& dice) {
    constexpr double least_roundness = 0.36;
    // Towards its foot. Most stand upright, and those may be the taller.
    constexpr std::array headings{90.0, 90.0, 90.0, 90.0, 270.0, 0.0, 180.0};
    constexpr double most_lean_degrees = 14;
    constexpr double furthest_floor = 340;
    constexpr double furthest_side = 170;
    constexpr Interval tips_beyond_the_point{12, 110};
    constexpr double least_half_width = 30;
    constexpr Interval half_widths_in_heights{0.35, 0.85};
    const double scale = scale_of(level);
    const Vec2 down = direction_of(dice.pick(headings));
    const Vec2 root = rotated(down, direction_of(dice.between(-most_lean_degrees, most_lean_degrees)));
    if (!space.is_free(point)) return std::nullopt;
    const std::optional<Foot> foot =
        foot_along(space, level, {point, root}, (down.y > 0 ? furthest_floor : furthest_side) * scale);
    // Nothing hangs from an open sky.
    if (!foot || (!foot->host && down.y < 0)) return std::nullopt;
    const Ray onward{point, -root};
    const Vec2 tip = onward.at(space.reach(onward, dice.between(tips_beyond_the_point) * scale));
    const double half_width =
        std::max(least_half_width * scale, distance(tip, foot->at) * dice.between(half_widths_in_heights));
    const double bulge = dice.between(0, 1);
    const std::vector<Vec2> left = flank_of(space, *foot, tip, left_of(down), half_width, bulge, dice);
    const std::vector<Vec2> right = flank_of(space, *foot, tip, -left_of(down), half_width, bulge, dice);
    const std::optional<Vec2> first = sunk(left.front(), down, level, foot->host);
    const std::optional<Vec2> last = sunk(right.front(), down, level, foot->host);
    if (!first || !last || !level.bounds().grown(-gap_to_the_edge * scale).contains(tip)) return std::nullopt;

    std::vector<Vec2> corners{*first};
    corners.insert(corners.end(), left.begin(), left.end());
    corners.push_back(tip);
    corners.insert(corners.end(), right.rbegin(), right.rend());
    corners.push_back(*last);
    const Area within = combined(inside_of(box_outline(level.bounds())), {corners}, Overlay::intersect).area;
    if (within.size() != 1) return std::nullopt;
    Peak peak{{within.front(), true}, foot->host, -down};
    for (Vec2& corner : peak.outline.points) corner = level.bounds().nearest_to(neat(corner, scale));
    peak.outline.points.erase(std::ranges::unique(peak.outline.points).begin(), peak.outline.points.end());
    if (roundness_of(peak.outline) < least_roundness || !space.is_free(peak.outline, peak.host))
        return std::nullopt;
    return peak;
}

Outline island_under(const Segment& top, double scale, Dice& dice) {
    const double half = length(top) / 2;
    Outline island{{top.a, top.b}, true};
    for (const Vec2 corner : std::span(island_corners).last(7)) {
        const Vec2 rough = corner + dice.offset(0.08);
        island.points.push_back(
            neat(lerp(top.a, top.b, 0.5) + Vec2{rough.x * half, (0.45 + rough.y) * 0.65 * half}, scale));
    }
    return island;
}

}  // namespace moonbeam
