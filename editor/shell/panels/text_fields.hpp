#pragma once

#include <imgui.h>

#include <functional>
#include <string>
#include <vector>

#include "editor/shell/shell.hpp"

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

}  // namespace moonbeam::ui
