#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "core/io/capture/capture_reader.hpp"
#include "tests/support/captures.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

constexpr std::string_view fixed_in_place = R"(, "static": true)";
constexpr std::string_view small_ball = R"("points": [[0, 0]], "radius": 0.1)";
constexpr std::string_view small_crate = R"("points": [[-0.1, -0.1], [0.1, -0.1], [0.1, 0.1], [-0.1, 0.1]])";
constexpr std::string_view bare_point = R"("points": [[0, 0]])";

/// A hero's flight past a partition along x = 0, which ends above a floor whose top is at y = 0.
struct PartitionScene {
    std::vector<Vec2> path;
    std::string_view hero = small_ball;
    double gap = 0.6;
    std::string floor_keys = std::string(fixed_in_place);
    std::vector<std::string> more_shapes = {};
    std::string last_frame_keys = {};
    bool has_floor = true;
    double angle = 0;  ///< Of the whole scene.

    std::string findings() const { return findings_in(text()); }
    std::string text() const {
        const std::string turned = fmt::format(R"(, "angle": {})", angle);
        std::vector<std::string> shapes = more_shapes;
        shapes.push_back(
            box_json("partition", {{-0.05, gap}, {0.05, 40}}, std::string(fixed_in_place) + turned));
        if (has_floor) shapes.push_back(box_json("floor", {{-40, -1}, {40, 0}}, floor_keys + turned));
        shapes.push_back(fmt::format(R"({{"id": "hero", {}{}, {}}})", hero, turned, position_key(0)));
        std::vector<std::string> frames{fmt::format(R"("shapes": [{}])", fmt::join(shapes, ", "))};
        for (std::size_t i = 1; i < path.size(); ++i)
            frames.push_back(fmt::format(R"("shapes": [{{"id": "hero", {}}}])", position_key(i)));
        frames.back() += last_frame_keys;
        return capture_of(frames);
    }
    std::string position_key(std::size_t frame) const {
        const Vec2 place = rotated(path[frame], direction_of(angle));
        return fmt::format(R"("position": [{}, {}])", place.x, place.y);
    }
    std::string tunnel_at_the_end() const { return fmt::format("{} tunnel hero partition", path.size() - 1); }
};

// The closed form of a bounce off the floor under the partition, at `time` within the last frame.
std::vector<Vec2> bouncing_path(Vec2 velocity, double time, double restitution, int earlier_frames,
                                double height = 0.1) {
    const Vec2 bounce{0, height};
    std::vector<Vec2> path;
    for (int frame = -earlier_frames; frame <= 0; ++frame) path.push_back(bounce + velocity * (frame - time));
    path.push_back(bounce + Vec2{velocity.x, -velocity.y * restitution} * (1 - time));
    return path;
}

TEST_CASE("a bounce round the end of a partition is no tunnel unless there is nothing to bounce off") {
    Random random(25);
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        const Vec2 velocity = direction_of(-random.between(30, 55)) * random.between(10, 20);
        const std::string_view hero = std::array{small_ball, small_crate, bare_point}[random.below(3)];
        PartitionScene scene{bouncing_path(velocity, random.between(0.3, 0.7), random.between(0.5, 1),
                                           round % 4, hero == bare_point ? 0 : 0.1),
                             hero};
        scene.angle = random.between(0, 360);
        CHECK(scene.findings() == "");
        scene.has_floor = false;
        CHECK(scene.findings() == scene.tunnel_at_the_end());
        scene.has_floor = true;
        scene.gap = hero == bare_point ? 0 : 0.15;
        CHECK(scene.findings() == scene.tunnel_at_the_end());
    }
}

TEST_CASE("a bullet that flies straight on through a partition has tunnelled although a bounce would fit") {
    Random random(26);
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round);
        const Vec2 velocity = direction_of(random.between(-3, 3)) * random.between(5, 10);
        const Vec2 start = Vec2{0, random.between(0.8, 1.5)} - velocity * random.between(0.2, 0.8);
        PartitionScene scene{{start - velocity, start, start + velocity}};
        scene.angle = random.between(0, 360);
        CHECK(scene.findings() == "2 tunnel hero partition");
    }
}

TEST_CASE("no bounce leads through a wall that divides a closed room") {
    const std::string room =
        R"({"id": "room", "points": [[-9, 0], [9, 0], [9, 6], [-9, 6], [-9, 0]], "chain": true, "static": true})";
    Random random(27);
    const auto place = [&](double side) {
        return Vec2{side * random.between(0.5, 8), random.between(0.5, 5.5)};
    };
    for (int round = 0; round < 16; ++round) {
        CAPTURE(round);
        PartitionScene scene{.gap = 0, .more_shapes = {room}, .has_floor = false};
        for (int frame = 0; frame <= round % 4; ++frame) scene.path.push_back(place(-1));
        scene.path.push_back(place(1));
        CHECK(scene.findings() == scene.tunnel_at_the_end());
    }
}

// Where a ball is that bounces to and fro between `low` and `high`, and would otherwise be at `free`.
double folded_between(double free, double low, double high) {
    return low + std::abs(std::remainder(free - low, 2 * (high - low)));
}

TEST_CASE("a ball that flies round a room tunnels when it crosses the partition and not when it goes under") {
    const std::string room =
        R"({"id": "room", "points": [[-6, 0], [6, 0], [6, 8], [-6, 8], [-6, 0]], "chain": true, "static": true})";
    constexpr int frames = 30;
    constexpr int samples = 200;
    constexpr double gap = 1;
    Random random(28);
    int bounces = 0;
    int crossings = 0;
    int excused = 0;
    for (int round = 0; round < 100; ++round) {
        const Vec2 start = random.point(1, 5);
        const Vec2 velocity = direction_of(random.between(0, 360)) * random.between(2, 6);
        const auto at = [&](double time) {
            const Vec2 free = start + velocity * time;
            return Vec2{folded_between(free.x, -5.9, 5.9), folded_between(free.y, 0.1, 7.9)};
        };
        PartitionScene scene{.gap = gap, .more_shapes = {room}, .has_floor = false};
        for (int frame = 0; frame <= frames; ++frame) scene.path.push_back(at(frame));
        const std::vector<AuditFinding> findings = audit_of(parse_capture(scene.text()).capture).findings;
        for (int frame = 4; frame <= frames; ++frame) {
            CAPTURE(round);
            CAPTURE(frame);
            const Vec2 from = at(frame - 1);
            const Vec2 to = at(frame);
            if (from.x * to.x > 0 || std::min(std::abs(from.x), std::abs(to.x)) < 0.2) continue;
            double highest = 0;  // While it is level with the partition.
            for (int sample = 0; sample < samples; ++sample) {
                const Vec2 place = at(frame - 1.0 * sample / samples);
                if (std::abs(place.x) < 0.18) highest = std::max(highest, place.y);
            }
            const bool is_reported = std::ranges::any_of(findings, [&](const AuditFinding& finding) {
                return finding.frame <= frame && frame <= finding.last_frame;
            });
            if (highest < gap - 0.1) {
                CHECK_FALSE(is_reported);
                bounces += lerp(from, to, from.x / (from.x - to.x)).y > gap ? 1 : 0;
            } else if (highest > gap + 1) {
                excused += is_reported ? 0 : 1;
                ++crossings;
            }
        }
    }
    CHECK(bounces > 0);
    // Just after a bounce the heading is not known, and now and then a way under the partition fits as well.
    CHECK(excused * 100 < crossings);
}

TEST_CASE("a bounce has to fit the speed that a shape had") {
    CHECK(PartitionScene{{{-6, 6.1}, {-2, 2.1}, {2, 2.1}}}.findings() == "");
    CHECK(PartitionScene{{{-5, 5.1}, {-2, 2.1}, {2, 2.1}}}.findings() == "2 tunnel hero partition");
    // With no speed to go by, a long way round is too far-fetched.
    CHECK(PartitionScene{.path = {{-1, 4.1}, {1, 4.1}}, .gap = 2}.findings() == "1 tunnel hero partition");
    CHECK(PartitionScene{.path = {{-3, 12.1}, {-1, 4.1}, {1, 4.1}}, .gap = 2}.findings() == "");
}

TEST_CASE("a shape may slide after a bounce and leaves steeply only from a contact that the game lists") {
    CHECK(PartitionScene{{{-6, 12.1}, {-2, 4.1}, {1.5, 0.1}}}.findings() == "");
    PartitionScene bumped{{{-14, 3.6}, {-6, 1.6}, {0.6, 2}}};
    bumped.gap = 0.9;
    CHECK(bumped.findings() == "2 tunnel hero partition");
    bumped.last_frame_keys = R"(, "contacts": [{"a": "floor", "b": "hero"}])";
    CHECK(bumped.findings().find("tunnel") == std::string::npos);
}

TEST_CASE("nothing bounces off what lets it through") {
    const auto with_floor = [](std::string_view keys, std::string_view last_frame_keys = {}) {
        PartitionScene scene{bouncing_path({4, -4}, 0.5, 1, 1)};
        scene.floor_keys += keys;
        scene.last_frame_keys = last_frame_keys;
        return scene.findings();
    };
    CHECK(with_floor(R"(, "facing": [0, 1])") == "");
    CHECK(with_floor(R"(, "facing": [0, -1])") == "2 tunnel hero partition");
    CHECK(with_floor(R"(, "sensor": true)") == "2 tunnel hero partition");
    CHECK(with_floor(R"(, "mask": 0)") == "2 tunnel hero partition");
    CHECK(with_floor("", R"(, "ignored": [["hero", "floor"]])") == "2 tunnel hero partition");
}

TEST_CASE("a bounce is found after another bounce and in a corner and off the solid itself") {
    // Off a wall at (-4, 4.1) in the frame before, so that step shows neither the heading nor the speed.
    PartitionScene twice{{{-0.5, 7.6}, {-3.5, 4.6}, {-1.5, 1.6}, {1.5, 1.6}}};
    twice.more_shapes = {box_json("wall", {{-5, 0}, {-4.1, 9}}, fixed_in_place)};
    CHECK(twice.findings() == "");

    // Off the floor at (0, 0.1), and then off a wall at (2, 2.1).
    PartitionScene corner{{{-8, 8.1}, {-2, 2.1}, {0.5, 3.6}}};
    corner.more_shapes = {box_json("wall", {{2.1, 0}, {3, 9}}, fixed_in_place)};
    CHECK(corner.findings() == "");

    const std::string cave = R"({"id": "cave", "points": [[0, 0.6], [0, 9], [-9, 9], [-9, 0], [9, 0]],)"
                             R"( "chain": true, "static": true})";
    const auto in_the_cave = [&](Vec2 first) {
        return findings_in(
            capture_of({fmt::format(R"("shapes": [{}, {}])", cave, ball_json("hero", first, 0.1)),
                        R"("shapes": [{"id": "hero", "position": [-2, 2.1]}])",
                        R"("shapes": [{"id": "hero", "position": [2, 2.1]}])"}));
    };
    CHECK(in_the_cave({-6, 6.1}) == "");
    CHECK(in_the_cave({-6, 2.1}) == "2 tunnel hero cave");
}

}  // namespace
}  // namespace moonbeam::test
