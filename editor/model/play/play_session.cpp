#include "editor/model/play/play_session.hpp"

#include "core/draw/object_art.hpp"
#include "editor/model/canvas/picking.hpp"

namespace moonbeam::editor {
namespace {

constexpr double longest_frame = 0.25;
constexpr double fine_control = 0.1;
constexpr double tray_slot = 64;

}  // namespace

void PlaySession::advance(double seconds) {
    spare_seconds_ += std::min(seconds, longest_frame);
    const double ticks = std::floor(spare_seconds_ * ticks_per_second);
    spare_seconds_ -= ticks / ticks_per_second;
    game_.run(static_cast<Tick>(ticks));
    if (game_.won_at() && !winning_moves_) winning_moves_ = game_.moves_to_present();
}

bool PlaySession::animating() const {
    const std::vector<double> charges = game_.charges();
    for (std::size_t i = 0; i < charges.size(); ++i) {
        if (charges[i] != (game_.trace().houses[i].lit ? 1 : 0)) return true;
    }
    return false;
}

std::vector<std::size_t> PlaySession::tray_pieces() const {
    std::vector<std::size_t> pieces;
    for (std::size_t i = 0; i < game_.authored().objects.size(); ++i) {
        if (game_.authored().objects[i].player.tray) pieces.push_back(i);
    }
    return pieces;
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
    if (game_.level().objects[piece].on_board()) return game_.level().objects[piece].position;
    const std::vector<std::size_t> pieces = tray_pieces();
    const auto slot = static_cast<double>(std::ranges::find(pieces, piece) - pieces.begin());
    const Bounds tray = tray_area(view);
    return {tray.min.x + tray.size().x * (slot + 0.5) / static_cast<double>(pieces.size()), tray.centre().y};
}

Vec2 PlaySession::knob_of(std::size_t piece, const View& view) const {
    const Object& object = game_.level().objects[piece];
    return to_level(object, {reach_of(object, view) + view.points(object.is<Light>() ? 30 : 22), 0});
}

std::optional<PlaySession::Grip> PlaySession::grip_at(Vec2 point, const View& view) const {
    const bool in_tray = tray_area(view).contains(point);
    std::optional<Grip> best;
    double best_gap = infinity;
    const auto offer = [&](Grip grip, double gap, double reach) {
        if (gap > reach || gap >= best_gap) return;
        best = grip;
        best_gap = gap;
    };
    for (std::size_t i = 0; i < game_.level().objects.size(); ++i) {
        const Object& piece = game_.level().objects[i];
        if (!piece.player.any()) continue;
        if (!piece.on_board()) {
            if (in_tray)
                offer({i, false}, std::abs(place_of(i, view).x - point.x), view.points(tray_slot / 2));
            continue;
        }
        if (piece.player.can_turn()) offer({i, true}, distance(knob_of(i, view), point), view.points(14));
        const double gap = is_under(piece, point, view) ? view.points(5) : distance(outline_of(piece), point);
        offer({i, !piece.player.can_move()}, gap,
              std::max(view.points(20), piece.player.can_move() ? 0 : reach_of(piece, view)));
    }
    return best;
}

Move PlaySession::move_to_present(std::size_t piece) const {
    const Object& object = game_.level().objects[piece];
    return {object.id, object.position, object.angle, !object.on_board()};
}

void PlaySession::press(const Pointer& pointer, const View& view) {
    const std::optional<Grip> grip = grip_at(pointer.at, view);
    if (!grip) return;
    last_piece_ = grip->piece;
    drag_ = {*grip, move_to_present(grip->piece), game_.level().objects[grip->piece], pointer.at,
             std::nullopt};
    if (!drag_->wanted.on_board())
        drag_->wanted.position = pointer.at - (bounds_of(drag_->wanted).centre() - drag_->wanted.position);
}

void PlaySession::move(const Pointer& pointer, const View& view) {
    if (!drag_) hovered_ = grip_at(pointer.at, view);
    if (!drag_ || pointer.at == drag_->last_pointer) return;
    const Object& authored = game_.authored().objects[drag_->grip.piece];
    const double gain = pointer.keys.shift ? fine_control : 1;
    Object& wanted = drag_->wanted;
    Move move{wanted.id};
    if (drag_->grip.turns) {
        // At the very centre, a pixel would swing the piece right round.
        if (distance(pointer.at, wanted.position) < view.points(4)) return;
        if (distance(drag_->last_pointer, wanted.position) >= view.points(4)) {
            wanted.angle += gain * turn_between(heading_of(drag_->last_pointer - wanted.position),
                                                heading_of(pointer.at - wanted.position));
        }
        move.angle = nearest_legal_angle(authored, wrap_degrees(std::round(wanted.angle * 1000) / 1000));
    } else {
        wanted.position = wanted.position + (pointer.at - drag_->last_pointer) * gain;
        move.position = Vec2{std::round(wanted.position.x * 100), std::round(wanted.position.y * 100)} / 100;
        move.tray = authored.player.tray && tray_area(view).contains(pointer.at);
    }
    drag_->last_pointer = pointer.at;
    const tl::expected<void, Refusal> made = game_.make({&move, 1});
    drag_->refusal = made ? std::nullopt : std::optional(made.error());
}

void PlaySession::release() {
    if (drag_ && move_to_present(drag_->grip.piece) != drag_->back) undo_.push_back(drag_->back);
    drag_.reset();
}

void PlaySession::cancel_drag() {
    // Refused only if the designer left the piece where a player may not; then it stays where it is.
    if (drag_ && game_.make({&drag_->back, 1})) drag_.reset();
    release();
}

void PlaySession::nudge(Vec2 direction, bool fine) {
    if (!last_piece_ || drag_ || !game_.level().objects[*last_piece_].on_board()) return;
    const Object& authored = game_.authored().objects[*last_piece_];
    const Move back = move_to_present(*last_piece_);
    const Object& piece = game_.level().objects[*last_piece_];
    Move move{piece.id};
    const double amount = fine ? fine_control : 1;
    if (authored.player.can_move()) {
        move.position = tidy(piece.position + direction * amount);
    } else {
        const double step = authored.player.step > 0 ? authored.player.step : amount;
        move.angle = nearest_legal_angle(
            authored, tidy(wrap_degrees(piece.angle + (direction.x + direction.y) * step)));
    }
    if (game_.make({&move, 1})) undo_.push_back(back);
}

void PlaySession::undo() {
    if (drag_) return cancel_drag();
    if (!undo_.empty() && game_.make({&undo_.back(), 1})) undo_.pop_back();
}

void PlaySession::restart() {
    *this = PlaySession(game_.authored());
}

}  // namespace moonbeam::editor
