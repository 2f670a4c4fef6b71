#include "editor/workspace/export_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/io/file_type.hpp"
#include "editor/workspace/file_changes.hpp"

namespace moonbeam::editor {

void ask_before_exporting_to(Editor& editor, const std::filesystem::path& path,
                             const std::function<void()>& write) {
    using enum FileType;
    constexpr std::array sources{level, pack, replay, playtest,      png,           jpeg,
                                 gif,   webp, svg,    tiled_tileset, tiled_template};
    const FileType type = type_of_file(path);
    if (std::ranges::count(sources, type) == 0) return ask_before_replacing(editor, path, write);
    editor.report("Nothing was written", fmt::format("{} is {}, which would be lost. Pick another name.",
                                                     path.string(), describe(type)));
}

}  // namespace moonbeam::editor
