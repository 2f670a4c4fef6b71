#include "app/picture/cairo_painter.hpp"

#include <cairo-ft.h>
#include <cairo-svg.h>
#include <cairo.h>

#include <map>
#include <memory>
#include <mutex>
#include <numbers>
#include <string>

#include "app/fonts/font_faces.hpp"
#include "core/draw/line_raster.hpp"
#include "core/io/file_type.hpp"
#include "core/io/text.hpp"
#include "core/pictures/picture_codec.hpp"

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
using CairoSurface = std::unique_ptr<cairo_surface_t, Destroyer<cairo_surface_destroy>>;
using CairoFace = std::unique_ptr<cairo_font_face_t, Destroyer<cairo_font_face_destroy>>;

/// Draws each character in the font that the window takes for it. Cairo alone would use one font for all.
class CairoText {
public:
    void draw(cairo_t* cairo, Vec2 at, std::string_view text, double line_height, double anchor) {
        // Both are measures of the Inter font, in lines.
        constexpr double em = 0.826;
        constexpr double baseline_below_centre = 0.3;
        const std::vector<Run> runs = runs_of(text);
        cairo_set_font_size(cairo, line_height * em);
        double width = 0;
        for (const Run& run : runs) {
            cairo_text_extents_t extents{};
            cairo_set_font_face(cairo, run.face);
            cairo_text_extents(cairo, run.text.c_str(), &extents);
            width += extents.x_advance;
        }
        cairo_move_to(cairo, at.x - width * anchor, at.y + line_height * baseline_below_centre);
        for (const Run& run : runs) {
            cairo_set_font_face(cairo, run.face);
            cairo_show_text(cairo, run.text.c_str());
        }
    }

private:
    struct Run {
        cairo_font_face_t* face = nullptr;
        std::string text;
    };

    std::vector<Run> runs_of(std::string_view text) {
        if (!fonts_) fonts_ = font_faces(FontWeight::regular);
        std::vector<Run> runs;
        while (!text.empty()) {
            char32_t character = take_character(text).value_or(replacement_character);
            // At a noncharacter, Cairo would give up the whole picture.
            if (is_noncharacter(character) || !face_for(*fonts_, character))
                character = replacement_character;
            const std::optional<std::size_t> index = face_for(*fonts_, character);
            cairo_font_face_t* face = index ? cairo_face(*index) : nullptr;
            if (face == nullptr) continue;
            if (runs.empty() || runs.back().face != face) runs.push_back({face, {}});
            append_character(runs.back().text, character);
        }
        return runs;
    }

    cairo_font_face_t* cairo_face(std::size_t index) {
        if (!faces_.contains(index)) {
            const FontFace& font = (*fonts_)[index];
            FT_Face face = open_font(font.file, font.index);
            faces_.try_emplace(index, face != nullptr
                                          ? cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_TARGET_LIGHT)
                                          : nullptr);
        }
        return faces_.at(index).get();
    }

    std::optional<std::vector<FontFace>> fonts_;  ///< Looked up for the first text; many pictures have none.
    std::map<std::size_t, CairoFace> faces_;
};

/// Hands each picture to Cairo once, so that an SVG file holds it once.
class CairoPictures {
public:
    /// Fills the path that `cairo` has.
    void fill(cairo_t* cairo, const PictureFill& fill, double opacity) {
        const Vec2 across = fill.across / fill.picture->size().x;
        const Vec2 down = fill.down / fill.picture->size().y;
        const cairo_matrix_t to_pixels{across.x, across.y, down.x, down.y, fill.origin.x, fill.origin.y};
        cairo_save(cairo);
        cairo_clip(cairo);
        cairo_transform(cairo, &to_pixels);
        const bool is_embedded = cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_SVG;
        cairo_set_source_surface(cairo, image_of(*fill.picture, is_embedded), 0, 0);
        if (fill.repeats) cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_REPEAT);
        cairo_paint_with_alpha(cairo, opacity);
        cairo_restore(cairo);
    }

private:
    cairo_surface_t* image_of(const Picture& picture, bool is_embedded) {
        if (const auto known = images_.find(&picture); known != images_.end()) return known->second.get();
        cairo_surface_t* image =
            cairo_image_surface_create(CAIRO_FORMAT_ARGB32, picture.width, picture.height);
        images_.try_emplace(&picture, image);
        // Rows of four-byte pixels have no padding. Cairo wants the colours multiplied by alpha.
        auto* word = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(image));
        for (std::size_t i = 0; word != nullptr && i < picture.rgba.size(); i += 4) {
            const std::uint32_t alpha = picture.rgba[i + 3];
            const auto part = [&](std::size_t channel) { return picture.rgba[i + channel] * alpha / 255; };
            *word++ = alpha << 24U | part(0) << 16U | part(1) << 8U | part(2);
        }
        cairo_surface_mark_dirty(image);
        if (!is_embedded) return image;
        // Left to itself, Cairo would embed a photograph as a PNG file of many times the size.
        const std::string& file = files_[&picture] = pixels_alone(picture);
        cairo_surface_set_mime_data(
            image, type_of_bytes(file) == FileType::png ? CAIRO_MIME_TYPE_PNG : CAIRO_MIME_TYPE_JPEG,
            reinterpret_cast<const unsigned char*>(file.data()), static_cast<unsigned long>(file.size()),
            nullptr, nullptr);
        return image;
    }

    std::map<const Picture*, std::string> files_;
    std::map<const Picture*, CairoSurface> images_;
};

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
    const CairoSurface target(format == PictureFormat::svg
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
