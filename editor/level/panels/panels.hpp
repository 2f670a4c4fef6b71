#pragma once

#include "editor/level/tab.hpp"
#include "editor/shell/panels/frame.hpp"

namespace moonbeam {
struct Health;
struct LevelReport;
namespace editor {
struct Advice;
struct SharePreview;
enum class BottomPanel : std::uint8_t;
}  // namespace editor
}  // namespace moonbeam

// The level editor's panels, one to a file.
namespace moonbeam::ui {

using editor::LevelEditor;
using editor::Tab;

/// For the level editor's panels and dialogs. One that needs more than the tab and the shell includes
/// level_editor.hpp, and the headers of the services that it uses.
class LevelFrame : public Frame {
public:
    LevelFrame(const Frame& frame, LevelEditor& levels) : Frame(frame), editor(levels), changed_(levels) {}

    const Tab& tab() const { return *shell.shown<Tab>(); }

    using Frame::later;
    void later(std::function<void(LevelEditor&)> change) {
        later([&levels = changed_, change = std::move(change)](Shell& /*shell*/) { change(levels); });
    }
    /// For the tab that is showing now, if it is still open then.
    void later_in_tab(std::function<void(Tab&)> change) { later_in<Tab>(std::move(change)); }
    /// For a field whose text goes elsewhere than into a level. A rehearsal leaves it out.
    TextFields::Receiver receiver(std::function<void(LevelEditor&, const std::string&)> receive) {
        return [real = &shell, &levels = changed_, receive = std::move(receive)](Shell& given,
                                                                                 const std::string& typed) {
            if (&given == real) receive(levels, typed);
        };
    }

    const LevelEditor& editor;
    std::optional<Vec2> marked_spot;  ///< A place in the level that a panel points at.

private:
    LevelEditor& changed_;
};

/// It draws into the current ImGui window. One that remembers something between frames comes from a `make_`
/// function.
using Panel = std::function<void(LevelFrame&)>;

void draw_toolbar(LevelFrame& frame);
void draw_palette(LevelFrame& frame);

Panel make_object_panel();
void draw_inspector(LevelFrame& frame);
void draw_level_plays(LevelFrame& frame, const LevelReport& level);
void draw_timeline(LevelFrame& frame);
/// Takes the rest of the timeline's height.
void draw_step_track(LevelFrame& frame);
/// In points.
double step_track_height(std::size_t lanes);
void draw_solver(LevelFrame& frame);
/// The part of that which pages through the solutions that were counted.
void draw_solutions(LevelFrame& frame, const editor::Advice& advice);
/// The items of the right-click menu for the selection.
void draw_context_menu(LevelFrame& frame);

// Under the canvas.
void draw_problems(LevelFrame& frame);
Panel make_light_panel();
Panel make_bodies_panel();
void draw_history(LevelFrame& frame);
void draw_pack(LevelFrame& frame);
void draw_plays(LevelFrame& frame);

/// The page without a level: the samples and the recent files.
void draw_home(LevelFrame frame);

// Dialogs.
Panel make_form_dialog();
/// The repairs, the generated puzzles or the variations.
void draw_gallery(LevelFrame& frame);
/// The part of a prompt that shows what sharing a prefab would do to each level.
void draw_share_preview(LevelFrame& frame, const std::shared_ptr<editor::SharePreview>& preview);

/// Green only for what is proved.
Rgba color_of(const Health& health);

}  // namespace moonbeam::ui
