#include "editor/toolkit/input_queue.hpp"

#include <imgui.h>

#include <array>
#include <utility>

#include "core/level/overloaded.hpp"
#include "editor/toolkit/glyphs.hpp"

namespace moonbeam::ui {
namespace {

constexpr std::array<std::pair<Key, ImGuiKey>, 19> text_editing_keys{{
    {Key::tab, ImGuiKey_Tab},
    {Key::left, ImGuiKey_LeftArrow},
    {Key::right, ImGuiKey_RightArrow},
    {Key::up, ImGuiKey_UpArrow},
    {Key::down, ImGuiKey_DownArrow},
    {Key::page_up, ImGuiKey_PageUp},
    {Key::page_down, ImGuiKey_PageDown},
    {Key::home, ImGuiKey_Home},
    {Key::end, ImGuiKey_End},
    {Key::del, ImGuiKey_Delete},
    {Key::backspace, ImGuiKey_Backspace},
    {Key::enter, ImGuiKey_Enter},
    {Key::escape, ImGuiKey_Escape},
    {key_of('A'), ImGuiKey_A},
    {key_of('C'), ImGuiKey_C},
    {key_of('V'), ImGuiKey_V},
    {key_of('X'), ImGuiKey_X},
    {key_of('Y'), ImGuiKey_Y},
    {key_of('Z'), ImGuiKey_Z},
}};

// A dialog needs this many frames to open and give its field the keyboard.
constexpr int frames_after_command = 4;

// From 1.87, ImGui takes keys as events; before, it read them from arrays.
#if IMGUI_VERSION_NUM >= 18700
void prepare_keys(ImGuiIO& io) {
    io.ConfigInputTrickleEventQueue = false;
}
void set_key(ImGuiIO& io, ImGuiKey key, bool down) {
    io.AddKeyEvent(key, down);
}
void set_modifiers(ImGuiIO& io, Modifiers keys) {
    io.AddKeyEvent(ImGuiMod_Ctrl, keys.ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, keys.shift);
    io.AddKeyEvent(ImGuiMod_Alt, keys.alt);
}
#else
void prepare_keys(ImGuiIO& io) {
    for (const auto& [ours, theirs] : text_editing_keys) io.KeyMap[theirs] = theirs;
}
void set_key(ImGuiIO& io, ImGuiKey key, bool down) {
    io.KeysDown[key] = down;
}
void set_modifiers(ImGuiIO& io, Modifiers keys) {
    io.KeyCtrl = keys.ctrl;
    io.KeyShift = keys.shift;
    io.KeyAlt = keys.alt;
}
#endif

bool makes_sense_held(const Chord& chord) {
    const bool arrow = chord.key >= Key::left && chord.key <= Key::down;
    const bool history = chord.keys.ctrl && (chord.key == key_of('Z') || chord.key == key_of('Y'));
    return arrow || history ||
           std::u32string_view(U",.[]").find(static_cast<char32_t>(chord.key)) != std::u32string_view::npos;
}

bool turns_a_piece(const Chord& chord) {
    return chord.key == key_of('Q') || chord.key == key_of('E');
}

}  // namespace

std::optional<double> InputQueue::next_arrival() const {
    if (events_.empty()) return std::nullopt;
    return events_.front().arrival;
}

std::optional<Chord> InputQueue::feed_key(const KeyChanged& key) {
    ImGuiIO& io = ImGui::GetIO();
    modifiers_ = key.chord.keys;
    if (key.chord.key == key_of(' ')) space_held_ = key.down;
    if (!key.down || key.chord.key == Key::none) return std::nullopt;
    for (const auto& [ours, theirs] : text_editing_keys) {
        // Outside a field, Tab is a shortcut and must not also move the focus.
        if (ours != key.chord.key || (ours == Key::tab && !io.WantTextInput)) continue;
        set_key(io, theirs, true);
        frames_to_settle_ = 1;  // ImGui must see the key up before it can be pressed again.
    }
    if (key.repeat && !makes_sense_held(key.chord) && !(is_playing && turns_a_piece(key.chord)))
        return std::nullopt;
    if (!io.WantTextInput || key.chord.keys.ctrl || key.chord.key >= Key::escape)
        frames_to_settle_ = frames_after_command;
    return key.chord;
}

void InputQueue::drop_character_of_key() {
    if (!events_.empty() && std::holds_alternative<CharacterTyped>(events_.front().event))
        events_.pop_front();
}

void InputQueue::sort_out(Taking taking) {
    if (std::exchange(taking_, taking) == Taking::mouse_and_escape && taking != Taking::mouse_and_escape) {
        events_.insert(events_.begin(), typed_ahead_.begin(), typed_ahead_.end());
        typed_ahead_.clear();
        frames_to_settle_ = frames_after_command;
    }
    const auto is_typing = [](const InputEvent& event) {
        const auto* key = std::get_if<KeyChanged>(&event);
        return key != nullptr ? key->chord.key != Key::escape : std::holds_alternative<CharacterTyped>(event);
    };
    for (; taking == Taking::mouse_and_escape && !events_.empty() && is_typing(events_.front().event);
         events_.pop_front())
        typed_ahead_.push_back(events_.front());
}

std::optional<Chord> InputQueue::feed(Taking taking) {
    ImGuiIO& io = ImGui::GetIO();
    prepare_keys(io);
    // A key is down for one frame, and only the system repeats it. ImGui would repeat it for as long as its
    // release waits in the queue.
    for (const auto& [ours, theirs] : text_editing_keys) set_key(io, theirs, false);
    sort_out(taking);
    if (taking == Taking::nothing) return std::nullopt;
    if (frames_to_settle_ > 0) {
        --frames_to_settle_;
        return std::nullopt;
    }
    std::optional<Chord> pressed;
    const auto apply = Overloaded{[&](const MouseMoved& moved) {
                                      io.MousePos = moved.pixel ? ImVec2(static_cast<float>(moved.pixel->x),
                                                                         static_cast<float>(moved.pixel->y))
                                                                : ImVec2(-FLT_MAX, -FLT_MAX);
                                  },
                                  [&](const ButtonChanged& button) {
                                      io.MouseDown[button.button] = button.down;
                                      modifiers_ = button.keys;
                                      frames_to_settle_ = button.down ? 0 : frames_after_command;
                                  },
                                  [&](const Scrolled& scrolled) {
                                      io.MouseWheelH += static_cast<float>(scrolled.amount.x);
                                      io.MouseWheel += static_cast<float>(scrolled.amount.y);
                                  },
                                  [&](const KeyChanged& key) { pressed = feed_key(key); },
                                  [&](const CharacterTyped& typed) {
                                      glyphs().want(typed.character);
                                      io.AddInputCharacter(typed.character);
                                  }};
    // A run of moves, or of scrolls, is one change.
    for (bool more = !events_.empty(); more;) {
        const InputEvent event = events_.front().event;
        events_.pop_front();
        std::visit(apply, event);
        more = !events_.empty() && events_.front().event.index() == event.index() &&
               (std::holds_alternative<MouseMoved>(event) || std::holds_alternative<Scrolled>(event));
    }
    set_modifiers(io, modifiers_);
    return pressed;
}

}  // namespace moonbeam::ui
