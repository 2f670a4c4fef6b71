#include "editor/level/commands/forms.hpp"
#include "editor/level/panels/panels.hpp"
#include "editor/shell/panels/dialogs.hpp"
#include "editor/shell/panels/property_rows.hpp"

namespace moonbeam::ui {
namespace {

template <class Form, class Value>
void draw_form_row(LevelFrame& frame, const Form& form, const Field<Form, Value>& field) {
    const auto apply = [field](Shell& edited, const typename Property<Value>::Edit& edit) {
        auto* waiting = edited.modals.find<editor::OpenForm>();
        Form* open = waiting != nullptr ? std::get_if<Form>(&waiting->values) : nullptr;
        if (open == nullptr) return;
        edit(open->*field.member);
        preview_form(edited);
    };
    property_row(frame, Property<Value>{field.label, field.help, field.range, form.*field.member, {}, apply});
}

class FormDialog {
public:
    void draw(LevelFrame& frame);

private:
    int last_drawn_ = -2;
    int frames_shown_ = 0;
};

void FormDialog::draw(LevelFrame& frame) {
    if (std::exchange(last_drawn_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) frames_shown_ = 0;
    const editor::OpenForm& open = *frame.shell.modals.find<editor::OpenForm>();
    std::visit(
        [&]<class Form>(const Form& form) {
            if (!begin_side_dialog(Form::title)) return;
            // In its first frame a window is only measured, and cannot take the keyboard.
            if (++frames_shown_ == 2) frame.fields.focus_next();
            std::apply([&](const auto&... each) { (draw_form_row(frame, form, each), ...); }, Form::fields());
            if (!open.fault.empty()) wrapped_text(open.fault, theme::warning);
            const std::optional<std::size_t> button =
                dialog_buttons(frame, std::array<std::string, 2>{"OK", "Cancel"});
            if (button == 1) {
                frame.later(editor::cancel_form);
            } else if (button == 0 || frame.pressed(Key::enter)) {
                frame.later(editor::accept_form);
            }
            ImGui::EndPopup();
        },
        open.values);
}

}  // namespace

Panel make_form_dialog() {
    return [panel = FormDialog()](LevelFrame& frame) mutable { panel.draw(frame); };
}

}  // namespace moonbeam::ui
