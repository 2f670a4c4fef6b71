#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "core/io/capture/capture_reader.hpp"
#include "tests/support/captures.hpp"
#include "tests/support/plain_scan.hpp"
#include "tests/support/shapes.hpp"

namespace moonbeam::test {
namespace {

constexpr std::string_view is_static = R"(, "static": true)";

std::string shapes_key(const std::vector<std::string>& shapes) {
    return fmt::format(R"("shapes": [{}])", fmt::join(shapes, ", "));
}

std::string hero_at(Vec2 position, std::string_view more = {}) {
    return fmt::format(R"("shapes": [{{"id": "hero", "position": [{}, {}]{}}}])", position.x, position.y,
                       more);
}

std::string touching(std::string_view solid, std::string_view keys) {
    return fmt::format(R"({{"a": "{}", "b": "hero"{}{}}})", solid, keys.empty() ? "" : ", ", keys);
}

std::string listing(const std::vector<std::string>& contacts) {
    return fmt::format(R"(, "contacts": [{}])", fmt::join(contacts, ", "));
}

// A ball of radius 0.5 that is 0.1 into a floor whose top is at y = 0.
std::string on_a_floor(const std::string& answers, std::string_view floor_keys = {},
                       std::string_view hero_keys = {}) {
    return findings_in(capture_of(
        {shapes_key({box_json("floor", {{-5, -1}, {5, 0}}, std::string(is_static) + std::string(floor_keys)),
                     ball_json("hero", {0, 0.4}, 0.5, hero_keys)}) +
         answers}));
}

TEST_CASE("the audit names each wrong answer about a contact and accepts the right ones") {
    const auto answering = [](std::string_view keys) {
        return on_a_floor(listing({touching("floor", keys)}));
    };
    CHECK(answering(R"("normal": [0, 1], "depth": 0.1)").empty());
    CHECK(answering(R"("depth": 0.10009)").empty());
    CHECK(answering("").empty());
    CHECK(on_a_floor(R"(, "contacts": [{"a": "hero", "b": "floor", "normal": [0, -1], "depth": 0.1}])")
              .empty());
    CHECK(on_a_floor("").empty());
    CHECK(on_a_floor(listing({})) == "0 missed-contact floor hero");
    CHECK(answering(R"("normal": [0, -1], "depth": 0.1)") == "0 wrong-normal floor hero");
    CHECK(answering(R"("normal": [0.6, 0.8])") == "0 wrong-normal floor hero");
    CHECK(answering(R"("normal": [0, 0])") == "0 wrong-normal floor hero");
    CHECK(answering(R"("normal": [0, 1], "depth": 0.1002)") == "0 wrong-depth floor hero");
    CHECK(answering(R"("normal": [0, 2], "depth": 0.1)") == "0 wrong-depth floor hero");
    CHECK(answering(R"("depth": 0)") == "0 wrong-depth floor hero");
    CHECK(answering(R"("normal": [nan, 1])") == "0 not-a-number floor hero");
    CHECK(on_a_floor(listing({touching("floor", "")}), R"(, "position": [0, -0.1002])") ==
          "0 false-contact floor hero");
    CHECK(on_a_floor(listing({touching("floor", "")}), R"(, "position": [0, -0.10009])").empty());
    CHECK(on_a_floor(listing({}), R"(, "position": [0, -0.09991])").empty());
}

TEST_CASE("either of two equally short ways out is right") {
    const auto pushed = [](std::string_view normal) {
        return findings_in(capture_of(
            {shapes_key({box_json("a", {{0, 0}, {1, 1}}), box_json("hero", {{0.75, 0.75}, {2, 2}})}) +
             listing({touching("a", fmt::format(R"("normal": {}, "depth": 0.25)", normal))})}));
    };
    CHECK(pushed("[1, 0]").empty());
    CHECK(pushed("[0, 1]").empty());
    CHECK(pushed("[0.7071, 0.7071]") == "0 wrong-normal a hero");
}

TEST_CASE("what an engine lets pass or pads raises no alarm") {
    const std::string none = listing({});
    CHECK(on_a_floor(none, "", is_static).empty());
    CHECK(on_a_floor(none, R"(, "sensor": true)").empty());
    CHECK(on_a_floor(none, R"(, "body": 7)", R"(, "body": 7)").empty());
    CHECK(on_a_floor(none, R"(, "category": 2)", R"(, "mask": 5)").empty());
    CHECK(on_a_floor(none, R"(, "group": -1)", R"(, "group": -1)").empty());
    CHECK(on_a_floor(none, R"(, "group": 1, "mask": 0)", R"(, "group": 1)") == "0 missed-contact floor hero");
    CHECK(on_a_floor(none + R"(, "ignored": [["hero", "floor"]])").empty());
    const std::string skinned = R"(, "skin": 0.02, "position": [0, -0.11])";
    CHECK(on_a_floor(none, skinned).empty());
    CHECK(on_a_floor(listing({touching("floor", R"("depth": 0.01)")}), skinned).empty());
    CHECK(on_a_floor(listing({touching("floor", R"("depth": -0.01)")}), skinned) ==
          "0 wrong-depth floor hero");
    CHECK(on_a_floor(listing({touching("floor", R"("depth": 0.03)"), touching("floor", R"("depth": 0.1)")}))
              .empty());
}

TEST_CASE("between two corners an engine with skins may measure along a face") {
    const auto with_depth = [](double depth) {
        return findings_in(capture_of(
            {shapes_key(
                 {box_json("a", {{-1, -1}, {0, 0}}, R"(, "skin": 0.01)"),
                  R"({"id": "hero", "points": [[0.016, 0.016], [1, 0.016], [0.016, 1]], "skin": 0.01})"}) +
             listing({touching("a", fmt::format(R"("normal": [1, 0], "depth": {})", depth))})}));
    };
    CHECK(with_depth(0.004).empty());
    CHECK(with_depth(0.1) == "0 wrong-depth a hero");
}

TEST_CASE("a normal along a concave shape's inner cut is wrong and one for each wall of a corner is right") {
    const auto in_an_ell = [](Vec2 ball, const std::vector<std::string>& contacts) {
        return findings_in(capture_of(
            {shapes_key(
                 {R"({"id": "ell", "points": [[0, 0], [10, 0], [10, 4], [4, 4], [4, 10], [0, 10]], "static": true})",
                  ball_json("hero", ball, 0.5)}) +
             listing(contacts)}));
    };
    CHECK(in_an_ell({2, 2}, {touching("ell", R"("normal": [-1, 0], "depth": 2.5)")}).empty());
    const std::string along_the_cut = touching("ell", R"("normal": [-0.70710678, 0.70710678], "depth": 0.5)");
    CHECK(in_an_ell({2, 2}, {along_the_cut}) == "0 wrong-normal ell hero");
    CHECK(in_an_ell({2, 2}, {along_the_cut, along_the_cut}) == "0 wrong-normal ell hero");
    const std::string up = touching("ell", R"("normal": [0, 1], "depth": 0.1)");
    CHECK(in_an_ell({4.4, 4.4}, {up, touching("ell", R"("normal": [1, 0], "depth": 0.1)")}).empty());
    CHECK(in_an_ell({4.4, 4.4}, {up}) == "0 wrong-normal ell hero");
}

TEST_CASE("a seam is a normal from a covered edge and not from a step or a wall") {
    const auto walking = [](const Bounds& next, const std::string& hero, std::string_view normal,
                            const std::string& more = {}) {
        std::vector<std::string> shapes{box_json("tile", {{-2, -1}, {0, 0}}, is_static),
                                        box_json("next", next, is_static), hero};
        std::vector<std::string> contacts{touching("tile", R"("normal": [0, 1])"),
                                          touching("next", fmt::format(R"("normal": {})", normal))};
        if (!more.empty()) {
            shapes.push_back(more);
            contacts.push_back(touching("wall", R"("normal": [-1, 0])"));
        }
        return findings_in(capture_of({shapes_key(shapes) + listing(contacts)}));
    };
    const Bounds flush{{0, -1}, {2, 0}};
    const std::string crate = box_json("hero", {{-0.99, -0.05}, {0.01, 1}});
    CHECK(walking(flush, crate, "[-1, 0]") == "0 seam next hero");
    CHECK(walking({{0, -1}, {2, 0.01}}, crate, "[-1, 0]").empty());
    CHECK(walking(flush, crate, "[-1, 0]", box_json("wall", {{0, 0}, {2, 2}}, is_static)).empty());
    CHECK(walking(flush, box_json("hero", {{-0.5, -0.05}, {0.5, 1}}), "[0, 1]").empty());
    CHECK(walking(flush, box_json("hero", {{-0.5, -0.05}, {0.5, 1}}), "[0, -1]") ==
          "0 wrong-normal next hero");
    const std::string capsule =
        R"({"id": "hero", "points": [[0, 0], [0, 1]], "radius": 0.6, "position": [-0.3, 0.4]})";
    CHECK(walking(flush, capsule, "[-0.6, 0.8]") == "0 seam next hero");
}

TEST_CASE("a game that treats its tiles as one surface raises no alarm") {
    const auto with_next = [](const std::string& hero, const std::vector<std::string>& contacts) {
        return findings_in(capture_of({shapes_key({box_json("tile", {{-2, -1}, {0, 0}}, is_static),
                                                   box_json("next", {{0, -1}, {2, 0}}, is_static), hero}) +
                                       listing(contacts)}));
    };
    const std::string up = R"("normal": [0, 1], "depth": 0.05)";
    for (const std::string& hero :
         {box_json("hero", {{-0.99, -0.05}, {0.01, 1}}), box_json("hero", {{-1, -0.05}, {0, 1}}),
          ball_json("hero", {-0.1, 0.45}, 0.5), ball_json("hero", {-0.02, 0.45}, 0.5)}) {
        CAPTURE(hero);
        CHECK(with_next(hero, {touching("tile", up), touching("next", up)}).empty());
        CHECK(with_next(hero, {touching("tile", up)}).empty());
        CHECK(mentions(
            with_next(hero, {touching("tile", up), touching("next", R"("normal": [0, 1], "depth": 0.5)")}),
            "0 wrong-"));
        CHECK(mentions(with_next(hero, {}), "0 missed-contact tile hero"));
    }
    CHECK(with_next(box_json("hero", {{-0.5, -0.05}, {0.5, 1}}), {touching("tile", up)}) ==
          "0 missed-contact next hero");
}

TEST_CASE("a tunnel goes right through and a jump or a skim does not") {
    const auto flying = [](Vec2 from, Vec2 to, const std::string& more = R"(, "contacts": [])",
                           std::string_view hero_keys = {}, std::string_view wall_keys = {}) {
        return findings_in(capture_of(
            {shapes_key(
                 {box_json("wall", {{0, -2}, {0.1, 2}}, std::string(is_static) + std::string(wall_keys)),
                  box_json("hero", {{-0.2, -0.2}, {0.2, 0.2}},
                           fmt::format(R"(, "position": [{}, {}])", from.x, from.y))}),
             hero_at(to, hero_keys) + more}));
    };
    CHECK(flying({-1, 0}, {1, 0}) == "1 tunnel hero wall");
    CHECK(flying({-0.2, 0}, {0.3, 0}) == "1 tunnel hero wall");
    CHECK(flying({-1, 2.05}, {1, 2.05}) == "1 tunnel hero wall");
    CHECK(flying({-1, 0}, {1, 0}, "") == "1 tunnel hero wall");
    CHECK(flying({-1, 0}, {0.1, 0}) == "1 missed-contact wall hero");
    CHECK(flying({-1, 0}, {1, 0}, "", R"(, "teleport": true)").empty());
    CHECK(flying({-1, 2.2}, {1, 2.2}).empty());
    CHECK(flying({-1, 2.199}, {1, 2.199}).empty());
    CHECK(flying({-1, 1.3}, {0.5, 2.8}).empty());
    CHECK(flying({-1, 0}, {1, 0}, "", "", R"(, "facing": [1, 0])").empty());
    CHECK(flying({1, 0}, {-1, 0}, "", "", R"(, "facing": [1, 0])") == "1 tunnel hero wall");
}

TEST_CASE("a shape that rests in a floor and is then below it has tunnelled") {
    const auto next_at = [](Vec2 place) {
        return findings_in(capture_of({shapes_key({box_json("floor", {{-5, -0.1}, {5, 0}}, is_static),
                                                   ball_json("hero", {0, 0.49}, 0.5)}) +
                                           listing({touching("floor", "")}),
                                       hero_at(place) + listing({})}));
    };
    CHECK(next_at({0, -1}) == "1 tunnel hero floor");
    CHECK(next_at({0, 2}).empty());
    CHECK(next_at({7, 0.49}).empty());
}

TEST_CASE("a box that jumps a tilted wall has tunnelled") {
    CHECK(findings_in(capture_of(
              {shapes_key({box_json("wall", {{-20, 0}, {20, 0.2}}, R"(, "angle": 30, "static": true)"),
                           box_json("hero", {{-0.5, -0.5}, {0.5, 0.5}}, R"(, "position": [-2, -4])")}),
               hero_at({-1, 7})})) == "1 tunnel hero wall");
}

TEST_CASE(
    "a ball that is pushed out along its normal has not tunnelled although it sweeps over a plank's middle") {
    const auto next_at = [](Vec2 place) {
        return findings_in(capture_of(
            {shapes_key({box_json("plank", {{-25, -10}, {25, 10}}), ball_json("hero", {17, 12}, 20)}) +
                 listing({touching("plank", R"("normal": [0, 1], "depth": 18)")}),
             hero_at(place) + listing({})}));
    };
    CHECK(next_at({-10, 31}).empty());
    CHECK(next_at({-10, -31}) == "1 tunnel hero plank");
}

TEST_CASE("tunnels are found for points through segments and for turning and redrawn shapes") {
    const std::string wall = R"({"id": "wall", "points": [[0, -2], [0, 2]], "static": true})";
    CHECK(findings_in(capture_of({shapes_key({wall, ball_json("hero", {-1, 0}, 0)}), hero_at({1, 0})})) ==
          "1 tunnel hero wall");
    CHECK(findings_in(capture_of({shapes_key({wall, box_json("hero", {{-2, 0}, {-1, 1}})}),
                                  shapes_key({box_json("hero", {{1, 0}, {2, 1}})})})) ==
          "1 tunnel hero wall");
    const auto swinging = [](double from, double to) {
        return findings_in(capture_of(
            {shapes_key({box_json("bat", {{0, -0.1}, {5, 0.1}}, fmt::format(R"(, "angle": {})", from)),
                         ball_json("ball", {-4, 0}, 0.2)}),
             fmt::format(R"("shapes": [{{"id": "bat", "angle": {}}}])", to)}));
    };
    CHECK(swinging(150, 210) == "1 tunnel bat ball");
    CHECK(swinging(359, 1).empty());
}

TEST_CASE("a one-way platform lets a shape up through it and has to catch it on the way down") {
    const std::string none = listing({});
    CHECK(
        findings_in(capture_of(
            {shapes_key({R"({"id": "ledge", "points": [[3, 0], [-3, 0]], "one_sided": true, "static": true})",
                         ball_json("hero", {0, -0.6}, 0.5)}) +
                 none,
             hero_at({0, -0.2}) + none, hero_at({0, 0.3}) + none, hero_at({0, 0.7}) + none,
             hero_at({0, 0.4}) + none})) == "4 missed-contact ledge hero");
}

TEST_CASE("a ray has to name the nearest hit and may go either way on a graze") {
    const auto casting = [](std::string_view ray) {
        return on_a_floor(fmt::format(R"(, "rays": [{{{}}}])", ray));
    };
    const std::string down = R"("from": [0, 3], "to": [0, -3], )";
    CHECK(casting(down + R"("hit": "hero", "point": [0, 0.9])").empty());
    CHECK(casting(down + R"("hit": "floor")") == "0 wrong-ray floor hero");
    CHECK(casting(down + R"("hit": null)") == "0 wrong-ray hero");
    CHECK(casting(down + R"("hit": "hero", "point": [0, -0.1])") == "0 wrong-ray hero");
    CHECK(casting(down + R"("hit": "floor", "ignore": ["hero"])").empty());
    CHECK(casting(down + R"("hit": null, "mask": 2)").empty());
    CHECK(casting(R"("from": [3, 3], "to": [3, 1], "hit": "floor")") == "0 wrong-ray floor");
    for (const std::string_view hit : {"floor", "hero"}) {
        CHECK(casting(fmt::format(R"("from": [0.5, 3], "to": [0.5, -3], "hit": "{}")", hit)).empty());
        CHECK(casting(fmt::format(R"("from": [0, 0.4], "to": [0, -3], "hit": "{}")", hit)).empty());
    }
}

TEST_CASE("repeats on frames in a row are folded and broken shapes are findings") {
    const std::string none = R"("contacts": [])";
    CHECK(findings_in(
              capture_of({shapes_key({ball_json("a", {0, 0}, 1), ball_json("hero", {1, 0}, 1)}) + ", " + none,
                          none, none, hero_at({5, 0}) + ", " + none, hero_at({1, 0}) + ", " + none,
                          R"("shapes": [{"id": "hero", "position": [-nan(ind), 0]}], )" + none,
                          R"("removed": ["hero"], "contacts": [{"a": "a", "b": "hero"}])",
                          R"("shapes": [{"id": "bow", "points": [[0, 0], [1, 1], [1, 0], [0, 1]]}])"})) ==
          "0-2 missed-contact a hero; 4 missed-contact a hero; 5 not-a-number hero; 6 false-contact a hero; "
          "7 bad-shape bow");
}

std::string random_shape_json(std::size_t id, const Collider& shape, bool is_new, bool stands) {
    std::vector<std::string> points;
    for (const Vec2 point : shape.geometry().points)
        points.push_back(fmt::format("[{}, {}]", point.x, point.y));
    const std::string described =
        fmt::format(R"(, "points": [{}], "radius": {}, "chain": {}, "static": {})", fmt::join(points, ", "),
                    shape.radius(), shape.geometry().chain, stands);
    return fmt::format(R"({{"id": {}, "teleport": true, "position": [{}, {}], "angle": {}{}}})", id,
                       shape.transform().position.x, shape.transform().position.y, shape.transform().angle,
                       is_new ? described : "");
}

TEST_CASE("among shapes that come and go and rest the audit misses no overlap that brute force finds") {
    constexpr std::size_t count = 24;
    constexpr std::size_t statics = 6;
    Random random(6);
    std::vector<std::optional<Collider>> shapes(count);
    std::vector<std::string> frames;
    std::set<std::tuple<std::int64_t, std::string, std::string>> expected;
    for (std::int64_t frame = 0; frame < (under_sanitizer ? 30 : 200); ++frame) {
        std::vector<std::string> changes;
        std::vector<std::size_t> removed;
        for (std::size_t id = 0; id < count; ++id) {
            if (random.below(6) != 0) continue;
            if (shapes[id] && random.below(4) == 0) {
                removed.push_back(id);
                shapes[id].reset();
                continue;
            }
            const bool is_new = !shapes[id];
            shapes[id] = is_new ? random_collider(random, 6)
                                : shapes[id]->placed({random.point(-6, 6), random.between(0, 360)});
            changes.push_back(random_shape_json(id, *shapes[id], is_new, id < statics));
        }
        frames.push_back(fmt::format(R"({}, "removed": [{}], "contacts": [])", shapes_key(changes),
                                     fmt::join(removed, ", ")));
        for (std::size_t b = statics; b < count; ++b) {
            for (std::size_t a = 0; a < b && shapes[b]; ++a) {
                if (shapes[a] && depth_at_least(plain_shape(*shapes[a]), plain_shape(*shapes[b])) > 0)
                    expected.emplace(frame, std::min(std::to_string(a), std::to_string(b)),
                                     std::max(std::to_string(a), std::to_string(b)));
            }
        }
    }
    Capture capture = parse_capture(capture_of(frames)).capture;
    capture.header.tolerance = 0;
    decltype(expected) found;
    for (const AuditFinding& finding : audit_of(capture).findings) {
        CHECK(finding.kind == FindingKind::missed_contact);
        const auto [a, b] =
            std::minmax(capture.ids()[finding.shapes.at(0)].text, capture.ids()[finding.shapes.at(1)].text);
        for (std::int64_t frame = finding.frame; frame <= finding.last_frame; ++frame)
            found.emplace(frame, a, b);
    }
    CHECK(expected.size() > frames.size());
    CHECK(found == expected);
}

}  // namespace
}  // namespace moonbeam::test
