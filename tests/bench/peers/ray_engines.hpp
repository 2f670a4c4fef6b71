#pragma once

#include <memory>

#include "tests/bench/peers/mirror_scenes.hpp"

namespace moonbeam::test {

/// Where a beam first lands, and whether it got out.
struct BeamResult {
    Vec2 first_hit;
    std::size_t bounces = 0;
    bool escaped = false;
};

/// One engine, loaded with a scene. Everything runs on one thread.
class RayEngine {
public:
    RayEngine() = default;
    RayEngine(const RayEngine&) = delete;
    RayEngine& operator=(const RayEngine&) = delete;
    virtual ~RayEngine() = default;

    /// Builds the index afresh from the scene's segments, in the scene's order and the engine's own form.
    virtual void build() = 0;
    virtual std::vector<BeamResult> shine(std::size_t bounces) = 0;
};

std::unique_ptr<RayEngine> moonbeam_engine(const MirrorScene& scene);
std::unique_ptr<RayEngine> embree_engine(const MirrorScene& scene);
std::unique_ptr<RayEngine> box2d_engine(const MirrorScene& scene);

}  // namespace moonbeam::test
