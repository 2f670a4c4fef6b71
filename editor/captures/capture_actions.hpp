#pragma once

#include "editor/shell/action_table.hpp"

// Opening captures, and what can be done to the one in view.
namespace moonbeam::editor {

class CaptureViewer;

/// In a tab of its own, or in the one that already has it.
void open_capture(Shell& shell, const std::filesystem::path& path);

using CaptureActions = ActionTable<CaptureViewer, Shell>;
void add_open_capture_action(CaptureActions& table);
/// The samples, and what can be done to the capture in view.
void add_capture_actions(CaptureActions& table);

}  // namespace moonbeam::editor
