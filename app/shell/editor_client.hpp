#pragma once

#include "app/shell/client.hpp"
#include "editor/level/files/level_files.hpp"
#include "editor/window/editor_ui.hpp"

namespace moonbeam::shell {

inline Client editor_client(editor::Editor& editor, ui::EditorUi& editor_ui) {
    return {.input = editor_ui.input(),
            .update = [&](double now, bool minimised) { return editor.update(now, minimised); },
            .run_frame = [&](double scale) { editor_ui.run_frame(scale); },
            .ui_scale = [&] { return editor.shell.settings.ui_scale; },
            .title = [&] { return editor.shell.window_title(); },
            .close_requested = [&] { editor_ui.post([&editor] { quit(editor.levels); }); },
            .files_dropped =
                [&](const std::vector<std::filesystem::path>& dropped) {
                    editor_ui.post([&editor, dropped] { editor.shell.open_files(dropped); });
                },
            .finished = [&] { return editor.shell.finished; },
            .is_busy = [&] { return editor.is_busy(); }};
}

}  // namespace moonbeam::shell
