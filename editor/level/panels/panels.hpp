#pragma once

#include "core/level/layers.hpp"
#include "editor/level/view/object_tree.hpp"
#include "editor/shell/panels/frame.hpp"

// The parts of the window, one to a file. Each draws into the current ImGui window. Those that are classes
// remember something about themselves between frames.
namespace moonbeam::ui {

void draw_menu_bar(Frame& frame);
void draw_toolbar(Frame& frame);
void draw_palette(Frame& frame);
/// Draws nothing unless the level or the pack has a prefab.
void draw_prefab_palette(Frame& frame);
void draw_inspector(Frame& frame);
void draw_problems(Frame& frame);
void draw_history(Frame& frame);
void draw_pack(Frame& frame);
void draw_plays(Frame& frame);
void draw_level_plays(Frame& frame, const LevelReport& level);
void draw_solver(Frame& frame);
/// The part of the solver's panel that shows each shortcut, or each route to choose from, as a picture.
void draw_route_cards(Frame& frame, const editor::Advice& advice);
void draw_lab_list(Frame& frame);
void draw_lab_controls(Frame& frame);
void draw_lab_canvas(Frame& frame, const Bounds& area, double scale);
// The Lab's own-shapes scene.
void draw_own_pastes(Frame& frame);
void draw_own_results(Frame& frame);
void draw_own_toolbar(Frame& frame);
void draw_own_canvas(Frame& frame, const Bounds& area, double scale);

void draw_timeline(Frame& frame);
void draw_status_bar(Frame& frame);
void draw_start_screen(Frame& frame);
/// The items of the right-click menu for the selection.
void draw_context_menu(Frame& frame);

/// Green only for what is proved.
inline Rgba color_of(const Health& health) {
    if (health.result != SolveResult::solved) return theme::error;
    if (health.verdict == ShortcutVerdict::shortcuts) return theme::guide;
    return health.is_sound() && health.verdict == ShortcutVerdict::proved ? theme::player : theme::warning;
}

class TabBar {
public:
    void draw(Frame& frame);

private:
    std::uint64_t last_shown_ = 0;  ///< The tab's number.
    const editor::CaptureViewer* last_capture_ = nullptr;
};

class CanvasPanel {
public:
    void take_input(Frame& frame, Editor& editor, const Bounds& area, double scale);
    void draw(Frame& frame, const Bounds& area);

private:
    void pan_and_zoom(const Frame& frame, Tab& tab, Vec2 pixel, bool hovered);

    DisplayList list_;
    bool panning_ = false;
    bool pressing_ = false;
};

class ObjectPanel {
public:
    void draw(Frame& frame);

private:
    using RowsKey = std::tuple<std::uint64_t, std::uint64_t, std::size_t, std::string, std::set<std::string>>;

    void draw_heading(Frame& frame);
    void draw_row(Frame& frame, std::size_t number, const Layers& layers);
    void pick(Frame& frame, const editor::TreeRow& line, std::size_t number);
    void select_found(Frame& frame);
    void update_rows(const Tab& tab);
    std::size_t row_count(const Level& level) const;
    editor::TreeRow row_at(const Level& level, std::size_t number) const;
    std::optional<std::size_t> row_of_selection(const Tab& tab) const;

    bool is_flat_ = true;  ///< Then each row is the object of its number, and `rows_` is not kept up.
    std::vector<editor::TreeRow> rows_;
    RowsKey rows_for_;
    std::set<std::string> toggled_;
    bool is_searching_ = false;
    std::string query_;

    std::pair<std::uint64_t, std::uint64_t> selection_seen_;
    std::string anchor_;  ///< The key of the row at which a Shift-click's range starts.
};

class FrameTimes {
public:
    void record(double milliseconds) { recent_[next_++ % recent_.size()] = milliseconds; }
    void draw(const Bounds& canvas) const;

private:
    std::array<double, 90> recent_{};
    std::size_t next_ = 0;
};

class BodiesPanel {
public:
    void draw(Frame& frame);

private:
    bool shows_log_ = false;
};

class LightPanel {
public:
    void draw(Frame& frame);

private:
    std::optional<std::size_t> leg_seen_;
};

}  // namespace moonbeam::ui
