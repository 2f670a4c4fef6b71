#include "tests/rigs/games.hpp"

#include "core/play/records/folder_stores.hpp"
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

GameScreens game_in(std::vector<Playlist> packs, const std::filesystem::path& folder, GameHost host) {
    auto sittings = std::make_unique<SittingFolder>(folder / "playtests", game_name_of(packs));
    return {std::move(packs), std::make_unique<ProgressFolder>(folder), std::move(sittings), std::move(host)};
}

GameScreens twin_of(std::vector<Playlist> packs, GameHost::Place place) {
    GameHost host{.place = place,
                  .play = [](Sound /*sound*/) {},
                  .toggle_full_screen = [] {},
                  .copy = [](const std::string& /*text*/) {}};
    if (place == GameHost::Place::page) {
        host.download = [](const std::string& /*name*/, const std::string& /*text*/) {};
    } else {
        host.quit = [] {};
    }
    return {std::move(packs), std::make_unique<ProgressStore>(), std::make_unique<SittingStore>(),
            std::move(host)};
}

void win_next_level(GameScreens& screens) {
    // A celebration has no buttons, and Enter ends it.
    if (screens.sheet().buttons.empty()) screens.press_key({Key::enter});
    screens.press_key({Key::enter});
    drag_to_solution(screens);
    wait_for_end(screens);
}

}  // namespace moonbeam::test
