#pragma once

#include "core/play/session/play_session.hpp"
#include "editor/lab/lab_scene.hpp"
#include "editor/lab/own_shapes.hpp"

namespace moonbeam::editor {

struct LabPage {
    std::string_view title;
    std::string_view explanation;
    ScenePointer (*make)();  ///< Null for the last page, which is `OwnShapes`.
};

std::span<const LabPage> lab_pages();

/// The collision Lab. Each scene keeps its state while another is looked at.
class Lab {
public:
    Lab();

    const LabPage& page() const { return shows_own_ ? lab_pages().back() : lab_pages()[shown_]; }
    bool shows_own() const { return shows_own_; }
    /// The last one that was shown of the other pages.
    LabScene& scene() { return *scenes_[shown_]; }
    const LabScene& scene() const { return *scenes_[shown_]; }
    void show(std::size_t page);
    /// Shows `scene`, which that page has made, in place of the one that it had.
    void show(std::size_t page, ScenePointer scene);
    /// Shows these in place of the own shapes.
    void study(OwnShapes shapes);
    void reset();
    std::string test_case() const;
    /// True if anything moved.
    bool advance(double seconds);
    void draw(DisplayList& list, const View& view) const;

    OwnShapes own;

private:
    std::vector<ScenePointer> scenes_;
    std::size_t shown_ = 0;
    bool shows_own_ = false;
    TickClock clock_;
};

View lab_view(Vec2 pixels, double scale);

}  // namespace moonbeam::editor
