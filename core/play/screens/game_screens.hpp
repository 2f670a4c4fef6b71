#pragma once

#include "core/play/screens/screen.hpp"

namespace moonbeam {

/// The whole game without the editor. It keeps the screen in view, works its buttons and passes the rest of
/// the input on. That comes in pixels, and everything is drawn into a display list, so it needs no toolkit.
class GameScreens {
public:
    GameScreens(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> progress,
                std::unique_ptr<SittingStore> sittings, GameHost host = {});

    void resize(Vec2 pixels, double scale);
    /// Time passes. True if there is something new to draw.
    bool advance(double seconds);

    // The mouse.
    void move(Vec2 pixel, Modifiers keys);
    void press(Vec2 pixel, Modifiers keys);
    void release() { lift(mouse); }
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

    const std::optional<Question>& question() const { return game_->question; }
    /// Nothing if the player has cancelled.
    void answer(const std::optional<std::string>& text);

    void pause();
    /// How many steps `back` takes to the first screen.
    int depth() const { return screen_->depth(); }
    void back();
    /// Records the end of a play that is under way.
    void leave_level();

    bool shows(ScreenMaker* screen) const { return game_->shown() == screen; }
    /// Pixels per point.
    double scale() const { return game_->window.scale; }
    /// Null outside a level.
    const PlaySession* session() const { return game_->level ? &game_->level->session : nullptr; }
    const Recorder& recorder() const { return game_->recorder; }
    const Playthrough& playthrough() const { return game_->playthrough; }
    Sheet sheet() const { return screen_->sheet(); }
    BoardFrame board() const { return screen_->board(); }
    std::string title() const;
    void draw(DisplayList& list) const;

private:
    static constexpr int mouse = -1;

    /// A finger on the screen, or the mouse with its button down.
    struct Contact {
        int id = 0;
        bool is_on_button = false;
        Vec2 start;  ///< In pixels.
        Vec2 at;
        double since = 0;
    };

    /// Makes the screen that has been asked for, if one has. Every event ends with this.
    void change_screen();
    void begin_contact(int id, Vec2 pixel);
    void end_contact(int id, bool chooses);
    void click(const Contact& contact);
    void choose(const GameButton& button);
    bool press_button_key(const Chord& chord);

    std::unique_ptr<GameServices> game_;  ///< It stays in place for the screen when this is moved.
    std::unique_ptr<GameScreen> screen_;
    Vec2 mouse_at_{-1, -1};  ///< In pixels.
    std::vector<Contact> contacts_;
    std::optional<Vec2> click_not_to_repeat_;
    double clicked_at_ = 0;
    std::optional<std::size_t> focus_;  ///< The button that the keys have picked.
};

}  // namespace moonbeam
