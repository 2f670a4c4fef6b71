#pragma once

#include <cairo.h>

#include "core/draw/display_list.hpp"

namespace moonbeam {

/// Hands each picture to Cairo once, so that an SVG file holds it once.
class CairoPictures {
public:
    /// Fills the path that `cairo` has.
    void fill(cairo_t* cairo, const PictureFill& fill, double opacity);

private:
    using Image = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

    cairo_surface_t* image_of(const Picture& picture, bool is_embedded);

    std::map<const Picture*, std::string> files_;
    std::map<const Picture*, Image> images_;
};

}  // namespace moonbeam
