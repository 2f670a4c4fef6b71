#pragma once

#include "editor/level/tab.hpp"

namespace moonbeam::editor {

enum class ExportKind : std::uint8_t { level_page, pack_page, tiled_map };

void browse_and_export(LevelEditor& editor, ExportKind kind);
void browse_and_import(LevelEditor& editor);
/// Opens it as an unsaved level, and lists what was skipped among its problems.
void import_file(LevelEditor& editor, const std::filesystem::path& path);

}  // namespace moonbeam::editor
