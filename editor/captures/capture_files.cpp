#include "editor/captures/capture_files.hpp"

#include <fmt/core.h>

#include "editor/captures/capture_viewer.hpp"
#include "editor/shell/folder_listing.hpp"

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

void browse_for_capture(Shell& shell) {
    ask_for_capture(shell, "Open a capture", [&shell](const fs::path& path) { open_capture(shell, path); });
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

}  // namespace moonbeam::editor
