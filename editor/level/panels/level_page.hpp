#pragma once

#include "editor/level/panels/panels.hpp"
#include "editor/shell/panels/layout.hpp"

namespace moonbeam::ui {

/// Points of surround left when the level is fitted to the canvas.
inline constexpr double fit_margin = 18;

/// A playtest has the whole width, without the side and bottom panels.
Layout lay_out_level(Layout layout, double scale, const editor::Settings& settings, bool playing,
                     bool has_timeline = false, std::optional<std::size_t> step_lanes = {});

class CanvasPanel {
public:
    void take_input(LevelFrame& frame, LevelEditor& editor, const Bounds& area);
    void draw(LevelFrame& frame, const Bounds& area);

private:
    void pan_and_zoom(const LevelFrame& frame, Tab& tab, Vec2 pixel, bool hovered);

    DisplayList list_;
    bool panning_ = false;
    bool pressing_ = false;
};

class FrameTimes {
public:
    void record(double milliseconds) { recent_[next_++ % recent_.size()] = milliseconds; }
    void draw(const Bounds& canvas) const;

private:
    std::array<double, 90> recent_{};
    std::size_t next_ = 0;
};

/// Puts the panels round the level in view.
class LevelPanels {
public:
    explicit LevelPanels(LevelEditor& editor);

    /// Unlike a panel, the canvas makes its changes at once, so that this frame shows them.
    void take_input(const Frame& shared, const Layout& window);
    Status draw(const Frame& shared, const Layout& window);
    /// False unless the modal that shows is one of the level editor's.
    bool draw_modal(const Frame& shared);

    FrameTimes frame_times;

private:
    struct BottomRow {
        editor::BottomPanel panel;
        std::string title;
        Panel draw;
    };

    void draw_bottom(LevelFrame& frame);

    LevelEditor& editor_;
    CanvasPanel canvas_;
    Panel objects_ = make_object_panel();
    Panel form_ = make_form_dialog();
    std::vector<BottomRow> bottom_;
};

}  // namespace moonbeam::ui
