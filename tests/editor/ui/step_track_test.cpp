#include <doctest/doctest.h>

#include "tests/rigs/ui_rig.hpp"
#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

struct TrackRig : UiRig {
    TrackRig() : UiRig(level_in_steps("two-locks")) {}

    /// In the row of steps. The track spans ten seconds, between the names and the right edge.
    Vec2 pixel_at(Tick tick) const {
        const Bounds bar = layout().timeline;
        const double padding = ImGui::GetStyle().WindowPadding.x;
        const double left = bar.min.x + padding + 113;
        const double right = bar.max.x - padding - 11;
        return {left + (right - left) * static_cast<double>(tick) / 600,
                bar.min.y + ui::timeline_height + 49};
    }
    std::vector<Tick> steps() const { return editor::step_ticks(level()); }
    void hold_and_move(Tick from, Tick to, Modifiers keys = {}) {
        // Not so soon after the last press that it would be a double click.
        for (int i = 0; i < 30; ++i) frame();
        send(ui::MouseMoved{pixel_at(from)});
        send(ui::ButtonChanged{0, true, keys});
        send(ui::MouseMoved{pixel_at(to)});
    }
    void let_go() { send(ui::ButtonChanged{0, false, {}}); }
};

}  // namespace

TEST_CASE("a click on the timeline picks a step, and a drag moves it in one edit") {
    TrackRig rig;
    rig.click_pixel(rig.pixel_at(80));
    CHECK(rig.tab().edited().show_solved);
    CHECK(rig.tab().canvas.picked_step() == 80);
    CHECK(rig.tab().document().steps().empty());

    rig.hold_and_move(120, 200);
    rig.send(ui::MouseMoved{rig.pixel_at(300)});
    CHECK(rig.steps() == std::vector<Tick>{0, 40, 80, 300});
    rig.let_go();
    CHECK(rig.tab().canvas.picked_step() == 300);
    CHECK(rig.tab().document().steps().size() == 1);

    rig.hold_and_move(40, 102, with_shift);
    rig.let_go();
    CHECK(rig.steps() == std::vector<Tick>{0, 102, 142, 362});
    rig.press_key("Ctrl+Z");
    rig.press_key("Ctrl+Z");
    CHECK(rig.level() == level_in_steps("two-locks"));
}

TEST_CASE("Esc cancels the drag of a step, and a step never lands on another") {
    TrackRig rig;
    rig.hold_and_move(80, 300);
    rig.press_key("Esc");
    rig.send(ui::MouseMoved{rig.pixel_at(400)});
    rig.let_go();
    CHECK(rig.tab().document().steps().empty());
    CHECK(rig.tab().canvas.picked_step() == 80);

    rig.hold_and_move(80, 120);
    rig.let_go();
    CHECK(rig.steps() == std::vector<Tick>{0, 40, 119, 120});
}

TEST_CASE("a double click on the timeline adds a step, and a drag beside the steps moves the playhead") {
    TrackRig rig;
    rig.hold_and_move(400, 500);
    rig.let_go();
    CHECK(std::abs(rig.tab().canvas.playhead.tick - 500) <= 1);
    CHECK_FALSE(rig.tab().edited().show_solved);

    rig.click_pixel(rig.pixel_at(180));
    rig.click_pixel(rig.pixel_at(180));
    CHECK(rig.steps() == std::vector<Tick>{0, 40, 80, 120, 180});
    rig.press_key("Delete");
    CHECK(rig.level() == level_in_steps("two-locks"));
}

}  // namespace moonbeam::test
