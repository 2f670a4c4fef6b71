#pragma once

#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "core/collision/collider.hpp"
#include "core/system/file_error.hpp"

// A paste goes from text to tokens, to a tree, to shapes: once for each way of answering its doubts.
namespace moonbeam {

inline constexpr std::size_t max_paste_bytes = 1'000'000;
/// How deep brackets may lie within each other.
inline constexpr std::size_t max_paste_depth = 32;
inline constexpr std::size_t max_paste_readings = 4;

struct PlacedGeometry {
    Geometry geometry;
    Transform transform;

    bool operator==(const PlacedGeometry&) const = default;
};

/// One thing that a paste may mean.
struct PasteReading {
    std::string label;  ///< The short answer to the question, fit for a button: "Radians", "Half sizes".
    std::vector<PlacedGeometry> shapes;
};

/// One reading and no question when the text is clear. Otherwise 2 to 4 readings, the likeliest first.
struct Paste {
    std::vector<PasteReading> readings;
    std::string question;
    /// Keys that are not known, such as a game's own. Show them, because one might have changed the shape.
    std::vector<std::string> skipped_keys;
};

/// Reads shapes as source code, debuggers, logs, JSON, SVG, GeoJSON and WKT write them. Every reading has a
/// shape, and every shape a point. Whether an outline crosses itself is left to `Collider::make`.
tl::expected<Paste, FileError> read_paste(const std::string& text);

/// One line of JSON that `read_paste` reads back exactly, with no question.
std::string paste_text(const PlacedGeometry& shape);

}  // namespace moonbeam
