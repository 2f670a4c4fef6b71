// Loads a level, and prints where its light goes once the stored solution is in place.

#include <iostream>
#include <moonbeam/moonbeam.hpp>

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: trace_level LEVEL\n";
        return 2;
    }
    const auto loaded = moonbeam::load_level(argv[1]);
    if (!loaded) {
        std::cerr << loaded.error().message() << '\n';
        return 2;
    }
    const moonbeam::Trace trace = moonbeam::trace_light(moonbeam::solved_state(loaded->level));
    for (const moonbeam::Leg& leg : trace.legs)
        std::cout << name_of(leg.event) << " at " << leg.to.x << ", " << leg.to.y << '\n';
    std::cout << (trace.all_houses_lit() ? "lit" : "dark") << '\n';
}
