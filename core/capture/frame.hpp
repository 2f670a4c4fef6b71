#pragma once

#include <cstdint>
#include <string>

#include "core/collision/collider.hpp"

// What another game's collision code saw and answered. docs/capture-format.md gives the meaning of each
// field.
namespace moonbeam {

inline constexpr std::uint64_t max_capture_bytes = std::uint64_t{2} << 30U;
inline constexpr std::size_t max_capture_line_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_capture_frames = 1'000'000;
inline constexpr std::size_t max_capture_ids = 1'000'000;
inline constexpr std::size_t max_capture_points = 100'000;
/// Anything larger counts as infinite, so that no product of two coordinates overflows.
inline constexpr double max_capture_number = 1e100;

/// Ids are numbered in the order in which they first appear.
using ShapeNumber = std::uint32_t;

struct ShapeId {
    std::string text;
    bool is_number = false;  ///< The file has it without quotes.
};

struct CaptureHeader {
    bool y_up = false;
    bool radians = false;  ///< In the file. Angles are degrees once they are read.
    double tolerance = 1e-4;
    double margin = 0;
};

/// What a shape is, apart from where it is.
struct ShapeTraits {
    std::shared_ptr<const Geometry> geometry;
    bool is_static = false;
    bool sensor = false;
    bool one_sided = false;
    std::optional<Vec2> facing;
    std::string body;
    std::uint64_t category = 1;
    std::uint64_t mask = ~std::uint64_t{0};
    std::int64_t group = 0;
    double skin = 0;

    bool operator==(const ShapeTraits&) const = default;
};

struct ShapeEdit {
    ShapeNumber shape = 0;
    std::shared_ptr<const ShapeTraits> traits;
};

struct ShapeMove {
    ShapeNumber shape = 0;
    bool teleport = false;
    Transform transform;
};

/// Moving `b` by `depth` × `normal` parts the two, says the game.
struct GameContact {
    ShapeNumber a = 0;
    ShapeNumber b = 0;
    std::optional<Vec2> normal;
    std::optional<double> depth;
};

struct GameRay {
    Segment line;
    std::optional<ShapeNumber> hit;
    std::optional<Vec2> point;
    std::optional<std::uint64_t> mask;
    std::vector<ShapeNumber> ignored;
};

/// Two shapes, in no order.
struct ShapePair {
    ShapeNumber low = 0;
    ShapeNumber high = 0;

    ShapePair(ShapeNumber a, ShapeNumber b) : low(std::min(a, b)), high(std::max(a, b)) {}
    auto operator<=>(const ShapePair&) const = default;
};

/// What changed since the frame before, in the order in which it applies, and the game's answers.
struct CaptureFrame {
    std::int64_t number = 0;
    std::vector<ShapeNumber> removed;
    std::vector<ShapeEdit> edits;  ///< The first edit of a shape brings it in.
    std::vector<ShapeMove> moves;  ///< Every edited shape has one.
    std::optional<std::vector<GameContact>> contacts;
    std::vector<GameRay> rays;
    std::vector<ShapePair> ignored;
    std::string note;
};

/// None for a frame that says nothing about them.
inline std::span<const GameContact> contacts_of(const CaptureFrame& frame) {
    return frame.contacts ? *frame.contacts : std::span<const GameContact>();
}

/// A run of frames, with the ids that first appear in them.
struct CaptureBatch {
    std::vector<ShapeId> new_ids;
    std::vector<CaptureFrame> frames;
};

}  // namespace moonbeam
