#pragma once

#include "editor/captures/panels/capture_panels.hpp"
#include "editor/editor.hpp"
#include "editor/level/panels/level_page.hpp"
#include "editor/shell/panels/dialogs.hpp"
#include "editor/toolkit/game_ui.hpp"
#include "editor/toolkit/input_queue.hpp"

namespace moonbeam::ui {

/// The editor's whole interface, in the current ImGui context. It keeps no copy of the level: only what is
/// being typed, and where its lists are scrolled to.
class EditorUi {
public:
    explicit EditorUi(editor::Editor& editor) : editor_(editor), levels_(editor.levels) {}

    InputQueue& input() { return input_; }
    /// Runs `change` in the next frame, after any typing has been taken in.
    void post(std::function<void()> change) {
        changes_.emplace_back([change = std::move(change)](Shell& /*shell*/) { change(); });
    }

    /// One frame, from ImGui::NewFrame to ImGui::Render. The display size and the time step must be set.
    void run_frame(double scale);

private:
    Taking ready_for() const;
    void draw_window(Frame& frame);
    Status draw_page(const Frame& frame, const Layout& window);
    void draw_modal(Frame& frame, Taking taking);
    void apply_changes();

    editor::Editor& editor_;
    InputQueue input_;
    TextFields fields_;
    std::vector<Frame::Change> changes_;
    std::weak_ptr<editor::Page> last_shown_;
    GameUi game_;
    LevelPanels levels_;
    CaptureLists capture_lists_;
    std::function<void(Frame&)> file_browser_ = make_file_browser();
    std::function<void(Frame&)> command_palette_ = make_command_palette();
};

}  // namespace moonbeam::ui
