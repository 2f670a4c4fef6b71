#include "editor/ui/dialogs/dialogs.hpp"

namespace moonbeam::ui {

void draw_prompt(Frame& frame) {
    const editor::Prompt& prompt = frame.editor.prompts.front();
    if (!begin_dialog(prompt.title, {500, 0})) return;
    wrapped_text(prompt.text);
    std::vector<std::string> labels(prompt.choices.size());
    std::ranges::transform(prompt.choices, labels.begin(), &editor::Prompt::Choice::label);
    const std::optional<std::size_t> clicked = dialog_buttons(frame, labels, prompt.preferred);
    if (clicked || frame.pressed(Key::enter))
        frame.later([choice = clicked.value_or(prompt.preferred)](Editor& edited) { edited.answer(choice); });
    ImGui::EndPopup();
}

}  // namespace moonbeam::ui
