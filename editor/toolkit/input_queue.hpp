#pragma once

#include <deque>
#include <optional>
#include <variant>

#include "core/play/session/input.hpp"

namespace moonbeam::ui {

struct MouseMoved {
    std::optional<Vec2> pixel;  ///< None once it has left the window.
};
struct ButtonChanged {
    int button = 0;  ///< Left, right, middle.
    bool down = false;
    Modifiers keys;
};
struct Scrolled {
    Vec2 amount;
};
struct KeyChanged {
    Chord chord;
    bool down = false;
    bool repeat = false;
};
struct CharacterTyped {
    char32_t character = 0;
};
using InputEvent = std::variant<MouseMoved, ButtonChanged, Scrolled, KeyChanged, CharacterTyped>;

/// What a frame is ready for. The rest is kept for later, in order.
enum class Taking : std::uint8_t { everything, mouse_and_escape, nothing };

/// Feeds the window's events to ImGui in order, one change of state a frame. ImGui 1.86 only samples the
/// state, so a click or a key that came and went within one slow frame would otherwise be lost.
/// Everything that depends on that version's way of taking input is here.
class InputQueue {
public:
    /// `arrival` is a time in seconds, on any clock.
    void push(const InputEvent& event, double arrival = 0) { events_.push_back({event, arrival}); }
    /// Of the event that has waited longest.
    std::optional<double> next_arrival() const;
    bool empty() const { return events_.empty() && typed_ahead_.empty() && frames_to_settle_ == 0; }

    /// Call before ImGui::NewFrame. Returns the key that was pressed, if this frame has one.
    std::optional<Chord> feed(Taking taking = Taking::everything);
    /// For a key that has just opened a field, and must not be typed into it.
    void drop_character_of_key();
    /// Drops the keys that were kept for later.
    void forget_typed_ahead() { typed_ahead_.clear(); }

    Modifiers modifiers() const { return modifiers_; }
    bool space_held() const { return space_held_; }

    bool is_playing = false;  ///< More keys repeat then.

private:
    struct Waiting {
        InputEvent event;
        double arrival = 0;
    };

    std::optional<Chord> feed_key(const KeyChanged& key);
    void sort_out(Taking taking);

    std::deque<Waiting> events_;
    std::deque<Waiting> typed_ahead_;
    Taking taking_ = Taking::everything;
    Modifiers modifiers_;
    bool space_held_ = false;
    int frames_to_settle_ = 0;
};

}  // namespace moonbeam::ui
