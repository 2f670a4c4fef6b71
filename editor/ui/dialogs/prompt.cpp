#include "editor/ui/dialogs/dialogs.hpp"

namespace moonbeam::ui {

void draw_prompt(Frame& frame) {
    const editor::Prompt& prompt = frame.editor.prompts.front();
    if (!begin_dialog(prompt.title, {500, 0})) return;
    wrapped_text(prompt.text);
    std::vector<std::string> labels;
    for (const editor::Prompt::Choice& choice : prompt.choices) labels.push_back(choice.label);
    const std::optional<std::size_t> clicked = dialog_buttons(frame, labels);
    if (clicked || frame.pressed(editor::Key::enter))
        frame.later([choice = clicked.value_or(0)](Editor& edited) { edited.answer(choice); });
    ImGui::EndPopup();
}

}  // namespace moonbeam::ui
