#include <fmt/core.h>

#include "core/io/text.hpp"
#include "core/play/session/time_text.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/level/tools/step_drag.hpp"
#include "editor/level/view/step_words.hpp"

// The part of the timeline that shows the solution: a ruler, the steps and the win, and a lane for each
// switch and each gate.
namespace moonbeam::ui {
namespace {

using editor::SolutionRun;

// In points.
constexpr float message_height = 20;
constexpr float ruler_height = 16;
constexpr float steps_height = 26;
constexpr float lane_height = 13;
constexpr float track_foot = 4;
constexpr float names_width = 104;
constexpr float step_radius = 9;
constexpr float small_words = 13;

/// Where the track's parts are, in pixels.
struct Track {
    Bounds area;
    Tick end = 1;

    double left() const { return area.min.x + px(names_width + step_radius); }
    double width() const { return std::max(1.0, area.max.x - px(step_radius + 2) - left()); }
    double ticks_per_pixel() const { return static_cast<double>(end) / width(); }
    double x_of(Tick tick) const {
        return left() + static_cast<double>(std::min(tick, end)) / ticks_per_pixel();
    }
    Tick tick_at(double x) const {
        return std::clamp<Tick>(std::llround((x - left()) * ticks_per_pixel()), 0, end);
    }

    double steps_top() const { return area.min.y + px(ruler_height); }
    double steps_middle() const { return steps_top() + px(steps_height / 2); }
    double lanes_top() const { return steps_top() + px(steps_height); }
    std::size_t lanes_that_fit() const {
        return static_cast<std::size_t>(std::max(0.0, (area.max.y - lanes_top() + 2) / px(lane_height)));
    }
    bool is_in_steps_row(Vec2 point) const { return point.y >= steps_top() && point.y < lanes_top(); }
};

std::optional<Tick> step_under(const Track& track, std::span<const Tick> steps, Vec2 point) {
    const auto gap = [&](Tick step) { return std::abs(track.x_of(step) - point.x); };
    const auto nearest = std::ranges::min_element(steps, {}, gap);
    if (!track.is_in_steps_row(point) || nearest == steps.end() || gap(*nearest) > px(step_radius + 1))
        return std::nullopt;
    return *nearest;
}

bool is_on_win(const Track& track, const SolutionRun* run, Vec2 point) {
    return run != nullptr && run->won_at && track.is_in_steps_row(point) &&
           std::abs(track.x_of(*run->won_at) + px(4) - point.x) < px(step_radius);
}

// Where they do not all fit, those that never change give way.
std::vector<const SolutionRun::Lane*> lanes_in_view(const Track& track, const SolutionRun* run) {
    std::vector<const SolutionRun::Lane*> lanes;
    if (run == nullptr) return lanes;
    for (const SolutionRun::Lane& lane : run->lanes) lanes.push_back(&lane);
    if (lanes.size() <= track.lanes_that_fit()) return lanes;
    std::ranges::stable_sort(lanes, {},
                             [](const SolutionRun::Lane* lane) { return lane->stretches.empty(); });
    lanes.resize(track.lanes_that_fit());
    return lanes;
}

void draw_ruler(Sketch& sketch, const Track& track) {
    constexpr float least_gap = 44;
    Tick unit = ticks_per_second;
    for (const Tick seconds : {1, 2, 5, 10, 30, 60, 300, 1800}) {
        unit = seconds * ticks_per_second;
        if (track.x_of(unit) - track.left() >= px(least_gap)) break;
    }
    unit = std::max(unit, track.end / 100);
    for (Tick tick = 0; tick <= track.end; tick += unit) {
        const double x = std::round(track.x_of(tick));
        sketch.fill(Bounds{{x, track.area.min.y + px(2)}, {x + 1, track.area.max.y}},
                    theme::border.faded(0.55));
        if (track.area.max.x - x > px(least_gap - 8))
            sketch.text({x + px(4), track.area.min.y + px(ruler_height / 2)}, seconds_text(tick),
                        theme::text_dim, px(small_words), 0);
    }
}

void draw_lanes(Sketch& sketch, const Track& track, std::span<const SolutionRun::Lane* const> lanes) {
    constexpr std::size_t longest_name = 12;
    double y = track.lanes_top() + px(lane_height / 2);
    for (const SolutionRun::Lane* lane : lanes) {
        sketch.text({track.area.min.x, y}, printable(shortened(lane->id, longest_name)), theme::text_dim,
                    px(small_words), 0);
        const Rgba color = lane->is_gate ? theme::gate : theme::warm;
        // The word stands where it starts to be true.
        const bool has_bar = !lane->stretches.empty() && lane->stretches.front().from <= track.end;
        const double start = track.x_of(has_bar ? lane->stretches.front().from : 0);
        sketch.text({start - px(4), y},
                    lane->is_gate ? (has_bar ? "open" : "shut") : (has_bar ? "on" : "off"),
                    has_bar ? color : theme::text_dim, px(small_words), 1);
        sketch.fill(Bounds{{start, y}, {track.x_of(track.end), y + 1}}, theme::border.faded(0.55));
        for (const SolutionRun::Stretch& stretch : lane->stretches) {
            if (stretch.from > track.end) break;
            const double half = px(stretch.is_remembered ? 2 : 4);
            const double from = track.x_of(stretch.from);
            sketch.fill(Bounds{{from, y - half}, {std::max(track.x_of(stretch.to), from + px(2)), y + half}},
                        color.faded(stretch.is_remembered ? 0.6 : 0.9));
        }
        y += px(lane_height);
    }
}

void draw_playhead(Sketch& sketch, const Track& track, Tick now) {
    const Vec2 top{track.x_of(now), track.area.min.y};
    sketch.line(top, {top.x, track.area.max.y}, theme::text, px(1.5F));
    sketch.fill(std::array{top - Vec2{px(5), 0}, top + Vec2{px(5), 0}, top + Vec2{0, px(6)}}, theme::text);
}

void draw_win_flag(Sketch& sketch, const Track& track, Tick won_at) {
    const Vec2 top{track.x_of(won_at), track.steps_top() + px(3)};
    sketch.line(top, {top.x, track.area.max.y}, theme::player, px(1.5F));
    sketch.fill(std::array{top, top + Vec2{px(11), px(5)}, top + Vec2{0, px(10)}}, theme::player);
}

void draw_step_discs(Sketch& sketch, const Track& track, const editor::Canvas& canvas,
                     std::span<const Tick> steps, std::optional<Tick> hovered) {
    const SolutionRun* run = canvas.derived().solution().run();
    const std::optional<Tick> picked = canvas.picked_step();
    const auto draw_step = [&](std::size_t i, bool has_room) {
        const Vec2 centre{track.x_of(steps[i]), track.steps_middle()};
        const bool is_picked = steps[i] == picked;
        const Rgba color = run != nullptr && run->refused_at == steps[i] ? theme::error : theme::accent;
        if (!has_room)
            return sketch.fill(Bounds{centre - Vec2{px(1), px(7)}, centre + Vec2{px(1), px(7)}}, color);
        sketch.disc(centre, px(step_radius + (is_picked ? 2.0F : 0.0F)),
                    is_picked || steps[i] == hovered ? theme::text : color);
        sketch.disc(centre, px(step_radius - (is_picked ? 0 : 1.5F)), is_picked ? color : chosen_color);
        sketch.text(centre, std::to_string(i + 1), is_picked ? theme::surround : theme::text, px(14));
    };
    double last_x = -infinity;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const double x = track.x_of(steps[i]);
        const double next_x = i + 1 < steps.size() ? track.x_of(steps[i + 1]) : infinity;
        if (x - last_x < 1) continue;
        draw_step(i, std::min(x - std::exchange(last_x, x), next_x - x) >= px(step_radius));
    }
    for (const std::optional<Tick> on_top : {hovered, picked}) {
        if (on_top)
            draw_step(static_cast<std::size_t>(std::ranges::lower_bound(steps, *on_top) - steps.begin()),
                      true);
    }
}

// A step is described here, because a tooltip would cover the next one.
std::string track_message(const editor::Canvas& canvas, std::optional<Tick> hovered) {
    if (!hovered) return editor::verdict_on_steps(canvas).detail;
    return fmt::format("{}: {}", editor::step_title(canvas.level(), *hovered),
                       editor::step_deeds(canvas.level(), *hovered));
}

std::string cut_to_width(const std::string& words, double width) {
    constexpr std::size_t most_characters = 300;
    std::string shown = words;
    for (std::size_t kept = std::min(words.size(), most_characters);
         kept > 0 && ImGui::CalcTextSize(shown.c_str()).x > width;)
        shown = shortened(words, --kept);
    return shown;
}

std::string track_tooltip(const Track& track, const editor::Canvas& canvas, Vec2 point) {
    const SolutionRun* run = canvas.derived().solution().run();
    if (is_on_win(track, run, point)) return "The win. Click to see it";
    if (point.y < track.lanes_top()) {
        if (point.x < track.left()) return editor::verdict_on_steps(canvas).detail;
        return track.is_in_steps_row(point) ? "Double-click to add a step here" : "";
    }
    const std::vector<const SolutionRun::Lane*> lanes = lanes_in_view(track, run);
    const auto row = static_cast<std::size_t>((point.y - track.lanes_top()) / px(lane_height));
    if (row >= lanes.size()) return {};
    return lanes[row]->id + (lanes[row]->is_gate
                                 ? ": the bar shows when the solution has this gate open"
                                 : ": thick while the solution lights this switch, thin while it stays on");
}

editor::StepDrag* step_drag_of(const Tab& tab) {
    return dynamic_cast<editor::StepDrag*>(tab.gesture.get());
}

void take_track_input(LevelFrame& frame, const Track& track, std::span<const Tick> steps) {
    const Vec2 point = from_imgui(ImGui::GetMousePos());
    const Vec2 pressed = from_imgui(ImGui::GetIO().MouseClickedPos[0]);
    // Otherwise the press has picked a step or the win, and must not move the playhead even after Esc.
    bool& scrubs = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("scrubs"));
    if (ImGui::IsItemActivated()) {
        const std::optional<Tick> step = step_under(track, steps, point);
        const bool on_win = is_on_win(track, frame.tab().canvas.derived().solution().run(), point);
        const bool adds = !step && !on_win && ImGui::IsMouseDoubleClicked(0) && track.is_in_steps_row(point);
        scrubs = !step && !on_win && !adds && point.x > track.left() - px(step_radius);
        frame.later_in_tab([=](Tab& tab) {
            tab.finish_gesture();
            if (step) {
                tab.edited().select({});
                tab.gesture = std::make_unique<editor::StepDrag>(tab.canvas, *step);
            } else if (on_win) {
                tab.canvas.show_win();
            } else if (adds) {
                const Tick tick = (track.tick_at(point.x) + editor::step_stride / 2) / editor::step_stride *
                                  editor::step_stride;
                if (!editor::has_step_at(tab.level(), tick))
                    tab.edit("Add step", [&](Level& level) { editor::add_step(level, tick); });
                tab.canvas.pick_step(tick);
            }
        });
    }
    if (ImGui::IsItemActive() && scrubs) {
        frame.later_in_tab([tick = track.tick_at(point.x)](Tab& tab) {
            tab.canvas.playhead.tick = tick;
            tab.canvas.playhead.running = false;
        });
    } else if (step_drag_of(frame.tab()) != nullptr &&
               (!ImGui::IsItemActive() || ImGui::IsMouseDragging(0, px(3)))) {
        frame.later_in_tab([ticks = (point.x - pressed.x) * track.ticks_per_pixel(), keys = frame.modifiers,
                            is_held = ImGui::IsItemActive()](Tab& tab) {
            editor::StepDrag* drag = step_drag_of(tab);
            if (drag == nullptr) return;
            if (is_held) return drag->shift_by(ticks, keys);
            drag->drop();
            tab.cancel();
        });
    }
}

void draw_track_menu(LevelFrame& frame, std::optional<Tick> hovered) {
    if (ImGui::IsItemClicked(1)) {
        if (hovered) frame.later_in_tab([step = *hovered](Tab& tab) { tab.canvas.pick_step(step); });
        ImGui::OpenPopup("steps");
    }
    if (!ImGui::BeginPopup("steps")) return;
    for (const Action& action : frame.shell.actions.all()) {
        if (action.submenu == frame.action(ActionId::new_step).submenu) action_menu_item(frame, action);
    }
    ImGui::EndPopup();
}

}  // namespace

double step_track_height(std::size_t lanes) {
    constexpr std::size_t most_lanes = 6;
    return message_height + ruler_height + steps_height +
           lane_height * static_cast<double>(std::min(lanes, most_lanes)) + track_foot;
}

void draw_step_track(LevelFrame& frame) {
    const editor::Canvas& canvas = frame.tab().canvas;
    const SolutionRun* run = canvas.derived().solution().run();
    const ImVec2 message_place = ImGui::GetCursorScreenPos();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, px(message_height)});
    tooltip(track_message(canvas, std::nullopt));  // A long one is cut off.
    ImGui::SetCursorScreenPos({message_place.x, message_place.y + px(message_height)});
    const float height = ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - px(track_foot);
    ImGui::InvisibleButton("##steps",
                           {std::max(1.0F, ImGui::GetContentRegionAvail().x), std::max(1.0F, height)});
    const Track track{last_item_area(), std::max<Tick>(1, canvas.timeline_end())};
    const std::vector<Tick> steps = editor::step_ticks(canvas.level());
    const Vec2 point = from_imgui(ImGui::GetMousePos());
    const bool is_pointed_at = ImGui::IsItemHovered() && !ImGui::IsItemActive();
    const std::optional<Tick> hovered = is_pointed_at ? step_under(track, steps, point) : std::nullopt;
    take_track_input(frame, track, steps);
    if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (is_pointed_at && !hovered) tooltip(track_tooltip(track, canvas, point));
    text_at(message_place, static_cast<float>(track.area.max.x),
            cut_to_width(track_message(canvas, hovered), track.area.size().x),
            hovered ? theme::text : theme::text_dim);

    picture(track.area, track.area, 1, [&](Sketch& sketch) {
        const editor::StepsVerdict verdict = editor::verdict_on_steps(canvas);
        const Tick now = canvas.playhead.tick;
        sketch.fill(Bounds{{track.left() - px(step_radius), track.steps_top() + px(2)},
                           {track.area.max.x, track.lanes_top() - px(2)}},
                    control_color);
        draw_ruler(sketch, track);
        sketch.text({track.area.min.x, track.area.min.y + px(ruler_height / 2)},
                    fmt::format("{:.2f} s, tick {}", static_cast<double>(now) / ticks_per_second, now),
                    theme::text_dim, px(small_words), 0);
        sketch.text({track.area.min.x, track.steps_middle()}, verdict.headline, verdict.color,
                    px(body_font_size), 0);
        draw_lanes(sketch, track, lanes_in_view(track, run));
        if (run != nullptr && run->won_at) draw_win_flag(sketch, track, *run->won_at);
        if (!canvas.shows_win() || run == nullptr || !run->won_at) draw_playhead(sketch, track, now);
        draw_step_discs(sketch, track, canvas, steps, hovered);
    });
    draw_track_menu(frame, hovered);
}

}  // namespace moonbeam::ui
