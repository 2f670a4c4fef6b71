#pragma once

#include "editor/editor.hpp"
#include "levels/shipped.hpp"

namespace moonbeam::editor {

/// In a tab of its own, or in the one that already has it.
void open_capture(Editor& editor, const std::filesystem::path& path);
void browse_for_capture(Editor& editor);

struct SampleCapture {
    std::string title;
    ShippedFile file;
};
const std::vector<SampleCapture>& sample_captures();
void open_sample_capture(Editor& editor, const SampleCapture& sample);

// These are for the capture in view.
void browse_for_comparison(Editor& editor);
void open_pair_in_lab(Editor& editor);
void copy_pair_as_test(Editor& editor);
void copy_excerpt(Editor& editor);

/// Runs the level in view as far as its timeline has been, and opens the file that it saves.
void save_bodies_as_capture(Editor& editor);

}  // namespace moonbeam::editor
