#include "core/capture/capture.hpp"

namespace moonbeam {
namespace {

// A seek replays the changes since a keyframe. These keep that short, and the keyframes a small share of
// memory.
constexpr std::size_t least_changes_between_keyframes = 20'000;
constexpr std::size_t changes_for_each_kept_shape = 8;

}  // namespace

void Capture::append(std::shared_ptr<const CaptureBatch> batch) {
    ids_.insert(ids_.end(), batch->new_ids.begin(), batch->new_ids.end());
    for (const CaptureFrame& frame : batch->frames) {
        last_scene_.apply(frame);
        const std::span<const RecordedShape> shapes = last_scene_.shapes();
        changes_since_keyframe_ += 1 + frame.removed.size() + frame.moves.size();
        if (frames_.empty() ||
            changes_since_keyframe_ >=
                std::max(least_changes_between_keyframes, changes_for_each_kept_shape * shapes.size())) {
            keyframes_.push_back({frames_.size(), {shapes.begin(), shapes.end()}});
            changes_since_keyframe_ = 0;
        }
        frames_.push_back(&frame);
    }
    batches_.push_back(std::move(batch));
}

std::size_t Capture::index_of(std::int64_t number) const {
    const auto after = std::ranges::upper_bound(frames_, number, {}, &CaptureFrame::number);
    return after == frames_.begin() ? 0 : static_cast<std::size_t>(after - frames_.begin()) - 1;
}

void Capture::seek(CaptureScene& scene, std::optional<std::size_t> from, std::size_t index) const {
    const Keyframe& keyframe = *std::prev(std::ranges::upper_bound(keyframes_, index, {}, &Keyframe::index));
    if (!from || *from > index || *from < keyframe.index) {
        scene.restore(keyframe.shapes);
        from = keyframe.index;
    }
    for (std::size_t next = *from + 1; next <= index; ++next) scene.apply(*frames_[next]);
}

CaptureScene Capture::scene_at(std::size_t index) const {
    CaptureScene scene;
    seek(scene, std::nullopt, index);
    return scene;
}

}  // namespace moonbeam
