#include "core/play/screens/screen.hpp"

#include "core/draw/scene_art.hpp"
#include "core/game/still.hpp"
#include "core/play/records/sitting_file.hpp"

namespace moonbeam {

GameServices::GameServices(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> progress,
                           std::unique_ptr<SittingStore> sittings, GameHost program)
    : host(std::move(program)),
      playthrough(std::move(packs), std::move(progress), host.place == GameHost::Place::editor),
      recorder(game_name_of(playthrough.packs()), std::move(sittings)) {
    if (playthrough.is_one_level()) start_level(0);
}

void GameServices::show(ScreenMaker* screen) {
    if (level) level->session.release();
    previous_ = std::exchange(shown_, screen);
    has_changed_ = true;
}

void GameServices::start_level(std::size_t number) {
    end_play(PlayEnd::left);
    playthrough.go_to(playthrough.pack_number(), number);
    const Playlist& pack = playthrough.pack();
    const Listing listing = playthrough.listing();
    level.emplace(pack, number, window);
    if (playthrough.packs().size() > 1) playthrough.records.enter(listing.key);
    recorder.enter(
        edition_of(*pack.levels[number], listing.key.id, listing.title),
        playthrough.is_one_level() ? std::nullopt : std::optional<std::string>(listing.key.folder()));
    show(play_screen);
}

void GameServices::end_play(PlayEnd end) {
    if (!level || std::exchange(level->has_ended, true)) return;
    level->session.release();
    level->session.settle();
    const Attempt& attempt = level->session.attempt();
    recorder.write(attempt, end);
    if (attempt.has_moved() || end == PlayEnd::won) playthrough.records.keep_replay(attempt.replay());
}

void GameServices::reset_level() {
    if (level->has_ended) return start_level(playthrough.level_number());
    end_play(PlayEnd::reset);
    level->session.restart();
    level->session.hold_clock();
    level->has_ended = false;
    show(play_screen);
}

void GameServices::skip_level() {
    end_play(PlayEnd::skipped);
    playthrough.records.skip(playthrough.listing().key);
    go_on();
}

void GameServices::leave_level() {
    end_play(PlayEnd::left);
    level.reset();
    playthrough.records.refresh();
    show(playthrough.is_one_level() ? title_screen : select_screen);
}

void GameServices::go_on() {
    if (const std::optional<std::size_t> next = playthrough.next_level()) return start_level(*next);
    if (!playthrough.has_later_pack()) {
        show(ending_screen);
        return play(Sound::won);
    }
    leave_level();
    playthrough.go_to(playthrough.pack_number() + 1);
}

void GameServices::play(Sound sound) {
    // A beam that sweeps over a row of houses must not ring for each.
    constexpr double seconds_between_chimes = 0.4;
    if (sound == Sound::house_lit) {
        if (window.now < next_chime_) return;
        next_chime_ = window.now + seconds_between_chimes;
    }
    if (host.play && !playthrough.records.is_muted()) host.play(sound);
}

void GameScreen::draw_behind(DisplayList& list) const {
    if (game_.level) return game_.level->draw(list, board(), {.is_dimmed = true});
    Sketch sketch = game_.window.sketch(list);
    const Level* level = draw_pack_sky(sketch);
    if (level == nullptr) return;
    // The part of the level that fills the window.
    const Vec2 size = game_.window.size();
    const Vec2 half = size * std::min(level->size.x / size.x, level->size.y / size.y) / 2;
    draw_still(sketch, {{}, size}, *level, {level->size / 2 - half, level->size / 2 + half}, 1);
    sketch.fill(Bounds{{}, size}, theme::surround.faded(0.25));
}

void GameScreen::back() {
    if (game_.level) return game_.leave_level();
    game_.show(title_screen);
}

int GameScreen::depth() const {
    if (!game_.level) return 1;
    return game_.playthrough.is_one_level() ? 0 : 2;
}

GameButton GameScreen::button_to(ScreenMaker* screen, std::string label, bool prominent) const {
    return {std::move(label), [this, screen] { game_.show(screen); }, prominent};
}

GameButton GameScreen::leave_button() const {
    return {game_.playthrough.is_one_level() ? "Title" : "Levels", [this] { game_.leave_level(); }};
}

std::vector<GameButton> GameScreen::settings_buttons() const {
    const GameHost& host = game_.host;
    PlayerRecords& records = game_.playthrough.records;
    std::vector<GameButton> buttons{button_to(recording_screen, "Playtest file")};
    if (host.play)
        buttons.push_back({records.is_muted() ? "Sound: off" : "Sound: on", [&] { records.toggle_muted(); }});
    if (host.toggle_full_screen) buttons.push_back({"Full screen", host.toggle_full_screen});
    if (host.quit)
        buttons.push_back({host.place == GameHost::Place::editor ? "To the editor" : "Quit", host.quit});
    return buttons;
}

std::string GameScreen::trouble_words() const {
    const PlayerRecords& records = game_.playthrough.records;
    const bool loses_recording = game_.recorder.has_failed();
    if (records.has_unsaved_win())
        return loses_recording ? "Your progress cannot be saved here, nor can your playtest file."
                               : "Your progress cannot be saved here. It lasts until you close the game.";
    if (loses_recording) return "Your playtest file cannot be kept here. Save it before you leave.";
    if (records.has_lost_earlier_wins()) return "Your earlier progress could not be read.";
    return records.has_lost_replay() ? "The replay of your last play could not be saved." : "";
}

void GameScreen::rate(std::int64_t mark) const {
    if (std::exchange(game_.level->rating, mark) != mark)
        game_.recorder.rate(game_.level->session.attempt(), mark);
}

void GameScreen::add_rating(Column& column) const {
    column.say("Did you like it? 5 is the best.", theme::text_dim);
    std::vector<GameButton> marks;
    marks.reserve(best_rating);
    for (std::int64_t mark = 1; mark <= best_rating; ++mark)
        marks.push_back(
            {std::to_string(mark), [this, mark] { rate(mark); }, false, mark == game_.level->rating});
    column.offer(std::move(marks));
}

bool GameScreen::press_level_key(Key key) const {
    const bool rates = key >= key_of('1') && key <= key_of(static_cast<char>('0' + best_rating));
    if (rates) rate(static_cast<char32_t>(key) - U'0');
    if (key == key_of('R')) game_.reset_level();
    return rates || key == key_of('R');
}

const Level* GameScreen::draw_pack_sky(Sketch& sketch) const {
    const auto& levels = game_.playthrough.pack().levels;
    const auto first = std::ranges::find_if(levels, [](const auto& level) { return level.has_value(); });
    const Level* level = first != levels.end() ? &**first : nullptr;
    sketch.gradient({{}, game_.window.size()}, theme::surround,
                    level != nullptr ? palette_of(level->theme).sky_top : theme::sky_top);
    return level;
}

void GameScreen::draw_still(Sketch& sketch, const Bounds& area, const Level& level, const Bounds& shown,
                            double detail) const {
    Sketch inside = sketch.window(area, shown, detail).with(game_.playthrough.pack().pictures);
    const Still still = still_of(level, {.total_bounces = 2000});
    draw_scene(inside, still.level, still.trace, {.hides_notes = true});
    sketch.unclip();
}

}  // namespace moonbeam
