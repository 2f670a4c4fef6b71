#include "app/picture/cairo_text.hpp"

#include <cairo-ft.h>

#include "app/fonts/font_files.hpp"
#include "core/io/text.hpp"

namespace moonbeam {

cairo_font_face_t* CairoText::cairo_face(std::size_t index) {
    if (!faces_.contains(index)) {
        const FontFace& font = (*fonts_)[index];
        FT_Face face = open_font(font.file, font.index);
        faces_.try_emplace(
            index,
            face != nullptr ? cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_TARGET_LIGHT) : nullptr,
            cairo_font_face_destroy);
    }
    return faces_.at(index).get();
}

std::vector<CairoText::Run> CairoText::runs_of(std::string_view text) {
    if (!fonts_) fonts_ = font_faces(FontWeight::regular);
    std::vector<Run> runs;
    while (!text.empty()) {
        char32_t character = take_character(text).value_or(replacement_character);
        // At a noncharacter, Cairo would give up the whole picture.
        if (is_noncharacter(character) || !face_for(*fonts_, character)) character = replacement_character;
        const std::optional<std::size_t> index = face_for(*fonts_, character);
        cairo_font_face_t* face = index ? cairo_face(*index) : nullptr;
        if (face == nullptr) continue;
        if (runs.empty() || runs.back().face != face) runs.push_back({face, {}});
        append_character(runs.back().text, character);
    }
    return runs;
}

void CairoText::draw(cairo_t* cairo, Vec2 at, std::string_view text, double line_height, double anchor) {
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

}  // namespace moonbeam
