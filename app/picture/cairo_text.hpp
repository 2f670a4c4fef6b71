#pragma once

#include <cairo.h>

#include <map>
#include <string>

#include "app/fonts/font_faces.hpp"
#include "core/geometry/vec2.hpp"

namespace moonbeam {

/// Draws each character in the font that the window takes for it. Cairo alone would use one font for all.
class CairoText {
public:
    void draw(cairo_t* cairo, Vec2 at, std::string_view text, double line_height, double anchor);

private:
    using CairoFace = std::unique_ptr<cairo_font_face_t, decltype(&cairo_font_face_destroy)>;

    struct Run {
        cairo_font_face_t* face = nullptr;
        std::string text;
    };

    std::vector<Run> runs_of(std::string_view text);
    cairo_font_face_t* cairo_face(std::size_t index);

    std::optional<std::vector<FontFace>> fonts_;  ///< Looked up for the first text; many pictures have none.
    std::map<std::size_t, CairoFace> faces_;
};

}  // namespace moonbeam
