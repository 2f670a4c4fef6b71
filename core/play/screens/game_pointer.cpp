#include "core/play/screens/celebration.hpp"
#include "core/play/screens/game_screens.hpp"

// The mouse and fingers. A button acts when it is let go, because only then does a browser let a touch start
// a download or fill the screen.
namespace moonbeam {
namespace {

// In points. A finger that rests still drifts a little.
constexpr double least_travel = 12;
constexpr double seconds_of_a_double_click = 0.5;
constexpr double seconds_between_fingers_of_a_pinch = 0.3;
// A finger that stays longer on a button was only resting there.
constexpr double longest_tap_seconds = 1.5;
constexpr double highest_power = 6;

}  // namespace

void GameScreens::use(Device device) {
    device_ = device;
    if (session_) session_->use(device);
    if (device != Device::keys) focus_.reset();
}

Pointer GameScreens::pointer_at(Vec2 pixel) const {
    return {board().to_level(pixel), {.shift = keys_.shift || (is_fine_ && device_ == Device::touch)}};
}

void GameScreens::move(Vec2 pixel, Modifiers keys) {
    keys_ = keys;
    if (pixel == std::exchange(mouse_at_, pixel)) return;
    if (device_ == Device::keys) use(Device::mouse);
    if (contacts_.empty() && screen_ == Screen::playing) session_->move(pointer_at(pixel), board().view);
    move_contact(mouse, pixel);
}

void GameScreens::press(Vec2 pixel, Modifiers keys) {
    use(Device::mouse);
    move(pixel, keys);
    begin_contact(mouse, pixel);
}

void GameScreens::release() {
    end_contact(mouse, true);
}

void GameScreens::touch(int finger, Vec2 pixel) {
    use(Device::touch);
    begin_contact(finger, pixel);
}

void GameScreens::slide(int finger, Vec2 pixel) {
    move_contact(finger, pixel);
}

GameScreens::Contact::Role GameScreens::role_for(Vec2 pixel) {
    using Role = Contact::Role;
    for (const GameButton& button : page().buttons) {
        if (button.area.contains(pixel / scale_)) return Role::pressing;
    }
    if ((screen_ != Screen::playing && screen_ != Screen::pinning) || !board().area.contains(pixel))
        return Role::resting;
    if (screen_ == Screen::pinning) return Role::pinning;
    const Pointer pointer = pointer_at(pixel);
    const bool grips = session_->has_grip_at(pointer.at, board().view);
    for (Contact& other : contacts_) {
        // A thumb that has only come to rest on a piece gives way to a finger that wants one.
        if (other.role == Role::pinching || (other.role == Role::dragging && (other.has_travelled || !grips)))
            return Role::resting;
        if (other.role != Role::dragging) continue;
        session_->cancel_drag();
        other.role = Role::resting;
    }
    // A finger beside the pieces may be the start of a pinch, which is part of reading the level.
    if (grips || device_ == Device::mouse) session_->press(pointer, board().view);
    if (grips) sound(Sound::pick_up);
    return grips ? Role::dragging : Role::resting;
}

void GameScreens::begin_contact(int id, Vec2 pixel) {
    end_contact(id, false);
    const bool is_second_click = click_not_to_repeat_ && now_ - shown_since_ < seconds_of_a_double_click &&
                                 distance(*click_not_to_repeat_, pixel) < finger_radius * scale_;
    if (question_ || is_second_click) return;
    if (is_celebrating()) {
        // The click that was under way at the win must not cut it short.
        if (now_ - won_since_ < seconds_of_a_double_click) return;
        won_since_ = now_ - celebration_seconds;
        shown_since_ = now_;
        click_not_to_repeat_ = pixel;
        return;
    }
    const Contact::Role role = role_for(pixel);
    contacts_.push_back({id, role, pixel, pixel, now_});
}

void GameScreens::begin_pinch_with(Contact& moved) {
    using Role = Contact::Role;
    const auto can_pinch = [](const Contact& each) {
        return each.has_travelled && (each.role == Role::resting || each.role == Role::dragging);
    };
    if (screen_ != Screen::playing || !can_pinch(moved)) return;
    for (Contact& other : contacts_) {
        if (&other == &moved) continue;
        const bool both_are_free = moved.role == Role::resting && other.role == Role::resting;
        const bool came_together =
            can_pinch(other) && std::abs(other.since - moved.since) < seconds_between_fingers_of_a_pinch;
        if (!came_together && (!both_are_free || session_->dragging())) continue;
        session_->cancel_drag();
        moved.role = other.role = Role::pinching;
        return;
    }
}

void GameScreens::magnify(Vec2 from, Vec2 to, double factor) {
    const Vec2 held = board().to_level(from);
    magnifier_.power = std::clamp(magnifier_.power * factor, 1.0, highest_power);
    const Vec2 most = session_->game().level().size / 2 * (1 - 1 / magnifier_.power);
    magnifier_.shift = Bounds{-most, most}.nearest_to(magnifier_.shift + held - board().to_level(to));
}

void GameScreens::move_contact(int id, Vec2 pixel) {
    using Role = Contact::Role;
    const auto contact = std::ranges::find(contacts_, id, &Contact::id);
    if (contact == contacts_.end()) return;
    const Vec2 before = std::exchange(contact->at, pixel);
    if (distance(contact->start, pixel) > least_travel * scale_) contact->has_travelled = true;
    begin_pinch_with(*contact);
    if (contact->role == Role::dragging) {
        const bool was_refused = session_->is_refused();
        session_->move(pointer_at(pixel), board().view);
        if (session_->is_refused() && !was_refused) sound(Sound::refused);
    } else if (contact->role == Role::pinching) {
        const auto other = std::ranges::find_if(
            contacts_, [id](const Contact& each) { return each.role == Role::pinching && each.id != id; });
        if (other == contacts_.end()) return magnify(before, pixel, 1);
        magnify((before + other->at) / 2, (pixel + other->at) / 2,
                distance(pixel, other->at) / std::max(1.0, distance(before, other->at)));
    } else if (contact->role == Role::resting && contact->has_travelled && screen_ == Screen::playing &&
               !session_->dragging()) {
        magnify(before, pixel, 1);
    }
}

void GameScreens::choose(const GameButton& button) {
    if (!button.chosen) return;
    button.chosen(*this);
    sound(Sound::click);
}

void GameScreens::end_contact(int id, bool chooses) {
    using Role = Contact::Role;
    const auto found = std::ranges::find(contacts_, id, &Contact::id);
    if (found == contacts_.end()) return;
    const Contact contact = *found;
    contacts_.erase(found);
    if (contact.role == Role::dragging) {
        session_->release();
        sound(Sound::put_down);
    }
    if (!chooses || (id != mouse && now_ - contact.since > longest_tap_seconds)) return;
    if (contact.role == Role::pinning) return pin_note(board().to_level(contact.at));
    if (contact.role != Role::pressing) return;
    for (const GameButton& button : page().buttons) {
        if (!button.area.contains(contact.start / scale_) || !button.area.contains(contact.at / scale_))
            continue;
        const Screen before = screen_;
        const std::size_t hints_before = session_ ? session_->hints_taken() : 0;
        choose(button);
        if (screen_ != before || is_about_to_erase_ || (session_ && session_->hints_taken() > hints_before)) {
            click_not_to_repeat_ = contact.at;
            shown_since_ = now_;
        }
        return;
    }
}

}  // namespace moonbeam
