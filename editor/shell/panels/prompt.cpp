#include "editor/shell/panels/dialogs.hpp"

namespace moonbeam::ui {

void draw_prompt(Frame& frame, const editor::Prompt& prompt, const std::function<void()>& draw_details) {
    if (!begin_dialog(prompt.title, {draw_details ? 780.0F : 500.0F, 0})) return;
    dialog_body([&] {
        wrapped_text(prompt.text);
        if (draw_details) draw_details();
    });
    std::vector<std::string> labels(prompt.choices.size());
    std::ranges::transform(prompt.choices, labels.begin(), &editor::Prompt::Choice::label);
    const std::optional<std::size_t> clicked = dialog_buttons(frame, labels, prompt.preferred);
    if (clicked || frame.pressed(Key::enter))
        frame.later([choice = clicked.value_or(prompt.preferred)](Shell& shell) { shell.answer(choice); });
    ImGui::EndPopup();
}

bool draw_task(Frame& frame, const editor::Task& task) {
    if (!begin_dialog(task.title + "…", {400, 0})) return false;
    if (const double progress = frame.shell.task_progress(); progress > 0) {
        ImGui::ProgressBar(static_cast<float>(progress));
    } else {
        // The work cannot tell how far it is, so the dots only show that the window is alive.
        constexpr double dots_a_second = 3;
        text("Working" + std::string(1 + static_cast<std::size_t>(ImGui::GetTime() * dots_a_second) % 3, '.'),
             theme::text_dim);
    }
    const std::array<std::string, 1> labels{"Cancel"};
    const bool cancelled = dialog_buttons(frame, labels, labels.size()).has_value();
    if (cancelled) frame.later([](Shell& shell) { shell.cancel_tasks(); });
    ImGui::EndPopup();
    return cancelled;
}

}  // namespace moonbeam::ui
