#include "editor/captures/capture_files.hpp"

#include <fmt/core.h>

#include "core/capture/bodies_recorder.hpp"
#include "core/io/capture/capture_writer.hpp"
#include "editor/captures/picked_pair.hpp"
#include "editor/level/files/file_changes.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/shell/folder_listing.hpp"

namespace moonbeam::editor {
namespace {

namespace fs = std::filesystem;

FileRequest capture_request(const Editor& editor, std::string title,
                            std::function<void(const fs::path&)> chosen) {
    const bool has_file = editor.capture() != nullptr && !editor.capture()->source().path().empty();
    return {FileRequest::Purpose::open,
            std::move(title),
            has_file ? editor.capture()->source().path().parent_path() : likely_folder(editor),
            {},
            std::move(chosen),
            {".jsonl"}};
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

// Gives the last tick that it holds.
tl::expected<Tick, FileError> save_run(Timeline timeline, Tick end, const fs::path& path) {
    BodiesRecorder recorder;
    Tick tick = 0;
    for (; tick <= end && !recorder.is_full(); ++tick) {
        timeline.seek(tick);
        recorder.record(timeline.game());
        report_progress(static_cast<double>(tick) / static_cast<double>(end));
    }
    return write_file(path, capture_text(std::move(recorder).finish())).map([&] { return tick - 1; });
}

}  // namespace

void open_capture(Editor& editor, const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error).lexically_normal();
    remember_recent(editor, whole);
    for (const std::shared_ptr<CaptureViewer>& open : editor.captures()) {
        if (open->source().path() == whole) return editor.show_capture(open.get());
    }
    editor.add_capture(std::make_unique<OpenCapture>(whole));
}

void browse_for_capture(Editor& editor) {
    editor.file_request = capture_request(editor, "Open a capture",
                                          [&editor](const fs::path& path) { open_capture(editor, path); });
}

const std::vector<SampleCapture>& sample_captures() {
    static const std::vector<SampleCapture> samples = [] {
        std::vector<SampleCapture> found;
        for (const ShippedFile& file : shipped_files()) {
            if (file.path.starts_with("captures/"))
                found.push_back({sample_title(fs::path(file.path).stem().string()), file});
        }
        std::ranges::sort(found, {}, &SampleCapture::title);
        return found;
    }();
    return samples;
}

void open_sample_capture(Editor& editor, const SampleCapture& sample) {
    for (const std::shared_ptr<CaptureViewer>& open : editor.captures()) {
        if (open->source().path().empty() && open->source().name() == sample.title)
            return editor.show_capture(open.get());
    }
    editor.add_capture(std::make_unique<OpenCapture>(sample.title, parse_capture(sample.file.text).capture));
}

void browse_for_comparison(Editor& editor) {
    editor.file_request =
        capture_request(editor, "Compare with another capture", [&editor](const fs::path& path) {
            if (editor.capture() != nullptr)
                editor.capture()->compare_with(std::make_unique<OpenCapture>(path));
        });
}

void open_pair_in_lab(Editor& editor) {
    editor.lab.study(lab_scene_of(*editor.capture()));
    editor.show_lab();
}

void copy_pair_as_test(Editor& editor) {
    editor.clipboard.write(pair_test_case(*editor.capture()));
    editor.notify("Copied a doctest case of this pair and our answer");
}

void copy_excerpt(Editor& editor) {
    editor.clipboard.write(excerpt_text(*editor.capture()));
    editor.notify(
        "Copied a capture of only these shapes, on this frame and the one before. Save it as a .jsonl file.");
}

void save_bodies_as_capture(Editor& editor) {
    constexpr Tick least_ticks = 10 * ticks_per_second;
    const Timeline timeline = *editor.tab()->canvas.derived().shown().timeline();
    const Tick end = std::max<Tick>(least_ticks, std::ssize(timeline.samples()) - 1);
    const auto save = [&editor, timeline, end](const fs::path& path) {
        editor.run_task(
            "Saving the capture",
            editor.file_history.door.writing("Save the bodies", path,
                                             [timeline, end, path] { return save_run(timeline, end, path); }),
            [&editor, path](const tl::expected<Tick, FileError>& saved) {
                if (!saved) return editor.report("The capture was not saved", saved.error().message());
                open_capture(editor, path);
                if (editor.browser) editor.browser->download(path);
                editor.notify(fmt::format("Saved ticks 0 to {} as {}", *saved, path.filename().string()));
            });
    };
    editor.file_request = {FileRequest::Purpose::save,
                           "Save the bodies as a capture",
                           likely_folder(editor),
                           "bodies.jsonl",
                           [&editor, save](const fs::path& typed) {
                               const fs::path path = with_ending(typed, {".jsonl"});
                               ask_before_replacing(editor, path, [save, path] { save(path); });
                           },
                           {".jsonl"}};
}

}  // namespace moonbeam::editor
