#pragma once

#include "editor/level/tab.hpp"

// The questions that go with replacing a file, and with taking that back.
namespace moonbeam::editor {

/// False, after telling the designer, if the file is open or holds another kind of thing than its name is
/// for. `saved` is the tab whose level would go there, if any.
bool may_replace(LevelEditor& editor, const std::filesystem::path& path, const Tab* saved = nullptr);
/// Calls `write` at once if there is no such file, and never unless `may_replace`.
void ask_before_replacing(LevelEditor& editor, const std::filesystem::path& path,
                          const std::function<void()>& write, const Tab* saved = nullptr);

/// Undoes or redoes an entry of the files' history. It asks first if one of its files has changed since.
void turn_file_step(LevelEditor& editor, std::size_t index);

/// "a.json, b.json and 3 more".
std::string file_names_text(std::span<const std::filesystem::path> files);

}  // namespace moonbeam::editor
