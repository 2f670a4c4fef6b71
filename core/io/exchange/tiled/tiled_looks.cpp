#include "core/io/exchange/tiled/tiled_looks.hpp"

#include <fmt/core.h>

#include <charconv>

namespace moonbeam {

double read_layer_opacity(LooseReader& layer) {
    constexpr std::string_view with_opacity = "#AARRGGBB";
    constexpr unsigned opaque = 0xFF;
    constexpr int hexadecimal = 16;
    const std::string tint = layer.text("tintcolor");
    unsigned alpha = opaque;
    if (tint.size() == with_opacity.size()) std::from_chars(&tint[1], &tint[3], alpha, hexadecimal);
    const double opacity = layer.read_or("opacity", 1.0, {0, 1});
    return alpha == opaque ? opacity : tidy(opacity * alpha / opaque);
}

void note_skipped_looks(LooseReader& layer, ImportLog& log) {
    const auto skip_if = [&](bool is_set, std::string_view what) {
        if (is_set)
            log.note(layer.line(),
                     fmt::format("skipped the {} of the layer {}", what, in_quotes(layer.text("name"))));
    };
    constexpr Tint none{0xFFFFFF};
    skip_if(layer.read_or("tintcolor", none) != none, "tint");
    skip_if(!layer.text("transparentcolor").empty(), "transparent colour");
    skip_if(layer.read_or("parallaxx", 1.0) != 1 || layer.read_or("parallaxy", 1.0) != 1, "parallax");
    skip_if(layer.read_or("mode", std::string("normal")) != "normal", "blend mode");
}

void repeat_picture(Object& picture, PictureRepeats repeats, Vec2 level_size) {
    if (!repeats.across && !repeats.down) return;
    Vec2& size = std::get<BoxShape>(picture.shape).size;
    picture.look.tile = size.x;
    for (const auto& [axis, goes_on] : {std::pair{&Vec2::x, repeats.across}, {&Vec2::y, repeats.down}}) {
        if (!goes_on) continue;
        const double corner = picture.position.*axis - size.*axis / 2;
        const double start = corner - std::ceil(corner / size.*axis) * size.*axis;
        size.*axis = tidy(level_size.*axis - start);
        picture.position.*axis = tidy((start + level_size.*axis) / 2);
    }
}

}  // namespace moonbeam
