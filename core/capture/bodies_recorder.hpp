#pragma once

#include "core/bodies/contact_log.hpp"
#include "core/capture/capture.hpp"
#include "core/game/game.hpp"

namespace moonbeam {

/// Records a level's balls and crates as any other game would be. The contacts are what the bodies' own
/// collision code says of each tick's poses, and the hits between two ticks become notes.
class BodiesRecorder {
public:
    /// Adds the game as it stands. The frame's number is its tick.
    void record(const Game& game);
    /// Once it holds as many moves and contacts as it is sensible to keep.
    bool is_full() const;
    Capture finish() &&;

private:
    void record_edge(const Level& level, CaptureFrame& frame);
    void record_object(const Object& object, ObjectIndex index, CaptureFrame& frame);
    std::vector<GameContact> contacts_of(const Game& game);

    CaptureHeader header_;
    CaptureBatch batch_;
    std::vector<ObjectList::Shared> objects_;  ///< As they were last recorded.
    CaptureScene scene_;
    Obstacles obstacles_;
    LastingTouches lasting_{std::span<const Touch>()};
    std::size_t entries_ = 0;
};

}  // namespace moonbeam
