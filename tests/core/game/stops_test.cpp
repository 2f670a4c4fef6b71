#include <doctest/doctest.h>

#include <set>

#include "core/game/freedom.hpp"
#include "core/geometry/angle.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// In tenths of a degree, so that the expected stops need no rounding.
using Tenths = std::set<long>;
constexpr long whole_turn = 3600;

long in_tenths(double degrees) {
    return std::lround(10 * wrap_degrees(degrees)) % whole_turn;
}

Tenths stops_by_counting(long start, long step, bool ranged) {
    Tenths stops;
    for (long turn = 0; 2 * turn <= whole_turn + step; turn += step) {
        for (const long stop : {(start + turn) % whole_turn, (start + whole_turn - turn) % whole_turn}) {
            if (!ranged || stop >= 3000 || stop <= 2000) stops.insert(stop);
        }
    }
    return stops;
}

TEST_CASE("the mouse and the keys and the judge and the solver share one list of angles") {
    for (const long step : {7, 75, 250, 450, 500, 700, 800, 1000, 1200, 1350, 1800, 2400, 2700, 3600}) {
        for (const bool ranged : {false, true}) {
            CAPTURE(step);
            CAPTURE(ranged);
            Object piece = with_rights(mirror("m", {}, 180), {.step = static_cast<double>(step) / 10});
            if (ranged) piece.player.range = Vec2{300, 200};
            const Tenths expected = stops_by_counting(1800, step, ranged);

            Tenths by_mouse;
            Tenths judged_legal;
            for (int tenths = 0; tenths < whole_turn; ++tenths) {
                by_mouse.insert(in_tenths(nearest_legal_angle(piece, tenths / 10.0)));
                if (!angle_fault(piece, tenths / 10.0 + 720)) judged_legal.insert(tenths);
            }
            CHECK(by_mouse == expected);
            CHECK(judged_legal == expected);

            Tenths by_keys;
            for (const double way : {1.0, -1.0}) {
                double angle = piece.angle;
                for (std::size_t press = 0; press <= expected.size(); ++press) {
                    by_keys.insert(in_tenths(angle));
                    angle = nudged_angle(piece, angle, way);
                }
            }
            CHECK(by_keys == expected);

            const std::vector<double> angles = legal_angles(piece, 1000).value();
            Tenths listed;
            for (const double angle : angles) listed.insert(in_tenths(angle));
            CHECK(listed == expected);
            CHECK(angles.size() == expected.size());
        }
    }
}

}  // namespace
}  // namespace moonbeam::test
