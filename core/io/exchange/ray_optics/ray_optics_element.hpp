#pragma once

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/loose_reader.hpp"
#include "core/io/exchange/ray_optics/ray_optics_looks.hpp"
#include "core/io/exchange/ray_optics/spectrum.hpp"

namespace moonbeam {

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
