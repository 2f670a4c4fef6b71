#pragma once

#include "core/play/records/playlist.hpp"
#include "core/play/records/progress.hpp"
#include "core/play/records/recorder.hpp"
#include "core/play/screens/game_host.hpp"
#include "core/play/screens/page.hpp"
#include "core/play/session/board_frame.hpp"

namespace moonbeam {

/// What the title screen and the playtest file call these packs together.
std::string game_name_of(std::span<const Playlist> packs);

/// The whole game without the editor. It takes input in pixels and draws everything, its buttons too, into a
/// display list, so it needs no toolkit.
class GameScreens {
public:
    enum class Screen : std::uint8_t {
        title,
        select,
        playing,
        paused,
        pinning,
        won,
        lost,
        ending,
        recording
    };

    GameScreens(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> progress,
                std::unique_ptr<SittingStore> sittings, GameHost host = {});

    void resize(Vec2 pixels, double scale);
    /// Time passes. True if there is something new to draw.
    bool advance(double seconds);

    // The mouse.
    void move(Vec2 pixel, Modifiers keys);
    void press(Vec2 pixel, Modifiers keys);
    void release();
    // Fingers, each with a number of its own that is not negative.
    void touch(int finger, Vec2 pixel);
    void slide(int finger, Vec2 pixel);
    void lift(int finger) { end_contact(finger, true); }
    /// The system has taken the finger or the mouse away, so it chooses nothing.
    void cancel(int finger) { end_contact(finger, false); }
    /// Input sets this too. It decides the tools and the advice.
    void use(Device device);
    /// False if the key means nothing here, so that a browser may have it.
    bool press_key(const Chord& chord);

    const std::optional<Question>& question() const { return question_; }
    /// Nothing if the player has cancelled.
    void answer(const std::optional<std::string>& text);

    void pause();
    /// How many steps `back` takes to the first screen.
    int depth() const { return depth_of(screen_); }
    void back();
    /// Records the end of a play that is under way.
    void leave_level();

    Screen screen() const { return screen_; }
    /// Pixels per point.
    double scale() const { return scale_; }
    /// Null outside a level.
    const PlaySession* session() const { return session_ ? &*session_ : nullptr; }
    const Recorder& recorder() const { return recorder_; }
    /// A level opens once the playable one before it is won or skipped.
    bool is_unlocked(std::size_t level) const;
    /// Whether a win has the screen to itself.
    bool is_celebrating() const;
    Page page() const;
    BoardFrame board() const;
    std::string title() const;
    void draw(DisplayList& list) const;

private:
    static constexpr int mouse = -1;
    static constexpr double seconds_to_make_room = 0.3;

    /// A finger on the screen, or the mouse with its button down.
    struct Contact {
        enum class Role : std::uint8_t { resting, pressing, dragging, pinching, pinning };

        int id = 0;
        Role role = Role::resting;
        Vec2 start;  ///< In pixels.
        Vec2 at;
        double since = 0;
        bool has_travelled = false;
    };
    /// Where the parts of the play screen go, in points.
    struct PlayLayout {
        enum class Form : std::uint8_t { wide, tall, low };

        Form form = Form::wide;
        Bounds board;
        Bounds footer;
        bool is_sideways = false;
        bool can_lie_sideways = false;
        std::string notes;  ///< The level's, if they would be too small to read on the board.
    };
    struct Tally {
        std::size_t levels = 0;
        std::size_t won = 0;
        std::int64_t stars = 0;
    };

    // The flow from screen to screen: game_screens.cpp.
    const Playlist& pack() const { return packs_[pack_]; }
    bool is_one_level() const {
        return packs_.size() == 1 && pack().levels.size() == 1 && pack().levels.front();
    }
    std::optional<Best> best_for(std::size_t pack, std::size_t level) const;
    std::vector<LevelKey> level_keys() const;
    Tally tally() const;
    int depth_of(Screen screen) const;
    void show(Screen screen);
    void start(std::size_t level);
    void end_play(PlayEnd end);
    void finish();
    void reset();
    void undo();
    void skip();
    void go_on();
    std::size_t pack_played_last() const;
    void continue_game();
    std::optional<std::size_t> next_level() const;
    int stars_won() const;
    bool watch_records(double seconds);
    bool advance_play(double seconds);
    void sound(Sound sound) const;
    void take_hint();
    void rate(std::int64_t mark);
    void open_recording();
    void begin_next_tester();
    void begin_note();
    /// Without a point, in the middle.
    Vec2 place_for_note(std::optional<Vec2> point) const;
    void pin_note(std::optional<Vec2> point);

    // Input: game_pointer.cpp and game_keys.cpp.
    Pointer pointer_at(Vec2 pixel) const;
    void begin_contact(int id, Vec2 pixel);
    void move_contact(int id, Vec2 pixel);
    void end_contact(int id, bool chooses);
    Contact::Role role_for(Vec2 pixel);
    void begin_pinch_with(Contact& moved);
    void magnify(Vec2 from, Vec2 to, double factor);
    void choose(const GameButton& button);
    bool press_play_key(const Chord& chord);
    bool press_menu_key(const Chord& chord);

    // Pages: menu_pages.cpp, recording_page.cpp, select_page.cpp and play_pages.cpp.
    Vec2 size() const { return pixels_ / scale_; }
    double menu_width() const;
    std::vector<GameButton> settings_buttons() const;
    std::string trouble_words() const;
    Page title_page() const;
    Page ending_page() const;
    std::string whereabouts_words() const;
    std::vector<GameButton> ways_to_send() const;
    void choose_new_tester();
    Page recording_page() const;
    Page select_page() const;
    double add_pack_chooser(Page& page, double top) const;
    void add_cards(Page& page, const Bounds& room) const;
    PlayLayout play_layout() const;
    std::vector<GameButton> tool_buttons() const;
    void add_footer(Page& page, const PlayLayout& layout) const;
    void add_rating(Column& column) const;
    Page play_page() const;
    Page pause_page() const;
    Page result_page() const;

    // game_picture.cpp.
    void draw_backdrop(Sketch& sketch) const;
    void draw_board(DisplayList& list) const;
    void draw_card(Sketch& sketch, const GameButton& card, bool hovered) const;

    std::vector<Playlist> packs_;
    PlayerRecords records_;
    Recorder recorder_;
    GameHost host_;

    Screen screen_ = Screen::title;
    Screen underneath_ = Screen::title;  ///< What pinning a note and the recording screen go back to.
    double now_ = 0;
    double shown_since_ = 0;
    double seconds_since_refresh_ = 0;
    std::size_t pack_ = 0;
    std::size_t first_card_ = 0;
    std::optional<Question> question_;
    std::string remark_;  ///< On the recording screen, about what has just been done.
    bool is_about_to_erase_ = false;

    std::size_t level_ = 0;
    std::optional<PlaySession> session_;
    bool play_has_ended_ = false;
    double won_since_ = 0;
    double next_chime_ = 0;
    std::size_t houses_lit_ = 0;
    std::int64_t rating_ = 0;
    std::vector<Vec2> pins_;
    Magnifier magnifier_;
    bool wants_sideways_ = true;
    bool is_fine_ = false;

    Vec2 pixels_{1280, 800};
    double scale_ = 1;
    Device device_ = Device::mouse;
    Modifiers keys_;
    Vec2 mouse_at_{-1, -1};  ///< In pixels.
    std::vector<Contact> contacts_;
    std::optional<Vec2> click_not_to_repeat_;  ///< It changed the screen, took a hint or asked to erase.
    std::optional<std::size_t> focus_;         ///< The button that the keys have picked.
};

}  // namespace moonbeam
