#include "core/design/repair/alterations.hpp"

#include "core/design/judging.hpp"
#include "core/design/measures.hpp"
#include "core/design/repair/rocks.hpp"

namespace moonbeam {
namespace {

constexpr double corner_spacing = 24;
constexpr double doorstep = 10;

// A stretch where the ground's height is given: under a house, or the shores of a lake.
struct Terrace {
    Interval span;
    double y = 0;
    bool is_lake = false;
    double slope = 1;  ///< Of the ground on either side.
};

std::vector<Terrace> terraces_of(const Level& level, const FreeSpace& space, Dice& dice) {
    constexpr double shore_slope = 0.5;
    constexpr Interval hill_slopes{0.8, 2.2};
    const double scale = scale_of(level);
    std::vector<Terrace> terraces;
    for (const Object& object : level.objects) {
        const bool is_lake = is_water(object);
        if ((!object.is<House>() && !is_lake) || object.is_piece() || object.motion.any()) continue;
        const Bounds base = bounds_of(object);
        const double beyond = is_lake ? 0 : neat(doorstep * scale, scale);
        const Interval span{std::max(0.0, base.min.x - beyond), std::min(level.size.x, base.max.x + beyond)};
        const Bounds below{{span.from, base.max.y + 2 * space.cell()}, {span.to, level.size.y}};
        const auto is_beside = [&](const Terrace& other) {
            return other.span.to < span.from || other.span.from > span.to;
        };
        if (!below.empty() && (is_lake || space.is_free(box_outline(below))) &&
            std::ranges::all_of(terraces, is_beside))
            terraces.push_back(
                {span, base.max.y, is_lake, is_lake ? shore_slope : dice.between(hill_slopes)});
    }
    return terraces;
}

// From 0 to 1: rolling hills, with a cliff at one side or both.
class Relief {
public:
    explicit Relief(Dice& dice)
        : phases_{dice.between(0, 360), dice.between(0, 360), dice.between(0, 360)},
          cliffs_{dice.between(cliff_widths), dice.between(cliff_widths)} {}

    double at(double share) const {
        constexpr double cliff_top = 0.9;
        constexpr double cliff_slope = 14;
        const auto wave = [&](double turns, double phase) {
            return direction_of(360 * turns * share + phase).y;
        };
        // Three waves, each shorter and lower than the last.
        const double hills =
            0.5 + 0.22 * wave(1.6, phases_[0]) + 0.13 * wave(3.7, phases_[1]) + 0.04 * wave(9, phases_[2]);
        const double past_cliff = std::min(share - cliffs_[0], 1 - share - cliffs_[1]);
        return std::max(
            hills, std::min(cliff_top + 0.06 * wave(7, phases_[2]), cliff_top - cliff_slope * past_cliff));
    }

private:
    // As shares of the level's width. Below 0 the cliff's edge lies outside the level.
    static constexpr Interval cliff_widths{-0.08, 0.14};

    std::array<double, 3> phases_;
    std::array<double, 2> cliffs_;
};

// How high the ground may come at `x` without its edges to the next corners meeting anything.
double headroom_at(const Level& level, const FreeSpace& space, double x, double spacing) {
    double free = level.size.y;
    for (int i = 0; i * space.cell() <= 2 * spacing; ++i)
        free = std::min(free, space.reach({{x - spacing + i * space.cell(), level.size.y}, {0, -1}}, free));
    return level.size.y - free;
}

void add_corners(const Terrace& terrace, double scale, std::vector<Vec2>& corners) {
    const auto [from, to] = terrace.span;
    corners.push_back({from, terrace.y});
    corners.push_back({to, terrace.y});
    if (!terrace.is_lake) return;
    constexpr double deepest_lake = 40;
    const double depth = std::min(deepest_lake * scale, (to - from) / 6);
    // Its bed, as shares of its width and its depth.
    for (const Vec2 bed : {Vec2{0.1, 0.6}, {0.3, 0.9}, {0.6, 1}, {0.88, 0.65}})
        corners.push_back(neat(Vec2{std::lerp(from, to, bed.x), terrace.y + bed.y * depth}, scale));
}

std::vector<Vec2> ground_corners(const Level& level, const FreeSpace& space, double relief, Dice& dice) {
    constexpr double least_depth = 22;
    constexpr double steepest = 3;
    constexpr double roughness = 3;
    // This far from a terrace, the ground may be twice as steep.
    constexpr double terrace_reach = 200;
    const double scale = scale_of(level);
    const std::vector<Terrace> terraces = terraces_of(level, space, dice);
    const Relief land(dice);
    const int count = std::max(2, static_cast<int>(level.size.x / (corner_spacing * scale)));
    const double spacing = level.size.x / count;
    std::vector<Vec2> corners;
    for (int i = 0; i <= count; ++i) {
        const double x = i == count ? level.size.x : neat(i * spacing, scale);
        double y = level.size.y * (1 - relief * land.at(x / level.size.x)) - least_depth * scale;
        bool is_on_a_terrace = false;
        for (const Terrace& terrace : terraces) {
            const double away = std::max(terrace.span.from - x, x - terrace.span.to);
            is_on_a_terrace = is_on_a_terrace || away < spacing / 4;
            const double most =
                std::max(0.0, away) * terrace.slope * (1 + std::max(0.0, away) / (terrace_reach * scale));
            y = std::clamp(y, terrace.y - most, terrace.y + most);
        }
        y = std::max(y + dice.between(-roughness, roughness) * scale, headroom_at(level, space, x, spacing));
        if (!is_on_a_terrace) corners.push_back({x, std::min(y, level.size.y - 2 * scale)});
    }
    // What is left between two hollows is no needle.
    for (Vec2& corner : corners) {
        for (const Vec2 other : corners)
            corner.y = std::max(corner.y, other.y - steepest * std::abs(other.x - corner.x));
        corner.y = neat(corner.y, scale);
    }
    for (const Terrace& terrace : terraces) add_corners(terrace, scale, corners);
    std::ranges::sort(corners);
    corners.insert(corners.end(), {level.size, {0, level.size.y}});
    return corners;
}

void add_wall(AlteredLevel& altered, Alteration::Sort sort, std::string_view name, const Outline& outline,
              std::string text) {
    Object wall{IdMaker(altered.level.objects).make(name), Wall{}};
    give_polygon(wall, outline, scale_of(altered.level));
    altered.alterations.push_back({sort, wall.id, std::move(text), outline});
    altered.level.objects.add(std::move(wall));
}

}  // namespace

std::optional<AlteredLevel> with_ground(AlteredLevel altered, const GroundPlan& plan, Dice& dice,
                                        Meter& meter) {
    const Level bare = altered.level;
    const double scale = scale_of(bare);
    const Puzzle puzzle(bare);
    const std::optional<Win> intended = stored_win(puzzle, bare, meter);
    if (!intended) return std::nullopt;
    FreeSpace space = space_left_by(puzzle, bare, *intended, 0);
    for (const Segment& line : plan.sight_lines) space.take(line, doorstep * scale);
    if (std::ranges::none_of(bare.objects, [&](const Object& object) { return is_ground(object, bare); })) {
        const Outline ground{ground_corners(bare, space, plan.relief, dice), true};
        add_wall(altered, Alteration::Sort::lay_ground, "ground", ground, "Lay ground");
        space.take(ground, doorstep * scale);
    }
    for (const Object& house : bare.objects) {
        if (!house.is<House>() || house.is_piece() || stands_on_something(altered.level, house)) continue;
        const Bounds base = bounds_of(house);
        const Vec2 beyond{neat(2 * doorstep * scale, scale), 0};
        const Outline island =
            island_under({Vec2{base.min.x, base.max.y} - beyond, base.max + beyond}, scale, dice);
        // The house itself takes the cells along the island's top.
        Outline underside = island;
        underside.points[0].y = underside.points[1].y = base.max.y + 2 * space.cell();
        if (space.is_free(underside) && bare.bounds().contains(bounds_of(island)))
            add_wall(altered, Alteration::Sort::add_rock, "rock", island, "Put a rock under " + house.id);
    }
    return keeps_win(altered.level, *intended, meter) ? std::optional(std::move(altered)) : std::nullopt;
}

}  // namespace moonbeam
