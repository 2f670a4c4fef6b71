#pragma once

#include <functional>

#include "core/play/play_session.hpp"
#include "core/play/playlist.hpp"
#include "core/play/progress_folder.hpp"

namespace moonbeam {

/// The game without the editor: level select, play, pause and the win screen. It takes input in pixels and
/// draws everything, its buttons too, into a display list, so it needs no toolkit.
class GameScreens {
public:
    enum class Screen : std::uint8_t { select, playing, paused, won, lost };

    struct Button {
        std::string label;
        Bounds area;                               ///< In points.
        std::function<void(GameScreens&)> chosen;  ///< Empty while it cannot be used.
        bool prominent = false;                    ///< Enter chooses it too.
        std::optional<std::size_t> level;          ///< Set for a card on the select screen.
    };

    GameScreens(std::vector<Playlist> packs, std::unique_ptr<ProgressStore> store);
    GameScreens(std::vector<Playlist> packs, std::filesystem::path data_folder)
        : GameScreens(std::move(packs), std::make_unique<ProgressFolder>(std::move(data_folder))) {}

    void resize(Vec2 pixels, double scale);
    /// Time passes. True if there is something new to draw.
    bool advance(double seconds);
    void move(Vec2 pixel, Modifiers keys);
    void press(Vec2 pixel, Modifiers keys);
    void release();
    void press_key(const Chord& chord);
    void pause();
    /// Keeps the replay of a play that is under way.
    void leave_level();

    Screen screen() const { return screen_; }
    /// Pixels per point.
    double scale() const { return scale_; }
    /// Null on the select screen.
    const PlaySession* session() const { return session_ ? &*session_ : nullptr; }
    /// A level opens once the playable one before it is won.
    bool is_unlocked(std::size_t level) const;
    std::vector<Button> buttons() const;
    /// How the level being played lies in the window.
    View board_view() const;
    std::string title() const;
    void draw(DisplayList& list) const;

    /// If set, the pause and end screens offer to hand over the replay.
    std::function<void(const Replay&)> save_replay;

private:
    static constexpr std::size_t cards_per_page = 12;

    const Playlist& pack() const { return packs_[pack_]; }
    /// Nothing if the level has not been won.
    std::optional<Best> best_for(std::size_t level) const {
        return records_.best_for(pack().listing(level).key);
    }
    /// True if another window has won something.
    bool watch_records(double seconds);
    Vec2 size() const { return pixels_ / scale_; }
    void start(std::size_t level);
    void go_on();
    std::optional<std::size_t> next_level() const;
    int stars_won() const;
    std::vector<Button> select_buttons() const;
    std::vector<Button> bar_buttons() const;
    std::vector<Button> panel_buttons() const;
    Bounds panel_area() const;

    void draw_select(Sketch& sketch) const;
    void draw_card(Sketch& sketch, const Button& card, std::size_t level) const;
    void draw_bar(Sketch& sketch) const;
    void draw_panel(Sketch& sketch) const;

    std::vector<Playlist> packs_;
    PlayerRecords records_;
    double seconds_since_refresh_ = 0;
    std::size_t pack_ = 0;
    std::size_t page_ = 0;
    std::size_t level_ = 0;
    Screen screen_ = Screen::select;
    std::optional<PlaySession> session_;
    bool replay_kept_ = false;
    Vec2 pixels_{1280, 800};
    double scale_ = 1;
    Vec2 pointer_{-1, -1};  ///< In points.
};

}  // namespace moonbeam
