#include "core/play/play_session.hpp"

#include "core/draw/object_art.hpp"
#include "core/game/freedom.hpp"
#include "core/play/pick.hpp"

namespace moonbeam {
namespace {

constexpr double longest_frame = 0.3;
constexpr double seconds_to_say_slowed = 1;
constexpr double fine_control = 0.1;
constexpr double tray_slot = 64;

}  // namespace

Tick TickClock::ticks_in(double seconds) {
    spare_ticks_ += std::min(seconds, longest_frame) * ticks_per_second;
    const double ticks = std::floor(spare_ticks_);
    spare_ticks_ -= ticks;
    return static_cast<Tick>(ticks);
}

void PlaySession::advance(double seconds, const std::function<bool()>& has_time) {
    slowed_seconds_ = std::max(0.0, slowed_seconds_ - seconds);
    // One at a time, so that the win is seen on its own tick at any frame rate.
    for (Tick left = clock_.ticks_in(seconds);
         left > 0 && game_.tick() < max_replay_ticks && !game_.out_of_time(); --left) {
        game_.run();
        if (game_.won_at() && !winning_moves_) {
            winning_moves_ = solution_so_far();
            return;
        }
        if (left > 1 && has_time && !has_time()) {
            slowed_seconds_ = seconds_to_say_slowed;
            return;
        }
    }
}

// Just the final places if those win by waiting, and otherwise every move with its time.
std::vector<Move> PlaySession::solution_so_far() const {
    std::vector<Move> places = game_.moves_to_present();
    const auto outcome = play_out(game_.authored(), places);
    return outcome && *outcome ? places : record_;
}

tl::expected<void, Refusal> PlaySession::make(std::size_t piece, const Move& move) {
    // A replay judges the moves of a tick together, so a tick holds the moves of only one piece.
    const auto same_tick = [&] { return !record_.empty() && record_.back().tick == game_.tick(); };
    if (same_tick() && record_.back().object != move.object) game_.run();
    const Move before = move_to_present(piece);
    if (auto made = game_.make({&move, 1}); !made) return made;
    Move after = move_to_present(piece);
    if (after == before) return {};
    if (same_tick()) record_.pop_back();
    const PlayerRights& rights = game_.authored().objects[piece].player;
    if (!rights.can_move()) after.position.reset();
    if (!rights.can_turn()) after.angle.reset();
    if (!rights.tray) after.tray.reset();
    after.tick = game_.tick();
    record_.push_back(std::move(after));
    return {};
}

bool PlaySession::has_hint() const {
    return std::ranges::any_of(game_.authored().solution, [&](const Move& move) {
        return std::ranges::count(hinted_, move.object) == 0;
    });
}

void PlaySession::reveal_hint() {
    for (const Move& move : game_.authored().solution) {
        if (std::ranges::count(hinted_, move.object) == 0) return hinted_.push_back(move.object);
    }
}

bool PlaySession::animating() const {
    if (game_.out_of_time()) return false;
    if (!game_.at_rest() || is_slowed()) return true;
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
    const Object& object = game_.piece(piece);
    return {object.id, object.position, object.angle, !object.on_board()};
}

void PlaySession::press(const Pointer& pointer, const View& view) {
    const std::optional<Grip> grip = grip_at(pointer.at, view);
    if (!grip) return;
    last_piece_ = grip->piece;
    drag_ = {*grip, move_to_present(grip->piece), game_.piece(grip->piece), pointer.at, std::nullopt};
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
    const tl::expected<void, Refusal> made = make(drag_->grip.piece, move);
    drag_->shown = wanted;
    apply_move(drag_->shown, move);
    drag_->refusal = made ? std::nullopt : std::optional(made.error());
}

void PlaySession::release() {
    if (drag_ && move_to_present(drag_->grip.piece) != drag_->back)
        undo_.emplace_back(drag_->grip.piece, drag_->back);
    drag_.reset();
}

void PlaySession::cancel_drag() {
    // Refused only if the designer left the piece where a player may not; then it stays where it is.
    if (drag_ && make(drag_->grip.piece, drag_->back)) drag_.reset();
    release();
}

void PlaySession::nudge(Vec2 direction, bool fine) {
    if (!last_piece_ || drag_ || !game_.level().objects[*last_piece_].on_board()) return;
    const Object& authored = game_.authored().objects[*last_piece_];
    const Move back = move_to_present(*last_piece_);
    const Object& piece = game_.piece(*last_piece_);
    Move move{piece.id};
    const double amount = fine ? fine_control : 1;
    if (authored.player.can_move()) {
        move.position = nearest_legal_position(
            authored,
            tidy(piece.position + direction * (authored.player.grid > 0 ? authored.player.grid : amount)));
    } else {
        move.angle = nudged_angle(authored, piece.angle, (direction.x + direction.y) * amount);
    }
    if (make(*last_piece_, move)) undo_.emplace_back(*last_piece_, back);
}

void PlaySession::undo() {
    if (drag_) return cancel_drag();
    if (!undo_.empty() && make(undo_.back().first, undo_.back().second)) undo_.pop_back();
}

void PlaySession::restart() {
    *this = PlaySession(game_.authored());
}

}  // namespace moonbeam
