#pragma once

#include "core/level/level.hpp"

// Edits that need a few values first. A dialog shows a form's fields, and the canvas what they would do.
namespace moonbeam::editor {

struct ScaleForm {
    double percent = 100;

    static constexpr std::string_view title = "Scale";
    static constexpr auto fields() {
        return std::tuple{field(&ScaleForm::percent, "", "Percent", "About the pivot", {0.1, 100'000})};
    }
};

inline constexpr Range array_counts{2, 500};

struct RowForm {
    std::int64_t count = 3;
    Vec2 step;

    static constexpr std::string_view title = "Array in a row";
    static constexpr auto fields() {
        return std::tuple{field(&RowForm::count, "", "Count", "With the original", array_counts),
                          field(&RowForm::step, "", "Step", "From each to the next")};
    }
};

struct RingForm {
    std::int64_t count = 6;
    Vec2 centre;
    double sweep = 360;
    bool turns_each = true;

    static constexpr std::string_view title = "Array in a ring";
    static constexpr auto fields() {
        return std::tuple{
            field(&RingForm::count, "", "Count", "With the original", array_counts),
            field(&RingForm::centre, "", "Centre", "It starts at the pivot, if you have placed one"),
            field(&RingForm::sweep, "", "Sweep (°)", "Clockwise; 360 is the whole ring", {-360, 360}),
            field(&RingForm::turns_each, "", "Turn each", "Otherwise they all stay upright")};
    }
};

/// Row by row from the top left.
enum class Anchor : std::uint8_t {
    top_left,
    top,
    top_right,
    left,
    centre,
    right,
    bottom_left,
    bottom,
    bottom_right
};

constexpr std::array<Anchor, 9> choices_of(Anchor /*any*/) {
    using enum Anchor;
    return {top_left, top, top_right, left, centre, right, bottom_left, bottom, bottom_right};
}
constexpr std::string_view name_of(Anchor anchor) {
    constexpr std::array names{"top left", "top",         "top right", "left",        "centre",
                               "right",    "bottom left", "bottom",    "bottom right"};
    return names[static_cast<std::size_t>(anchor)];
}

struct ResizeForm {
    Vec2 size;
    Anchor anchor = Anchor::centre;
    bool scales_contents = false;

    static constexpr std::string_view title = "Resize the level";
    static constexpr auto fields() {
        return std::tuple{
            field(&ResizeForm::size, "", "Size", "Width and height in level units", level_size_range),
            field(&ResizeForm::anchor, "", "Anchor", "The side or corner that the contents keep to"),
            field(&ResizeForm::scales_contents, "", "Scale contents",
                  "They grow or shrink to fit, and keep their proportions and so their light")};
    }
};

struct PrefabForm {
    std::string name;

    static constexpr std::string_view title = "Make a prefab";
    static constexpr auto fields() {
        return std::tuple{field(&PrefabForm::name, "", "Name", "As the palette will show it")};
    }
};

using Form = std::variant<ScaleForm, RowForm, RingForm, ResizeForm, PrefabForm>;

/// As it waits among the modals.
struct OpenForm {
    Form values;
    std::string fault;
};

class Shell;

void open_form(Shell& shell, Form form);
/// Call this after each change of the form's values.
void preview_form(Shell& shell);
/// It stays open if it has a fault.
void accept_form(Shell& shell);
void cancel_form(Shell& shell);

}  // namespace moonbeam::editor
