#include "editor/ui/panels/panels.hpp"

namespace moonbeam::ui {

void draw_history(Frame& frame) {
    const editor::Document& document = frame.tab().document();
    ImGui::NewLine();
    if (ImGui::BeginChild("history")) {
        // The newest step is at the top, where it stays in sight.
        const std::size_t count = document.steps().size();
        visible_rows(count + 1, ImGui::GetTextLineHeightWithSpacing(), {}, [&](std::size_t i) {
            const std::size_t position = count - i;
            const std::string_view label =
                position == 0 ? std::string_view("As opened") : document.steps()[position - 1].label;
            if (row(static_cast<int>(position), label, position == document.position(),
                    position > document.position() ? theme::text_dim : theme::text)) {
                frame.later_in_tab([position](Tab& tab) { tab.go_to(position); });
            }
        });
    }
    ImGui::EndChild();
}

}  // namespace moonbeam::ui
