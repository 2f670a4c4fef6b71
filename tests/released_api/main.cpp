#include <iostream>

#include "tests/released_api/promises.hpp"

namespace user {
namespace {

int kept = 0;
int broken = 0;

}  // namespace

void expect(bool holds, std::string_view what, int line) {
    ++(holds ? kept : broken);
    if (!holds) std::cout << "line " << line << ": " << what << '\n';
}

moonbeam::Level corner_puzzle() {
    using namespace moonbeam;
    Level level;
    level.objects.add({"moon", Light{}, PointShape{}, {100, 100}});
    level.objects.add({"m", Mirror{}, SegmentShape{80}, {400, 100}, 200, {true}});
    level.objects.add({"home", House{}, BoxShape{{60, 60}}, {400, 400}});
    level.solution.push_back({"m", {}, 225});
    return level;
}

}  // namespace user

int main() {
    using namespace user;
    for (const auto use : {use_geometry, use_collision, use_levels, use_light, use_bodies, use_game,
                           use_solver, use_checks, use_files})
        use();
    std::cout << kept << " promises kept, " << broken << " broken\n";
    return broken == 0 ? 0 : 1;
}
