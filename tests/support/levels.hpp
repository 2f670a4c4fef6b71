#pragma once

#include <filesystem>
#include <ostream>
#include <random>

#include "core/level/level.hpp"

namespace moonbeam {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << '(' << v.x << ", " << v.y << ')';
}

}  // namespace moonbeam

// Short ways to write levels in tests.
namespace moonbeam::test {

/// A sanitizer makes everything tens of times slower, so the longest tests try fewer seeds there.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool under_sanitizer = true;
#else
inline constexpr bool under_sanitizer = false;
#endif

Object light(std::string id, Vec2 position, double angle = 0, Color color = Color::white);
Object mirror(std::string id, Vec2 position, double angle, double length = 80, bool two_sided = false);
Object chain(std::string id, const Kind& kind, std::vector<Vec2> points, bool closed = false);
Object box(std::string id, const Kind& kind, Vec2 position, Vec2 size, double angle = 0);
Object wall(std::string id, Vec2 a, Vec2 b);
Object circle(std::string id, const Kind& kind, Vec2 position, double radius);
Object arc(std::string id, const Kind& kind, Vec2 position, double radius, double middle, double sweep);
Object with_motion(Object object, Motion motion);
Object ball(std::string id, Vec2 position, double radius, Vec2 velocity = {}, double restitution = 1);
Object house(std::string id, Vec2 position, double hold = 2);
Object with_rights(Object object, PlayerRights rights);

Level level_of(const std::vector<Object>& objects, Vec2 size = {1000, 1000});
Level reversed(Level level);

/// A light, a turnable mirror "m" that faces the wrong way, and a house "home" that 225 degrees would light.
Level corner_puzzle();

/// The same numbers on every platform, which the standard distributions do not promise.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
    }
    std::size_t below(std::size_t count) { return engine_() % count; }
    Vec2 point(double low, double high) { return {between(low, high), between(low, high)}; }

private:
    std::mt19937_64 engine_;
};

/// Lights among `count` straight mirrors, walls and houses. On a grid, many of them touch or coincide.
Level random_level(Random& random, std::size_t count, bool on_grid);
/// The same with circles, arcs, splitters, filters and glass among them.
Level random_optics(Random& random, std::size_t count, bool on_grid);
/// The samples and the campaign.
std::vector<std::filesystem::path> shipped_level_files();

/// `count` small mirrors, walls and houses spread evenly, and a few lights: a large level for benchmarks.
Level large_level(std::size_t count);
/// `count` balls of radius 5 that fill a fifth of a square level, at about 100 units a second.
Level ball_gas(std::size_t count, double restitution = 1);

inline bool near(Vec2 a, Vec2 b, double tolerance = 1e-9) {
    return distance(a, b) <= tolerance;
}
inline bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

}  // namespace moonbeam::test
