// Runs the recorders' snippets as the docs print them. Each writes game.jsonl, which is then renamed.

#include <cstdio>

#include "moonbeam_box2d.hpp"

namespace {

// A hero who stands a little way into a floor.
struct Box2dGame {
    b2World world{b2Vec2(0, -10)};
    b2Fixture* floor_fixture = add_box(b2_staticBody, 0);
    b2Fixture* hero_fixture = add_box(b2_dynamicBody, 1.99F);
    float time_step = 1.0F / 60;

    b2Fixture* add_box(b2BodyType type, float y) {
        b2BodyDef body;
        body.type = type;
        body.position.Set(0, y);
        b2PolygonShape box;
        box.SetAsBox(1, 1);
        return world.CreateBody(&body)->CreateFixture(&box, 1);
    }

    void as_in_recorders() {
#include "recorders-2.inc"
    }

    void as_in_captures() {
        world.Step(time_step, 8, 3);
#include "captures-1.inc"
    }
};

void own_collision_code() {
    const double floor_corners[] = {0, -1, 9, -1, 9, 0, 0, 0};
    const double corners[] = {0, 0, 1, 0, 1, 2, 0, 2};
    const double x = 3;
    const double y = -0.25;
    const double normal[] = {0, 1};
    const double depth = 0.25;
#include "recorders-1.inc"
}

}  // namespace

int main() {
    own_collision_code();
    if (std::rename("game.jsonl", "snippet-c.jsonl") != 0) return 1;
    Box2dGame().as_in_recorders();
    if (std::rename("game.jsonl", "snippet-box2d.jsonl") != 0) return 1;
    Box2dGame().as_in_captures();
    return std::rename("game.jsonl", "snippet-tutorial.jsonl");
}
