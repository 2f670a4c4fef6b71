#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {

void draw_prompt(Frame& frame) {
    const editor::Prompt& prompt = frame.editor.prompts.front();
    if (!begin_dialog(prompt.title, {prompt.preview ? 780.0F : 500.0F, 0})) return;
    dialog_body([&] {
        wrapped_text(prompt.text);
        if (prompt.preview) draw_share_preview(frame, prompt.preview);
    });
    std::vector<std::string> labels(prompt.choices.size());
    std::ranges::transform(prompt.choices, labels.begin(), &editor::Prompt::Choice::label);
    const std::optional<std::size_t> clicked = dialog_buttons(frame, labels, prompt.preferred);
    if (clicked || frame.pressed(Key::enter))
        frame.later([choice = clicked.value_or(prompt.preferred)](Editor& edited) { edited.answer(choice); });
    ImGui::EndPopup();
}

bool draw_task(Frame& frame) {
    const editor::Tasks& tasks = frame.editor.tasks();
    if (!begin_dialog(tasks.title() + "…", {400, 0})) return false;
    if (tasks.progress() > 0) {
        ImGui::ProgressBar(static_cast<float>(tasks.progress()));
    } else {
        // The work cannot tell how far it is, so the dots only show that the window is alive.
        constexpr double dots_a_second = 3;
        text("Working" + std::string(1 + static_cast<std::size_t>(ImGui::GetTime() * dots_a_second) % 3, '.'),
             theme::text_dim);
    }
    const std::array<std::string, 1> labels{"Cancel"};
    const bool cancelled = dialog_buttons(frame, labels, labels.size()).has_value();
    if (cancelled) frame.later([](Editor& edited) { edited.cancel_tasks(); });
    ImGui::EndPopup();
    return cancelled;
}

}  // namespace moonbeam::ui
