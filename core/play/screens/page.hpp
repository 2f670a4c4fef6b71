#pragma once

#include <functional>
#include <optional>

#include "core/draw/sketch.hpp"
#include "core/draw/theme.hpp"
#include "core/play/session/input.hpp"

// The words and buttons of one of the game's screens, as plain data in points.
namespace moonbeam {

class GameScreens;

/// The height of the smallest line of text, whose letters are then 14 points.
inline constexpr double small_text = 17;
inline constexpr double large_text = 26;
inline constexpr double line_spacing = 1.25;
inline constexpr double button_height = 2 * finger_radius;
inline constexpr double button_gap = 8;

struct GameButton {
    std::string label;
    std::function<void(GameScreens&)> chosen;  ///< Empty while it cannot be used.
    bool prominent = false;                    ///< Enter chooses it, unless the keys have picked another.
    bool is_on = false;
    Bounds area;
    std::optional<std::size_t> level;  ///< Set for a card on the select screen.
};

struct Page {
    struct Words {
        std::string text;
        Vec2 centre;
        Rgba color = theme::text;
        double height = small_text;
    };
    struct Stars {
        Vec2 centre;
        double radius = 0;
        std::int64_t earned = 0;
    };

    std::vector<Bounds> plates;
    std::vector<Words> words;
    std::vector<Stars> stars;
    std::vector<GameButton> buttons;
};

/// Stacks things from the top down, each centred, on a plate of a given width.
class Column {
public:
    explicit Column(double width) : width_(width) {}

    /// Wraps. Empty text takes no room.
    void say(std::string_view text, Rgba color = theme::text, double height = small_text);
    void show_stars(std::int64_t earned);
    /// Side by side, in as many rows as they need.
    void offer(std::vector<GameButton> buttons);

    Vec2 size() const;
    Page centred_at(Vec2 centre) const;

private:
    static constexpr double padding = 12;

    double width_;
    double bottom_ = padding;
    Page page_;  ///< About x = 0, from y = 0 down.
};

/// `text` in lines that fit `width`, and safe to draw. If it needs more lines, the last ends in an ellipsis.
std::vector<std::string> lines_within(std::string_view text, double width, double height, std::size_t most);
std::string line_within(std::string_view text, double width, double height);

/// Gives each button an equal share of `row`.
void spread(std::span<GameButton> buttons, const Bounds& row, double gap);

/// The button that an arrow key leads to from `from`, which is `from` again if there is none that way.
std::size_t neighbour_of(std::span<const GameButton> buttons, std::size_t from, Vec2 direction);

void draw_stars(Sketch& sketch, const Page::Stars& stars);
void draw_button(Sketch& sketch, const GameButton& button, bool hovered);

}  // namespace moonbeam
