#include "core/draw/object_art.hpp"
#include "core/game/freedom.hpp"
#include "core/play/session/pick.hpp"
#include "core/play/session/play_session.hpp"

// Where the pieces can be taken hold of, and what a drag does to them.
namespace moonbeam {
namespace {

constexpr double tray_slot = 64;

}  // namespace

std::vector<std::size_t> PlaySession::tray_pieces() const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < game_.authored().objects.size(); ++i) {
        if (!game_.authored().objects[i].on_board()) found.push_back(i);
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
    if (game_.level().objects[piece].on_board()) return game_.level().objects[piece].position;
    const std::vector<std::size_t> stored = tray_pieces();
    const auto slot = static_cast<double>(std::ranges::find(stored, piece) - stored.begin());
    const Bounds tray = tray_area(view);
    return {tray.min.x + tray.size().x * (slot + 0.5) / static_cast<double>(stored.size()), tray.centre().y};
}

Vec2 PlaySession::knob_of(std::size_t piece, const View& view) const {
    const Object& object = game_.level().objects[piece];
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
    for (std::size_t i = 0; i < game_.level().objects.size(); ++i) {
        const Object& piece = game_.level().objects[i];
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
    is_waiting_ = false;
    refusal_at_drop_.clear();
    const std::optional<Grip> grip = grip_at(pointer.at, view);
    if (!grip) return;
    chosen_ = grip->piece;
    drag_ = {*grip, move_to_present(grip->piece), game_.piece(grip->piece), pointer.at};
    if (!drag_->wanted.on_board())
        drag_->wanted.position = pointer.at - (bounds_of(drag_->wanted).centre() - drag_->wanted.position);
}

void PlaySession::move(const Pointer& pointer, const View& view) {
    if (!drag_) hovered_ = device_ == Device::touch ? std::nullopt : grip_at(pointer.at, view);
    if (!drag_ || pointer.at == drag_->last_pointer) return;
    const Object& authored = game_.authored().objects[drag_->grip.piece];
    const double gain = pointer.keys.shift ? fine_control : 1;
    Object& wanted = drag_->wanted;
    Move move{wanted.id};
    if (drag_->grip.turns) {
        // At the very centre, a pixel would swing the piece right round.
        const Vec2 centre = game_.level().objects[drag_->grip.piece].position;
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
    if (drag_ && move_to_present(drag_->grip.piece) != drag_->back) remember(drag_->grip.piece, drag_->back);
    drag_.reset();
}

void PlaySession::cancel_drag() {
    // Refused only if the designer left the piece where a player may not; then it stays where it is.
    if (drag_ && make(drag_->grip.piece, drag_->back)) drag_.reset();
    release();
}

}  // namespace moonbeam
