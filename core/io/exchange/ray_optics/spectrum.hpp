#pragma once

#include <map>

#include "core/geometry/bounds.hpp"
#include "core/level/kind.hpp"

namespace moonbeam {

/// Turns the wavelengths of a Ray Optics scene, in nanometres, into sets of red, green and blue.
class Spectrum {
public:
    // Where that program shows these colours, unless a scene says otherwise.
    static constexpr double usual_violet = 420;
    static constexpr double usual_green = 540;
    static constexpr double usual_red = 620;

    /// A scene may stretch the rainbow over other wavelengths. `violet` is less than `red`.
    Spectrum(double violet, double red) : violet_(violet), red_(red) {}

    /// The colour of a light, which is remembered for `band`.
    Color add_light(double wavelength);
    /// All that the lights add up to.
    Color lit() const;

    struct Band {
        Color color = Color::none;
        bool is_exact = true;  ///< It takes in the same lights as the wavelengths do.
    };
    Band band(Interval wavelengths) const;

    /// From Cauchy's equation, n = a + b / λ², with λ in micrometres.
    Glass glass(double a, double b) const;

private:
    Color color_of(double wavelength) const;
    double wavelength_of(Color color) const;

    double violet_;
    double red_;
    std::map<Color, Interval> lights_;
};

}  // namespace moonbeam
