#pragma once

#include <map>
#include <set>

#include "core/geometry/bounds.hpp"
#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/loose_reader.hpp"
#include "core/level/kind.hpp"

// Importing a scene of Ray Optics Simulation: each element is read, and then all are fitted into a level.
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

/// Gathers the settings of a Ray Optics scene and its objects that change only how they are shown or edited
/// there, so that one note can list them.
class SkippedLooks {
public:
    /// False if `key` is no such setting. `type` is that of its object, or empty for the scene's own.
    bool take(std::string_view type, std::string_view key, const Data& value);
    /// Lists those that were not at their defaults.
    void report(std::uint32_t line, ImportLog& log) const;

private:
    std::set<std::string> changed_;
};

/// How far from its origin a scene may reach, so that all of it fits a level with room to spare.
inline constexpr double max_scene_coordinate = 0.49 * max_coordinate;

/// What one entry of a Ray Optics scene becomes.
struct SceneElement {
    std::vector<Object> objects;
    /// The border of glass that fills half the plane. Its one object gets a shape once the level has a size.
    std::optional<Segment> half_plane;
    std::uint32_t line = 0;
};

bool is_light_source(const Data& element);

/// `spectrum` is null if the scene does not simulate colours. Filters depend on the lights, so read those
/// first.
SceneElement read_scene_element(const Data& element, Spectrum* spectrum, SkippedLooks& looks, ImportLog& log);

Level read_ray_optics(const Data& root, ImportLog& log);

}  // namespace moonbeam
