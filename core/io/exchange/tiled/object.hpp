#pragma once

#include "core/io/exchange/import_log.hpp"
#include "core/io/exchange/loose_reader.hpp"
#include "core/level/object.hpp"

// Objects and tiles as Tiled has them, before they are given any meaning.
namespace moonbeam {

/// An object's place and shape as Tiled has them: a rectangle or an ellipse turns about its top left corner.
struct TiledShape {
    enum class Form : std::uint8_t { point, rectangle, ellipse, polyline, polygon };

    Form form = Form::point;
    Vec2 origin;
    double rotation = 0;
    Vec2 size;
    std::vector<Vec2> points;
};

TiledShape tiled_shape_of(const Object& object);
/// A path, a box or a circle; an oval becomes a polygon.
Shape shape_from(const TiledShape& shape);
bool is_oval(const TiledShape& shape);
/// Of a rectangle or an ellipse. Any other form gives its origin.
Vec2 centre_of(const TiledShape& shape);

// Both within what Tiled's six digits lose.
bool same_outline(const TiledShape& a, const TiledShape& b);
bool same_pose(const TiledShape& a, const TiledShape& b);

struct TiledProperty {
    std::string name;
    Data value;
    bool is_reference = false;  ///< Its value is the number of an object, or a list of such numbers.
};
/// Of two with the same name, the later counts.
using TiledProperties = std::vector<TiledProperty>;

struct Tile {
    Vec2 size;
    Vec2 offset;
    Vec2 anchor{0, 1};               ///< Where a tile object's position is, in fractions of its size.
    bool fits_grid = false;          ///< In a tile layer it is drawn at the size of a cell.
    bool keeps_proportions = false;  ///< It is fitted into the middle of its place, and not stretched.
    bool has_picture = false;
    std::string class_name;
    TiledProperties properties;
    std::vector<TiledShape> collision;
    std::size_t inherited_bytes = 0;  ///< About how much each use of it copies.
};

/// The number by which a map names a tile. Its top four bits say how the tile is turned over.
struct Gid {
    std::uint32_t bits = 0;

    std::uint32_t number() const { return bits & 0x0FFF'FFFFU; }  ///< 0 for no tile.
    bool flips_x() const { return (bits & 0x8000'0000U) != 0; }
    bool flips_y() const { return (bits & 0x4000'0000U) != 0; }
    /// Happens before the other two.
    bool swaps_axes() const { return (bits & 0x2000'0000U) != 0; }
};
inline constexpr Range gid_range{0, std::numeric_limits<std::uint32_t>::max()};

struct TiledObject {
    std::int64_t number = 0;  ///< What Tiled calls its id.
    std::string name;
    std::string class_name;
    bool visible = true;
    TiledShape shape{TiledShape::Form::rectangle};
    bool is_capsule = false;
    std::optional<std::string> text;
    bool has_text_style = false;  ///< A font or an alignment, which a note cannot have.
    Gid gid;
    const Tile* tile = nullptr;
    TiledProperties properties;
    std::uint32_t line = 0;
};

/// Changes `object` by what the file gives, so that the rest stays as its template has it. The tile is not
/// looked up.
void read_tiled_object(LooseReader& reader, TiledObject& object);
TiledProperties read_tiled_properties(LooseReader& owner);
/// Tiled 1.9 calls it "class", and other versions "type".
std::string read_tiled_class(LooseReader& reader);

// About how much memory a copy takes.
std::size_t bytes_of(const TiledProperties& properties);
std::size_t bytes_of(const TiledShape& shape);

/// The rectangle that Tiled draws a tile object in.
TiledShape tile_rectangle(const TiledObject& object);
/// The collision shapes of its tile, stretched, flipped and turned with it. Without any, its rectangle.
std::vector<TiledShape> tile_shapes(const TiledObject& object);
/// Where the picture's right side faces, in degrees.
double tile_heading(const TiledObject& object);

// Tiled's custom properties become Moonbeam's keys where the name and the value fit, and free properties
// otherwise.

/// Whether this name belongs to Moonbeam, on an object of `kind` or without one on the map.
bool is_own_property(std::string_view name, const Kind* kind);

/// What is left for the caller to do.
struct AppliedProperties {
    Data::Map exact;                      ///< The pose and the shape that an export remembered.
    std::vector<std::size_t> references;  ///< The free properties that name objects by Tiled's numbers.
};

AppliedProperties apply_properties(const TiledProperties& properties, Object& object, std::uint32_t line,
                                   ImportLog& log);
AppliedProperties apply_properties(const TiledProperties& properties, Level& level, std::uint32_t line,
                                   ImportLog& log);

/// A layer has no free properties. False if that made it skip any.
bool apply_properties(const TiledProperties& properties, Layer& layer);

}  // namespace moonbeam
