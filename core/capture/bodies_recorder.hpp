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
    void record_shape(const Object& object, ShapeNumber number, Geometry geometry, CaptureFrame& frame);
    ShapeNumber shape_touched(const Level& level, const Body& body, const WallContact& contact) const;
    std::vector<GameContact> contacts_of(const Game& game);

    CaptureHeader header_;
    CaptureBatch batch_;
    std::vector<ObjectList::Shared> objects_;  ///< As they were last recorded.
    std::vector<ShapeNumber> first_holes_;     ///< By object. A shape is one chain, so each hole is another.
    CaptureScene scene_;
    Obstacles obstacles_;
    LastingTouches lasting_{std::span<const Touch>()};
    std::size_t entries_ = 0;
};

}  // namespace moonbeam
