// Two real collision bugs on Box2D, a cure, and a minute of healthy play, recorded for Moonbeam.
//
//     c++ -I app/recorders docs/examples/engines/box2d/main.cpp -lbox2d -o box2d-example
//     ./box2d-example seam|seam-fixed|tunnel|healthy [FILE]
//
// It prints what happened, and a sum of the final poses that is the same with and without a FILE.
#include <cmath>
#include <cstdio>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "moonbeam_box2d.hpp"

namespace {

constexpr int frames_per_second = 60;
constexpr float gravity = 10;
constexpr int velocity_iterations = 8;
constexpr int position_iterations = 3;

b2PolygonShape box(float width, float height, b2Vec2 centre = {0, 0}) {
    b2PolygonShape shape;
    shape.SetAsBox(width / 2, height / 2, centre, 0);
    return shape;
}

b2CircleShape circle(float radius, b2Vec2 centre = {0, 0}) {
    b2CircleShape shape;
    shape.m_radius = radius;
    shape.m_p = centre;
    return shape;
}

b2PolygonShape regular_polygon(int corners, float radius) {
    std::vector<b2Vec2> points;
    points.reserve(std::size_t(corners));
    for (int i = 0; i < corners; i++) {
        points.push_back(b2Mul(b2Rot(2 * b2_pi * float(i) / float(corners)), b2Vec2(radius, 0)));
    }
    b2PolygonShape shape;
    shape.Set(points.data(), corners);
    return shape;
}

struct Game {
    b2World world{b2Vec2(0, -gravity)};
    std::unique_ptr<moonbeam::Box2dRecorder> recorder;  // Null when nothing is recorded.

    b2Fixture* attach(b2Body* body, const std::string& name, const b2Shape& shape) {
        b2Fixture* fixture = body->CreateFixture(&shape, 1);
        if (recorder) recorder->name(fixture, name);
        return fixture;
    }

    b2Body* add(const std::string& name, b2BodyType type, b2Vec2 position, const b2Shape& shape) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = position;
        b2Body* body = world.CreateBody(&definition);
        attach(body, name, shape);
        return body;
    }

    // A frame is the poses from which a step starts.
    void step() {
        if (recorder) recorder->record(world);
        world.Step(1.0f / frames_per_second, velocity_iterations, position_iterations);
    }
};

// A box slides along a level floor without friction, so nothing should slow it.
void slide(Game& game, bool floor_is_chain) {
    constexpr int tiles = 6, frames = 100;
    constexpr float speed = 2.3f;
    if (floor_is_chain) {
        // A chain is solid to the right of its direction, so a floor runs from right to left.
        std::vector<b2Vec2> points;
        for (int i = tiles; i >= 0; i--) points.emplace_back(float(i), 0.0f);
        b2ChainShape floor;
        floor.CreateChain(points.data(), tiles + 1, {tiles + 1, 0}, {-1, 0});
        game.add("floor", b2_staticBody, {0, 0}, floor);
    } else {
        for (int i = 0; i < tiles; i++) {
            game.add("tile-" + std::to_string(i + 1), b2_staticBody, {float(i) + 0.5f, -0.5f}, box(1, 1));
        }
    }
    b2Body* hero = game.add("hero", b2_dynamicBody, {0.5f, 0.6f}, box(0.75f, 1));
    hero->SetFixedRotation(true);
    hero->GetFixtureList()->SetFriction(0);
    hero->SetLinearVelocity({speed, 0});
    for (int frame = 0; frame < frames; frame++) {
        const float before = hero->GetLinearVelocity().x;
        game.step();
        const float after = hero->GetLinearVelocity().x;
        if (before > speed / 2 && after < speed / 2) {
            std::printf("seam on frame %d: the hero's speed fell from %g to %g\n", frame, before, after);
        }
    }
    std::printf("the hero ends with a speed of %g\n", hero->GetLinearVelocity().x);
}

// Box2D sweeps a body against other dynamic bodies only after SetBullet(true), which this game forgets.
void shoot(Game& game) {
    constexpr int frames = 20;
    game.add("ground", b2_staticBody, {8, -0.5f}, box(18, 1));
    const b2Body* wall = game.add("wall", b2_dynamicBody, {8.4f, 1.515f}, box(0.125f, 3));
    b2Body* bullet = game.add("bullet", b2_dynamicBody, {0, 2}, circle(0.125f));
    bullet->SetLinearVelocity({48, 0});
    for (int frame = 0; frame < frames; frame++) {
        const bool was_before = bullet->GetPosition().x < wall->GetPosition().x;
        game.step();
        if (was_before && bullet->GetPosition().x > wall->GetPosition().x) {
            std::printf("tunnel on frame %d: the bullet is behind the wall at a speed of %g\n", frame + 1,
                        bullet->GetLinearVelocity().x);
        }
    }
}

struct NearestHit : b2RayCastCallback {
    const b2Fixture* fixture = nullptr;
    b2Vec2 point{0, 0};
    uint16 mask = 0xFFFF;

    float ReportFixture(b2Fixture* found, const b2Vec2& at, const b2Vec2&, float fraction) override {
        if (found->IsSensor() || (found->GetFilterData().categoryBits & mask) == 0) return -1;
        fixture = found;
        point = at;
        return fraction;
    }
};

// A room in which things fall, roll, stack, sleep, swing, come and go.
class Playground : b2ContactListener {
public:
    explicit Playground(Game& game) : game_(game) {
        game.world.SetContactListener(this);
        build_room();
        add_toys();
    }

    void play() {
        for (int frame = 0; frame < 60 * frames_per_second; frame++) {
            if (frame % frames_per_spawn == 0) spawn(frame / frames_per_spawn);
            if (frame % (4 * frames_per_second) == 0) jumper_->SetLinearVelocity({0, 8});
            if (frame % (5 * frames_per_second) == 0) send_home();
            lift_->SetLinearVelocity({0, std::sin(float(frame) / frames_per_second) / 2});
            look(frame);
            game_.step();
            sleeping_frames_ += top_crate_->IsAwake() ? 0 : 1;
        }
        std::printf("healthy: %d ray hits, %d sensor entries, %d disabled contacts, %d frames of sleep\n",
                    ray_hits_, sensor_entries_, disabled_contacts_, sleeping_frames_);
    }

private:
    static constexpr int frames_per_spawn = 45;
    static constexpr size_t most_spawned = 14;
    static constexpr uint16 room_category = 2, ghost_category = 4;

    void add_scenery(const std::string& name, b2Vec2 position, const b2Shape& shape, float angle = 0) {
        b2Body* body = game_.add(name, b2_staticBody, position, shape);
        body->SetTransform(position, angle);
        b2Filter filter;
        filter.categoryBits = room_category;
        body->GetFixtureList()->SetFilterData(filter);
    }

    void build_room() {
        const b2Vec2 corners[] = {{-14, 0}, {-14, 14}, {14, 14}, {14, 0}, {6, 0}, {2, -1}, {-2, -1}, {-6, 0}};
        b2ChainShape room;
        room.CreateLoop(corners, 8);
        add_scenery("room", {0, 0}, room);
        add_scenery("ramp", {-3, 5}, box(6, 0.5f), -0.3f);
        add_scenery("peg", {1.5f, 2.5f}, circle(0.5f));
        b2EdgeShape shelf;
        shelf.SetTwoSided({-1.5f, -0.4f}, {1.5f, 0.4f});
        add_scenery("shelf", {3.5f, 6}, shelf);
        game_.add("gate", b2_staticBody, {0, 0.5f}, box(2, 2))->GetFixtureList()->SetSensor(true);
        platform_ = game_.add("platform", b2_staticBody, {-12, 2}, box(2, 0.25f));
        lift_ = game_.add("lift", b2_kinematicBody, {-9, 1}, box(2, 0.25f));
    }

    void add_toys() {
        for (int i = 0; i < 4; i++) {
            top_crate_ = game_.add("crate", b2_dynamicBody, {12, 0.55f + 1.05f * float(i)}, box(1, 1));
        }
        game_.add("rider", b2_dynamicBody, {-9, 1.6f}, box(0.75f, 0.75f));
        jumper_ = game_.add("jumper", b2_dynamicBody, {-12, 0.5f}, box(0.5f, 0.75f));
        traveller_ = game_.add("traveller", b2_dynamicBody, {-5, 7}, circle(0.4f));

        b2Filter only_room;
        only_room.categoryBits = ghost_category;
        only_room.maskBits = room_category;
        game_.add("ghost", b2_dynamicBody, {5, 1}, circle(0.6f))->GetFixtureList()->SetFilterData(only_room);
        b2Filter twins;
        twins.groupIndex = -1;
        for (const float x : {9.0f, 9.25f}) {
            game_.add("twin", b2_dynamicBody, {x, 1}, box(0.75f, 0.75f))
                ->GetFixtureList()
                ->SetFilterData(twins);
        }

        // The arm overlaps its hub, and the joint lets it.
        b2RevoluteJointDef hinge;
        hinge.Initialize(game_.add("hub", b2_staticBody, {9, 10}, circle(0.3f)),
                         game_.add("arm", b2_dynamicBody, {10, 10}, box(2.5f, 0.25f)), {9, 10});
        game_.world.CreateJoint(&hinge);
    }

    void spawn(int number) {
        if (spawned_.size() == most_spawned) {
            if (game_.recorder) game_.recorder->forget(spawned_.front());
            game_.world.DestroyBody(spawned_.front());
            spawned_.pop_front();
        }
        const std::string name = "toy-" + std::to_string(number);
        const b2Vec2 position(float(number * 37 % 90) / 10 - 4.5f, 8);
        const b2CircleShape ball = circle(0.4f);
        const b2PolygonShape polygon = number % 4 == 1 ? box(1, 0.5f) : regular_polygon(3 + number % 5, 0.5f);
        const b2Shape& shape = number % 4 == 0 ? static_cast<const b2Shape&>(ball) : polygon;
        b2Body* toy = game_.add(name, b2_dynamicBody, position, shape);
        if (number % 4 == 1) game_.attach(toy, name + "-head", circle(0.35f, {0.5f, 0}));
        toy->SetAngularVelocity(float(number % 7 - 3));
        toy->GetFixtureList()->SetRestitution(0.3f);
        spawned_.push_back(toy);
    }

    void send_home() {
        for (b2Body* body : {traveller_, jumper_}) {
            body->SetTransform(body == jumper_ ? b2Vec2(-12, 0.5f) : b2Vec2(-5.5f, 6.6f), 0);
            body->SetAwake(true);
            if (game_.recorder) game_.recorder->teleported(body);
        }
        traveller_->SetLinearVelocity({0, 0});
    }

    // One ray sweeps the room, and one looks for scenery from inside the traveller.
    void look(int frame) {
        const b2Vec2 eye(0, 11);
        cast(eye, eye + b2Mul(b2Rot(float(frame) / 50), b2Vec2(13, 0)), 0xFFFF);
        cast(traveller_->GetPosition(), traveller_->GetPosition() - b2Vec2(0, 1),
             frame % 2 ? room_category : 0xFFFF);
    }

    void cast(b2Vec2 from, b2Vec2 to, uint16 mask) {
        NearestHit hit;
        hit.mask = mask;
        game_.world.RayCast(&hit, from, to);
        ray_hits_ += hit.fixture ? 1 : 0;
        if (game_.recorder) game_.recorder->ray(game_.world, from, to, hit.fixture, hit.point, mask);
    }

    void BeginContact(b2Contact* contact) override {
        sensor_entries_ += contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor() ? 1 : 0;
    }

    // The platform holds the jumper only once its feet are above it.
    void PreSolve(b2Contact* contact, const b2Manifold*) override {
        if (contact->GetFixtureA()->GetBody() != platform_ && contact->GetFixtureB()->GetBody() != platform_)
            return;
        if (jumper_->GetPosition().y > platform_->GetPosition().y + 0.45f) return;
        contact->SetEnabled(false);
        disabled_contacts_++;
    }

    Game& game_;
    b2Body *platform_{}, *lift_{}, *top_crate_{}, *jumper_{}, *traveller_{};
    std::deque<b2Body*> spawned_;
    int ray_hits_ = 0, sensor_entries_ = 0, disabled_contacts_ = 0, sleeping_frames_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
    const std::string scenario = argc > 1 ? argv[1] : "";
    if (scenario != "seam" && scenario != "seam-fixed" && scenario != "tunnel" && scenario != "healthy") {
        std::fputs("usage: box2d-example seam|seam-fixed|tunnel|healthy [FILE]\n", stderr);
        return 2;
    }
    Game game;
    if (argc > 2) game.recorder = std::make_unique<moonbeam::Box2dRecorder>(argv[2]);
    if (scenario == "healthy") {
        Playground(game).play();
    } else if (scenario == "tunnel") {
        shoot(game);
    } else {
        slide(game, scenario == "seam-fixed");
    }
    double sum = 0;
    for (const b2Body* body = game.world.GetBodyList(); body; body = body->GetNext()) {
        sum += double(body->GetPosition().x) + body->GetPosition().y + body->GetAngle();
    }
    std::printf("sum of the final poses: %.17g\n", sum);
    if (!game.recorder || !game.recorder->error()) return 0;
    std::fprintf(stderr, "%s\n", game.recorder->error());
    return 1;
}
