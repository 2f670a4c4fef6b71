#include "core/game/freedom.hpp"
#include "core/play/session/play_session.hpp"

// Working the pieces without a pointer.
namespace moonbeam {
namespace {

// A hop goes in this many steps from one side of the level to the other.
constexpr int steps_across = 240;

}  // namespace

void PlaySession::choose_next(bool backwards) {
    std::vector<std::size_t> order = pieces();
    if (drag_ || order.empty()) return;
    device_ = Device::keys;
    streak_ = {};
    // By where they start, so that the order stays the same while they are moved.
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const Object& piece = game_.authored().objects[index];
        return std::pair(!piece.on_board(), piece.on_board() ? piece.position.x : 0.0);
    });
    if (backwards) std::ranges::reverse(order);
    const auto present = chosen_ ? std::ranges::find(order, *chosen_) : order.end() - 1;
    chosen_ = present + 1 == order.end() ? order.front() : *(present + 1);
}

bool PlaySession::ready_for_key() {
    if (drag_) return false;
    device_ = Device::keys;
    if (!chosen_) {
        choose_next(false);
        return false;
    }
    is_waiting_ = false;
    return true;
}

double PlaySession::stride_for(Vec2 direction, bool fine) {
    constexpr double longest_gap_seconds = 0.12;
    constexpr int presses_to_speed_up = 8;
    constexpr int top_speed = 6;
    const bool goes_on = streak_.direction == direction && streak_.seconds_since > 0 &&
                         streak_.seconds_since < longest_gap_seconds;
    streak_ = {direction, goes_on ? streak_.presses + 1 : 0};
    return fine ? fine_control : std::min(top_speed, 1 + streak_.presses / presses_to_speed_up);
}

void PlaySession::make_first_of(int tries, const std::function<Move(int)>& move_number) {
    const Move back = move_to_present(*chosen_);
    for (int number = 0; number < tries; ++number) {
        if (!make(*chosen_, move_number(number)) || move_to_present(*chosen_) == back) continue;
        // A key that is held is one step of the history.
        if (streak_.presses == 0 || undo_.empty()) remember(*chosen_, back);
        return;
    }
}

void PlaySession::nudge(Vec2 direction, bool fine) {
    if (!ready_for_key()) return;
    const Object& authored = game_.authored().objects[*chosen_];
    if (!game_.piece(*chosen_).on_board()) return swap_with_tray();
    if (!authored.player.can_move()) return turn(direction.x + direction.y, fine);
    const Vec2 from = game_.piece(*chosen_).position;
    const double grid = authored.player.grid;
    const double stride = stride_for(direction, fine);
    const double hop = std::max(game_.level().size.x, game_.level().size.y) / steps_across;
    make_first_of(steps_across, [&](int number) {
        const double length = grid > 0 ? grid * (number + 1) : stride + hop * number;
        return Move{authored.id, nearest_legal_position(authored, tidy(from + direction * length))};
    });
}

void PlaySession::turn(double way, bool fine) {
    constexpr int most_stops = 180;
    if (!ready_for_key() || !game_.piece(*chosen_).on_board()) return;
    const Object& authored = game_.authored().objects[*chosen_];
    if (!authored.player.can_turn()) return;
    const double stride = stride_for({2 * way, 0}, fine);
    double angle = game_.piece(*chosen_).angle;
    make_first_of(most_stops, [&](int number) {
        angle = nudged_angle(authored, angle, way * (number == 0 ? stride : 1));
        return Move{authored.id, {}, angle};
    });
}

void PlaySession::swap_with_tray() {
    if (!ready_for_key()) return;
    const Object& authored = game_.authored().objects[*chosen_];
    if (!authored.player.tray) return;
    streak_ = {};
    if (game_.piece(*chosen_).on_board())
        return make_first_of(1, [&](int /*number*/) { return Move{authored.id, {}, {}, true}; });
    // A spiral from the middle covers the level evenly. The piece's own position might give the answer away.
    constexpr int places = 2000;
    constexpr double golden_angle = 137.508;
    const Vec2 middle = game_.level().size / 2;
    make_first_of(places, [&](int number) {
        const double radius = length(middle) * std::sqrt(static_cast<double>(number) / places);
        const Vec2 place = middle + direction_of(golden_angle * number) * radius;
        return Move{authored.id,
                    nearest_legal_position(authored, {std::round(place.x), std::round(place.y)}),
                    {},
                    false};
    });
}

}  // namespace moonbeam
