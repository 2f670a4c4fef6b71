#pragma once

#include "core/io/document_file.hpp"
#include "core/io/exchange/tiled_shape.hpp"
#include "core/io/text.hpp"

namespace moonbeam {

// What the importers and exporters share. A Tiled map is held in the shape of its JSON format. The importers
// report what they skip as warnings in `findings`.

Data::Map tiled_map_of(const Level& level);
Level read_tiled_map(const Data& root, Findings& findings);
tl::expected<Data, FileError> parse_tmx(const std::string& bytes);
Level read_ray_optics(const Data& root, Findings& findings);

inline constexpr double tiled_tile = 20;
/// Tiled keeps six digits and has no arcs, so this property holds the pose and the shape as Moonbeam writes
/// them.
inline constexpr std::string_view exact_property = "moonbeam.exact";
inline constexpr std::string_view unknown_property = "moonbeam.unknown";

/// Whether a custom property of this name belongs to Moonbeam, on an object of `kind` or without one on the
/// map.
bool is_own_property(std::string_view name, const Kind* kind);

}  // namespace moonbeam
