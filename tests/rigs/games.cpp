#include "tests/rigs/games.hpp"

#include "tests/rigs/hands.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {

Level easy_level(std::string id, std::string name) {
    Level level = corner_puzzle();
    level.id = std::move(id);
    level.name = std::move(name);
    level.solution = {{"m", {}, 225}};
    return level;
}

std::filesystem::path write_game(const Scratch& folder, const std::vector<Level>& levels, Pack pack) {
    for (const Level& level : levels) {
        pack.levels.push_back(std::to_string(pack.levels.size() + 1) + ".json");
        folder.write(pack.levels.back(), level_text(level));
    }
    return folder.write("pack.json", pack_text(pack));
}

void win_next_level(GameScreens& screens) {
    screens.press_key({Key::enter});
    drag_to_solution(screens);
    wait_for_end(screens);
}

}  // namespace moonbeam::test
