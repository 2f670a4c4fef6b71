#pragma once

#include "core/play/play_session.hpp"
#include "editor/lab/lab_scene.hpp"

namespace moonbeam::editor {

struct LabPage {
    std::string_view title;
    std::string_view explanation;
    ScenePointer (*make)();
};

std::span<const LabPage> lab_pages();

/// The collision Lab. Each scene keeps its state while another is looked at.
class Lab {
public:
    Lab();

    const LabPage& page() const { return lab_pages()[shown_]; }
    LabScene& scene() { return *scenes_[shown_]; }
    const LabScene& scene() const { return *scenes_[shown_]; }
    void show(std::size_t page) {
        scene().release();
        shown_ = page;
    }
    void reset() { scenes_[shown_] = page().make(); }
    /// True if anything moved.
    bool advance(double seconds);
    void draw(DisplayList& list, const View& view) const;

private:
    std::vector<ScenePointer> scenes_;
    std::size_t shown_ = 0;
    TickClock clock_;
};

View lab_view(Vec2 pixels, double scale);

}  // namespace moonbeam::editor
