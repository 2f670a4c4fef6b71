#include "app/picture/cairo_painter.hpp"

#include <cairo-svg.h>
#include <cairo.h>

#include <memory>
#include <mutex>
#include <numbers>

#include "app/picture/cairo_pictures.hpp"
#include "app/picture/cairo_text.hpp"
#include "core/draw/line_raster.hpp"

namespace moonbeam {
namespace {

template <auto Destroy>
struct Destroyer {
    template <class T>
    void operator()(T* handle) const {
        Destroy(handle);
    }
};
using Context = std::unique_ptr<cairo_t, Destroyer<cairo_destroy>>;
using Pattern = std::unique_ptr<cairo_pattern_t, Destroyer<cairo_pattern_destroy>>;
using Target = std::unique_ptr<cairo_surface_t, Destroyer<cairo_surface_destroy>>;

cairo_status_t append_bytes(void* file, const unsigned char* bytes, unsigned int count) {
    static_cast<std::string*>(file)->append(bytes, bytes + count);
    return CAIRO_STATUS_SUCCESS;
}

void add_stop(const Pattern& pattern, double offset, Rgba color) {
    cairo_pattern_add_color_stop_rgba(pattern.get(), offset, color.red / 255.0, color.green / 255.0,
                                      color.blue / 255.0, color.alpha / 255.0);
}

void paint_glow(cairo_t* cairo, Vec2 centre, const Command& command) {
    const Pattern pattern(
        cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, command.size));
    for (std::size_t i = 0; i < glow_falloff.size(); ++i) {
        add_stop(pattern, static_cast<double>(i) / (glow_falloff.size() - 1),
                 command.color.faded(glow_falloff[i]));
    }
    cairo_set_source(cairo, pattern.get());
}

void paint_shaded(cairo_t* cairo, const Bounds& area, const Command& command) {
    const Pattern pattern(cairo_pattern_create_linear(0, area.min.y, 0, area.max.y));
    add_stop(pattern, 0, command.color);
    add_stop(pattern, 1, command.second_color);
    cairo_set_source(cairo, pattern.get());
}

void paint_gradient(cairo_t* cairo, Vec2 top_left, Vec2 bottom_right, const Command& command) {
    if (command.color != command.second_color) paint_shaded(cairo, {top_left, bottom_right}, command);
    cairo_rectangle(cairo, top_left.x, top_left.y, bottom_right.x - top_left.x, bottom_right.y - top_left.y);
    cairo_fill(cairo);
}

void paint_command(cairo_t* cairo, CairoText& text, CairoPictures& pictures, const DisplayList& list,
                   const Command& command) {
    const std::span<const Vec2> points = list.points_of(command);
    const Rgba color = command.color;
    cairo_set_source_rgba(cairo, color.red / 255.0, color.green / 255.0, color.blue / 255.0,
                          color.alpha / 255.0);
    cairo_new_path(cairo);
    switch (command.primitive) {
        case Primitive::line:
        case Primitive::outline:
            for (const Vec2 point : points) cairo_line_to(cairo, point.x, point.y);
            if (command.primitive == Primitive::outline) cairo_close_path(cairo);
            cairo_set_line_width(cairo, command.size);
            return cairo_stroke(cairo);
        case Primitive::convex:
        case Primitive::polygon:
            list.for_each_ring(command, [cairo](std::span<const Vec2> ring) {
                cairo_new_sub_path(cairo);
                for (const Vec2 point : ring) cairo_line_to(cairo, point.x, point.y);
            });
            if (command.picture > 0)
                return pictures.fill(cairo, list.pictures[command.picture - 1], color.alpha / 255.0);
            if (command.shaded) paint_shaded(cairo, bounds_of(points), command);
            return cairo_fill(cairo);
        case Primitive::glow: paint_glow(cairo, points[0], command); [[fallthrough]];
        case Primitive::disc:
            cairo_arc(cairo, points[0].x, points[0].y, command.size, 0, 2 * std::numbers::pi);
            return cairo_fill(cairo);
        case Primitive::gradient: return paint_gradient(cairo, points[0], points[1], command);
        case Primitive::clip:
            cairo_reset_clip(cairo);
            if (points.empty()) return;
            cairo_rectangle(cairo, points[0].x, points[0].y, points[1].x - points[0].x,
                            points[1].y - points[0].y);
            return cairo_clip(cairo);
        case Primitive::text:
            return text.draw(cairo, points[0], list.texts[command.text], command.size, command.anchor);
    }
}

// Cairo takes a tenth of a millisecond for each long line, and a trace can have a million.
bool is_crowded_with_lines(const DisplayList& list) {
    constexpr std::ptrdiff_t most_stroked_lines = 7000;
    return std::ranges::count(list.commands, Primitive::line, &Command::primitive) > most_stroked_lines &&
           std::ranges::count(list.commands, Primitive::clip, &Command::primitive) == 0;
}

void blend_line_into(cairo_surface_t* image, const DisplayList& list, const Command& command) {
    cairo_surface_flush(image);
    const int height = cairo_image_surface_get_height(image);
    const int words_per_row = cairo_image_surface_get_stride(image) / static_cast<int>(sizeof(std::uint32_t));
    const std::span words(reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image)),
                          static_cast<std::size_t>(words_per_row) * static_cast<std::size_t>(height));
    const std::span<const Vec2> ends = list.points_of(command);
    blend_line({words, cairo_image_surface_get_width(image), height, words_per_row}, {ends[0], ends[1]},
               command.size, command.color);
    cairo_surface_mark_dirty(image);
}

}  // namespace

tl::expected<std::string, std::string> paint_picture(const DisplayList& list, Vec2 size,
                                                     PictureFormat format) {
    // A report that was cancelled may still be painting, and all pictures share their fonts.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    std::string file;
    const Target target(format == PictureFormat::svg
                            ? cairo_svg_surface_create_for_stream(append_bytes, &file, size.x, size.y)
                            : cairo_image_surface_create(CAIRO_FORMAT_RGB24, static_cast<int>(size.x),
                                                         static_cast<int>(size.y)));
    if (format == PictureFormat::svg) cairo_svg_surface_set_document_unit(target.get(), CAIRO_SVG_UNIT_PX);
    const Context cairo(cairo_create(target.get()));
    cairo_set_fill_rule(cairo.get(), CAIRO_FILL_RULE_EVEN_ODD);
    CairoText text;
    CairoPictures pictures;
    const bool blends_lines = format == PictureFormat::png && is_crowded_with_lines(list);
    for (const Command& command : list.commands) {
        if (blends_lines && command.primitive == Primitive::line) {
            blend_line_into(target.get(), list, command);
        } else {
            paint_command(cairo.get(), text, pictures, list, command);
        }
    }

    cairo_status_t status = cairo_status(cairo.get());
    if (status == CAIRO_STATUS_SUCCESS && format == PictureFormat::png) {
        status = cairo_surface_write_to_png_stream(target.get(), append_bytes, &file);
    }
    cairo_surface_finish(target.get());
    if (status != CAIRO_STATUS_SUCCESS) return tl::make_unexpected(cairo_status_to_string(status));
    return file;
}

}  // namespace moonbeam
