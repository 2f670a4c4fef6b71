#pragma once

#include "editor/shell/action_table.hpp"
#include "levels/shipped.hpp"

namespace moonbeam::editor {

class CaptureViewer;

/// In a tab of its own, or in the one that already has it.
void open_capture(Shell& shell, const std::filesystem::path& path);
void browse_for_capture(Shell& shell);
/// For the capture in view.
void browse_for_comparison(Shell& shell);

struct SampleCapture {
    std::string title;
    ShippedFile file;
};
const std::vector<SampleCapture>& sample_captures();
void open_sample_capture(Shell& shell, const SampleCapture& sample);

using CaptureActions = ActionTable<CaptureViewer, Shell>;
void add_open_capture_action(CaptureActions& table);
/// The samples, and what can be done to the capture in view.
void add_capture_actions(CaptureActions& table);

}  // namespace moonbeam::editor
