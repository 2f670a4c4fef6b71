#pragma once

#include "core/io/exchange/exchange.hpp"
#include "core/io/exchange/import_log.hpp"

namespace moonbeam {

// What the importers and exporters share. A Tiled file is held in the shape of its JSON format.

/// A map, a tileset, a template or a scene. Tiled's XML is translated.
tl::expected<Data, FileError> parse_xml_or_json(std::string bytes);
/// `folder` is where the paths of tilesets and templates start.
Level read_tiled_map(const Data& root, const std::filesystem::path& folder, const ImportOptions& options,
                     ImportLog& log);
Level read_ray_optics(const Data& root, ImportLog& log);

/// Its layers have empty lists of objects. The writers make those one at a time.
Data::Map tiled_map_of(const Level& level);
/// An object of a level, or one of its holes, which in Tiled is a polygon of its own.
struct TiledItem {
    std::size_t object = 0;
    std::size_t ring = 0;    ///< 1 for its first hole.
    std::size_t number = 0;  ///< What Tiled calls its id.
};
/// The items of each of those layers.
std::vector<std::vector<TiledItem>> tiled_layers_of(const Level& level);
Data tiled_object_of(const Level& level, const TiledItem& item);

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

/// Whether a custom property of this name belongs to Moonbeam, on an object of `kind` or without one on the
/// map.
bool is_own_property(std::string_view name, const Kind* kind);

}  // namespace moonbeam
