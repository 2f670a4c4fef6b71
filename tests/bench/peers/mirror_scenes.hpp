#pragma once

#include "core/geometry/segment.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {

/// Two-sided mirrors and the beams that are shone among them, in a form that every engine can take.
struct MirrorScene {
    std::vector<Segment> mirrors;
    std::vector<Ray> beams;

    Level as_level() const;
};

enum class Spread : std::uint8_t { even, clustered, mixed };

inline constexpr double scene_side = 1000;
inline constexpr std::size_t bounces_per_beam = 200;

/// `count` mirrors of length 0.5 × side / √count in a closed box, and 1,000 beams. Clustered shrinks the
/// mirrors and the beams 50 times; mixed adds 100 mirrors of half the box's length.
MirrorScene mirror_scene(std::size_t count, Spread spread);
/// A closed room of 7 sides, and 1,000 beams aimed at its joints.
MirrorScene joint_room(Random& random);

}  // namespace moonbeam::test
