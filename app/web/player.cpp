// The game in a browser: the page passes events in and paints what comes out. There are no rules here.

#include <emscripten.h>

#include "app/canvas/canvas.hpp"
#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/play/screens/game_screens.hpp"

// clang-format off
EM_JS(void, page_download, (const char* name, const char* text), { download(UTF8ToString(name), UTF8ToString(text)); });
EM_JS(void, page_copy, (const char* text), { offerToCopy(UTF8ToString(text)); });
EM_JS(void, page_play, (const float* samples, int count, int rate), { playSound(HEAPF32.subarray(samples / 4, samples / 4 + count), rate); });
EM_JS(void, page_toggle_full_screen, (), { toggleFullScreen(); });
EM_JS(char*, page_stored_results, (), { return allocateUTF8(storedResults().join("\f")); });
EM_JS(char*, page_named_save, (const char* name), { return allocateUTF8(namedSave(UTF8ToString(name))); });
EM_JS(bool, page_store_result, (const char* text), { return storeResult(UTF8ToString(text)); });
EM_JS(char*, page_preferences, (), { return allocateUTF8(storedPreferences()); });
EM_JS(void, page_store_preferences, (const char* text), { storePreferences(UTF8ToString(text)); });
EM_JS(char*, page_others_recording, (), { return allocateUTF8(othersRecording()); });
EM_JS(bool, page_has_own_recording, (), { return hasOwnRecording(); });
EM_JS(bool, page_store_recording, (const char* lines, bool first), { return storeRecording(UTF8ToString(lines), first); });
EM_JS(void, page_erase_recording, (), { eraseRecording(); });
// clang-format on

namespace moonbeam::web {
namespace {

Playlist playlist;
std::optional<GameScreens> screens;
std::string answer;  // Keeps returned text alive until the page has read it.

/// Keeps the progress in the browser, through storage.js.
class BrowserStorage final : public ProgressStore {
public:
    Done load(Results& results) override {
        // JSON never holds a bare form feed.
        constexpr char between_results = '\f';
        const std::string texts = taken_from_page(page_stored_results());
        for (std::size_t start = 0; start < texts.size();) {
            const std::size_t end = std::min(texts.find(between_results, start), texts.size());
            read_what_is_readable(results, texts.substr(start, end - start));
            start = end + 1;
        }
        load_named_saves(results);
        return {};
    }

    Done keep(const Results& results) override {
        for (const std::string& text : results.separate_texts()) {
            if (!page_store_result(text.c_str()))
                return tl::make_unexpected(
                    FileError{"This browser does not let the game save your progress."});
        }
        return {};
    }

    Preferences load_preferences() override {
        return Preferences::from_text(taken_from_page(page_preferences()));
    }
    void keep_preferences(const Preferences& preferences) override {
        page_store_preferences(preferences.text().c_str());
    }

private:
    // What cannot be read stays in the browser as it is, and does not keep the rest from counting.
    static void read_what_is_readable(Results& results, std::string text) {
        static_cast<void>(results.read(std::move(text), "the browser's storage"));
    }

    // A page of version 0.1.0 saves under the game's name.
    static void load_named_saves(Results& results) {
        read_what_is_readable(results, taken_from_page(page_named_save(playlist.name.c_str())));
        if (playlist.levels.size() != 1 || !playlist.levels.front()) return;
        // For a single level, that name could be empty, and so could the level's id.
        read_what_is_readable(results,
                              taken_from_page(page_named_save(playlist.levels.front()->name.c_str())));
        results.add({playlist.listing(0).key.id}, results.standing_at({}));
    }
};

/// Keeps the playtest file there too, through recordings.js, until the player begins another.
class BrowserRecording final : public SittingStore {
public:
    std::string earlier_text() override { return taken_from_page(page_others_recording()); }
    void start_afresh() override { page_erase_recording(); }

    bool keep(std::string_view text, std::string_view /*name*/) override {
        // Without its first lines, the rest could not be read.
        if (!page_has_own_recording()) written_ = 0;
        if (!page_store_recording(std::string(text.substr(written_)).c_str(), written_ == 0)) return false;
        written_ = text.size();
        return true;
    }

private:
    std::size_t written_ = 0;
};

void play(Sound sound) {
    const std::vector<float> samples = samples_of(sound);
    page_play(samples.data(), static_cast<int>(samples.size()), samples_per_second);
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void add_level(const char* text, const char* title, const char* id, const char* game,
                                    const char* likeness, const char* earlier_game) {
    playlist.listings.push_back({title, {id, game, likeness, earlier_game}});
    playlist.levels.push_back(
        parse_level(text, "the page").map([](const LoadedLevel& loaded) { return loaded.level; }));
}

/// In the order of the page's pictures. One without a size gets a placeholder.
EMSCRIPTEN_KEEPALIVE void add_picture(const char* name, int width, int height) {
    const Picture picture{.width = width, .height = height, .number = playlist.pictures.size()};
    playlist.pictures[name].picture = width > 0 ? std::make_shared<const Picture>(picture) : nullptr;
}

EMSCRIPTEN_KEEPALIVE void start_game(const char* name, bool is_touched, bool can_fill_screen) {
    playlist.name = name;
    GameHost host{.place = GameHost::Place::page,
                  .play = play,
                  .copy = [](const std::string& text) { page_copy(text.c_str()); },
                  .download = [](const std::string& file,
                                 const std::string& text) { page_download(file.c_str(), text.c_str()); }};
    if (can_fill_screen) host.toggle_full_screen = page_toggle_full_screen;
    screens.emplace(std::vector{playlist}, std::make_unique<BrowserStorage>(),
                    std::make_unique<BrowserRecording>(), std::move(host));
    if (is_touched) screens->use(Device::touch);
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
EMSCRIPTEN_KEEPALIVE bool shows_title() {
    return screens->shows(title_screen);
}
EMSCRIPTEN_KEEPALIVE int game_depth() {
    return screens->depth();
}
EMSCRIPTEN_KEEPALIVE void go_back() {
    screens->back();
}

// The mouse is finger −1.
EMSCRIPTEN_KEEPALIVE void move_pointer(int finger, double x, double y, bool shift) {
    if (finger >= 0) return screens->slide(finger, {x, y});
    screens->move({x, y}, {.shift = shift});
}
EMSCRIPTEN_KEEPALIVE void press_pointer(int finger, double x, double y, bool shift) {
    if (finger >= 0) return screens->touch(finger, {x, y});
    screens->press({x, y}, {.shift = shift});
}
EMSCRIPTEN_KEEPALIVE void release_pointer(int finger) {
    screens->lift(finger);
}
EMSCRIPTEN_KEEPALIVE void cancel_pointer(int finger) {
    screens->cancel(finger);
}
EMSCRIPTEN_KEEPALIVE bool press_key(const char* name, bool shift) {
    return screens->press_key({key_named(name), {.shift = shift}});
}

EMSCRIPTEN_KEEPALIVE std::size_t longest_answer() {
    return screens->question() ? screens->question()->longest : 0;
}
EMSCRIPTEN_KEEPALIVE const char* question_title() {
    return screens->question()->title.c_str();
}
EMSCRIPTEN_KEEPALIVE const char* question_text() {
    return screens->question()->text.c_str();
}
EMSCRIPTEN_KEEPALIVE void answer_question(const char* text, bool is_given) {
    screens->answer(is_given ? std::optional<std::string>(text) : std::nullopt);
}

EMSCRIPTEN_KEEPALIVE const char* game_title() {
    return (answer = screens->title()).c_str();
}

EMSCRIPTEN_KEEPALIVE void draw_game() {
    DisplayList list;
    screens->draw(list);
    paint_on_canvas(list);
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
