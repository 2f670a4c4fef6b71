#include <benchmark/benchmark.h>
#include <chipmunk/chipmunk.h>

#include "core/bodies/bodies.hpp"
#include "core/check/overlaps.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// With a spatial hash, which its manual advises for many shapes of one size, and thick walls.
class ChipmunkGas {
public:
    explicit ChipmunkGas(const Level& level) : space_(cpSpaceNew()) {
        cpSpaceUseSpatialHash(space_, 20, 100'000);
        const Outline edge = outline_of(box("", Wall{}, level.size / 2, level.size + Vec2{40, 40}));
        for (std::size_t i = 0; i < edge.edge_count(); ++i)
            add(cpSegmentShapeNew(cpSpaceGetStaticBody(space_), {edge.edge(i).a.x, edge.edge(i).a.y},
                                  {edge.edge(i).b.x, edge.edge(i).b.y}, 20));
        const Bodies ours(level);
        for (const Body& ball : ours.all()) {
            cpBody* body = cpSpaceAddBody(space_, cpBodyNew(ball.mass, infinity));
            cpBodySetPosition(body, {ball.position.x, ball.position.y});
            cpBodySetVelocity(body, {ball.velocity.x, ball.velocity.y});
            add(cpCircleShapeNew(body, ball.radius, cpvzero));
            bodies_.emplace_back(ball.object, body);
        }
    }
    ChipmunkGas(const ChipmunkGas&) = delete;
    ChipmunkGas& operator=(const ChipmunkGas&) = delete;
    ~ChipmunkGas() {
        cpSpaceFree(space_);
        std::ranges::for_each(shapes_, cpShapeFree);
        for (const auto& [object, body] : bodies_) cpBodyFree(body);
    }

    void step() { cpSpaceStep(space_, tick_seconds); }
    void place_in(Level& level) const {
        for (const auto& entry : bodies_) {
            level.objects.edit(entry.first, [&](Object& ball) {
                ball.position = {cpBodyGetPosition(entry.second).x, cpBodyGetPosition(entry.second).y};
                ball.set_velocity({cpBodyGetVelocity(entry.second).x, cpBodyGetVelocity(entry.second).y});
            });
        }
    }

private:
    void add(cpShape* shape) {
        cpShapeSetElasticity(shape, 1);
        shapes_.push_back(cpSpaceAddShape(space_, shape));
    }

    cpSpace* space_;
    std::vector<cpShape*> shapes_;
    std::vector<std::pair<ObjectIndex, cpBody*>> bodies_;
};

template <class Engine>
double measure_gas(benchmark::State& state, const std::string& name) {
    constexpr int steps = 100;
    Level level = ball_gas(10'000);
    const double energy = Bodies(level).energy();
    Engine engine(level);
    const double seconds = best_seconds(6, [&] {
        for (int i = 0; i < steps; ++i) engine.step();
    });
    engine.place_in(level);
    double deepest = 0;
    const Overlaps overlaps = find_overlaps(level).value();
    for (const Overlaps::Pair& pair : overlaps.pairs) deepest = std::max(deepest, pair.separation.depth);
    state.counters[name + "_drift"] = std::abs(Bodies(level).energy() / energy - 1);
    state.counters[name + "_overlap"] = deepest;
    return state.counters[name + "_ms"] = 1e3 * seconds / steps;
}

void step_balls(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        const double ours = measure_gas<Bodies>(state, "moonbeam");
        const double theirs = measure_gas<ChipmunkGas>(state, "chipmunk");
        state.counters["ratio"] = ours / theirs;
    }
}

BENCHMARK(step_balls)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
