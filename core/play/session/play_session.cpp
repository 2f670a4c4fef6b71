#include "core/play/session/play_session.hpp"

#include "core/draw/object_art.hpp"
#include "core/game/freedom.hpp"

// Where the pieces can be taken hold of, and what a drag or a key does to them.
namespace moonbeam {
namespace {

constexpr double tray_slot = 64;
// A hop goes in this many steps from one side of the level to the other.
constexpr int steps_across = 240;

}  // namespace

void PlaySession::advance(double seconds, const std::function<bool()>& has_time) {
    streak_.seconds_since += seconds;
    attempt_.advance(seconds, has_time);
    if (attempt_.follow_hints(dragging())) explains_hint_ = true;
}

bool PlaySession::make(std::size_t piece, const Move& move) {
    const bool is_legal = attempt_.make(piece, move);
    if (is_legal) drop_news();
    return is_legal;
}

void PlaySession::drop_news() {
    explains_hint_ = false;
    refusal_at_drop_.clear();
}

void PlaySession::reveal_hint() {
    if (!has_hint()) return;
    attempt_.take_hint();
    drop_news();
    explains_hint_ = true;
}

void PlaySession::undo() {
    if (drag_) return cancel_drag();
    if (undoes_reset()) {
        PlaySession earlier = *before_reset_;
        earlier.attempt_.keep_hints_of(attempt_);
        earlier.last_attempt_ = last_attempt_;
        *this = std::move(earlier);
    } else if (attempt_.undo()) {
        drop_news();
        streak_ = {};
    }
}

void PlaySession::redo() {
    if (drag_ || !attempt_.redo()) return;
    drop_news();
    streak_ = {};
}

void PlaySession::restart() {
    release();
    settle();
    if (has_moved()) before_reset_ = std::make_shared<const PlaySession>(*this);
    attempt_ = attempt_.afresh(++last_attempt_);
    drop_news();
    hovered_.reset();
    chosen_.reset();
    streak_ = {};
}

std::vector<std::size_t> PlaySession::tray_pieces() const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < game().authored().objects.size(); ++i) {
        if (!game().authored().objects[i].on_board()) found.push_back(i);
    }
    return found;
}

Bounds PlaySession::tray_area(const View& view) const {
    const auto count = static_cast<double>(tray_pieces().size());
    if (count == 0) return {};
    const Bounds visible = view.visible().grown(-view.points(8));
    const double half_width = std::min(count * view.points(tray_slot), visible.size().x) / 2;
    return {{visible.centre().x - half_width, visible.max.y - view.points(tray_slot)},
            {visible.centre().x + half_width, visible.max.y}};
}

Vec2 PlaySession::place_of(std::size_t piece, const View& view) const {
    if (game().level().objects[piece].on_board()) return game().level().objects[piece].position;
    const std::vector<std::size_t> stored = tray_pieces();
    const auto slot = static_cast<double>(std::ranges::find(stored, piece) - stored.begin());
    const Bounds tray = tray_area(view);
    return {tray.min.x + tray.size().x * (slot + 0.5) / static_cast<double>(stored.size()), tray.centre().y};
}

Vec2 PlaySession::knob_of(std::size_t piece, const View& view) const {
    const Object& object = game().level().objects[piece];
    return to_level(object, {reach_of(object, view) + view.points(object.is<Light>() ? 30 : 22), 0});
}

std::optional<PlaySession::Grip> PlaySession::grip_at(Vec2 point, const View& view) const {
    const bool in_tray = tray_area(view).contains(point);
    const bool is_finger = device_ == Device::touch;
    std::optional<Grip> best;
    double best_gap = infinity;
    const auto offer = [&](Grip grip, double gap, double reach) {
        if (gap > reach || gap >= best_gap) return;
        best = grip;
        best_gap = gap;
    };
    for (std::size_t i = 0; i < game().level().objects.size(); ++i) {
        const Object& piece = game().level().objects[i];
        if (!piece.is_piece()) continue;
        if (!piece.on_board()) {
            if (in_tray)
                offer({i, false}, std::abs(place_of(i, view).x - point.x), view.points(tray_slot / 2));
            continue;
        }
        if (piece.player.can_turn())
            offer({i, true}, distance(knob_of(i, view), point), view.points(is_finger ? finger_radius : 14));
        const double gap = is_under(piece, point, view) ? view.points(5) : distance(outline_of(piece), point);
        offer({i, !piece.player.can_move()}, gap,
              std::max(view.points(is_finger ? finger_radius : 20),
                       piece.player.can_move() ? 0 : reach_of(piece, view)));
    }
    return best;
}

void PlaySession::press(const Pointer& pointer, const View& view) {
    release();
    attempt_.start_clock();
    refusal_at_drop_.clear();
    const std::optional<Grip> grip = grip_at(pointer.at, view);
    if (!grip) return;
    chosen_ = grip->piece;
    drag_ = {*grip, attempt_.move_to_present(grip->piece), game().piece(grip->piece), pointer.at};
    if (!drag_->wanted.on_board())
        drag_->wanted.position = pointer.at - (bounds_of(drag_->wanted).centre() - drag_->wanted.position);
}

void PlaySession::move(const Pointer& pointer, const View& view) {
    if (!drag_) hovered_ = device_ == Device::touch ? std::nullopt : grip_at(pointer.at, view);
    if (!drag_ || pointer.at == drag_->last_pointer) return;
    const Object& authored = game().authored().objects[drag_->grip.piece];
    const double gain = pointer.keys.shift ? fine_control : 1;
    Object& wanted = drag_->wanted;
    Move move{wanted.id};
    if (drag_->grip.turns) {
        // At the very centre, a pixel would swing the piece right round.
        const Vec2 centre = game().level().objects[drag_->grip.piece].position;
        if (distance(pointer.at, centre) < view.points(4)) return;
        if (distance(drag_->last_pointer, centre) >= view.points(4)) {
            wanted.angle += gain * turn_between(heading_of(drag_->last_pointer - centre),
                                                heading_of(pointer.at - centre));
        }
        move.angle = nearest_legal_angle(authored, wrap_degrees(std::round(wanted.angle * 1000) / 1000));
    } else {
        wanted.position = wanted.position + (pointer.at - drag_->last_pointer) * gain;
        move.position = nearest_legal_position(
            authored, Vec2{std::round(wanted.position.x * 100), std::round(wanted.position.y * 100)} / 100);
        move.tray = authored.player.tray && tray_area(view).contains(pointer.at);
    }
    drag_->last_pointer = pointer.at;
    drag_->is_refused = !make(drag_->grip.piece, move);
    drag_->shown = wanted;
    apply_move(drag_->shown, move);
}

void PlaySession::release() {
    if (is_refused()) refusal_at_drop_ = refusal_words();
    if (drag_ && attempt_.move_to_present(drag_->grip.piece) != drag_->back)
        attempt_.remember(drag_->grip.piece, drag_->back);
    drag_.reset();
}

void PlaySession::cancel_drag() {
    // Refused only if the designer left the piece where a player may not; then it stays where it is.
    if (drag_ && make(drag_->grip.piece, drag_->back)) drag_.reset();
    release();
}

void PlaySession::choose_next(bool backwards) {
    std::vector<std::size_t> order = attempt_.pieces();
    if (drag_ || order.empty()) return;
    device_ = Device::keys;
    streak_ = {};
    // By where they start, so that the order stays the same while they are moved.
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
        const Object& piece = game().authored().objects[index];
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
    attempt_.start_clock();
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
    const Move back = attempt_.move_to_present(*chosen_);
    for (int number = 0; number < tries; ++number) {
        if (!make(*chosen_, move_number(number)) || attempt_.move_to_present(*chosen_) == back) continue;
        // A key that is held is one step of the history.
        if (streak_.presses == 0 || !attempt_.can_undo()) attempt_.remember(*chosen_, back);
        return;
    }
}

void PlaySession::nudge(Vec2 direction, bool fine) {
    if (!ready_for_key()) return;
    const Object& authored = game().authored().objects[*chosen_];
    if (!game().piece(*chosen_).on_board()) return swap_with_tray();
    if (!authored.player.can_move()) return turn(direction.x + direction.y, fine);
    const Vec2 from = game().piece(*chosen_).position;
    const double grid = authored.player.grid;
    const double stride = stride_for(direction, fine);
    const double hop = std::max(game().level().size.x, game().level().size.y) / steps_across;
    make_first_of(steps_across, [&](int number) {
        const double length = grid > 0 ? grid * (number + 1) : stride + hop * number;
        return Move{authored.id, nearest_legal_position(authored, tidy(from + direction * length))};
    });
}

void PlaySession::turn(double way, bool fine) {
    constexpr int most_stops = 180;
    if (!ready_for_key() || !game().piece(*chosen_).on_board()) return;
    const Object& authored = game().authored().objects[*chosen_];
    if (!authored.player.can_turn()) return;
    const double stride = stride_for({2 * way, 0}, fine);
    double angle = game().piece(*chosen_).angle;
    make_first_of(most_stops, [&](int number) {
        angle = nudged_angle(authored, angle, way * (number == 0 ? stride : 1));
        return Move{authored.id, {}, angle};
    });
}

void PlaySession::swap_with_tray() {
    if (!ready_for_key()) return;
    const Object& authored = game().authored().objects[*chosen_];
    if (!authored.player.tray) return;
    streak_ = {};
    if (game().piece(*chosen_).on_board())
        return make_first_of(1, [&](int /*number*/) { return Move{authored.id, {}, {}, true}; });
    // A spiral from the middle covers the level evenly. The piece's own position might give the answer away.
    constexpr int places = 2000;
    constexpr double golden_angle = 137.508;
    const Vec2 middle = game().level().size / 2;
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
