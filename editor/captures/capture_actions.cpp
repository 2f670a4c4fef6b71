#include "editor/captures/capture_files.hpp"
#include "editor/shell/action_table.hpp"

namespace moonbeam::editor {
namespace {

bool shows_frame(const Editor& editor) {
    return editor.capture() != nullptr && editor.capture()->has_frame();
}

bool has_picked_pair(const Editor& editor) {
    return shows_frame(editor) && editor.capture()->pair_collision();
}

bool has_picked_shape(const Editor& editor) {
    return shows_frame(editor) && editor.capture()->picked();
}

auto steps_frames(std::int64_t frames) {
    return [frames](Editor& editor) { editor.capture()->step(frames); };
}

auto steps_findings(bool forwards) {
    return [forwards](Editor& editor) {
        if (!editor.capture()->step_finding(forwards))
            editor.notify(forwards ? "There is no later finding" : "There is no earlier finding");
    };
}

void add_frame_actions(ActionTable& table) {
    using enum ActionId;
    constexpr std::int64_t stride = 60;
    table.add({play_capture,
               "Play the capture",
               "Play at 60 frames a second, or pause",
               {plain(' '), shift('P')},
               shows_frame,
               [](Editor& editor) { editor.capture()->toggle_play(); }});
    table.add({next_frame,
               "Next frame",
               "Pause, and step forward",
               {plain(Key::right), plain(']')},
               shows_frame,
               steps_frames(1)});
    table.add({previous_frame,
               "Previous frame",
               "Pause, and step back",
               {plain(Key::left), plain('[')},
               shows_frame,
               steps_frames(-1)});
    table.add({other,
               "60 frames on",
               "Pause, and jump forward",
               {shift(Key::right)},
               shows_frame,
               steps_frames(stride)});
    table.add({other,
               "60 frames back",
               "Pause, and jump back",
               {shift(Key::left)},
               shows_frame,
               steps_frames(-stride)});
    table.add({first_frame,
               "First frame",
               "Go to the start of the capture",
               {plain(Key::home)},
               shows_frame,
               [](Editor& editor) { editor.capture()->go_to(0); }});
    table.add({follow_capture,
               "Follow",
               "Stay on the newest frame as the game writes more",
               {plain(Key::end)},
               shows_frame,
               [](Editor& editor) { editor.capture()->follow(!editor.capture()->follows()); },
               [](const Editor& editor) { return shows_frame(editor) && editor.capture()->follows(); }});
    table.add({next_finding,
               "Next finding",
               "Go to the next place where the game and the audit differ",
               {plain('N')},
               shows_frame,
               steps_findings(true)});
    table.add({previous_finding,
               "Previous finding",
               "Go to the finding before this frame",
               {shift('N')},
               shows_frame,
               steps_findings(false)});
}

void add_picked_actions(ActionTable& table) {
    using enum ActionId;
    table.add({show_all_shapes,
               "Show all shapes",
               "Fit the whole frame into the picture",
               {ctrl('0')},
               shows_frame,
               [](Editor& editor) { editor.capture()->show_all(); }});
    table.add({show_picked_shapes,
               "Show the picked shapes",
               "Fit what is picked into the picture",
               {plain('F')},
               has_picked_shape,
               [](Editor& editor) { editor.capture()->show_picked(); }});
    table.add({show_gap,
               "Zoom to the gap",
               "Zoom in until the pair's gap or overlap can be seen, however small it is",
               {plain('Z')},
               has_picked_pair,
               [](Editor& editor) { editor.capture()->show_gap(); }});
    table.add({flip_y,
               "y up",
               "Whether y runs up the screen",
               {plain('Y')},
               shows_frame,
               [](Editor& editor) { editor.capture()->camera.y_up = !editor.capture()->camera.y_up; },
               [](const Editor& editor) { return shows_frame(editor) && editor.capture()->camera.y_up; }});
    table.add({other,
               "Pick nothing",
               "Let go of the picked shapes",
               {plain(Key::escape)},
               has_picked_shape,
               [](Editor& editor) { editor.capture()->pick({}); }});
    table.add({pair_to_lab,
               "Open in the Lab",
               "Study this pair on this frame, with the game's answer",
               {plain('L')},
               has_picked_pair,
               open_pair_in_lab});
    table.add({copy_pair_test,
               "Copy as test",
               "Copy a doctest case with this pair's exact numbers",
               {},
               has_picked_pair,
               copy_pair_as_test});
    table.add({copy_small_capture,
               "Copy as capture",
               "Copy a few lines that show only these shapes on this frame, for a bug report",
               {ctrl('C')},
               has_picked_shape,
               copy_excerpt});
    table.add({compare_captures,
               "Compare…",
               "Lay another capture over this one, and go to where they part",
               {},
               shows_frame,
               browse_for_comparison});
}

}  // namespace

void add_capture_actions(ActionTable& table) {
    table.group(Menu::debug);
    table.add({ActionId::open_capture,
               "Open a capture…",
               "Look at what another game's collision code did, and audit it",
               {},
               always,
               browse_for_capture});
    table.add({ActionId::save_bodies,
               "Save as capture…",
               "Save the bodies as a capture, for as long as they have run or at least ten seconds",
               {},
               [](const Editor& editor) {
                   return editing(editor) && editor.tab()->canvas.shown().has_bodies &&
                          editor.tab()->canvas.derived().shown().timeline() != nullptr;
               },
               save_bodies_as_capture});
    table.group(Menu::debug, "Sample captures");
    for (const SampleCapture& sample : sample_captures())
        table.add({ActionId::other,
                   sample.title,
                   "Open a capture that was recorded from this engine",
                   {},
                   always,
                   [&sample](Editor& editor) { open_sample_capture(editor, sample); }});
    table.group(Menu::debug, "Capture");
    add_frame_actions(table);
    add_picked_actions(table);
}

}  // namespace moonbeam::editor
