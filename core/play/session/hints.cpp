#include "core/play/session/hints.hpp"

namespace moonbeam {

void Hints::start_search(const Game& game, bool was_asked_for) {
    search_ = Search{std::make_shared<const Game>(game), was_asked_for};
    if (course_) return;
    const Level& level = game.authored();
    search_->start = std::make_shared<const Game>(level);
    search_->solution = std::make_shared<const Steps>(with_whole_poses(level, steps_of(level.solution)));
}

void Hints::ask(const Game& game) {
    if (search_) return;
    start_search(game, true);
    search_for_a_frame();
}

bool Hints::follow(const Game& game, bool is_holding) {
    if (game.won_at()) {
        search_.reset();
        latest_.reset();
    }
    if (!search_ && !is_holding && latest_ && latest_->piece && course_->stages.size() > 1) {
        const Object& piece = game.arranged().objects[*latest_->piece];
        if (piece != arranged_at_latest_[*latest_->piece] &&
            stands_like(piece, latest_->poses[*latest_->piece]) && !running_out(game).empty())
            start_search(game, false);
    }
    return search_ && search_for_a_frame();
}

bool Hints::search_for_a_frame() {
    // About three milliseconds' worth.
    constexpr std::size_t frame_work = most_watching_work / 300;
    Forecasts& forecasts = search_->forecasts;
    if (!course_) {
        forecasts.start_over(frame_work);
        Course course = course_of(*search_->start, *search_->solution, forecasts);
        if (!forecasts.are_whole()) return false;
        course_ = std::make_shared<const Course>(std::move(course));
        forecasts = {};
    }
    std::vector<std::size_t> shown;
    shown.reserve(ghosts_.size());
    for (const Ghost& ghost : ghosts_) shown.push_back(ghost.piece);
    forecasts.start_over(frame_work);
    Hint hint = next_hint(*search_->from, *course_, shown, forecasts);
    if (!forecasts.are_whole()) return false;
    if (show(std::move(hint)) && search_->was_asked_for) {
        ++count_;
        ticks_.push_back(search_->from->tick());
    }
    arranged_at_latest_ = search_->from->arranged().objects;
    search_.reset();
    return true;
}

bool Hints::show(Hint hint) {
    // The ghosts of one final arrangement add up. Those of a step would mislead once it is over.
    std::erase_if(ghosts_, [&](const Ghost& ghost) {
        return hint.poses.empty() ? course_->stages.size() > 1
                                  : miss_between(ghost.pose, hint.poses[ghost.piece]) > 0;
    });
    bool is_new = !latest_ || latest_->kind != hint.kind;
    if (hint.piece) {
        is_new = std::ranges::count(ghosts_, *hint.piece, &Ghost::piece) == 0;
        if (is_new) ghosts_.push_back({*hint.piece, hint.poses[*hint.piece]});
    }
    latest_ = std::move(hint);
    return is_new;
}

void Hints::keep(const Hints& other) {
    course_ = other.course_;
    count_ = other.count_;
    ghosts_ = course_ && course_->stages.size() == 1 ? other.ghosts_ : std::vector<Ghost>{};
    search_.reset();
    latest_.reset();
}

}  // namespace moonbeam
