#pragma once

#include "core/play/records/progress.hpp"
#include "core/play/records/recorder.hpp"
#include "core/play/screens/level_in_play.hpp"
#include "core/play/screens/sound.hpp"

// What a screen of the game is, and what it has to work with. Screens know each other only by their makers.
namespace moonbeam {

class GameScreen;
class GameServices;

/// A screen is known by the function that makes it. It is made anew whenever it comes into view.
using ScreenMaker = std::unique_ptr<GameScreen>(GameServices& game);

ScreenMaker title_screen;
ScreenMaker select_screen;
ScreenMaker play_screen;
ScreenMaker note_screen;
ScreenMaker pause_screen;
ScreenMaker result_screen;
ScreenMaker ending_screen;
ScreenMaker recording_screen;

/// What the game needs of the program round it. What is empty is not offered to the player.
struct GameHost {
    enum class Place : std::uint8_t { desktop, page, editor };

    Place place = Place::desktop;
    std::function<void(Sound)> play;
    std::function<void()> toggle_full_screen;
    std::function<void()> quit;
    std::function<void(const std::string& text)> copy;
    /// `name` lacks the date and the ending.
    std::function<void(const std::string& name, const std::string& text)> download;
};

/// Words that the game wants typed. The host shows a field of its own, which brings up a phone's keyboard.
struct Question {
    std::string title;
    std::string text;  ///< What the field starts with.
    std::size_t longest = 0;
    /// Gets nothing if the player has cancelled.
    std::function<void(const std::optional<std::string>& text)> answered;
};

/// What outlasts a screen, and the ways from one to the next.
class GameServices {
public:
    GameServices(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> progress,
                 std::unique_ptr<SittingStore> sittings, GameHost program);

    /// The screen in view lives on until it has dealt with the present event.
    void show(ScreenMaker* screen);
    void show_previous() { show(previous_); }
    ScreenMaker* shown() const { return shown_; }
    /// Whether a screen is still to be made, which the caller then does.
    bool take_change() { return std::exchange(has_changed_, false); }

    void start_level(std::size_t number);
    /// Records it, unless it has ended already.
    void end_play(PlayEnd end);
    void reset_level();
    void skip_level();
    void leave_level();
    /// To the next level, the next pack or the ending.
    void go_on();

    void play(Sound sound);

    const GameHost host;
    GameWindow window;
    Playthrough playthrough;
    Recorder recorder;
    std::optional<LevelInPlay> level;
    std::optional<Question> question;  ///< It ends with the screen that asks.

private:
    ScreenMaker* shown_ = title_screen;
    ScreenMaker* previous_ = title_screen;
    bool has_changed_ = true;
    double next_chime_ = 0;
};

/// One screen. `GameScreens` draws its sheet and works the buttons on it.
class GameScreen {
public:
    /// What a screen makes of a press beside its buttons.
    enum class Press : std::uint8_t {
        ignored,
        followed,  ///< It gets that finger's `slide` and `lift`.
        used_up,   ///< The second half of a double click is dropped too.
    };

    explicit GameScreen(GameServices& game) : game_(game) {}
    virtual ~GameScreen() = default;

    /// For the window.
    virtual std::string title() const = 0;
    /// Its buttons are good for as long as the screen is in view.
    virtual Sheet sheet() = 0;
    /// Usually the dimmed board, or outside a level a picture of the pack.
    virtual void draw_behind(DisplayList& list) const;
    /// Only in a level.
    virtual BoardFrame board() const { return game_.level->board(); }

    /// Usually out of the level, or else to the title.
    virtual void back();
    /// How many steps `back` takes to the first screen.
    virtual int depth() const;
    /// True if there is something new to draw.
    virtual bool advance(double /*seconds*/) { return false; }
    virtual void pause() {}

    /// After false, Escape goes back and the other keys go to the buttons.
    virtual bool press_key(const Chord& /*chord*/) { return false; }
    // The mouse counts as a finger.
    virtual void hover(Vec2 /*pixel*/) {}
    virtual Press press(int /*finger*/, Vec2 /*pixel*/) { return Press::ignored; }
    virtual void slide(int /*finger*/, Vec2 /*pixel*/) {}
    virtual void lift(int /*finger*/, Vec2 /*pixel*/, bool /*chooses*/) {}

protected:
    // Parts that several screens have.
    GameButton button_to(ScreenMaker* screen, std::string label, bool prominent = false) const;
    GameButton leave_button() const;
    std::vector<GameButton> settings_buttons() const;
    /// What could not be saved or read, if anything.
    std::string trouble_words() const;
    void add_rating(Column& column) const;
    /// The keys that rate and reset a level which stands still.
    bool press_level_key(Key key) const;
    /// Fills the window in the colours of the pack's first level, and gives that level if there is one.
    const Level* draw_pack_sky(Sketch& sketch) const;
    /// `area` shows the part `shown` of a level of the pack.
    void draw_still(Sketch& sketch, const Bounds& area, const Level& level, const Bounds& shown,
                    double detail) const;

    GameServices& game_;

private:
    void rate(std::int64_t mark) const;
};

}  // namespace moonbeam
