#include "editor/captures/frame_cursor.hpp"

namespace moonbeam::editor {

void FrameCursor::seek(const Capture& capture, std::size_t index) {
    if (index_ == index) return;
    capture.seek(scene_, index_, index);
    index_ = index;
    std::erase_if(ready_, [&](const auto& entry) { return scene_.find(entry.first) == nullptr; });
    for (const RecordedShape& shape : scene_.shapes()) ready_[shape.number].update(shape);
}

const Collider* FrameCursor::collider_of(ShapeNumber shape) const {
    const auto found = ready_.find(shape);
    return found != ready_.end() && !found->second.fault() ? &found->second.collider() : nullptr;
}

std::optional<PolygonFault> FrameCursor::fault_of(ShapeNumber shape) const {
    const auto found = ready_.find(shape);
    return found != ready_.end() ? found->second.fault() : std::nullopt;
}

}  // namespace moonbeam::editor
