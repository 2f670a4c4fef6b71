#include "editor/captures/capture_actions.hpp"
#include "editor/captures/picked_pair.hpp"
#include "editor/lab/lab.hpp"
#include "levels/shipped.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

void ask_for_capture(Shell& shell, std::string title, std::function<void(const fs::path&)> chosen) {
    const fs::path shown = shell.page().path();
    shell.ask_for_file({FileRequest::Purpose::open,
                        std::move(title),
                        shown.empty() ? shell.likely_folder() : shown.parent_path(),
                        {},
                        std::move(chosen),
                        {".jsonl"}});
}

void add_viewer(Shell& shell, std::unique_ptr<OpenCapture> source) {
    const auto viewer = std::make_shared<CaptureViewer>(std::move(source));
    viewer->ask_to_close = [&shell, &closing = *viewer] {
        const bool was_shown = &shell.page() == &closing;
        shell.remove(closing);
        if (was_shown && shell.shown<CaptureViewer>() != nullptr) shell.show(*shell.pages().back());
    };
    shell.add(viewer);
    shell.show(*viewer);
    viewer->update(shell.now(), shell.grace);
}

// "box2d-seam-fixed" gives "Box2D: seam fixed".
std::string sample_title(std::string name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> engines{
        {{"box2d-", "Box2D: "}, {"love-", "LÖVE: "}, {"matter-", "Matter.js: "}}};
    for (const auto& [prefix, title] : engines) {
        if (name.starts_with(prefix)) name.replace(0, prefix.size(), title);
    }
    std::ranges::replace(name, '-', ' ');
    return name;
}

void browse_for_capture(Shell& shell) {
    ask_for_capture(shell, "Open a capture", [&shell](const fs::path& path) { open_capture(shell, path); });
}

struct SampleCapture {
    std::string title;
    ShippedFile file;
};

// In the order of their titles.
std::vector<SampleCapture> sample_captures() {
    std::vector<SampleCapture> found;
    for (const ShippedFile& file : shipped_files()) {
        if (file.path.starts_with("captures/"))
            found.push_back({sample_title(fs::path(file.path).stem().string()), file});
    }
    std::ranges::sort(found, {}, &SampleCapture::title);
    return found;
}

void open_sample_capture(Shell& shell, const SampleCapture& sample) {
    for (CaptureViewer* open : shell.all<CaptureViewer>()) {
        if (open->source().path().empty() && open->source().name() == sample.title) return shell.show(*open);
    }
    add_viewer(shell, std::make_unique<OpenCapture>(sample.title, parse_capture(sample.file.text).capture));
}

void browse_for_comparison(Shell& shell) {
    ask_for_capture(shell, "Compare with another capture", [&shell](const fs::path& path) {
        if (auto* viewer = shell.shown<CaptureViewer>())
            viewer->compare_with(std::make_unique<OpenCapture>(path));
    });
}

void open_pair_in_lab(Shell& shell, const CaptureViewer& viewer) {
    lab_in(shell).study(lab_scene_of(viewer));
    shell.show(lab_in(shell));
}

void copy_pair_as_test(Shell& shell, const CaptureViewer& viewer) {
    shell.host.clipboard.write(pair_test_case(viewer));
    shell.notify("Copied a doctest case of this pair and our answer");
}

void copy_excerpt(Shell& shell, const CaptureViewer& viewer) {
    shell.host.clipboard.write(excerpt_text(viewer));
    shell.notify(
        "Copied a capture of only these shapes, on this frame and the one before. Save it as a .jsonl file.");
}

bool shows_frame(const CaptureViewer& viewer) {
    return viewer.has_frame();
}

bool has_picked_pair(const CaptureViewer& viewer) {
    return viewer.has_frame() && viewer.pair_collision();
}

bool has_picked_shape(const CaptureViewer& viewer) {
    return viewer.has_frame() && viewer.picked();
}

auto steps_findings(bool forwards) {
    return [forwards](Shell& shell, CaptureViewer& viewer) {
        if (!viewer.step_finding(forwards))
            shell.notify(forwards ? "There is no later finding" : "There is no earlier finding");
    };
}

void add_frame_actions(CaptureActions& table) {
    using enum ActionId;
    constexpr std::int64_t stride = 60;
    table.add(play_capture, "Play the capture", "Play at 60 frames a second, or pause",
              {plain(' '), shift('P')}, shows_frame, [](CaptureViewer& viewer) { viewer.toggle_play(); });
    const auto add_step = [&](ActionId id, const char* label, const char* help, std::vector<Chord> chords,
                              std::int64_t frames) {
        table.add(id, label, help, std::move(chords), shows_frame,
                  [frames](CaptureViewer& viewer) { viewer.step(frames); });
    };
    add_step(next_frame, "Next frame", "Pause, and step forward", {plain(Key::right), plain(']')}, 1);
    add_step(previous_frame, "Previous frame", "Pause, and step back", {plain(Key::left), plain('[')}, -1);
    add_step(other, "60 frames on", "Pause, and jump forward", {shift(Key::right)}, stride);
    add_step(other, "60 frames back", "Pause, and jump back", {shift(Key::left)}, -stride);
    table.add(first_frame, "First frame", "Go to the start of the capture", {plain(Key::home)}, shows_frame,
              [](CaptureViewer& viewer) { viewer.go_to(0); });
    table.add(
        follow_capture, "Follow", "Stay on the newest frame as the game writes more", {plain(Key::end)},
        shows_frame, [](CaptureViewer& viewer) { viewer.follow(!viewer.follows()); },
        [](const CaptureViewer& viewer) { return viewer.has_frame() && viewer.follows(); });
    table.add(next_finding, "Next finding", "Go to the next place where the game and the audit differ",
              {plain('N')}, shows_frame, steps_findings(true));
    table.add(previous_finding, "Previous finding", "Go to the finding before this frame", {shift('N')},
              shows_frame, steps_findings(false));
}

void add_picked_actions(CaptureActions& table) {
    using enum ActionId;
    table.add(show_all_shapes, "Show all shapes", "Fit the whole frame into the picture", {ctrl('0')},
              shows_frame, [](CaptureViewer& viewer) { viewer.show_all(); });
    table.add(show_picked_shapes, "Show the picked shapes", "Fit what is picked into the picture",
              {plain('F')}, has_picked_shape, [](CaptureViewer& viewer) { viewer.show_picked(); });
    table.add(show_gap, "Zoom to the gap",
              "Zoom in until the pair's gap or overlap can be seen, however small it is", {plain('Z')},
              has_picked_pair, [](CaptureViewer& viewer) { viewer.show_gap(); });
    table.add(
        flip_y, "y up", "Whether y runs up the screen", {plain('Y')}, shows_frame,
        [](CaptureViewer& viewer) { viewer.camera.y_up = !viewer.camera.y_up; },
        [](const CaptureViewer& viewer) { return viewer.has_frame() && viewer.camera.y_up; });
    table.add(other, "Pick nothing", "Let go of the picked shapes", {plain(Key::escape)}, has_picked_shape,
              [](CaptureViewer& viewer) { viewer.pick({}); });
    table.add(pair_to_lab, "Open in the Lab", "Study this pair on this frame, with the game's answer",
              {plain('L')}, has_picked_pair, open_pair_in_lab);
    table.add(copy_pair_test, "Copy as test", "Copy a doctest case with this pair's exact numbers", {},
              has_picked_pair, copy_pair_as_test);
    table.add(copy_small_capture, "Copy as capture",
              "Copy a few lines that show only these shapes on this frame, for a bug report", {ctrl('C')},
              has_picked_shape, copy_excerpt);
    table.add(compare_captures, "Compare…", "Lay another capture over this one, and go to where they part",
              {}, shows_frame, browse_for_comparison);
}

}  // namespace

void open_capture(Shell& shell, const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error).lexically_normal();
    shell.remember_recent(whole);
    for (CaptureViewer* open : shell.all<CaptureViewer>()) {
        if (open->source().path() == whole) return shell.show(*open);
    }
    add_viewer(shell, std::make_unique<OpenCapture>(whole));
}

void add_open_capture_action(CaptureActions& table) {
    table.add(ActionId::open_capture, "Open a capture…",
              "Look at what another game's collision code did, and audit it", {}, always, browse_for_capture);
}

void add_capture_actions(CaptureActions& table) {
    table.group(Menu::debug, "Sample captures");
    for (const SampleCapture& sample : sample_captures())
        table.add(ActionId::sample_capture, sample.title, "Open a capture that was recorded from this engine",
                  {}, always, [sample](Shell& shell) { open_sample_capture(shell, sample); });
    table.group(Menu::debug, "Capture");
    add_frame_actions(table);
    add_picked_actions(table);
}

}  // namespace moonbeam::editor
