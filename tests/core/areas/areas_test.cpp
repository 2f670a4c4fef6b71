#include "core/areas/areas.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <functional>

#include "core/collision/outlines/ring_fault.hpp"
#include "core/geometry/angle.hpp"
#include "core/system/supervision.hpp"
#include "tests/support/holes.hpp"

namespace moonbeam::test {
namespace {

// Star-shaped, so that it does not cross itself before it is put on the grid.
std::vector<Vec2> random_blob(Random& random, double size, double grid) {
    const Vec2 centre = random.point(0, 100);
    const std::size_t corners = 4 + random.below(8);
    std::vector<Vec2> ring;
    for (std::size_t i = 0; i < corners; ++i) {
        const double turn = (static_cast<double>(i) + random.between(0, 0.9)) / static_cast<double>(corners);
        const Vec2 point = centre + direction_of(360 * turn) * random.between(0.3 * size, size);
        ring.push_back(Vec2{std::round(point.x / grid), std::round(point.y / grid)} * grid);
    }
    return ring;
}

// Nothing near an edge.
std::optional<bool> is_within_ring(const std::vector<Vec2>& ring, Vec2 point) {
    constexpr double doubt = 0.02;
    const Outline outline{ring, true};
    return distance(outline, point) < doubt ? std::nullopt : std::optional(encloses(outline, point));
}

Area cells_where(int side, const std::function<bool(int, int)>& is_filled) {
    Area cells;
    for (int i = 0; i < side * side; ++i) {
        const auto [row, column] = std::div(i, side);
        const Vec2 corner{10.0 * column, 10.0 * row};
        if (is_filled(column, row)) cells.push_back(rectangle(corner, corner + Vec2{10, 10}));
    }
    return cells;
}

TEST_CASE("a run of unions and cuts gives sound polygons that cover what the last one over a point left") {
    // On a coarse grid, corners and edges coincide all the time.
    for (const double grid : {10.0, 2.0, 1e-7}) {
        for (std::uint32_t seed = 0; seed < (under_sanitizer ? 4 : 25); ++seed) {
            CAPTURE(grid);
            CAPTURE(seed);
            Random random(seed);
            std::vector<std::pair<Vec2, std::optional<bool>>> samples;
            samples.reserve(150);
            for (int i = 0; i < 150; ++i) samples.emplace_back(random.point(-10, 110), false);
            Area area;
            for (int step = 0; step < 30; ++step) {
                const std::vector<Vec2> ring = random_blob(random, step < 5 ? 60 : 20, grid);
                if (find_ring_fault({ring, true})) continue;
                const bool adds = step < 5 || random.below(3) == 0;
                area = combined(area, {ring}, adds ? Overlay::unite : Overlay::subtract).area;
                for (auto& [point, is_solid] : samples) {
                    const std::optional<bool> within = is_within_ring(ring, point);
                    if (within != false) is_solid = within ? std::optional(adds) : std::nullopt;
                }
            }
            const std::vector<Outline> polygons = polygons_of(area);
            for (const Outline& polygon : polygons) REQUIRE_FALSE(find_ring_fault(polygon));
            int wrong = 0;
            for (const auto& sample : samples) {
                const auto covers = [&](const Outline& polygon) { return encloses(polygon, sample.first); };
                if (sample.second && std::ranges::count_if(polygons, covers) != (*sample.second ? 1 : 0))
                    ++wrong;
            }
            // A sample may lie in a crumb or a pinhole, which are dropped.
            CHECK(wrong <= 1);
        }
    }
}

TEST_CASE("cells unite into their exact area, with holes that touch at corners and islands in holes") {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        Random random(seed);
        const Area cells = cells_where(20, [&](int, int) { return random.below(10) < 7; });
        double area = 0;
        for (const Outline& polygon : polygons_of(combined({}, cells, Overlay::unite).area)) {
            CHECK_FALSE(find_ring_fault(polygon));
            area += area_of(polygon);
        }
        CHECK(area == 100.0 * static_cast<double>(cells.size()));
    }
    const Area target =
        cells_where(7, [](int x, int y) { return std::max(std::abs(x - 3), std::abs(y - 3)) % 2 == 1; });
    const std::vector<Outline> rings = polygons_of(combined({}, target, Overlay::unite).area);
    REQUIRE(rings.size() == 2);
    CHECK(area_of(rings[0]) == 4900 - 2500);
    CHECK(area_of(rings[1]) == 900 - 100);
    CHECK(rings[0].corner_count() == 8);
}

TEST_CASE("turned boxes that lie against each other unite without a crack") {
    for (double angle = 1; angle < 90; angle += 1.7) {
        const Object large = box("large", Wall{}, {500, 500}, {200, 100}, angle);
        const Object small = box("small", Wall{}, to_level(large, {13, 70}), {50, 40}, angle);
        const std::vector<Outline> united = polygons_of(
            combined(inside_of(outline_of(large)), inside_of(outline_of(small)), Overlay::unite).area);
        REQUIRE(united.size() == 1);
        CHECK(united[0].corner_count() == 8);
    }
}

TEST_CASE("an area that crosses itself comes out sound") {
    const Area bow_tie{{{0, 0}, {100, 100}, {100, 0}, {0, 100}}};
    const std::vector<Outline> wings =
        polygons_of(combined(bow_tie, {rectangle({-5, 40}, {5, 60})}, Overlay::subtract).area);
    REQUIRE(wings.size() == 2);
    CHECK(area_of(wings[0]) + area_of(wings[1]) == 5000 - 100);
}

TEST_CASE("combining areas can be stopped") {
    const Area cells = cells_where(40, [](int x, int y) { return (x + y) % 3 > 0; });
    Supervisor supervisor{[] { return true; }};
    const Supervision supervision(&supervisor);
    CHECK_THROWS_AS(combined({}, cells, Overlay::unite), Stopped);
}

}  // namespace
}  // namespace moonbeam::test
