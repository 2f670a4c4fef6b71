#include "core/play/screens/screen.hpp"

// The two screens on which the player points at the board: to play, and to pin a note.
namespace moonbeam {
namespace {

void take_hint(GameServices& game) {
    if (!game.level->session.has_hint()) return;
    game.level->session.reveal_hint();
    game.play(Sound::hint);
}

void undo_in_game(GameServices& game) {
    PlaySession& session = game.level->session;
    if (session.undoes_reset()) game.recorder.write(session.attempt(), PlayEnd::reset);
    session.undo();
    session.use(game.window.device);
}

std::vector<GameButton> tool_buttons(GameServices& game, bool are_usable) {
    PlaySession& session = game.level->session;
    std::vector<GameButton> tools;
    const auto add = [&](std::string label, bool is_usable, std::function<void()> chosen) -> GameButton& {
        return tools.emplace_back(
            GameButton{std::move(label), are_usable && is_usable ? std::move(chosen) : nullptr});
    };
    // It comes first, so that the others stay where they are when a finger first touches a laptop's screen.
    if (bool& is_fine = game.window.is_fine; game.window.device == Device::touch)
        add("Fine", true, [&] { is_fine = !is_fine; }).is_on = is_fine;
    add("Hint", session.has_hint(), [&] { take_hint(game); }).acts_once = are_usable && session.has_hint();
    add("Note", true, [&] { game.show(note_screen); });
    add("Undo", session.can_undo(), [&] { undo_in_game(game); });
    add("Redo", session.can_redo(), [&] { session.redo(); });
    add("Reset", session.has_moved() || !session.attempt().is_waiting(), [&] { game.reset_level(); });
    return tools;
}

class PlayScreen final : public GameScreen {
public:
    using GameScreen::GameScreen;

    std::string title() const override { return level_.title; }
    void draw_behind(DisplayList& list) const override { level_.draw(list, board(), {}); }

    Sheet sheet() override {
        const std::optional<std::string> news = session_.news();
        std::string advice = news ? *news : level_.layout().notes;
        if (advice.empty() || (window_.device == Device::keys && session_.chosen_piece()))
            advice = session_.advice();
        Sheet sheet = level_.sheet({{"Menu", [this] { pause(); }},
                                    tool_buttons(game_, true),
                                    advice,
                                    news ? theme::warm : theme::text,
                                    game_.recorder.has_failed()});
        sheet.takes_keys = false;
        return sheet;
    }

    bool advance(double seconds) override {
        const Game& game = level_.game();
        const Tick second_before = game.tick() / ticks_per_second;
        const bool animating = session_.animating();
        session_.advance(seconds);
        if (game.won_at() || game.out_of_time()) {
            finish();
            return true;
        }
        game_.recorder.follow(session_.attempt());
        const auto lit =
            static_cast<std::size_t>(std::ranges::count(game.trace().houses, true, &Reception::lit));
        if (lit > std::exchange(level_.houses_lit, lit)) game_.play(Sound::house_lit);
        return animating || game.tick() / ticks_per_second != second_before;
    }

    void pause() override {
        game_.show(pause_screen);
        session_.settle();
        game_.recorder.write(session_.attempt());
    }

    bool press_key(const Chord& chord) override {
        const Key key = chord.key;
        const bool shift = chord.keys.shift;
        if (const std::optional<Vec2> arrow = direction_of_arrow(key)) {
            const std::optional<std::size_t> piece = session_.chosen_piece();
            const bool slides = piece && level_.game().authored().objects[*piece].player.can_move();
            session_.nudge(slides && board().is_sideways ? Vec2{arrow->y, -arrow->x} : *arrow, shift);
        } else if (key == Key::tab) {
            session_.choose_next(shift);
        } else if (key == key_of('Q') || key == key_of('E')) {
            session_.turn(key == key_of('E') ? 1 : -1, shift);
        } else if (key == key_of('T')) {
            session_.swap_with_tray();
        } else if (key == key_of('Y') || (key == key_of('Z') && shift)) {
            session_.redo();
        } else if (key == key_of('Z')) {
            undo_in_game(game_);
        } else if (key == key_of('R')) {
            game_.reset_level();
        } else if (key == key_of('H')) {
            take_hint(game_);
        } else if (key == key_of('N')) {
            game_.show(note_screen);
        } else if (key == Key::escape && session_.dragging()) {
            session_.cancel_drag();
        } else if (key == Key::escape || key == key_of('P') || key == key_of(' ')) {
            pause();
        } else {
            return false;
        }
        return true;
    }

    void hover(Vec2 pixel) override { session_.move(pointer_at(pixel), board().view); }

    Press press(int finger, Vec2 pixel) override {
        const Role role =
            board().area.contains(pixel) && take_hold_at(pixel) ? Role::dragging : Role::resting;
        fingers_.push_back({finger, role, pixel, pixel, window_.now});
        return Press::followed;
    }

    void slide(int finger, Vec2 pixel) override {
        // In points. A finger that rests still drifts a little.
        constexpr double least_travel = 12;
        Finger& moved = *std::ranges::find(fingers_, finger, &Finger::id);
        const Vec2 before = std::exchange(moved.at, pixel);
        if (distance(moved.start, pixel) > least_travel * window_.scale) moved.has_travelled = true;
        begin_pinch_with(moved);
        if (moved.role == Role::dragging) {
            const bool was_refused = session_.is_refused();
            session_.move(pointer_at(pixel), board().view);
            if (session_.is_refused() && !was_refused) game_.play(Sound::refused);
        } else if (moved.role == Role::pinching) {
            const auto other = std::ranges::find_if(fingers_, [&](const Finger& each) {
                return each.role == Role::pinching && each.id != finger;
            });
            if (other == fingers_.end()) return magnify(before, pixel, 1);
            magnify((before + other->at) / 2, (pixel + other->at) / 2,
                    distance(pixel, other->at) / std::max(1.0, distance(before, other->at)));
        } else if (moved.has_travelled && !session_.dragging()) {
            magnify(before, pixel, 1);
        }
    }

    void lift(int finger, Vec2 /*pixel*/, bool /*chooses*/) override {
        const auto lifted = std::ranges::find(fingers_, finger, &Finger::id);
        if (lifted->role == Role::dragging) {
            session_.release();
            game_.play(Sound::put_down);
        }
        fingers_.erase(lifted);
    }

private:
    enum class Role : std::uint8_t { resting, dragging, pinching };
    struct Finger {
        int id = 0;
        Role role = Role::resting;
        Vec2 start;  ///< In pixels.
        Vec2 at;
        double since = 0;
        bool has_travelled = false;
    };

    void finish() {
        const std::optional<Tick> won_at = level_.game().won_at();
        if (won_at)
            game_.playthrough.records.record_win(game_.playthrough.listing().key,
                                                 {level_.stars_won(), *won_at + 1});
        game_.end_play(won_at ? PlayEnd::won : PlayEnd::out_of_time);
        game_.show(result_screen);
        game_.play(won_at ? Sound::won : Sound::lost);
        level_.won_since = window_.now;
        level_.magnifier = {};
    }

    Pointer pointer_at(Vec2 pixel) const {
        return {board().to_level(pixel),
                {.shift = window_.keys.shift || (window_.is_fine && window_.device == Device::touch)}};
    }

    /// Whether a new finger there gets a piece.
    bool take_hold_at(Vec2 pixel) {
        const Pointer pointer = pointer_at(pixel);
        const bool grips = session_.has_grip_at(pointer.at, board().view);
        for (Finger& other : fingers_) {
            if (other.role == Role::resting) continue;
            // A thumb that has only come to rest on a piece gives way to a finger that wants one.
            if (other.role == Role::pinching || other.has_travelled || !grips) return false;
            session_.cancel_drag();
            other.role = Role::resting;
        }
        // A finger beside the pieces may be the start of a pinch, which is part of reading the level.
        if (grips || window_.device == Device::mouse) session_.press(pointer, board().view);
        if (grips) game_.play(Sound::pick_up);
        return grips;
    }

    void begin_pinch_with(Finger& moved) {
        constexpr double seconds_between_fingers = 0.3;
        const auto can_pinch = [](const Finger& each) {
            return each.has_travelled && each.role != Role::pinching;
        };
        if (!can_pinch(moved)) return;
        for (Finger& other : fingers_) {
            if (&other == &moved) continue;
            const bool both_are_free = moved.role == Role::resting && other.role == Role::resting;
            const bool came_together =
                can_pinch(other) && std::abs(other.since - moved.since) < seconds_between_fingers;
            if (!came_together && (!both_are_free || session_.dragging())) continue;
            session_.cancel_drag();
            moved.role = other.role = Role::pinching;
            return;
        }
    }

    void magnify(Vec2 from, Vec2 to, double factor) {
        constexpr double highest_power = 6;
        Magnifier& magnifier = level_.magnifier;
        const Vec2 held = board().to_level(from);
        magnifier.power = std::clamp(magnifier.power * factor, 1.0, highest_power);
        const Vec2 most = level_.game().level().size / 2 * (1 - 1 / magnifier.power);
        magnifier.shift = Bounds{-most, most}.nearest_to(magnifier.shift + held - board().to_level(to));
    }

    const GameWindow& window_ = game_.window;
    LevelInPlay& level_ = *game_.level;
    PlaySession& session_ = level_.session;
    std::vector<Finger> fingers_;
};

/// Asks for a note, and then for its place on the board.
class NoteScreen final : public GameScreen {
public:
    explicit NoteScreen(GameServices& game) : GameScreen(game) {
        game.question = {"What would you like to tell the designer?", "", longest_note,
                         [this](const std::optional<std::string>& text) { write(text.value_or("")); }};
    }

    std::string title() const override { return level_.title + " - Note"; }
    void draw_behind(DisplayList& list) const override { level_.draw(list, board(), {}); }

    Sheet sheet() override {
        constexpr double widest_plate = 320;
        const Device device = game_.window.device;
        const char* advice = game_.question            ? ""
                             : device == Device::touch ? "Now tap the place that your note is about."
                             : device == Device::keys  ? "Tab picks a piece, and Enter pins your note to it."
                                                       : "Now click the place that your note is about.";
        Sheet sheet = level_.sheet({{"Done", [this] { pin_at({}); }},
                                    tool_buttons(game_, false),
                                    advice,
                                    theme::warm,
                                    game_.recorder.has_failed()});
        if (game_.question) return sheet;
        const Bounds area = level_.layout().board;
        const Vec2 centre{area.centre().x, area.min.y + button_height / 2 + button_gap};
        const Vec2 half{std::min(area.size().x, widest_plate) / 2, button_height / 2};
        sheet.plates.push_back({centre - half, centre + half});
        sheet.words.push_back({"Where does your note belong?", centre, theme::warm, small_text + 3});
        return sheet;
    }

    bool press_key(const Chord& chord) override {
        const std::optional<std::size_t> piece = level_.session.chosen_piece();
        if (chord.key == Key::tab) {
            level_.session.choose_next(chord.keys.shift);
        } else if (chord.key == Key::enter && piece) {
            pin_at(level_.session.place_of(*piece, board().view));
        } else if (chord.key == Key::enter || chord.key == Key::escape) {
            pin_at({});
        } else {
            return false;
        }
        return true;
    }

    Press press(int /*finger*/, Vec2 pixel) override {
        return board().area.contains(pixel) ? Press::followed : Press::ignored;
    }
    void lift(int /*finger*/, Vec2 pixel, bool chooses) override {
        if (chooses) pin_at(board().to_level(pixel));
    }

private:
    /// Without a point, in the middle.
    Vec2 place_for(std::optional<Vec2> point) const {
        const Bounds all = level_.game().level().bounds();
        const Vec2 at = all.nearest_to(point.value_or(all.centre()));
        return {std::round(at.x), std::round(at.y)};
    }

    void write(const std::string& text) const {
        if (text.empty()) return game_.show_previous();
        // At once, with the moves that led to it: the game may be closed before the note has its place.
        if (!level_.has_ended) game_.recorder.write(level_.session.attempt());
        game_.recorder.add_note(level_.session.attempt(), text, place_for({}));
    }

    void pin_at(std::optional<Vec2> point) const {
        level_.pins.push_back(place_for(point));
        game_.recorder.move_note(level_.session.attempt(), level_.pins.back());
        game_.show_previous();
    }

    LevelInPlay& level_ = *game_.level;
};

}  // namespace

std::unique_ptr<GameScreen> play_screen(GameServices& game) {
    return std::make_unique<PlayScreen>(game);
}

std::unique_ptr<GameScreen> note_screen(GameServices& game) {
    return std::make_unique<NoteScreen>(game);
}

}  // namespace moonbeam
