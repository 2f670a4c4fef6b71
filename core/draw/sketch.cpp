#include "core/draw/sketch.hpp"

#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t longest_joined_outline = 256;

// Sutherland and Hodgman's method, one border at a time.
std::vector<Vec2> clip_polygon(std::span<const Vec2> polygon, const Bounds& bounds) {
    std::vector<Vec2> kept(polygon.begin(), polygon.end());
    const auto cut = [&kept](double Vec2::*axis, double border, double inward) {
        const std::vector<Vec2> whole = std::move(kept);
        kept.clear();
        for (std::size_t i = 0; i < whole.size(); ++i) {
            const Vec2 from = whole[i];
            const Vec2 to = whole[(i + 1) % whole.size()];
            const double from_depth = (from.*axis - border) * inward;
            const double to_depth = (to.*axis - border) * inward;
            if (from_depth >= 0) kept.push_back(from);
            if (from_depth * to_depth < 0)
                kept.push_back(lerp(from, to, from_depth / (from_depth - to_depth)));
        }
    };
    for (double Vec2::*axis : {&Vec2::x, &Vec2::y}) {
        cut(axis, bounds.min.*axis, 1);
        cut(axis, bounds.max.*axis, -1);
    }
    return kept;
}

bool is_small_and_convex(std::span<const Vec2> polygon, double winding) {
    const std::size_t count = polygon.size();
    for (std::size_t i = 0; i < count && count <= 4; ++i) {
        const Vec2 corner = polygon[(i + 1) % count];
        if (cross(corner - polygon[i], polygon[(i + 2) % count] - corner) * winding <= 0) return false;
    }
    return count <= 4;
}

}  // namespace

Sketch Sketch::faded(double opacity) const {
    Sketch copy = *this;
    copy.opacity_ *= opacity;
    return copy;
}

Sketch Sketch::with(const Pictures& pictures) const {
    Sketch copy = *this;
    copy.pictures_ = &pictures;
    return copy;
}

Sketch Sketch::with(const ThemeChoice& theme) const {
    Sketch copy = *this;
    copy.theme_ = within(theme, theme_);
    copy.palette_ = palette_of(copy.theme_);
    return copy;
}

Sketch Sketch::hazy() const {
    Sketch copy = *this;
    copy.haze_ = 0.5;
    return copy;
}

Rgba Sketch::toned(Rgba color) const {
    if (haze_ == 0) return color.faded(opacity_);
    Rgba air = mix(palette_.sky_top, palette_.sky_bottom, 0.4);
    air.alpha = color.alpha;
    return mix(color, air, haze_).faded(opacity_);
}

Sketch Sketch::inset(Vec2 from, Vec2 to, double scale) const {
    Sketch inner = *this;
    inner.view_.zoom *= scale;
    inner.view_.centre = from - (to - view_.centre) / scale;
    inner.visible_ = inner.view_.visible();
    return inner;
}

Sketch Sketch::window(const Bounds& area, const Bounds& shown, double detail) {
    add(Primitive::clip, std::array{area.min, area.max}, {}, 0);
    Sketch inner = inset(shown.centre(), area.centre(),
                         std::min(area.size().x / shown.size().x, area.size().y / shown.size().y));
    inner.view_.ui_scale *= detail;
    return inner;
}

Outline Sketch::smoothed(const Outline& outline) const {
    if (!outline.arc) return outline;
    const Arc& arc = *outline.arc;
    Outline smooth{{arc.start()}, outline.closed};
    constexpr double longest_share = 0.25;
    constexpr double shortest_share = 1e-9;
    constexpr double most_bulge_pixels = 0.15;
    // Halves each stretch that is in sight until it is within a fraction of a pixel of the curve.
    const auto extend = [&](const auto& again, double from, double to) -> void {
        const Segment chord{smooth.points.back(), arc.at(to)};
        const double bulge = distance(lerp(chord.a, chord.b, 0.5), arc.at((from + to) / 2));
        const bool coarse = to - from > longest_share ||
                            (bulge * view_.zoom > most_bulge_pixels && to - from > shortest_share &&
                             shows(bounds_of(chord).grown(2 * bulge)));
        if (!coarse) return smooth.points.push_back(chord.b);
        again(again, from, (from + to) / 2);
        again(again, (from + to) / 2, to);
    };
    extend(extend, 0, 1);
    if (smooth.closed) smooth.points.pop_back();
    return smooth;
}

Command& Sketch::add(Primitive primitive, std::span<const Vec2> points, Rgba color, double size) {
    const auto first = static_cast<std::uint32_t>(list_.points.size());
    for (const Vec2 point : points) list_.points.push_back(view_.to_pixels(point));
    list_.commands.push_back({primitive,
                              toned(color),
                              {},
                              static_cast<float>(size * view_.zoom),
                              first,
                              static_cast<std::uint32_t>(points.size()),
                              0});
    return list_.commands.back();
}

void Sketch::line(Vec2 from, Vec2 to, Rgba color, double width) {
    if (const std::optional<Segment> part = clip({from, to}, visible_.grown(width))) {
        add(Primitive::line, std::array{part->a, part->b}, color, width);
    }
}

void Sketch::dashed(Vec2 from, Vec2 to, Rgba color, double width) {
    const std::optional<Segment> part = clip({from, to}, visible_);
    if (!part) return;
    const double dashes = std::ceil(length(*part) / points(10));
    for (int i = 0; i < dashes; ++i) {
        line(lerp(part->a, part->b, i / dashes), lerp(part->a, part->b, (i + 0.55) / dashes), color, width);
    }
}

void Sketch::dashed(const Outline& outline, Rgba color, double width) {
    for (std::size_t i = 0; i < outline.edge_count(); ++i)
        dashed(outline.edge(i).a, outline.edge(i).b, color, width);
}

void Sketch::arrow(Vec2 from, Vec2 to, Rgba color, double width) {
    const Vec2 head = normalized(to - from) * (width * 3.5);
    line(from, to - head, color, width);
    fill(std::array{to, to - head + left_of(head) * 0.7, to - head - left_of(head) * 0.7}, color);
}

void Sketch::cross_mark(Vec2 centre, double radius, Rgba color, double width) {
    for (const Vec2 arm : {Vec2{radius, radius}, Vec2{radius, -radius}})
        line(centre - arm, centre + arm, color, width);
}

void Sketch::stroke(const Outline& outline, Rgba color, double width) {
    if (outline.arc) return stroke(smoothed(outline), color, width);
    for (std::size_t ring = 0; ring < outline.ring_count(); ++ring) {
        if (ring == 0 || shows(bounds_of(outline.ring(ring)).grown(width)))
            stroke_ring(outline.ring(ring), outline.closed, color, width);
    }
}

void Sketch::stroke_ring(std::span<const Vec2> ring, bool closed, Rgba color, double width) {
    if (closed && ring.size() <= longest_joined_outline &&
        visible_.grown(points(2000)).contains(bounds_of(ring))) {
        add(Primitive::outline, ring, color, width);
        return;
    }
    const bool joints_show = width > points(3) && color.alpha == 255 && opacity_ == 1;
    for (std::size_t i = 0; ring.size() > 1 && i + (closed ? 0 : 1) < ring.size(); ++i) {
        line(ring[i], ring[(i + 1) % ring.size()], color, width);
        if (joints_show && i > 0) disc(ring[i], width / 2, color);
    }
}

void Sketch::stroke(const Bounds& area, Rgba color, double width) {
    stroke(box_outline(area), color, width);
}

void Sketch::arc(Vec2 centre, double radius, double from_degrees, double sweep_degrees, Rgba color,
                 double width) {
    if (!shows(square_about(centre, radius + width))) return;
    const double pieces_per_turn = std::clamp(std::sqrt(radius * view_.zoom) * 6, 10.0, 240.0);
    const int pieces = 1 + static_cast<int>(pieces_per_turn * std::abs(sweep_degrees) / 360);
    Outline curve{{}, std::abs(sweep_degrees) >= 360};
    for (int i = curve.closed ? 1 : 0; i <= pieces; ++i) {
        curve.points.push_back(centre + direction_of(from_degrees + sweep_degrees * i / pieces) * radius);
    }
    stroke(curve, color, width);
}

void Sketch::ring(Vec2 centre, double radius, Rgba color, double width) {
    arc(centre, radius, 0, 360, color, width);
}

std::span<const Vec2> Sketch::part_in_sight(std::span<const Vec2> polygon, std::vector<Vec2>& room) const {
    const Bounds area = bounds_of(polygon);
    if (!shows(area)) return {};
    const Bounds near = visible_.grown(points(2000));
    if (near.contains(area)) return polygon;
    room = clip_polygon(polygon, near);
    return room;
}

Command* Sketch::add_polygon(std::span<const Vec2> polygon, Rgba color) {
    std::vector<Vec2> clipped;
    polygon = part_in_sight(polygon, clipped);
    if (polygon.size() < 3) return nullptr;
    const double winding = signed_area(polygon);
    Command& command = add(is_small_and_convex(polygon, winding) ? Primitive::convex : Primitive::polygon,
                           polygon, color, 0);
    if (winding < 0) std::ranges::reverse(std::span(list_.points).subspan(command.first_point));
    return &command;
}

Command* Sketch::add_polygon(const Outline& outline, Rgba color) {
    Command* command = add_polygon(outline.points, color);
    if (command == nullptr || !outline.has_holes()) return command;
    command->primitive = Primitive::polygon;
    command->first_hole = static_cast<std::uint32_t>(list_.hole_starts.size());
    std::vector<Vec2> clipped;
    for (std::size_t ring = 1; ring < outline.ring_count(); ++ring) {
        const std::span<const Vec2> hole = part_in_sight(outline.ring(ring), clipped);
        if (hole.size() < 3) continue;
        list_.hole_starts.push_back(command->point_count);
        ++command->hole_count;
        for (const Vec2 point : hole) list_.points.push_back(view_.to_pixels(point));
        command->point_count += static_cast<std::uint32_t>(hole.size());
    }
    return command;
}

void Sketch::fill(std::span<const Vec2> polygon, Rgba color) {
    add_polygon(polygon, color);
}

void Sketch::fill(const Outline& outline, PictureFill picture) {
    constexpr double least_pixels = 0.01;  // A painter could not work its way back from a flatter one.
    picture.origin = view_.to_pixels(picture.origin);
    picture.across = picture.across * view_.zoom;
    picture.down = picture.down * view_.zoom;
    if (std::abs(cross(picture.across, picture.down)) < least_pixels) return;
    Command* command = add_polygon(outline, rgb(0xFFFFFF));
    if (command == nullptr) return;
    list_.pictures.push_back(std::move(picture));
    // Haze is for the built-in art. One painter would tint the picture with it, and the others would not.
    command->color = rgb(0xFFFFFF).faded(opacity_);
    command->primitive = Primitive::polygon;
    command->picture = static_cast<std::uint32_t>(list_.pictures.size());
}

void Sketch::shade(const Outline& outline, Rgba top, Rgba bottom) {
    Command* command = add_polygon(outline, top);
    if (command == nullptr) return;
    command->primitive = Primitive::polygon;
    command->shaded = true;
    command->second_color = toned(bottom);
}

void Sketch::gradient(const Bounds& area, Rgba top, Rgba bottom) {
    const Bounds part = area.clipped_to(visible_);
    if (part.empty() || area.size().y == 0) return;
    if (top == bottom) {
        add(Primitive::gradient, std::array{part.min, part.max}, top, 0).second_color = toned(top);
        return;
    }
    const auto color_at = [&](double y) { return mix(top, bottom, (y - area.min.y) / area.size().y); };
    add(Primitive::gradient, std::array{part.min, part.max}, color_at(part.min.y), 0).second_color =
        toned(color_at(part.max.y));
}

void Sketch::round(Primitive primitive, Vec2 centre, double radius, Rgba color) {
    constexpr double largest_pixels = 1e5;
    if (shows(square_about(centre, radius)) && radius * view_.zoom < largest_pixels) {
        add(primitive, std::array{centre}, color, radius);
    }
}

void Sketch::text(Vec2 at, std::string text, Rgba color, double height, double anchor) {
    if (!shows(square_about(at, height * static_cast<double>(text.size())))) return;
    Command& command = add(Primitive::text, std::array{at}, color, height);
    command.text = static_cast<std::uint32_t>(list_.texts.size());
    command.anchor = static_cast<float>(anchor);
    list_.texts.push_back(std::move(text));
}

void Sketch::label(Vec2 centre, std::string text, Rgba color) {
    const Vec2 half{points(5 + 3.4 * static_cast<double>(text.size())), points(9)};
    fill(box_about(centre, half), theme::surround.faded(0.8));
    this->text(centre, std::move(text), color, points(14));
}

}  // namespace moonbeam
