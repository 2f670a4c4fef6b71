#pragma once

#include "core/play/session/play_session.hpp"
#include "editor/lab/lab_scene.hpp"
#include "editor/lab/own_shapes.hpp"
#include "editor/shell/page.hpp"

namespace moonbeam::editor {

struct LabTopic {
    std::string_view title;
    std::string_view explanation;
    ScenePointer (*make)();  ///< Null for the last topic, which is `OwnShapes`.
};

std::span<const LabTopic> lab_topics();

/// The collision Lab. Each scene keeps its state while another is looked at.
class Lab final : public Page {
public:
    static constexpr PageKind page_kind = PageKind::lab;

    Lab();

    std::string title() const override { return "Lab"; }
    std::string window_title() const override;
    bool advance(double seconds) override;
    void take_spare_key(Shell& shell, const Chord& chord) override;

    const LabTopic& topic() const { return shows_own_ ? lab_topics().back() : lab_topics()[shown_]; }
    bool shows_own() const { return shows_own_; }
    /// The last one that was shown of the other topics.
    LabScene& scene() { return *scenes_[shown_]; }
    const LabScene& scene() const { return *scenes_[shown_]; }
    void show(std::size_t topic);
    /// Shows `scene`, which that topic has made, in place of the one that it had.
    void show(std::size_t topic, ScenePointer scene);
    /// Shows these in place of the own shapes.
    void study(OwnShapes shapes);
    void reset();
    std::string test_case() const;

    void draw(DisplayList& list, const View& view) const;

    OwnShapes own;

private:
    std::vector<ScenePointer> scenes_;
    std::size_t shown_ = 0;
    bool shows_own_ = false;
    TickClock clock_;
};

/// The one that the editor has open.
Lab& lab_in(const Shell& shell);
View lab_view(Vec2 pixels, double scale);

/// What the Lab shows, as JSON for a link. Fails, with the reason, while there is no clear case to pass on.
tl::expected<std::string, std::string> lab_case_text(const Lab& lab);
/// A text that is refused changes nothing.
tl::expected<void, FileError> show_lab_case(Lab& lab, std::string text);

}  // namespace moonbeam::editor
