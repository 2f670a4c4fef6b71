#include "core/play/session/attempt.hpp"

namespace moonbeam {
namespace {

constexpr double longest_frame = 0.3;
constexpr double seconds_to_say_slowed = 1;

}  // namespace

Tick TickClock::ticks_in(double seconds, double speed) {
    spare_ticks_ += std::min(seconds, longest_frame) * speed * ticks_per_second;
    const double ticks = std::floor(spare_ticks_);
    spare_ticks_ -= ticks;
    return static_cast<Tick>(ticks);
}

Attempt::Attempt(Level level, std::span<const Move> moves, Tick tick) : game_(std::move(level)) {
    // A move that is not legal ends the head start early.
    const bool is_legal = game_.replay(moves, tick + 1).has_value();
    for (const Move& move : in_tick_order(moves)) {
        if (move.tick < game_.tick()) record_.push_back(move);
    }
    if (is_legal) head_start_ = std::make_shared<const Attempt>(*this);
}

Attempt Attempt::afresh(std::size_t number) const {
    Attempt fresh = head_start_ ? *head_start_ : Attempt(game_.authored());
    fresh.head_start_ = head_start_;
    fresh.keep_hints_of(*this);
    fresh.number_ = number;
    return fresh;
}

void Attempt::settle() {
    if (!record_.empty() && record_.back().tick == game_.tick()) game_.run();
}

void Attempt::hold_clock() {
    is_waiting_ = !pieces().empty();
    // Gates answer a switch one tick later, and the player must not study a gate that is about to shut.
    if (is_waiting_ && game_.tick() == 0 && !lit_channels(game_.level(), game_.trace()).empty()) game_.run();
}

void Attempt::advance(double seconds, const std::function<bool()>& has_time) {
    if (is_waiting_) {
        waited_ = std::min(waited_ + clock_.ticks_in(seconds), max_replay_ticks);
        return;
    }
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
            // A still level loses nothing, and saying so would keep it running.
            if (is_changing() || game_.deadline()) slowed_seconds_ = seconds_to_say_slowed;
            return;
        }
    }
}

// Just the final places if those win by waiting, and otherwise every move with its time.
std::vector<Move> Attempt::solution_so_far() const {
    std::vector<Move> places = game_.moves_to_present();
    const auto outcome = play_out(game_.authored(), places);
    return outcome && *outcome ? places : record_;
}

bool Attempt::make(std::size_t piece, const Move& move) {
    // A replay judges the moves of a tick together, so a tick holds the moves of only one piece.
    const auto same_tick = [&] { return !record_.empty() && record_.back().tick == game_.tick(); };
    if (same_tick() && record_.back().object != move.object) game_.run();
    const Move before = move_to_present(piece);
    if (!game_.make({&move, 1})) return false;
    Move after = move_to_present(piece);
    if (after == before) return true;
    if (same_tick()) record_.pop_back();
    const PlayerRights& rights = game_.authored().objects[piece].player;
    if (!rights.can_move()) after.position.reset();
    if (!rights.can_turn()) after.angle.reset();
    if (!rights.tray) after.tray.reset();
    after.tick = game_.tick();
    record_.push_back(std::move(after));
    return true;
}

void Attempt::take_hint() {
    hints_.ask(game_);
}

bool Attempt::follow_hints(bool is_holding) {
    const bool is_new = hints_.follow(game_, is_holding);
    // What the player is to wait for comes only once the clock runs.
    if (is_told_to_wait()) start_clock();
    return is_new;
}

bool Attempt::animating() const {
    if (hints_.is_searching()) return true;
    return !game_.out_of_time() && (is_told_to_wait() || (!is_waiting_ && (is_changing() || is_slowed())));
}

bool Attempt::is_changing() const {
    if (!game_.at_rest()) return true;
    const std::vector<double> charges = game_.charges();
    for (std::size_t i = 0; i < charges.size(); ++i) {
        if (charges[i] != (game_.trace().houses[i].lit ? 1 : 0)) return true;
    }
    return false;
}

Move Attempt::move_to_present(std::size_t piece) const {
    const Object& object = game_.piece(piece);
    return {object.id, object.position, object.angle, !object.on_board()};
}

std::vector<std::size_t> Attempt::pieces() const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < game_.authored().objects.size(); ++i) {
        if (game_.authored().objects[i].is_piece()) found.push_back(i);
    }
    return found;
}

void Attempt::remember(std::size_t piece, Move back) {
    undo_.push_back({piece, std::move(back)});
    redo_.clear();
}

bool Attempt::take_step(std::vector<Undo>& from, std::vector<Undo>& to) {
    if (from.empty()) return false;
    Undo reverse{from.back().piece, move_to_present(from.back().piece)};
    if (!make(reverse.piece, from.back().move)) return false;
    from.pop_back();
    to.push_back(std::move(reverse));
    return true;
}

}  // namespace moonbeam
