#include "core/play/game_screens.hpp"

#include "core/io/text.hpp"

namespace moonbeam {

GameScreens::GameScreens(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> store)
    : packs_(std::move(packs)), records_(std::move(store)) {
    std::vector<LevelKey> keys;
    for (const Playlist& list : packs_) {
        for (const Listing& listing : list.listings) {
            if (!listing.key.game.empty()) keys.push_back(listing.key);
        }
    }
    records_.adopt(keys);
    if (packs_.size() == 1 && pack().levels.size() == 1 && pack().levels.front()) start(0);
}

void GameScreens::resize(Vec2 pixels, double scale) {
    pixels_ = pixels;
    // On a phone everything shrinks, so that the bar and the panels still fit.
    scale_ = std::max(0.01, std::min({scale, pixels.x / 480, pixels.y / 380}));
}

bool GameScreens::is_unlocked(std::size_t level) const {
    if (!pack().levels[level]) return false;
    for (std::size_t before = level; before-- > 0;) {
        if (pack().levels[before]) return best_for(before) || best_for(level);
    }
    return true;
}

void GameScreens::start(std::size_t level) {
    leave_level();
    level_ = level;
    session_.emplace(*pack().levels[level]);
    replay_kept_ = false;
    screen_ = Screen::playing;
}

void GameScreens::leave_level() {
    if (session_ && !replay_kept_ && session_->has_moved()) records_.keep_replay(session_->replay());
    session_.reset();
    records_.refresh();
    screen_ = Screen::select;
}

std::optional<std::size_t> GameScreens::next_level() const {
    for (std::size_t level = level_ + 1; level < pack().levels.size(); ++level) {
        if (pack().levels[level]) return level;
    }
    return std::nullopt;
}

void GameScreens::go_on() {
    if (const std::optional<std::size_t> next = next_level()) return start(*next);
    leave_level();
    pack_ = std::min(pack_ + 1, packs_.size() - 1);
    page_ = 0;
}

int GameScreens::stars_won() const {
    const Game& game = session_->game();
    return stars_for(game.authored(), game.won_at().value_or(0), game.moves_to_present().size());
}

bool GameScreens::watch_records(double seconds) {
    constexpr double seconds_between_refreshes = 1;
    seconds_since_refresh_ += seconds;
    if (seconds_since_refresh_ < seconds_between_refreshes) return false;
    seconds_since_refresh_ = 0;
    return records_.refresh();
}

bool GameScreens::advance(double seconds) {
    if (screen_ == Screen::select) return watch_records(seconds);
    if (screen_ != Screen::playing) return false;
    const Game& game = session_->game();
    const Tick second_before = game.tick() / ticks_per_second;
    const bool animating = session_->animating();
    session_->advance(seconds);
    if (!game.won_at() && !game.out_of_time())
        return animating || game.tick() / ticks_per_second != second_before;

    session_->release();
    screen_ = game.won_at() ? Screen::won : Screen::lost;
    if (game.won_at()) records_.record_win(pack().listing(level_).key, {stars_won(), *game.won_at() + 1});
    records_.keep_replay(session_->replay());
    replay_kept_ = true;
    return true;
}

void GameScreens::pause() {
    if (screen_ != Screen::playing) return;
    session_->release();
    screen_ = Screen::paused;
}

void GameScreens::move(Vec2 pixel, Modifiers keys) {
    pointer_ = pixel / scale_;
    if (screen_ == Screen::playing) session_->move({board_view().to_level(pixel), keys}, board_view());
}

void GameScreens::press(Vec2 pixel, Modifiers keys) {
    move(pixel, keys);
    for (const Button& button : buttons()) {
        if (button.chosen && button.area.contains(pointer_)) return button.chosen(*this);
    }
    if (screen_ == Screen::playing) session_->press({board_view().to_level(pixel), keys}, board_view());
}

void GameScreens::release() {
    if (session_) session_->release();
}

void GameScreens::press_key(const Chord& chord) {
    const Key key = chord.key;
    for (const Button& button : buttons()) {
        if (key == Key::enter && button.prominent && button.chosen) return button.chosen(*this);
    }
    if (screen_ == Screen::select) return;
    if (key == key_of('R')) return start(level_);
    const bool toggles_pause = key == Key::escape || key == key_of('P') || key == key_of(' ');
    if (screen_ == Screen::paused && toggles_pause) {
        screen_ = Screen::playing;
    } else if (screen_ != Screen::playing) {
        if (key == Key::escape) leave_level();
    } else if (key == Key::escape && session_->dragging()) {
        session_->cancel_drag();
    } else if (toggles_pause) {
        pause();
    } else if (key == key_of('Z')) {
        session_->undo();
    } else if (key == key_of('H')) {
        session_->reveal_hint();
    } else if (key >= Key::left && key <= Key::down) {
        constexpr std::array<Vec2, 4> arrows{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
        session_->nudge(arrows.at(static_cast<char32_t>(key) - static_cast<char32_t>(Key::left)),
                        chord.keys.shift);
    }
}

std::string GameScreens::title() const {
    constexpr std::array states{"", "", "Paused - ", "Won - ", "Out of time - "};
    return printable(session_ ? pack().listing(level_).title : pack().name) + " - " +
           states[static_cast<std::size_t>(screen_)] + "Moonbeam";
}

}  // namespace moonbeam
