
#include "core/draw/looks.hpp"
#include "core/geometry/angle.hpp"
#include "core/geometry/slits.hpp"

namespace moonbeam {
namespace {

constexpr Rgba black = rgb(0x04060E);
constexpr Rgba white = rgb(0xFFFFFF);

/// The same numbers from 0 to 1 for the same seed, so that no picture flickers.
class Scatter {
public:
    explicit Scatter(std::uint32_t seed) : state_(seed) {}
    double next() {
        constexpr std::uint32_t multiplier = 1'664'525;
        constexpr std::uint32_t increment = 1'013'904'223;
        state_ = state_ * multiplier + increment;
        return static_cast<double>(state_ >> 16U) / 65'536;
    }

private:
    std::uint32_t state_;
};

void draw_stars(Sketch& sketch, Vec2 size) {
    Scatter scatter(2718);
    for (int i = 0; i < sketch.palette().stars; ++i) {
        const Vec2 place{scatter.next(), scatter.next()};
        const double brightness = scatter.next();
        sketch.disc({place.x * size.x, place.y * size.y}, sketch.points(0.6 + 0.7 * brightness * brightness),
                    theme::star.faded((0.2 + 0.5 * brightness) * (1 - 0.85 * place.y)));
    }
}

// From -1 to 1. `along` counts in heights of the level, so that a wide level gets more hills and not flatter
// ones. The three waves never line up, which keeps the ridge from repeating.
double ridge_height(Skyline skyline, double along, int step) {
    const auto wave = [along](double degrees, double phase) {
        return direction_of(along * degrees + phase).y;
    };
    const auto crest = [&](double degrees, double phase) {
        return 2 * std::abs(std::fmod((along * degrees + phase) / 180, 2) - 1) - 1;
    };
    const double rolling = 0.55 * wave(290, 20) + 0.3 * wave(530, 140) + 0.15 * wave(1130, 70);
    switch (skyline) {
        case Skyline::dunes: return 0.7 - 1.1 * std::abs(wave(170, 30)) + 0.25 * wave(410, 90);
        case Skyline::peaks: return 1.0 * crest(430, 40) + 0.5 * crest(1010, 130) + 0.16 * crest(2900, 0);
        case Skyline::pines: return 0.7 * rolling + (step % 2 == 0 ? 0 : 0.75 + 0.3 * wave(9100, 0));
        case Skyline::inherited:
        case Skyline::none:
        case Skyline::hills: break;
    }
    return rolling;
}

// Each ridge is nearer, lower and darker than the last. None has a rim, which only solid ground gets.
void draw_skyline(Sketch& sketch, Vec2 size) {
    const Palette& palette = sketch.palette();
    if (palette.skyline == Skyline::none) return;
    constexpr double steps_in_a_height = 56;
    constexpr double most_steps = 400;
    const int steps = static_cast<int>(std::clamp(size.x / size.y * steps_in_a_height, 8.0, most_steps));
    for (int ridge = 0; ridge < 3; ++ridge) {
        const double base = 0.62 + 0.11 * ridge;
        std::vector<Vec2> points{size, {0, size.y}};
        for (int step = 0; step <= steps; ++step) {
            const double rise = ridge_height(palette.skyline, step / steps_in_a_height + 3.7 * ridge, step);
            points.push_back({size.x * step / steps, size.y * (base - 0.07 * rise)});
        }
        const Rgba air = mix(palette.sky_top, palette.sky_bottom, base);
        sketch.shade({std::move(points), true}, mix(air, black, 0.16 + 0.11 * ridge),
                     mix(palette.sky_bottom, black, 0.06 + 0.17 * ridge));
    }
}

void draw_cells(Sketch& sketch, const LevelHeader& level) {
    if (level.cell < sketch.points(12)) return;
    const Bounds area = level.bounds().clipped_to(sketch.view().visible());
    const auto cell_at = [&](double place) { return std::llround(place / level.cell); };
    for (auto row = cell_at(area.min.y); !area.empty() && row <= cell_at(area.max.y); ++row) {
        for (auto column = cell_at(area.min.x); column <= cell_at(area.max.x); ++column) {
            const Vec2 centre = Vec2{static_cast<double>(column), static_cast<double>(row)} * level.cell;
            if (level.bounds().grown(-touch_distance).contains(centre))
                sketch.fill(square_about(centre, level.cell * 0.47).clipped_to(level.bounds()),
                            white.faded((row + column) % 2 == 0 ? 0.05 : 0.03));
        }
    }
}

// In the object's own coordinates, so that they go with it.
void draw_stones(Sketch& sketch, const Object& wall, const Outline& outline) {
    constexpr std::size_t most_corners = 400;
    constexpr double area_of_a_stone = 1100;
    constexpr double most_stones = 90;
    constexpr double largest_radius = 4;
    if (outline.corner_count() > most_corners || sketch.points(1) > largest_radius / 2) return;
    Bounds local;
    for (const Vec2 point : outline.points) local.add(to_local(wall, point));
    Scatter scatter(static_cast<std::uint32_t>(outline.points.size()));
    const auto count =
        static_cast<int>(std::min(most_stones, local.size().x * local.size().y / area_of_a_stone));
    for (int i = 0; i < count; ++i) {
        const Vec2 share{scatter.next(), scatter.next()};
        const double radius = largest_radius * (0.3 + 0.7 * scatter.next() * scatter.next());
        const Vec2 at = to_level(wall, local.min + Vec2{share.x * local.size().x, share.y * local.size().y});
        if (!encloses(outline, at) || distance(outline, at) < 2.5 * largest_radius) continue;
        const std::array corners{at - Vec2{1.7 * radius, 0}, at - Vec2{0.3 * radius, radius},
                                 at + Vec2{1.7 * radius, 0}, at + Vec2{0.2 * radius, 0.7 * radius}};
        sketch.fill(corners, i % 3 == 0 ? black.faded(0.22) : white.faded(0.07));
    }
}

void draw_rim(Sketch& sketch, const Outline& outline, Rgba color) {
    const auto slits = slit_edges(outline);
    if (slits.empty()) return sketch.stroke(outline, color, trim(sketch, 1.3));
    std::vector<bool> is_slit(outline.edge_count());
    for (const auto& [one, other] : slits) is_slit[one] = is_slit[other] = true;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        if (!is_slit[i]) sketch.line(outline.edge(i).a, outline.edge(i).b, color, trim(sketch, 1.3));
    }
}

// It lies inside the outline, so that a beam stops at its bright top.
void draw_turf(Sketch& sketch, const Segment& edge, double depth) {
    constexpr double tuft_spacing = 11;
    const Rgba turf = sketch.palette().ground_edge;
    const Rgba under = mix(turf, sketch.palette().ground, 0.45);
    const Vec2 down{0, depth};
    sketch.fill(std::array{edge.a, edge.b, edge.b + down, edge.a + down}, under);
    const std::optional<Segment> seen = clip(edge, sketch.view().visible().grown(depth));
    if (seen && tuft_spacing > sketch.points(5)) {
        // Counted from the edge's own start, so that they stay put as the view moves.
        const Vec2 along = normalized(edge.b - edge.a);
        const double end = std::min(distance(edge.a, seen->b), length(edge) - depth);
        for (auto i = static_cast<int>(distance(edge.a, seen->a) / tuft_spacing);
             (i + 0.5) * tuft_spacing < end; ++i)
            sketch.disc(edge.a + along * ((i + 0.5) * tuft_spacing) + down,
                        depth * (0.45 + 0.13 * (i * 7 % 4)), under);
    }
    sketch.line(edge.a + down * 0.16, edge.b + down * 0.16, turf, std::min(trim(sketch, 2.6), depth));
}

void draw_ripples(Sketch& sketch, const Segment& shore, Vec2 down, const Outline& pool) {
    constexpr double length_of_a_ripple = 15;
    constexpr double most_ripples = 120;
    const Vec2 along = normalized(shore.b - shore.a);
    Scatter scatter(31);
    const auto count = static_cast<int>(std::min(most_ripples, length(shore) / length_of_a_ripple));
    for (int i = 0; i < count; ++i) {
        const double depth = 0.14 + 0.7 * scatter.next();
        const Vec2 middle = lerp(shore.a, shore.b, scatter.next()) + down * depth;
        const Vec2 half = along * (length_of_a_ripple * (0.3 + 0.6 * scatter.next()));
        if (encloses(pool, middle - half) && encloses(pool, middle + half))
            sketch.line(middle - half, middle + half, white.faded(0.5 * (1 - depth)), trim(sketch, 1.3));
    }
}

}  // namespace

void draw_sky(Sketch& sketch, const LevelHeader& level) {
    sketch.fill(sketch.view().visible(), theme::surround);
    sketch.gradient(level.bounds(), sketch.palette().sky_top, sketch.palette().sky_bottom);
    if (!draw_backdrop(sketch, level)) {
        draw_stars(sketch, level.size);
        draw_skyline(sketch, level.size);
    }
    draw_cells(sketch, level);
}

void draw_ground(Sketch& sketch, const Object& wall, const Outline& outline) {
    const Palette& palette = sketch.palette();
    const Rgba rim = mix(palette.ground, white, 0.24);
    if (!outline.closed) {
        sketch.stroke(outline, wall.scenery ? palette.ground : rim, trim(sketch, 6));
        return sketch.stroke(outline, palette.ground, trim(sketch, 2.6));
    }
    sketch.shade(outline, palette.ground, mix(palette.ground, black, 0.5));
    if (wall.scenery) return;
    constexpr std::size_t most_dressed_corners = 4000;
    const Vec2 size = bounds_of(outline.points).size();
    if (std::max(size.x, size.y) < sketch.points(30) || outline.corner_count() > most_dressed_corners)
        return sketch.stroke(outline, rim, trim(sketch, 1.3));
    draw_rim(sketch, outline, rim);
    draw_stones(sketch, wall, outline);
    constexpr double least_flatness = 0.55;  // Turf does not hold on a slope of more than 57 degrees.
    const double area = signed_area(outline.points);
    const double depth = std::min(6.0, area_of(outline) / std::max(size.x, size.y) / 4);
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Segment edge = outline.edge(i);
        const bool hangs_from_the_top = std::max(edge.a.y, edge.b.y) <= touch_distance;
        if (!hangs_from_the_top &&
            std::copysign(1.0, area) * (edge.b.x - edge.a.x) > least_flatness * length(edge) &&
            sketch.shows(bounds_of(edge).grown(2 * depth)))
            draw_turf(sketch, edge, depth);
    }
}

void draw_water(Sketch& sketch, const Outline& outline) {
    const Rgba water = sketch.palette().water;
    const Rgba deep = mix(water, black, 0.6);
    if (outline.closed) {
        const Bounds bounds = bounds_of(outline.points);
        sketch.shade(outline, water, deep);
        draw_ripples(sketch, {bounds.min, {bounds.max.x, bounds.min.y}}, {0, bounds.size().y}, outline);
    }
    // A line has only a surface, so a shallow basin is drawn behind it.
    for (std::size_t i = 0; !outline.closed && i < outline.edge_count(); ++i) {
        constexpr int basin_corners = 20;
        const Segment edge = outline.edge(i);
        const Vec2 down = -left_of(normalized(edge.b - edge.a)) * std::min(48.0, length(edge) / 5);
        Outline basin{{}, true};
        for (int corner = 0; corner <= basin_corners; ++corner) {
            const Vec2 round = direction_of(180.0 * corner / basin_corners);
            basin.points.push_back(lerp(edge.a, edge.b, 0.5 + round.x / 2) +
                                   down * std::cbrt(std::abs(round.y)));
        }
        sketch.shade(basin, water, deep);
        draw_ripples(sketch, edge, down, basin);
    }
    sketch.stroke(outline, sketch.palette().mirror.faded(0.16), trim(sketch, 7));
    sketch.stroke(outline, mix(water, white, 0.7), trim(sketch, 1.8));
}

}  // namespace moonbeam
