#pragma once

#include "core/capture/scene.hpp"

namespace moonbeam {

/// A capture in memory, in which any frame can be reached quickly.
class Capture {
public:
    CaptureHeader header;

    void append(std::shared_ptr<const CaptureBatch> batch);

    std::span<const ShapeId> ids() const { return ids_; }
    std::span<const std::shared_ptr<const CaptureBatch>> batches() const { return batches_; }
    std::size_t size() const { return frames_.size(); }
    const CaptureFrame& operator[](std::size_t index) const { return *frames_[index]; }
    /// The last frame whose number is at most `number`, or else the first.
    std::size_t index_of(std::int64_t number) const;

    /// Takes `scene`, which stands at frame `from` if that is given, to the frame at `index`.
    void seek(CaptureScene& scene, std::optional<std::size_t> from, std::size_t index) const;
    CaptureScene scene_at(std::size_t index) const;

private:
    struct Keyframe {
        std::size_t index = 0;
        std::vector<RecordedShape> shapes;
    };

    std::vector<ShapeId> ids_;
    std::vector<std::shared_ptr<const CaptureBatch>> batches_;
    std::vector<const CaptureFrame*> frames_;
    std::vector<Keyframe> keyframes_;
    CaptureScene last_scene_;
    std::size_t changes_since_keyframe_ = 0;
};

}  // namespace moonbeam
