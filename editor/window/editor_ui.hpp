#pragma once

#include "editor/captures/panels/capture_panels.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/shell/panels/dialogs.hpp"
#include "editor/shell/panels/layout.hpp"
#include "editor/toolkit/game_ui.hpp"
#include "editor/toolkit/input_queue.hpp"

namespace moonbeam::ui {

/// The editor's whole interface, in the current ImGui context. It keeps no copy of the level: only what is
/// being typed, and where its lists are scrolled to.
class EditorUi {
public:
    explicit EditorUi(Editor& editor) : editor_(editor) {}

    InputQueue& input() { return input_; }
    /// Runs `change` in the next frame, after any typing has been taken in.
    void post(Frame::Change change) { changes_.push_back(std::move(change)); }

    /// One frame, from ImGui::NewFrame to ImGui::Render. The display size and the time step must be set.
    void run_frame(double scale);

private:
    Taking ready_for() const;
    void take_shortcut(Frame& frame);
    void draw_panels(Frame& frame, const Layout& layout, double scale);
    void draw_level_panels(Frame& frame, const Layout& layout, double scale);
    void draw_capture_panels(Frame& frame, const Layout& layout, double scale);
    void apply_changes();

    Editor& editor_;
    InputQueue input_;
    TextFields fields_;
    std::vector<Frame::Change> changes_;
    GameUi game_;
    TabBar tab_bar_;
    CanvasPanel canvas_;
    ObjectPanel objects_;
    LightPanel light_;
    BodiesPanel bodies_;
    CaptureLists capture_lists_;
    FrameTimes frame_times_;
    FileBrowser file_browser_;
    FormDialog form_dialog_;
    CommandPalette command_palette_;
};

}  // namespace moonbeam::ui
