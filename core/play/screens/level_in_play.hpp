#pragma once

#include "core/play/records/playlist.hpp"
#include "core/play/screens/sheet.hpp"
#include "core/play/session/board_frame.hpp"
#include "core/play/session/play_session.hpp"

namespace moonbeam {

/// Where the parts round a level go, in points.
struct PlayLayout {
    enum class Form : std::uint8_t { wide, tall, low };

    Form form = Form::wide;
    Bounds board;
    Bounds footer;
    bool is_sideways = false;
    bool can_lie_sideways = false;
    std::string notes;  ///< The level's, if they would be too small to read on the board.
};

/// A stay in one level, and how that lies in the window. The screens in the level share it.
class LevelInPlay {
public:
    struct Look {
        bool is_dimmed = false;
        bool hides_notes = false;
        std::function<void(Sketch&)> effect;  ///< Drawn over the level, in its units.
    };
    /// What a screen puts round the board.
    struct Surround {
        GameButton corner;
        std::vector<GameButton> tools;
        std::string advice;
        Rgba advice_color;
        bool recording_has_failed = false;
    };

    /// The pack and the window must outlive it.
    LevelInPlay(const Playlist& pack, std::size_t level, const GameWindow& window);

    const Game& game() const { return session.game(); }
    int stars_won() const;
    /// What three stars take, if the level says.
    std::string target_words() const;

    PlayLayout layout() const;
    /// In `area`, which is in points, or else in its usual place.
    BoardFrame board(std::optional<Bounds> area = {}) const;
    Sheet sheet(Surround surround) const;
    void draw(DisplayList& list, const BoardFrame& frame, const Look& look) const;

    const std::string title;
    PlaySession session;
    bool has_ended = false;  ///< The end of the play has been recorded.
    double won_since = 0;
    std::size_t houses_lit = 0;  ///< At the last frame.
    std::int64_t rating = 0;
    std::vector<Vec2> pins;  ///< Of the notes that the player has left.
    Magnifier magnifier;

private:
    void add_footer(Sheet& sheet, const Bounds& footer, const Surround& surround) const;

    const Pictures& pictures_;
    const GameWindow& window_;
};

}  // namespace moonbeam
