#include "tests/bench/peers/ray_engines.hpp"

#include <box2d/box2d.h>
#include <embree3/rtcore.h>

#include "core/light/tracer.hpp"

namespace moonbeam::test {
namespace {

class MoonbeamEngine final : public RayEngine {
public:
    explicit MoonbeamEngine(const MirrorScene& scene) : scene_(scene.as_level()) {
        for (const Segment& mirror : scene.mirrors)
            segments_.push_back({mirror, static_cast<std::uint32_t>(segments_.size())});
    }

    void build() override {
        index_ = {};
        index_.index_for_rays(segments_, scene_.bounds(), Indexing::grid);
    }
    std::vector<BeamResult> shine(std::size_t bounces) override {
        trace_light(scene_, {.bounces_per_light = bounces - 1, .threads = 1}, trace_);
        std::vector<BeamResult> results;
        results.reserve(trace_.beams.size());
        for (const Beam& beam : trace_.beams)
            results.push_back({trace_.legs[beam.first_leg].to, beam.leg_count,
                               trace_.legs_of(beam).back().event == Event::edge});
        return results;
    }

private:
    Scene scene_;
    std::vector<IndexedSegment> segments_;
    SpatialIndex index_;
    Trace trace_;
};

struct PeerHit {
    float distance = 0;
    std::uint32_t mirror = 0;
};

// The peers only find hits. This bounces between them in floats, as their users would, and keeps no path. It
// starts each leg a little way out, so as not to hit the same mirror again.
template <class Cast>
std::vector<BeamResult> bounce_beams(const std::vector<Ray>& beams, const std::vector<b2Vec2>& normals,
                                     std::size_t bounces, const Cast& cast) {
    constexpr float step_off = 2e-4F;
    std::vector<BeamResult> results;
    for (const Ray& beam : beams) {
        BeamResult& result = results.emplace_back();
        b2Vec2 at(static_cast<float>(beam.origin.x), static_cast<float>(beam.origin.y));
        b2Vec2 way(static_cast<float>(beam.direction.x), static_cast<float>(beam.direction.y));
        for (; result.bounces < bounces && !result.escaped; ++result.bounces) {
            const std::optional<PeerHit> hit = cast(at, way);
            result.escaped = !hit;
            if (!hit) continue;
            at += hit->distance * way;
            if (result.bounces == 0) result.first_hit = {at.x, at.y};
            const float facing = b2Dot(way, normals[hit->mirror]);
            way -= 2 * facing * normals[hit->mirror];
            at -= std::copysign(step_off, facing) * normals[hit->mirror];
        }
    }
    return results;
}

b2Vec2 to_floats(Vec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

std::vector<b2Vec2> normals_of(const MirrorScene& scene) {
    std::vector<b2Vec2> normals(scene.mirrors.size());
    std::ranges::transform(scene.mirrors, normals.begin(), [](const Segment& edge) {
        return to_floats(left_of(normalized(edge.b - edge.a)));
    });
    return normals;
}

// Upright quads in a robust scene, at the default build quality.
class EmbreeEngine final : public RayEngine {
public:
    explicit EmbreeEngine(const MirrorScene& scene)
        : beams_(scene.beams),
          normals_(normals_of(scene)),
          device_(rtcNewDevice("threads=1")),
          quads_(rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_QUAD)) {
        using Corner = std::array<float, 3>;
        const std::size_t count = scene.mirrors.size();
        auto* corners = static_cast<Corner*>(rtcSetNewGeometryBuffer(
            quads_, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Corner), 4 * count));
        auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
            quads_, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, 4 * sizeof(unsigned), count));
        // So tall that its cost model weighs boxes by their outline in the plane, which is what rays there
        // meet.
        constexpr float height = 1000;
        for (unsigned i = 0; i < 4 * count; ++i) {
            const b2Vec2 end =
                to_floats(i % 4 == 0 || i % 4 == 3 ? scene.mirrors[i / 4].a : scene.mirrors[i / 4].b);
            corners[i] = {end.x, end.y, i % 4 < 2 ? -height : height * 2};
            indices[i] = i;
        }
        rtcCommitGeometry(quads_);
        commit_scene();
    }
    ~EmbreeEngine() override {
        rtcReleaseScene(scene_);
        rtcReleaseGeometry(quads_);
        rtcReleaseDevice(device_);
    }

    void build() override {
        rtcReleaseScene(scene_);
        commit_scene();
    }
    std::vector<BeamResult> shine(std::size_t bounces) override {
        RTCIntersectContext context{};
        rtcInitIntersectContext(&context);
        return bounce_beams(beams_, normals_, bounces, [&](b2Vec2 at, b2Vec2 way) {
            RTCRayHit ray{
                {at.x, at.y, 0, 0, way.x, way.y, 0, 0, std::numeric_limits<float>::infinity(), ~0U, 0, 0},
                {}};
            ray.hit.geomID = RTC_INVALID_GEOMETRY_ID;
            rtcIntersect1(scene_, &context, &ray);
            return ray.hit.geomID != RTC_INVALID_GEOMETRY_ID
                       ? std::optional(PeerHit{ray.ray.tfar, ray.hit.primID})
                       : std::nullopt;
        });
    }

private:
    void commit_scene() {
        scene_ = rtcNewScene(device_);
        rtcSetSceneFlags(scene_, RTC_SCENE_FLAG_ROBUST);
        rtcAttachGeometry(scene_, quads_);
        rtcCommitScene(scene_);
    }

    std::vector<Ray> beams_;
    std::vector<b2Vec2> normals_;
    RTCDevice device_;
    RTCGeometry quads_;
    RTCScene scene_ = nullptr;
};

// The bare dynamic tree over two-sided edges, without a world.
class Box2dEngine final : public RayEngine {
public:
    explicit Box2dEngine(const MirrorScene& scene)
        : beams_(scene.beams), normals_(normals_of(scene)), edges_(scene.mirrors.size()) {
        for (std::size_t i = 0; i < edges_.size(); ++i)
            edges_[i].SetTwoSided(to_floats(scene.mirrors[i].a), to_floats(scene.mirrors[i].b));
        fill_tree();
    }

    void build() override { fill_tree(); }
    std::vector<BeamResult> shine(std::size_t bounces) override {
        return bounce_beams(beams_, normals_, bounces, [&](b2Vec2 at, b2Vec2 way) {
            hit_.reset();
            tree_->RayCast(this, {at, at + reach * way, 1});
            return hit_;
        });
    }

    // NOLINTNEXTLINE(readability-identifier-naming): Box2D's name.
    float RayCastCallback(const b2RayCastInput& input, int proxy) {
        const auto* edge = static_cast<const b2EdgeShape*>(tree_->GetUserData(proxy));
        b2RayCastOutput output{};
        if (!edge->RayCast(&output, input, unmoved_, 0)) return input.maxFraction;
        hit_ = {output.fraction * reach, static_cast<std::uint32_t>(edge - edges_.data())};
        return output.fraction;
    }

private:
    static constexpr float reach = 1.5 * scene_side;

    void fill_tree() {
        tree_ = std::make_unique<b2DynamicTree>();
        for (b2EdgeShape& edge : edges_) {
            b2AABB box{};
            edge.ComputeAABB(&box, unmoved_, 0);
            tree_->CreateProxy(box, &edge);
        }
    }

    std::vector<Ray> beams_;
    std::vector<b2Vec2> normals_;
    std::vector<b2EdgeShape> edges_;
    b2Transform unmoved_{{0, 0}, b2Rot(0)};
    std::unique_ptr<b2DynamicTree> tree_;
    std::optional<PeerHit> hit_;
};

}  // namespace

std::unique_ptr<RayEngine> moonbeam_engine(const MirrorScene& scene) {
    return std::make_unique<MoonbeamEngine>(scene);
}
std::unique_ptr<RayEngine> embree_engine(const MirrorScene& scene) {
    return std::make_unique<EmbreeEngine>(scene);
}
std::unique_ptr<RayEngine> box2d_engine(const MirrorScene& scene) {
    return std::make_unique<Box2dEngine>(scene);
}

}  // namespace moonbeam::test
