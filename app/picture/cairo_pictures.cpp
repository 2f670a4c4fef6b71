#include "app/picture/cairo_pictures.hpp"

#include "core/io/file_type.hpp"
#include "core/pictures/picture_codec.hpp"

namespace moonbeam {

cairo_surface_t* CairoPictures::image_of(const Picture& picture, bool is_embedded) {
    if (const auto known = images_.find(&picture); known != images_.end()) return known->second.get();
    cairo_surface_t* image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, picture.width, picture.height);
    images_.try_emplace(&picture, image, cairo_surface_destroy);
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
        reinterpret_cast<const unsigned char*>(file.data()), static_cast<unsigned long>(file.size()), nullptr,
        nullptr);
    return image;
}

void CairoPictures::fill(cairo_t* cairo, const PictureFill& fill, double opacity) {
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

}  // namespace moonbeam
