#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <vector>

#include "editor/shell/shell.hpp"
#include "editor/toolkit/widgets.hpp"

namespace moonbeam::ui {

/// Text fields that hand over their text once, when the typing ends. The receiver is fixed when the typing
/// starts, so the text reaches the right object even if the click that ends it selects another. A receiver
/// changes only what it finds through the shell that it is given, since that may be a rehearsal for a draft.
class TextFields {
public:
    using Receiver = std::function<void(editor::Shell&, const std::string&)>;

    void draw(const char* id, const std::string& value, const Receiver& receiver, const char* hint = "");

    /// The next one that is drawn takes the keyboard.
    void focus_next() { focuses_next_ = true; }
    /// Ends the typing now, as before a save.
    void finish_typing();
    /// Call once the panels are drawn, when the level may change.
    void deliver(editor::Shell& shell);

private:
    void close();

    ImGuiID active_ = 0;
    bool focuses_next_ = false;
    int last_drawn_ = 0;
    std::string original_;
    std::string typed_;
    std::optional<std::string> unconfirmed_;  ///< What the editor was last told is being typed.
    Receiver receiver_;
    std::vector<std::pair<Receiver, std::string>> finished_;
};

using editor::Action;
using editor::ActionId;
using editor::Shell;

/// What the panels get each frame. They only read; what they want changed waits until all are drawn, so that
/// no panel is left holding an object that another has removed.
class Frame {
public:
    using Change = Shell::Change;

    Frame(const Shell& current, TextFields& text_fields, std::vector<Change>& changes)
        : shell(current), fields(text_fields), changes_(changes) {}

    bool pressed(Key key) const { return chord && chord->key == key; }
    const Action& action(ActionId id) const { return shell.actions.of(id); }

    void later(Change change) { changes_.push_back(std::move(change)); }
    void later(const Action& action) {
        later([&action](Shell& changed) { changed.perform(action); });
    }

    const Shell& shell;
    TextFields& fields;
    double scale = 1;            ///< Pixels for each point.
    std::optional<Chord> chord;  ///< The key pressed in this frame.
    Modifiers modifiers;
    bool space_held = false;

protected:
    /// For the page in view, which is of this kind, if it is still open then.
    template <class Kind>
    void later_in(std::function<void(Kind&)> change) {
        later([open = shell.page().weak_from_this(), change = std::move(change)](Shell& /*shell*/) {
            if (const std::shared_ptr<editor::Page> found = open.lock()) change(static_cast<Kind&>(*found));
        });
    }

private:
    std::vector<Change>& changes_;
};

/// For the panels of the page in view, which is of this kind.
template <class Kind>
class PageFrame : public Frame {
public:
    explicit PageFrame(const Frame& frame) : Frame(frame), page(*shell.shown<Kind>()) {}

    void later_in_page(std::function<void(Kind&)> change) { later_in<Kind>(std::move(change)); }

    const Kind& page;
};

/// What a page's panels want the status bar to say.
struct Status {
    std::string hint;     ///< What the mouse will do.
    std::string figures;  ///< At the right end.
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
