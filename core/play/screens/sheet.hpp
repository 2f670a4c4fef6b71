#pragma once

#include <functional>
#include <optional>

#include "core/draw/sketch.hpp"
#include "core/draw/theme.hpp"
#include "core/play/session/input.hpp"

// The words and buttons of one of the game's screens, laid out in points.
namespace moonbeam {

/// The height of the smallest line of text, whose letters are then 14 points.
inline constexpr double small_text = 17;
inline constexpr double large_text = 26;
inline constexpr double line_spacing = 1.25;
inline constexpr double button_height = 2 * finger_radius;
inline constexpr double button_gap = 8;
inline constexpr Rgba plate_color = rgb(0x161C30);
inline constexpr double seconds_of_a_double_click = 0.5;

/// The room that the game has, and how the player works it.
struct GameWindow {
    Vec2 pixels{1280, 800};
    double scale = 1;  ///< Pixels per point.
    double now = 0;    ///< In seconds.
    Device device = Device::mouse;
    Modifiers keys;
    bool is_fine = false;  ///< The button that stands in for Shift on a touch screen.
    bool wants_sideways = true;

    /// In points.
    Vec2 size() const { return pixels / scale; }
    double menu_width() const;
    /// For drawing in points.
    Sketch sketch(DisplayList& list) const {
        return {list, {.size = pixels, .centre = size() / 2, .zoom = scale, .ui_scale = scale}};
    }
};

struct GameButton;
void draw_button(Sketch& sketch, const GameButton& button, bool hovered);

struct GameButton {
    std::string label;
    std::function<void()> chosen;  ///< Empty while it cannot be used.
    bool prominent = false;        ///< Enter chooses it, unless the keys have picked another.
    bool is_on = false;
    Bounds area;
    bool acts_once = false;  ///< It drops the second half of a double click, as a change of screen does.
    std::function<void(Sketch&, const GameButton&, bool hovered)> draw = draw_button;
};

/// All that a screen shows in front of the board or the sky.
struct Sheet {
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
    bool takes_keys = true;  ///< Whether Tab, the arrows and Enter work the buttons.

    /// Gives each button an equal share of `area`.
    void add_row(std::vector<GameButton> row, const Bounds& area, double gap = button_gap);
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
    Sheet centred_at(Vec2 centre) const;

private:
    static constexpr double padding = 12;

    double width_;
    double bottom_ = padding;
    Sheet sheet_;  ///< About x = 0, from y = 0 down.
};

/// `text` in lines that fit `width`, and safe to draw. If it needs more lines, the last ends in an ellipsis.
std::vector<std::string> lines_within(std::string_view text, double width, double height, std::size_t most);
std::string line_within(std::string_view text, double width, double height);

/// Nothing for another key.
std::optional<Vec2> direction_of_arrow(Key key);
/// The button that an arrow key leads to from `from`, which is `from` again if there is none that way.
std::size_t neighbour_of(std::span<const GameButton> buttons, std::size_t from, Vec2 direction);

void draw_stars(Sketch& sketch, const Sheet::Stars& stars);
void draw_all_but_buttons(Sketch& sketch, const Sheet& sheet);

}  // namespace moonbeam
