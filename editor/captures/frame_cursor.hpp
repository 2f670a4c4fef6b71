#pragma once

#include <unordered_map>

#include "core/capture/capture.hpp"

namespace moonbeam::editor {

/// The shapes of one frame of a capture, ready to be drawn and asked about.
class FrameCursor {
public:
    /// `capture` is the one that it was last given, with any frames added since.
    void seek(const Capture& capture, std::size_t index);

    std::optional<std::size_t> index() const { return index_; }
    const CaptureScene& scene() const { return scene_; }
    /// Null for a shape that is not there, or that has a fault.
    const Collider* collider_of(ShapeNumber shape) const;
    std::optional<PolygonFault> fault_of(ShapeNumber shape) const;

private:
    std::optional<std::size_t> index_;
    CaptureScene scene_;
    std::unordered_map<ShapeNumber, ReadyShape> ready_;
};

}  // namespace moonbeam::editor
