// A program of its own, since it replaces the allocator: a try of the solver allocates nothing once the same
// tries have been made before.
#include <fmt/core.h>

#include <cstdlib>

#include "core/io/level_file.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "core/solve/puzzle/trial.hpp"
#include "core/solve/search/next_move.hpp"
#include "core/solve/solver.hpp"
#include "tests/support/levels.hpp"

namespace {

std::size_t allocations = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

// NOLINTBEGIN(cppcoreguidelines-no-malloc)
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(cppcoreguidelines-no-malloc)

int main() {
    using namespace moonbeam;
    std::size_t failures = 0;
    for (const std::filesystem::path& file : test::shipped_level_files()) {
        const auto loaded = load_level(file);
        if (!loaded) return 2;
        const Puzzle puzzle(loaded->level);
        if (puzzle.pieces().empty()) continue;
        const Landmarks landmarks(puzzle);
        Trial trial(puzzle);
        Arrangement arrangement;
        std::vector<BeamStretch> stretches;
        const auto make_tries = [&] {
            const std::size_t before = allocations;
            Dice dice(1);
            arrangement = puzzle.start();
            stretches.clear();
            for (int i = 0; i < 500; ++i) {
                const std::size_t piece = change_a_piece(puzzle, landmarks, stretches, arrangement, dice);
                trial.arrange(arrangement);
                if (trial.is_legal(piece)) list_stretches(puzzle, trial.light(), stretches);
            }
            return allocations - before;
        };
        const std::size_t at_first = make_tries();
        make_tries();
        if (const std::size_t later = make_tries(); at_first == 0 || later > 0) {
            fmt::print("{}: {} allocations at first, and {} later\n", file.string(), at_first, later);
            ++failures;
        }
    }
    return failures == 0 ? 0 : 1;
}
