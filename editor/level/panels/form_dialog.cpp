#include "editor/shell/panels/dialogs.hpp"
#include "editor/shell/panels/property_rows.hpp"

namespace moonbeam::ui {
namespace {

template <class Form, class Value>
void draw_form_row(Frame& frame, const Form& form, const Field<Form, Value>& field) {
    const auto apply = [field](Editor& edited, const typename Property<Value>::Edit& edit) {
        Form* open = edited.form ? std::get_if<Form>(&*edited.form) : nullptr;
        if (open == nullptr) return;
        edit(open->*field.member);
        preview_form(edited);
    };
    property_row(frame, Property<Value>{field.label, field.help, field.range, form.*field.member, {}, apply});
}

}  // namespace

void FormDialog::draw(Frame& frame) {
    if (std::exchange(last_drawn_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) frames_shown_ = 0;
    std::visit(
        [&]<class Form>(const Form& form) {
            if (!begin_side_dialog(Form::title)) return;
            // In its first frame a window is only measured, and cannot take the keyboard.
            if (++frames_shown_ == 2) frame.fields.focus_next();
            std::apply([&](const auto&... each) { (draw_form_row(frame, form, each), ...); }, Form::fields());
            if (!frame.editor.form_fault.empty()) wrapped_text(frame.editor.form_fault, theme::warning);
            const std::optional<std::size_t> button =
                dialog_buttons(frame, std::array<std::string, 2>{"OK", "Cancel"});
            if (button == 1) {
                frame.later(editor::cancel_form);
            } else if (button == 0 || frame.pressed(Key::enter)) {
                frame.later(editor::accept_form);
            }
            ImGui::EndPopup();
        },
        *frame.editor.form);
}

}  // namespace moonbeam::ui
