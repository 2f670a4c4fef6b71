// The game in a browser: the page passes events in and paints what comes out. There are no rules here.

#include <emscripten.h>

#include "app/web/browser_storage.hpp"
#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/play/game_screens.hpp"

// clang-format off
EM_JS(void, page_paint, (int primitive, const moonbeam::Rgba* colors, double size, const moonbeam::Vec2* points, int count, const char* text), {
    paint(primitive, HEAPU8.subarray(colors, colors + 8), size, HEAPF64.subarray(points / 8, points / 8 + 2 * count), UTF8ToString(text));
});
EM_JS(void, page_download, (const char* text), { downloadReplay(UTF8ToString(text)); });
// clang-format on

namespace moonbeam::web {
namespace {

Playlist playlist;
std::optional<GameScreens> screens;
std::string answer;  // Keeps returned text alive until the page has read it.

Key key_named(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, Key>, 6> named{{{"ENTER", Key::enter},
                                                                     {"ESCAPE", Key::escape},
                                                                     {"ARROWLEFT", Key::left},
                                                                     {"ARROWRIGHT", Key::right},
                                                                     {"ARROWUP", Key::up},
                                                                     {"ARROWDOWN", Key::down}}};
    for (const auto& entry : named) {
        if (entry.first == name) return entry.second;
    }
    return name.size() == 1 ? key_of(name.front()) : Key::none;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void add_level(const char* text, const char* title, const char* id, const char* game,
                                    const char* likeness, const char* earlier_game) {
    playlist.listings.push_back({title, {id, game, likeness, earlier_game}});
    playlist.levels.push_back(
        parse_level(text, "the page").map([](const LoadedLevel& loaded) { return loaded.level; }));
}

EMSCRIPTEN_KEEPALIVE void start_game(const char* name) {
    playlist.name = name;
    screens.emplace(std::vector{playlist}, std::make_unique<BrowserStorage>(playlist));
    screens->save_replay = [](const Replay& replay) { page_download(replay_text(replay).c_str()); };
}

EMSCRIPTEN_KEEPALIVE void resize_game(double width, double height, double scale) {
    screens->resize({width, height}, scale);
}
EMSCRIPTEN_KEEPALIVE bool advance_game(double seconds) {
    return screens->advance(seconds);
}
EMSCRIPTEN_KEEPALIVE void pause_game() {
    screens->pause();
}
EMSCRIPTEN_KEEPALIVE bool is_playing() {
    return screens->screen() == GameScreens::Screen::playing;
}
EMSCRIPTEN_KEEPALIVE void move_pointer(double x, double y, bool shift) {
    screens->move({x, y}, {.shift = shift});
}
EMSCRIPTEN_KEEPALIVE void press_pointer(double x, double y, bool shift) {
    screens->press({x, y}, {.shift = shift});
}
EMSCRIPTEN_KEEPALIVE void release_pointer() {
    screens->release();
}
EMSCRIPTEN_KEEPALIVE void press_key(const char* name, bool shift) {
    screens->press_key({key_named(name), {.shift = shift}});
}
EMSCRIPTEN_KEEPALIVE const char* game_title() {
    return (answer = screens->title()).c_str();
}

EMSCRIPTEN_KEEPALIVE void draw_game() {
    DisplayList list;
    screens->draw(list);
    for (const Command& command : list.commands) {
        const std::array colors{command.color, command.second_color};
        page_paint(static_cast<int>(command.primitive), colors.data(), command.size,
                   list.points_of(command).data(), static_cast<int>(command.point_count),
                   command.primitive == Primitive::text ? list.texts[command.text].c_str() : "");
    }
}

/// The state hash after a level's stored solution, to compare with `moonbeam simulate`.
EMSCRIPTEN_KEEPALIVE const char* solution_hash(std::size_t index, int ticks) {
    const Level& level = playlist.levels.at(index).value();
    return (answer = run_replay({level, level.solution, ticks})
                         .map([](const Game& game) { return hash_text(game.state_hash()); })
                         .value_or(""))
        .c_str();
}
}

}  // namespace moonbeam::web
