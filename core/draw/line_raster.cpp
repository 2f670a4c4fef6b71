#include "core/draw/line_raster.hpp"

#include <utility>

namespace moonbeam {
namespace {

constexpr std::uint32_t full_weight = 256;

// Red and blue lie far enough apart to be mixed in one multiplication.
std::uint32_t blended(std::uint32_t under, std::uint32_t over, std::uint32_t weight) {
    const auto mix_channels = [&](std::uint32_t mask) {
        constexpr std::uint32_t halves = 0x808080U;
        const std::uint32_t sum =
            (under & mask) * (full_weight - weight) + (over & mask) * weight + (halves & mask);
        return (sum / full_weight) & mask;
    };
    return mix_channels(0xFF00FFU) | mix_channels(0x00FF00U);
}

// How much of the pixel that starts at `pixel` lies in `span`, along one axis.
double share_covered(int pixel, Interval span) {
    return std::min(span.to, pixel + 1.0) - std::max(span.from, static_cast<double>(pixel));
}

struct PixelAxis {
    int size = 0;
    std::size_t stride = 0;

    Interval clipped(Interval span) const {
        const auto last = static_cast<double>(size);
        return {std::clamp(span.from, 0.0, last), std::clamp(span.to, 0.0, last)};
    }
};

}  // namespace

// A steep line is drawn as a flat one with the axes swapped.
void blend_line(const PixelRows& picture, Segment line, double width, Rgba color) {
    if (line.a == line.b) return;
    PixelAxis along{picture.width, 1};
    PixelAxis across{picture.height, static_cast<std::size_t>(picture.words_per_row)};
    if (std::abs(line.b.y - line.a.y) > std::abs(line.b.x - line.a.x)) {
        std::swap(along, across);
        line = {{line.a.y, line.a.x}, {line.b.y, line.b.x}};
    }
    if (line.a.x > line.b.x) std::swap(line.a, line.b);
    const double slope = (line.b.y - line.a.y) / (line.b.x - line.a.x);
    const double half_height = width / 2 * std::sqrt(1 + slope * slope);
    const std::uint32_t ink = std::uint32_t{color.red} << 16U | std::uint32_t{color.green} << 8U | color.blue;
    const double opacity = color.alpha / 255.0 * full_weight;
    const Interval run = along.clipped({line.a.x, line.b.x});
    for (auto x = static_cast<int>(run.from); x < run.to; ++x) {
        const double middle = line.a.y + slope * (x + 0.5 - line.a.x);
        const Interval rise = across.clipped({middle - half_height, middle + half_height});
        const double weight = opacity * share_covered(x, run);
        for (auto y = static_cast<int>(rise.from); y < rise.to; ++y) {
            std::uint32_t& pixel = picture.words[static_cast<std::size_t>(x) * along.stride +
                                                 static_cast<std::size_t>(y) * across.stride];
            pixel = blended(pixel, ink, static_cast<std::uint32_t>(weight * share_covered(y, rise)));
        }
    }
}

}  // namespace moonbeam
