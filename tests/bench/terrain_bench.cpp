#include <benchmark/benchmark.h>

#include <array>
#include <ctime>
#include <functional>

#include "core/geometry/angle.hpp"
#include "core/io/exchange/tiled/cells.hpp"
#include "editor/level/edits/reshape.hpp"
#include "editor/level/edits/terrain.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// Hills across the level, with each point up to `roughness` off them.
Level hilly_ground(std::size_t points, double roughness) {
    Random random(1);
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < points; ++i) {
        const double x = 960.0 * static_cast<double>(i) / static_cast<double>(points - 1);
        const Vec2 corner{x, 380 + 50 * direction_of(1.5 * x).y + random.between(-roughness, roughness)};
        corners.push_back(Vec2{std::round(corner.x * steps_per_unit), std::round(corner.y * steps_per_unit)} /
                          steps_per_unit);
    }
    corners.insert(corners.end(), {{960, 540}, {0, 540}});
    return level_of({chain("ground", Wall{}, corners, true)}, {960, 540});
}

// The walls that an import makes of a square of tiles, in which every second one of every second row is open.
Level imported_tiles(int side) {
    constexpr double tile = 16;
    std::vector<CellRun> runs;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            if (row % 2 == 0 || column % 2 == 0) runs.push_back({row, column, column + 1});
        }
    }
    Level level = level_of({}, Vec2{tile, tile} * side);
    merge_cells(std::move(runs), [&](std::vector<Vec2> corners) {
        for (Vec2& corner : corners) corner = corner * tile;
        level.objects.add(
            chain("wall" + std::to_string(level.objects.size()), Wall{}, std::move(corners), true));
        return true;
    });
    return level;
}

void unite_all(Level& level) {
    editor::unite_shapes(level, editor::index_range(0, level.objects.size()));
}

Level united(Level level) {
    unite_all(level);
    return level;
}

using TerrainEdit = std::function<void(Level&)>;

// The least of several runs, in processor time.
double seconds_to_edit(const Level& level, const TerrainEdit& edit) {
    constexpr int runs = 15;
    double least = infinity;
    for (int run = 0; run < runs; ++run) {
        Level edited = level;
        const std::clock_t start = std::clock();
        edit(edited);
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

void ten_times_the_points(benchmark::State& state) {
    const auto compare = [&](const std::string& name, const Level& small, const Level& large,
                             const TerrainEdit& edit) {
        const double seconds = seconds_to_edit(large, edit);
        state.counters[name + "_ms"] = 1e3 * seconds;
        state.counters[name + "_ratio"] = seconds / seconds_to_edit(small, edit);
    };
    const std::array stroke{Vec2{430, 340}, Vec2{480, 380}, Vec2{530, 400}};
    const std::array across{Vec2{10, 380}, Vec2{950, 380}};
    const TerrainEdit paint = [&](Level& level) {
        editor::paint_ground(level, editor::stroke_area(stroke, 20), "");
    };
    const TerrainEdit erase = [&](Level& level) {
        editor::erase_ground(level, editor::stroke_area(stroke, 20));
    };
    const TerrainEdit sweep = [&](Level& level) {
        editor::erase_ground(level, editor::stroke_area(across, 20));
    };
    const TerrainEdit smooth = [](Level& level) {
        level.objects.edit(0, [&](Object& ground) { editor::smooth_shape(ground, level.bounds()); });
    };
    for ([[maybe_unused]] const auto run : state) {
        for (const auto& [name, roughness] : {std::pair<std::string, double>{"hills", 0}, {"rough", 5}}) {
            const Level small = hilly_ground(2000, roughness);
            const Level large = hilly_ground(20'000, roughness);
            compare(name + "_paint", small, large, paint);
            compare(name + "_erase", small, large, erase);
            compare(name + "_sweep", small, large, sweep);
            compare(name + "_smooth", small, large, smooth);
        }
        compare("tiles_unite", imported_tiles(50), imported_tiles(158), unite_all);
        compare("tiles_erase", united(imported_tiles(50)), united(imported_tiles(158)), erase);
    }
}

BENCHMARK(ten_times_the_points)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
