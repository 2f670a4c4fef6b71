#include "editor/shell/panels/text_fields.hpp"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "core/io/text.hpp"
#include "editor/toolkit/glyphs.hpp"

namespace moonbeam::ui {
namespace {

// A value that ImGui could not hold or draw whole is shown by a stand-in, which only typing replaces.
std::string editable_form(std::string_view value) {
    constexpr std::size_t longest = 8000;
    const std::string start = shortened(value, longest);
    std::string form;
    for (std::string_view rest = start; !rest.empty();) {
        const char32_t character = take_character(rest).value_or(0);
        append_character(form, character == 0 || character > 0xFFFF ? 0xFFFD : character);
    }
    return form;
}

}  // namespace

void TextFields::draw(const char* id, const std::string& value, const Receiver& receiver, const char* hint) {
    if (std::exchange(focuses_next_, false)) ImGui::SetKeyboardFocusHere();
    const ImGuiID widget = ImGui::GetID(id);
    std::string buffer = widget == active_ ? typed_ : editable_form(value);
    glyphs().want(buffer);
    ImGui::InputTextWithHint(id, hint, &buffer, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemActive() && widget != active_) {
        close();
        active_ = widget;
        original_ = editable_form(value);
        receiver_ = receiver;
    }
    if (widget != active_) return;
    typed_ = buffer;
    last_drawn_ = ImGui::GetFrameCount();
    if (!ImGui::IsItemActive()) close();
}

void TextFields::close() {
    if (active_ != 0 && typed_ != original_) finished_.emplace_back(receiver_, typed_);
    active_ = 0;
}

void TextFields::finish_typing() {
    if (active_ != 0 && ImGui::GetActiveID() == active_) ImGui::ClearActiveID();
    close();
}

void TextFields::deliver(editor::Shell& shell) {
    if (last_drawn_ != ImGui::GetFrameCount()) close();
    for (const auto& [receiver, typed] : std::exchange(finished_, {})) receiver(shell, typed);
    const auto unconfirmed = active_ != 0 && typed_ != original_ ? std::optional(typed_) : std::nullopt;
    if (std::exchange(unconfirmed_, unconfirmed) == unconfirmed) return;
    for (const std::shared_ptr<editor::Page>& page : shell.pages()) page->note_typing(shell, {});
    if (unconfirmed)
        shell.page().note_typing(shell, [&](editor::Shell& rehearsal) { receiver_(rehearsal, typed_); });
}

}  // namespace moonbeam::ui
