#include "core/play/screens/game_screens.hpp"

#include "core/io/text.hpp"
#include "core/play/records/sitting_file.hpp"
#include "core/play/screens/celebration.hpp"

namespace moonbeam {

std::string game_name_of(std::span<const Playlist> packs) {
    return packs.size() == 1 ? packs.front().name : "Moonbeam";
}

GameScreens::GameScreens(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> progress,
                         std::unique_ptr<SittingStore> sittings, GameHost host)
    : packs_(std::move(packs)),
      records_(std::move(progress)),
      recorder_(game_name_of(packs_), std::move(sittings)),
      host_(std::move(host)) {
    records_.adopt(level_keys());
    pack_ = pack_played_last();
    if (is_one_level()) start(0);
}

std::vector<LevelKey> GameScreens::level_keys() const {
    std::vector<LevelKey> keys;
    for (const Playlist& list : packs_) {
        for (std::size_t level = 0; level < list.levels.size(); ++level) {
            if (list.levels[level]) keys.push_back(list.listing(level).key);
        }
    }
    return keys;
}

void GameScreens::resize(Vec2 pixels, double scale) {
    // Only in a window smaller than any phone does everything shrink.
    constexpr double least_short_side = 320;
    constexpr double least_long_side = 480;
    pixels_ = pixels;
    scale_ = std::max(0.01, std::min({scale, std::min(pixels.x, pixels.y) / least_short_side,
                                      std::max(pixels.x, pixels.y) / least_long_side}));
}

std::optional<Best> GameScreens::best_for(std::size_t pack, std::size_t level) const {
    return packs_[pack].levels[level] ? records_.best_for(packs_[pack].listing(level).key) : std::nullopt;
}

GameScreens::Tally GameScreens::tally() const {
    Tally sum;
    for (std::size_t list = 0; list < packs_.size(); ++list) {
        for (std::size_t level = 0; level < packs_[list].levels.size(); ++level) {
            const std::optional<Best> best = best_for(list, level);
            sum.levels += packs_[list].levels[level] ? 1U : 0U;
            sum.won += best ? 1U : 0U;
            sum.stars += best.value_or(Best{}).stars;
        }
    }
    return sum;
}

bool GameScreens::is_unlocked(std::size_t level) const {
    if (!pack().levels[level]) return false;
    if (host_.place == GameHost::Place::editor || best_for(pack_, level)) return true;
    for (std::size_t before = level; before-- > 0;) {
        if (pack().levels[before])
            return best_for(pack_, before) || records_.has_skipped(pack().listing(before).key);
    }
    return true;
}

void GameScreens::show(Screen screen) {
    if (session_) session_->release();
    screen_ = screen;
    shown_since_ = now_;
    focus_.reset();
    contacts_.clear();
    click_not_to_repeat_.reset();
    is_about_to_erase_ = false;
}

int GameScreens::depth_of(Screen screen) const {
    if (screen == Screen::recording) return depth_of(underneath_) + 1;
    if (screen == Screen::title || is_one_level()) return 0;
    return screen == Screen::select ? 1 : 2;
}

void GameScreens::back() {
    answer(std::nullopt);
    if (screen_ == Screen::recording) return show(underneath_);
    if (screen_ == Screen::title || screen_ == Screen::select) return show(Screen::title);
    leave_level();
}

void GameScreens::start(std::size_t level) {
    end_play(PlayEnd::left);
    first_card_ = level_ = level;
    session_.emplace(*pack().levels[level]);
    session_->use(device_);
    session_->hold_clock();
    const Listing listing = pack().listing(level);
    if (packs_.size() > 1) records_.enter(listing.key);
    recorder_.enter(edition_of(*pack().levels[level], listing.key.id, listing.title),
                    is_one_level() ? std::nullopt : std::optional<std::string>(listing.key.folder()));
    play_has_ended_ = false;
    houses_lit_ = session_->game().trace().houses.size();
    rating_ = 0;
    pins_.clear();
    magnifier_ = {};
    show(Screen::playing);
}

void GameScreens::end_play(PlayEnd end) {
    if (!session_ || std::exchange(play_has_ended_, true)) return;
    session_->release();
    session_->settle();
    recorder_.write(*session_, end);
    if (session_->has_moved() || end == PlayEnd::won) records_.keep_replay(session_->replay());
}

void GameScreens::leave_level() {
    end_play(PlayEnd::left);
    session_.reset();
    records_.refresh();
    show(is_one_level() ? Screen::title : Screen::select);
}

void GameScreens::reset() {
    if (play_has_ended_) return start(level_);
    end_play(PlayEnd::reset);
    session_->restart();
    session_->hold_clock();
    play_has_ended_ = false;
    show(Screen::playing);
}

void GameScreens::undo() {
    if (session_->undoes_reset()) recorder_.write(*session_, PlayEnd::reset);
    session_->undo();
    session_->use(device_);
}

void GameScreens::take_hint() {
    if (!session_->has_hint()) return;
    session_->reveal_hint();
    sound(Sound::hint);
}

void GameScreens::rate(std::int64_t mark) {
    if (std::exchange(rating_, mark) != mark) recorder_.rate(*session_, mark);
}

void GameScreens::skip() {
    end_play(PlayEnd::skipped);
    records_.skip(pack().listing(level_).key);
    go_on();
}

std::optional<std::size_t> GameScreens::next_level() const {
    for (std::size_t level = level_ + 1; level < pack().levels.size(); ++level) {
        if (pack().levels[level]) return level;
    }
    return std::nullopt;
}

void GameScreens::go_on() {
    if (const std::optional<std::size_t> next = next_level()) return start(*next);
    if (pack_ + 1 == packs_.size()) {
        show(Screen::ending);
        return sound(Sound::won);
    }
    leave_level();
    ++pack_;
    first_card_ = 0;
}

std::size_t GameScreens::pack_played_last() const {
    for (std::size_t list = 0; list < packs_.size(); ++list) {
        for (std::size_t level = 0; level < packs_[list].levels.size(); ++level) {
            if (packs_[list].levels[level] && records_.was_played_last(packs_[list].listing(level).key))
                return list;
        }
    }
    return 0;
}

void GameScreens::continue_game() {
    const std::size_t first = pack_played_last();
    for (const bool takes_skipped : {false, true}) {
        for (std::size_t later = 0; later < packs_.size(); ++later) {
            pack_ = (first + later) % packs_.size();
            for (std::size_t level = 0; level < pack().levels.size(); ++level) {
                if (is_unlocked(level) && !best_for(pack_, level) &&
                    (takes_skipped || !records_.has_skipped(pack().listing(level).key)))
                    return start(level);
            }
        }
    }
    pack_ = first_card_ = 0;
    if (is_one_level()) return start(0);
    show(Screen::select);
}

int GameScreens::stars_won() const {
    const Game& game = session_->game();
    return stars_for(game.authored(), game.won_at().value_or(0), game.moves_to_present().size());
}

void GameScreens::finish() {
    const std::optional<Tick> won_at = session_->game().won_at();
    if (won_at) records_.record_win(pack().listing(level_).key, {stars_won(), *won_at + 1});
    end_play(won_at ? PlayEnd::won : PlayEnd::out_of_time);
    show(won_at ? Screen::won : Screen::lost);
    sound(won_at ? Sound::won : Sound::lost);
    won_since_ = now_;
    magnifier_ = {};
}

bool GameScreens::is_celebrating() const {
    // The same subtraction as where a click ends it early, so that rounding cannot leave it running.
    return screen_ == Screen::won && won_since_ > now_ - celebration_seconds;
}

bool GameScreens::watch_records(double seconds) {
    constexpr double seconds_between_refreshes = 1;
    seconds_since_refresh_ += seconds;
    if (seconds_since_refresh_ < seconds_between_refreshes) return false;
    seconds_since_refresh_ = 0;
    return records_.refresh();
}

bool GameScreens::advance_play(double seconds) {
    constexpr double seconds_between_chimes = 0.4;
    const Game& game = session_->game();
    const Tick second_before = game.tick() / ticks_per_second;
    const bool animating = session_->animating();
    session_->advance(seconds);
    if (game.won_at() || game.out_of_time()) {
        finish();
        return true;
    }
    recorder_.follow(*session_);
    const auto lit = static_cast<std::size_t>(std::ranges::count(game.trace().houses, true, &Reception::lit));
    if (lit > std::exchange(houses_lit_, lit) && now_ >= next_chime_) {
        sound(Sound::house_lit);
        next_chime_ = now_ + seconds_between_chimes;
    }
    return animating || game.tick() / ticks_per_second != second_before;
}

bool GameScreens::advance(double seconds) {
    const double since_win = std::exchange(now_, now_ + seconds) - won_since_;
    if (screen_ == Screen::title || screen_ == Screen::select) return watch_records(seconds);
    if (screen_ == Screen::won) return since_win < celebration_seconds + seconds_to_make_room;
    return screen_ == Screen::playing && advance_play(seconds);
}

void GameScreens::pause() {
    if (screen_ != Screen::playing) return;
    show(Screen::paused);
    session_->settle();
    recorder_.write(*session_);
}

void GameScreens::sound(Sound sound) const {
    if (host_.play && !records_.is_muted()) host_.play(sound);
}

void GameScreens::open_recording() {
    underneath_ = screen_;
    remark_.clear();
    recorder_.keep_again();
    show(Screen::recording);
}

void GameScreens::begin_next_tester() {
    recorder_.start_afresh();
    records_.begin_next_tester(level_keys());
    pack_ = first_card_ = 0;
}

void GameScreens::begin_note() {
    underneath_ = screen_;
    show(Screen::pinning);
    question_ = {"What would you like to tell the designer?", "", longest_note};
}

Vec2 GameScreens::place_for_note(std::optional<Vec2> point) const {
    const Bounds board = session_->game().level().bounds();
    const Vec2 at = board.nearest_to(point.value_or(board.centre()));
    return {std::round(at.x), std::round(at.y)};
}

void GameScreens::pin_note(std::optional<Vec2> point) {
    pins_.push_back(place_for_note(point));
    recorder_.move_note(*session_, pins_.back());
    show(underneath_);
}

void GameScreens::answer(const std::optional<std::string>& text) {
    if (!std::exchange(question_, std::nullopt)) return;
    if (screen_ != Screen::pinning) {
        if (text) recorder_.set_tester(*text);
        return;
    }
    if (!text || text->empty()) return show(underneath_);
    // At once, with the moves that led to it: the game may be closed before the note has its place.
    if (!play_has_ended_) recorder_.write(*session_);
    recorder_.add_note(*session_, *text, place_for_note({}));
}

Page GameScreens::page() const {
    switch (screen_) {
        case Screen::title: return title_page();
        case Screen::select: return select_page();
        case Screen::paused: return pause_page();
        case Screen::won: return is_celebrating() ? Page{} : result_page();
        case Screen::lost: return result_page();
        case Screen::ending: return ending_page();
        case Screen::recording: return recording_page();
        case Screen::playing:
        case Screen::pinning: break;
    }
    return play_page();
}

std::string GameScreens::title() const {
    constexpr std::array states{"Start - ",       "",           "",
                                "Paused - ",      "Note - ",    "Won - ",
                                "Out of time - ", "The end - ", "Playtest file - "};
    const bool is_in_level = session_ && screen_ != Screen::ending;
    return printable(is_in_level ? pack().listing(level_).title : pack().name) + " - " +
           states.at(static_cast<std::size_t>(screen_)) + "Moonbeam";
}

}  // namespace moonbeam
