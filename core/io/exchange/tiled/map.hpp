#pragma once

#include "core/io/exchange/exchange.hpp"
#include "core/io/exchange/import_log.hpp"

// What reading and writing a map share. A Tiled file is held in the shape of its JSON format.
namespace moonbeam {

/// A map, a tileset, a template or a scene. Tiled's XML is translated.
tl::expected<Data, FileError> parse_xml_or_json(std::string bytes);
/// `folder` is where the paths of tilesets and templates start.
Level read_tiled_map(const Data& root, const std::filesystem::path& folder, const ImportOptions& options,
                     ImportLog& log);

inline constexpr double tiled_tile = 20;
/// Tiled keeps six digits and has no arcs, so this property holds the pose and the shape as Moonbeam writes
/// them.
inline constexpr std::string_view exact_property = "moonbeam.exact";
inline constexpr std::string_view unknown_property = "moonbeam.unknown";
/// On each part of a prefab's copy: the copy's id, prefab and placement, and its unknown keys.
inline constexpr std::string_view copy_property = "moonbeam.copy";
/// On a hole: the object that it is cut out of.
inline constexpr std::string_view hole_property = "moonbeam.hole_of";
/// On a map with layers: the id of the Tiled layer that stands for the base layer, which has no name.
inline constexpr std::string_view base_layer_property = "moonbeam.base_layer";
/// XML cannot hold every character. The name and the properties of whatever has this property are spelled
/// with JSON's backslash escapes.
inline constexpr std::string_view escaped_property = "moonbeam.escaped";

}  // namespace moonbeam
