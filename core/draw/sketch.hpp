#pragma once

#include "core/draw/display_list.hpp"
#include "core/draw/theme.hpp"
#include "core/draw/view.hpp"
#include "core/geometry/outline.hpp"

namespace moonbeam {

/// Fills a display list from shapes in level units. What is off the picture is left out or cut off, which
/// also keeps far-away points within the precision of a painter's floats.
class Sketch {
public:
    Sketch(DisplayList& list, const View& view) : list_(list), view_(view), visible_(view.visible()) {}

    const View& view() const { return view_; }
    double points(double count) const { return view_.points(count); }
    bool shows(const Bounds& area) const { return visible_.overlaps(area); }

    const Palette& palette() const { return palette_; }
    /// Null where objects get their usual art instead of their pictures.
    const Pictures* pictures() const { return pictures_; }
    /// The same picture, with the designer's pictures at hand. They must outlive it.
    Sketch with(const Pictures& pictures) const;
    /// The same picture, in a level's theme. What that leaves open stays as it is, as a pack has it.
    Sketch with(const ThemeChoice& theme) const;
    /// The same picture, with colours that recede into the sky.
    Sketch hazy() const;
    /// The same picture, with everything drawn through it more transparent.
    Sketch faded(double opacity) const;
    /// The same picture, with the point `from` drawn at `to` and everything scaled about it.
    Sketch inset(Vec2 from, Vec2 to, double scale) const;

    /// A picture within this one: `area` shows `shown`, with marks `detail` times their size. Ends at
    /// `unclip`.
    Sketch window(const Bounds& area, const Bounds& shown, double detail);
    void unclip() { add(Primitive::clip, {}, {}, 0); }

    /// A round outline with as many points as the zoom needs.
    Outline smoothed(const Outline& outline) const;

    void line(Vec2 from, Vec2 to, Rgba color, double width);
    void dashed(Vec2 from, Vec2 to, Rgba color, double width);
    void dashed(const Outline& outline, Rgba color, double width);
    void arrow(Vec2 from, Vec2 to, Rgba color, double width);
    void cross_mark(Vec2 centre, double radius, Rgba color, double width);
    void stroke(const Outline& outline, Rgba color, double width);
    void stroke(const Bounds& area, Rgba color, double width);
    void arc(Vec2 centre, double radius, double from_degrees, double sweep_degrees, Rgba color, double width);
    void ring(Vec2 centre, double radius, Rgba color, double width);
    void fill(std::span<const Vec2> polygon, Rgba color);
    void fill(const Bounds& area, Rgba color) { gradient(area, color, color); }
    void fill(const Outline& outline, Rgba color) { add_polygon(outline, color); }
    void fill(const Outline& outline, PictureFill picture);
    void shade(const Outline& outline, Rgba top, Rgba bottom);
    void gradient(const Bounds& area, Rgba top, Rgba bottom);
    void disc(Vec2 centre, double radius, Rgba color) { round(Primitive::disc, centre, radius, color); }
    void glow(Vec2 centre, double radius, Rgba color) { round(Primitive::glow, centre, radius, color); }
    /// `anchor` is the share of the text's width that lies left of `at`.
    void text(Vec2 at, std::string text, Rgba color, double height, double anchor = 0.5);
    /// Small text on a dark plate, readable over anything.
    void label(Vec2 centre, std::string text, Rgba color);

private:
    Command& add(Primitive primitive, std::span<const Vec2> points, Rgba color, double size);
    /// Null if none of it shows.
    Command* add_polygon(std::span<const Vec2> polygon, Rgba color);
    Command* add_polygon(const Outline& outline, Rgba color);
    /// As much of a polygon as a painter needs, which is nothing if it does not show. `room` may hold it.
    std::span<const Vec2> part_in_sight(std::span<const Vec2> polygon, std::vector<Vec2>& room) const;
    void stroke_ring(std::span<const Vec2> ring, bool closed, Rgba color, double width);
    Rgba toned(Rgba color) const;
    void round(Primitive primitive, Vec2 centre, double radius, Rgba color);

    DisplayList& list_;
    View view_;
    Bounds visible_;
    double opacity_ = 1;
    double haze_ = 0;
    ThemeChoice theme_;
    Palette palette_;
    const Pictures* pictures_ = nullptr;
};

}  // namespace moonbeam
