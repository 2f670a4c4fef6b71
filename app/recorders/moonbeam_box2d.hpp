// Records a whole Box2D 2.4 world for Moonbeam, and changes nothing in it. It needs C++11, and
// moonbeam_capture.h beside it.
//
//     moonbeam::Box2dRecorder recorder("game.jsonl");  // or recorder(moonbeam::KeepLast{600})
//     recorder.name(hero_fixture, "hero");             // optional
//
//     world.Step(time_step, 8, 3);
//     recorder.record(world);                          // once for each step
//
//     if (recorder.error()) puts(recorder.error());
#ifndef MOONBEAM_BOX2D_HPP
#define MOONBEAM_BOX2D_HPP

#include <box2d/box2d.h>

#include <algorithm>
#include <new>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "moonbeam_capture.h"

namespace moonbeam {

struct KeepLast {
    size_t frames;
};

class Box2dRecorder {
public:
    static MoonbeamOptions default_options() {
        MoonbeamOptions options = moonbeam_options();
        options.y_up = true;
        options.radians = true;
        // Box2D keeps to a face until another is better by 0.1 of the slop, or for an edge by 0.2 of it and
        // 2% of the distance. Half the slop covers both, and the rounding of floats.
        options.tolerance = 0.0025 * units_per_metre();
        // Box2D's skins have square corners. Two of them meet up to (sqrt(2) - 1) * 0.02 before round ones.
        options.margin = 0.01 * units_per_metre();
        return options;
    }

    explicit Box2dRecorder(const char* path, MoonbeamOptions options = default_options()) {
        moonbeam_stream(&capture_, path, options);
    }
    explicit Box2dRecorder(KeepLast last, MoonbeamOptions options = default_options()) {
        moonbeam_keep_last(&capture_, last.frames, options);
    }
    Box2dRecorder(const Box2dRecorder&) = delete;
    Box2dRecorder& operator=(const Box2dRecorder&) = delete;
    ~Box2dRecorder() { moonbeam_close(&capture_); }

    // Null, or the latest failure.
    const char* error() const { return capture_.error; }
    // The number of the frame that `record` writes next.
    uint64_t frame() const { return capture_.frame; }
    bool save(const char* path) { return moonbeam_save(&capture_, path); }
    void note(const char* text) { moonbeam_add_note(&capture_, text); }

    // Names a fixture that was just made. A name that is in use gets a number after it.
    void name(const b2Fixture* fixture, const std::string& id) {
        guarded([&] {
            drop(fixture);
            add(fixture, id);
        });
    }

    // Call this with SetTransform, so that the jump is not taken for a tunnel.
    void teleported(const b2Body* body) {
        for (const b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            const auto found = fixtures_.find(fixture);
            if (found != fixtures_.end()) found->second.jumped = true;
        }
    }

    // Call this before DestroyBody if another body may be made before the next frame. Box2D gives the new one
    // the same address, and nothing tells the two apart.
    void forget(const b2Body* body) {
        for (const b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext())
            drop(fixture);
    }

    // Adds the game's answer to a ray that it cast among the poses that `record` sees next. `hit` is null for
    // a miss. The game looked only at the categories in `mask`, and not at the body `ignored`.
    void ray(const b2World& world, b2Vec2 from, b2Vec2 to, const b2Fixture* hit, b2Vec2 point,
             uint16 mask = all_categories, const b2Body* ignored = nullptr) {
        guarded([&] {
            MoonbeamRay answer = moonbeam_ray(from.x, from.y, to.x, to.y);
            const double hit_point[] = {point.x, point.y};
            if (hit) answer.hit = known(hit).id.c_str();
            answer.point = hit_point;
            answer.mask = wide_mask(mask);
            std::vector<const char*> unseen;
            if (ignored) {
                for (const b2Fixture* fixture = ignored->GetFixtureList(); fixture;
                     fixture = fixture->GetNext()) {
                    unseen.push_back(known(fixture).id.c_str());
                }
            }
            // Box2D's rays by design do not see a shape in which they start.
            for (const b2Fixture* fixture : nearby_.find(world, b2AABB{from, from})) {
                if (fixture->GetBody() != ignored && fixture->TestPoint(from)) {
                    unseen.push_back(known(fixture).id.c_str());
                }
            }
            answer.ignore = unseen.data();
            answer.ignore_count = unseen.size();
            moonbeam_add_ray(&capture_, &answer);
        });
    }

    // Writes one frame. Returns false after a failure.
    bool record(b2World& world) {
        guarded([&] {
            record_shapes(world);
            record_contacts(world);
            for (b2Body* body = world.GetBodyList(); body; body = body->GetNext())
                record_refused_pairs(world, *body);
        });
        return moonbeam_end_frame(&capture_);
    }

private:
    static constexpr uint16 all_categories = 0xFFFF;

    struct Known {
        std::string id;
        const b2Body* body;
        b2Shape::Type type;
        b2Vec2 centre;  // Of the body, when last seen.
        bool jumped;
        uint64_t seen_on;
    };

    // The fixtures that Box2D's broad phase has in a box.
    class Nearby : b2QueryCallback {
    public:
        const std::vector<const b2Fixture*>& find(const b2World& world, const b2AABB& box) {
            found_.clear();
            world.QueryAABB(this, box);
            return found_;
        }

    private:
        bool ReportFixture(b2Fixture* fixture) override {
            if (std::find(found_.begin(), found_.end(), fixture) == found_.end()) found_.push_back(fixture);
            return true;
        }
        std::vector<const b2Fixture*> found_;
    };

    // From the slop of 5 mm, because 2.4.0 has no b2_lengthUnitsPerMeter.
    static double units_per_metre() { return b2_linearSlop / 0.005f; }

    static uint64_t wide_mask(uint16 mask) { return mask == all_categories ? UINT64_MAX : mask; }

    // A lack of memory ends the recording and not the game.
    template <class Work>
    void guarded(Work work) {
        if (!capture_.recording) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            work();
        } catch (const std::bad_alloc&) {
            moonbeam_detail_fail(&capture_, MOONBEAM_DETAIL_NO_MEMORY);
        }
#else
        work();
#endif
    }

    void drop(const b2Fixture* fixture) {
        const auto found = fixtures_.find(fixture);
        if (found == fixtures_.end()) return;
        ids_.erase(found->second.id);
        fixtures_.erase(found);
    }

    Known& add(const b2Fixture* fixture, const std::string& wanted) {
        std::string id = wanted;
        while (!ids_.insert(id).second) id = wanted + "-" + std::to_string(++copies_[wanted] + 1);
        const b2Body* body = fixture->GetBody();
        // It counts as a jump, in case the id was another shape's on the frame before.
        return fixtures_[fixture] =
                   Known{id, body, fixture->GetType(), body->GetWorldCenter(), true, UINT64_MAX};
    }

    Known& known(const b2Fixture* fixture) {
        const auto found = fixtures_.find(fixture);
        if (found != fixtures_.end() && found->second.body == fixture->GetBody() &&
            found->second.type == fixture->GetType()) {
            return found->second;
        }
        drop(fixture);
        const char* const kinds[b2Shape::e_typeCount] = {"circle-", "edge-", "polygon-", "chain-"};
        return add(fixture, kinds[fixture->GetType()] + std::to_string(++unnamed_count_));
    }

    void record_shapes(const b2World& world) {
        for (const b2Body* body = world.GetBodyList(); body; body = body->GetNext()) {
            const b2Fixture* first = body->GetFixtureList();
            const char* body_id = first && first->GetNext() ? known(first).id.c_str() : nullptr;
            for (const b2Fixture* fixture = first; fixture; fixture = fixture->GetNext()) {
                Known& state = known(fixture);
                state.seen_on = frame();
                // A disabled body is out of the world, but keeps its names.
                if (body->IsEnabled()) record_shape(*fixture, state, body_id);
            }
        }
        for (auto entry = fixtures_.begin(); entry != fixtures_.end();) {
            const auto current = entry++;
            if (current->second.seen_on != frame()) drop(current->first);
        }
    }

    void record_shape(const b2Fixture& fixture, Known& state, const char* body_id) {
        const b2Body& body = *fixture.GetBody();
        const b2Filter& filter = fixture.GetFilterData();
        MoonbeamShape shape = outline(*fixture.GetShape());
        shape.id = state.id.c_str();
        shape.body = body_id;
        shape.pose = MoonbeamPose{body.GetPosition().x, body.GetPosition().y, body.GetAngle()};
        shape.is_static = body.GetType() != b2_dynamicBody;
        shape.sensor = fixture.IsSensor();
        shape.category = filter.categoryBits;
        shape.mask = wide_mask(filter.maskBits);
        shape.group = filter.groupIndex;
        // A step moves no body this far, even with its corrections, so the game must have put it here.
        const float longest_step = 2 * b2_maxTranslation;
        shape.teleport = state.jumped || b2Distance(state.centre, body.GetWorldCenter()) > longest_step;
        state.jumped = false;
        state.centre = body.GetWorldCenter();
        moonbeam_add_shape(&capture_, &shape);
    }

    // The result's points last until the next call.
    MoonbeamShape outline(const b2Shape& source) {
        MoonbeamShape shape = moonbeam_shape(nullptr, nullptr, 0);
        points_.clear();
        (source.GetType() == b2Shape::e_circle ? shape.radius : shape.skin) = source.m_radius;
        if (source.GetType() == b2Shape::e_circle) {
            add_points(&static_cast<const b2CircleShape&>(source).m_p, 1);
        } else if (source.GetType() == b2Shape::e_polygon) {
            const auto& polygon = static_cast<const b2PolygonShape&>(source);
            add_points(polygon.m_vertices, polygon.m_count);
        } else if (source.GetType() == b2Shape::e_edge) {
            const auto& edge = static_cast<const b2EdgeShape&>(source);
            add_points(&edge.m_vertex1, 1);
            add_points(&edge.m_vertex2, 1);
            shape.one_sided = edge.m_oneSided;
        } else {
            // A loop already repeats its first point.
            const auto& chain = static_cast<const b2ChainShape&>(source);
            add_points(chain.m_vertices, chain.m_count);
            shape.chain = shape.one_sided = true;
        }
        shape.points = points_.data();
        shape.point_count = points_.size() / 2;
        return shape;
    }

    void add_points(const b2Vec2* points, int32 count) {
        for (int32 i = 0; i < count; i++) points_.insert(points_.end(), {points[i].x, points[i].y});
    }

    void record_contacts(b2World& world) {
        for (b2Contact* contact = world.GetContactList(); contact; contact = contact->GetNext()) {
            const b2Fixture* a = contact->GetFixtureA();
            const b2Fixture* b = contact->GetFixtureB();
            if (a->IsSensor() || b->IsSensor()) continue;
            // PreSolve disables contacts that touch. Box2D itself disables some that turn out not to.
            if (!contact->IsEnabled() && contact->IsTouching()) {
                moonbeam_ignore_pair(&capture_, known(a).id.c_str(), known(b).id.c_str());
                continue;
            }
            // The stored manifold belongs to the poses before the step, or before the bodies fell asleep.
            // This is the one that the next step will find.
            const b2Transform& pose_a = a->GetBody()->GetTransform();
            const b2Transform& pose_b = b->GetBody()->GetTransform();
            b2Manifold manifold;
            contact->Evaluate(&manifold, pose_a, pose_b);
            if (manifold.pointCount == 0) continue;
            b2WorldManifold placed;
            placed.Initialize(&manifold, pose_a, a->GetShape()->m_radius, pose_b, b->GetShape()->m_radius);
            const double normal[] = {placed.normal.x, placed.normal.y};
            const double depth =
                -*std::min_element(placed.separations, placed.separations + manifold.pointCount);
            moonbeam_add_contact(&capture_, known(a).id.c_str(), known(b).id.c_str(), normal, &depth);
        }
    }

    // Box2D has a contact, touching or not, for every pair whose boxes meet, unless a joint or the game's
    // b2ContactFilter refused it, or no step has seen the pair yet. Looking for the gaps runs none of the
    // game's code.
    void record_refused_pairs(const b2World& world, const b2Body& body) {
        if (body.GetType() != b2_dynamicBody || !body.IsEnabled()) return;
        for (const b2Fixture* fixture = body.GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            for (int32 child = 0; child < fixture->GetShape()->GetChildCount(); child++) {
                for (const b2Fixture* other : nearby_.find(world, fixture->GetAABB(child))) {
                    if (!filters_allow(*fixture, *other) || has_contact(*fixture, *other)) continue;
                    if (!box_meets(*other, fixture->GetAABB(child))) continue;
                    const std::string& id = known(fixture).id;
                    const std::string& other_id = known(other).id;
                    // Two dynamic shapes find each other, and one mention is enough.
                    if (other->GetBody()->GetType() == b2_dynamicBody && other_id < id) continue;
                    moonbeam_ignore_pair(&capture_, id.c_str(), other_id.c_str());
                }
            }
        }
    }

    // Whether the keys of the two shapes leave their pair to be judged.
    static bool filters_allow(const b2Fixture& a, const b2Fixture& b) {
        if (a.GetBody() == b.GetBody() || a.IsSensor() || b.IsSensor()) return false;
        const b2Filter& first = a.GetFilterData();
        const b2Filter& second = b.GetFilterData();
        if (first.groupIndex != 0 && first.groupIndex == second.groupIndex) return first.groupIndex > 0;
        return (first.maskBits & second.categoryBits) != 0 && (second.maskBits & first.categoryBits) != 0;
    }

    // The broad phase pads its boxes, and this does not.
    static bool box_meets(const b2Fixture& fixture, const b2AABB& box) {
        for (int32 child = 0; child < fixture.GetShape()->GetChildCount(); child++) {
            if (b2TestOverlap(fixture.GetAABB(child), box)) return true;
        }
        return false;
    }

    static bool has_contact(const b2Fixture& a, const b2Fixture& b) {
        for (const b2ContactEdge* edge = a.GetBody()->GetContactList(); edge; edge = edge->next) {
            const b2Fixture* first = edge->contact->GetFixtureA();
            const b2Fixture* second = edge->contact->GetFixtureB();
            if ((first == &a && second == &b) || (first == &b && second == &a)) return true;
        }
        return false;
    }

    MoonbeamCapture capture_;
    std::unordered_map<const b2Fixture*, Known> fixtures_;
    std::unordered_set<std::string> ids_;
    std::unordered_map<std::string, uint64_t> copies_;  // How often each name was found in use.
    uint64_t unnamed_count_ = 0;
    std::vector<double> points_;
    Nearby nearby_;
};

}  // namespace moonbeam

#endif
