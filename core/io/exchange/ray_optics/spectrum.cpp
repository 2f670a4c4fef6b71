#include "core/io/exchange/ray_optics/scene.hpp"
#include "core/level/level.hpp"

namespace moonbeam {
namespace {

struct Hue {
    Color color;
    double usual_wavelength;
};
constexpr std::array<Hue, 5> rainbow{{{Color::blue, 460},
                                      {Color::cyan, 500},
                                      {Color::green, Spectrum::usual_green},
                                      {Color::yellow, 580},
                                      {Color::red, Spectrum::usual_red}}};

bool holds(Interval outer, Interval inner) {
    return outer.from <= inner.from && inner.to <= outer.to;
}

bool overlap(Interval a, Interval b) {
    return a.from <= b.to && b.from <= a.to;
}

}  // namespace

double Spectrum::wavelength_of(Color color) const {
    const double usual = std::ranges::find(rainbow, color, &Hue::color)->usual_wavelength;
    return violet_ + (usual - usual_violet) * (red_ - violet_) / (usual_red - usual_violet);
}

Color Spectrum::color_of(double wavelength) const {
    return std::ranges::min(rainbow, {},
                            [&](const Hue& hue) { return std::abs(wavelength_of(hue.color) - wavelength); })
        .color;
}

Color Spectrum::add_light(double wavelength) {
    const Color color = color_of(wavelength);
    Interval& known = lights_.try_emplace(color, Interval{wavelength, wavelength}).first->second;
    known = {std::min(known.from, wavelength), std::max(known.to, wavelength)};
    return color;
}

Color Spectrum::lit() const {
    Color all = Color::none;
    for (const auto& light : lights_) all = all | light.first;
    return all;
}

Spectrum::Band Spectrum::band(Interval wavelengths) const {
    // The scene's own lights decide where they can, so that they fare as they did there.
    Color inside = Color::none;
    Color outside = Color::none;
    bool is_exact = true;
    for (const auto& [color, used] : lights_) {
        Color& side = overlap(wavelengths, used) ? inside : outside;
        side = side | color;
        is_exact = is_exact && overlap(wavelengths, used) == holds(wavelengths, used);
    }
    Color color = inside;
    const Color middle = color_of((wavelengths.from + wavelengths.to) / 2);
    for (const Color primary : primary_colours) {
        const double own = wavelength_of(primary);
        const bool is_in_band = holds(wavelengths, {own, own}) || (middle & primary) == primary;
        if (is_in_band && (outside & primary) == Color::none) color = color | primary;
    }
    return {color, is_exact && (inside & outside) == Color::none};
}

Glass Spectrum::glass(double a, double b) const {
    constexpr double nanometres_in_micrometre = 1000;
    const auto index_for = [&](Color color) {
        const double micrometres = wavelength_of(color) / nanometres_in_micrometre;
        return a + b / (micrometres * micrometres);
    };
    return {tidy(index_for(Color::green)), tidy((index_for(Color::blue) - index_for(Color::red)) / 2)};
}

}  // namespace moonbeam
