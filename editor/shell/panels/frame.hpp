#pragma once

#include "editor/shell/actions.hpp"
#include "editor/shell/panels/text_fields.hpp"
#include "editor/toolkit/widgets.hpp"

namespace moonbeam::ui {

using editor::Action;
using editor::ActionId;
using editor::Editor;
using editor::Tab;

/// What the panels get each frame. They only read the editor; what they want changed waits until all are
/// drawn, so that no panel is left holding an object that another has removed.
class Frame {
public:
    using Change = std::function<void(Editor&)>;

    Frame(const Editor& current, TextFields& text_fields, std::vector<Change>& changes)
        : editor(current), fields(text_fields), changes_(changes) {}

    const Tab& tab() const { return *editor.tab(); }
    bool pressed(Key key) const { return chord && chord->key == key; }

    void later(Change change) { changes_.push_back(std::move(change)); }
    void later(const Action& action) {
        later([&action](Editor& edited) { perform(edited, action); });
    }
    /// For the tab that is showing now, if it is still open then.
    void later_in_tab(std::function<void(Tab&)> change) { later(in_tab(std::move(change))); }
    Change in_tab(std::function<void(Tab&)> change) const;

    const Editor& editor;
    TextFields& fields;
    std::optional<Chord> chord;  ///< The key pressed in this frame.
    Modifiers modifiers;
    bool space_held = false;
    std::optional<Vec2> marked_spot;  ///< A place in the level that a panel points at.
    std::string pointer_place;        ///< For the status bar, from a picture of another game's world.

private:
    std::vector<Change>& changes_;
};

/// What the mouse wheel asks of a picture in this frame.
struct Wheel {
    Vec2 shift;  ///< In pixels.
    double zoom_steps = 0;
};
Wheel wheel_of(const Frame& frame);

/// A button for an action, with its help and its shortcut as the tooltip.
void action_button(Frame& frame, ActionId id, const char* label = nullptr, ImVec2 size = {});
void action_menu_item(Frame& frame, const Action& action);

struct RowButton {
    ActionId id = ActionId::other;
    const char* label = nullptr;  ///< Null for the action's own.
    float gap = 2;                ///< In points, before it.
};
/// Buttons that go on in the present line. Those that do not fit go into a menu at its end.
void action_row(Frame& frame, std::span<const RowButton> buttons);

}  // namespace moonbeam::ui
