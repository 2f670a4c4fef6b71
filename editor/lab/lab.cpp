#include "editor/lab/lab.hpp"

#include <fmt/format.h>

#include "editor/shell/shell.hpp"

namespace moonbeam::editor {

std::span<const LabTopic> lab_topics() {
    static constexpr std::array<LabTopic, 9> topics{{
        {"Two segments",
         "A cross product's sign says which side of a line a point is on. Two segments cross when the ends "
         "of each lie on opposite sides of the other.",
         make_segments_scene},
        {"Reflection",
         "A beam heading α leaves a mirror at angle β heading 2β – α. Only the front reflects: swap the "
         "mirror's ends to light its back.",
         make_reflection_scene},
        {"Order of hits",
         "A tempting shortcut chops segments into bits, sorts the bits by the distance to their middles, and "
         "takes the first that is hit. A middle is not where the beam lands.",
         make_hit_order_scene},
        {"Circles and boxes",
         "Circles overlap when their centres are closer than their radii add up to. Boxes overlap when they "
         "do on both axes.",
         make_circles_and_boxes_scene},
        {"Separating axes",
         "Convex shapes are apart if their shadows are apart on any one axis. Otherwise the axis of least "
         "depth gives the shortest move that parts them.",
         make_separating_axes_scene},
        {"Many balls",
         "Each thin line is one test, and each red one a contact. Every strategy finds the same contacts; "
         "the broad phase tests only balls whose boxes overlap.",
         make_many_balls_scene},
        {"Bucket toss",
         "The ring is where the line of the velocity meets the line of the mouth. That alone is no score: "
         "the ball must pass through the mouth from above. The bucket can be dragged.",
         make_bucket_scene},
        {"Shooter",
         "Boxes and circles are quick to test, but hit where the picture does not. The last hit stays in "
         "red, with what each kind of shape says of it.",
         make_shooter_scene},
        {"Your own shapes", "Paste shapes as your code, your debugger or your log prints them, at any scale.",
         nullptr},
    }};
    return topics;
}

Lab::Lab() : Page(page_kind) {
    for (const LabTopic& each : lab_topics()) {
        if (each.make != nullptr) scenes_.push_back(each.make());
    }
}

std::string Lab::window_title() const {
    const std::string score = shows_own_ ? "" : scene().score();
    return fmt::format("Lab: {}{}{}", topic().title, score.empty() ? "" : " - ", score);
}

void Lab::take_spare_key(Shell& /*shell*/, const Chord& chord) {
    if (!shows_own_) scene().press_key(chord.key);
}

void Lab::show(std::size_t topic) {
    scene().release();
    own.release();
    shows_own_ = topic == scenes_.size();
    if (!shows_own_) shown_ = topic;
}

void Lab::show(std::size_t topic, ScenePointer scene) {
    scenes_.at(topic) = std::move(scene);
    show(topic);
}

void Lab::study(OwnShapes shapes) {
    own = std::move(shapes);
    show(scenes_.size());
}

void Lab::reset() {
    if (shows_own_) return study({});
    scenes_[shown_] = topic().make();
}

std::string Lab::test_case() const {
    return shows_own_ ? own_test_case(own) : scene().test_case();
}

bool Lab::advance(double seconds) {
    if (shows_own_) return false;
    bool moved = false;
    for (Tick left = clock_.ticks_in(seconds); left > 0; --left) moved = scene().step() || moved;
    return moved;
}

void Lab::draw(DisplayList& list, const View& view) const {
    list.clear();
    Sketch sketch(list, view);
    sketch.fill(view.visible(), theme::surround);
    sketch.gradient(lab_area, theme::sky_top, theme::sky_bottom);
    scene().draw(sketch);
    scene().draw_grips(sketch);
}

Lab& lab_in(const Shell& shell) {
    return *shell.all<Lab>().at(0);
}

View lab_view(Vec2 pixels, double scale) {
    View view{.size = pixels, .ui_scale = scale};
    view.fit(lab_area, 8);
    return view;
}

}  // namespace moonbeam::editor
