#pragma once

#include "editor/editor.hpp"

namespace moonbeam::editor {

/// Runs `work(level)` as a task, on a copy of the tab's level. `then(tab, result)` follows only if the tab is
/// still open and its level is still that one.
template <class Work, class Then>
void run_task_on_level(Editor& editor, Tab& tab, std::string title, Work work, Then then) {
    tab.finish_gesture();
    editor.run_task(
        std::move(title), [work = std::move(work), level = tab.level()] { return work(level); },
        [&editor, then = std::move(then), number = tab.number(),
         revision = tab.document().revision()](const auto& result) {
            Tab* asked = editor.find_tab(number);
            if (asked != nullptr && asked->document().revision() == revision) then(*asked, result);
        });
}

}  // namespace moonbeam::editor
