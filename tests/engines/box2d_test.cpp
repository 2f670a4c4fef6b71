// What the Box2D adapter writes in the cases that the example's play does not pin down.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "moonbeam_box2d.hpp"

namespace {

struct Scene {
    b2World world{b2Vec2(0, 0)};
    moonbeam::Box2dRecorder recorder{moonbeam::KeepLast{2}};
    std::string line;

    b2Body* ball(float x, const char* name = nullptr) {
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.position.x = x;
        b2Body* body = world.CreateBody(&definition);
        b2CircleShape shape;
        shape.m_radius = 0.5f;
        const b2Fixture* fixture = body->CreateFixture(&shape, 1);
        if (name) recorder.name(fixture, name);
        return body;
    }

    Scene& step() {
        world.Step(0.25f, 8, 0);
        return record();
    }

    // Reads the frame's line too.
    Scene& record() {
        if (!recorder.record(world) || !recorder.save("box2d.jsonl")) fail(recorder.error());
        std::ifstream file("box2d.jsonl");
        for (std::string next; std::getline(file, next);) line = next;
        return *this;
    }

    Scene& has(const std::string& text) {
        if (line.find(text) == std::string::npos) fail("missing: " + text);
        return *this;
    }

    Scene& lacks(const std::string& text) {
        if (line.find(text) != std::string::npos) fail("unwanted: " + text);
        return *this;
    }

    void fail(const std::string& reason) const {
        std::fprintf(stderr, "%s\n%s\n", reason.c_str(), line.c_str());
        std::exit(1);
    }
};

void contacts_belong_to_the_recorded_poses() {
    Scene scene;
    scene.ball(0, "still");
    scene.ball(1.25f, "moving")->SetLinearVelocity({-2, 0});
    scene.step().has(R"("position":[0.75,0])").has(R"("depth":0.25)");
}

void an_address_that_is_used_again_is_no_tunnel() {
    Scene scene;
    b2Body* body = scene.ball(0);
    scene.step().has(R"("id":"circle-1")");
    scene.recorder.forget(body);
    scene.world.DestroyBody(body);
    body = scene.ball(1);
    scene.step().has(R"("removed":["circle-1"])").has(R"("id":"circle-2")");
    scene.world.DestroyBody(body);
    scene.ball(50);
    scene.step().has(R"("teleport":true)");
}

void names_stay_apart_and_outlast_a_disabled_body() {
    Scene scene;
    scene.ball(0, "coin");
    b2Body* second = scene.ball(3, "coin");
    scene.step().has(R"("id":"coin")").has(R"("id":"coin-2")");
    second->SetEnabled(false);
    scene.step().has(R"("removed":["coin-2"])");
    second->SetEnabled(true);
    scene.step().has(R"("id":"coin-2")");
    second->SetTransform({4, 0}, 0);
    scene.recorder.teleported(second);
    scene.step().has(R"("teleport":true)");
    scene.step().lacks("teleport");
}

void the_games_own_filter_is_recorded() {
    struct RefuseAll : b2ContactFilter {
        bool ShouldCollide(b2Fixture*, b2Fixture*) override { return false; }
    } filter;
    Scene scene;
    scene.world.SetContactFilter(&filter);
    scene.ball(0, "a");
    scene.ball(0.5f, "b");
    scene.step().has(R"("contacts":[],"ignored":[["a","b"]])");
}

// This is a bug of the game's, which the audit has to see.
void a_shape_that_grew_behind_the_broad_phase_is_not_excused() {
    Scene scene;
    b2Body* body = scene.ball(0);
    scene.ball(3);
    body->SetAwake(false);
    body->GetFixtureList()->GetShape()->m_radius = 4;
    scene.step().has(R"("radius":4)").has(R"("contacts":[])").lacks("ignored");
}

// Recorded before its step, the game's change has not reached Box2D's contacts yet.
void a_pair_that_no_step_has_seen_is_not_blamed() {
    for (const std::string change : {"moved", "enabled", "unmasked"}) {
        Scene scene;
        scene.ball(0, "a");
        b2Body* body = scene.ball(change == "moved" ? 3 : 0.5f, "b");
        b2Filter filter;
        filter.maskBits = change == "unmasked" ? 0 : filter.maskBits;
        body->GetFixtureList()->SetFilterData(filter);
        body->SetEnabled(change != "enabled");
        scene.step();
        body->SetEnabled(true);
        body->SetTransform({0.5f, 0}, 0);
        body->GetFixtureList()->SetFilterData(b2Filter());
        scene.record().has(R"("ignored":[["a","b"]])");
    }
}

}  // namespace

int main() {
    contacts_belong_to_the_recorded_poses();
    an_address_that_is_used_again_is_no_tunnel();
    names_stay_apart_and_outlast_a_disabled_body();
    the_games_own_filter_is_recorded();
    a_pair_that_no_step_has_seen_is_not_blamed();
    a_shape_that_grew_behind_the_broad_phase_is_not_excused();
}
