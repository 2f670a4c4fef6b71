#include "editor/level/document/document.hpp"

namespace moonbeam::editor {

void Document::preview(Level level) {
    preview_ = std::move(level);
    ++revision_;
}

Document::Outcome Document::commit(std::string label) {
    if (!preview_ || *preview_ == committed_) {
        cancel();
        return Outcome::unchanged;
    }
    Patch patch(committed_, *preview_);
    if (!patch.within_limits() || preview_->objects.size() > max_objects) {
        cancel();
        return Outcome::past_limits;
    }
    if (saved_position_ > position_) saved_position_.reset();
    steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(position_), steps_.end());
    steps_.push_back({std::move(label), std::move(patch), revision_});
    ++position_;
    committed_ = std::move(*preview_);
    preview_.reset();
    committed_revision_ = revision_;
    return Outcome::changed;
}

void Document::amend(Level level) {
    const std::string label = steps_.back().label;
    go_to(position_ - 1);
    preview(std::move(level));
    commit(label);
}

void Document::cancel() {
    if (preview_) ++revision_;
    preview_.reset();
}

void Document::go_to(std::size_t position) {
    cancel();
    position = std::min(position, steps_.size());
    if (position == position_) return;
    while (position_ > position) steps_[--position_].patch.revert(committed_);
    while (position_ < position) steps_[position_++].patch.apply(committed_);
    committed_revision_ = ++revision_;
}

void Document::set_level_id(const std::string& id) {
    cancel();
    committed_.id = id;
    for (Step& step : steps_) step.patch.set_level_id(id);
    committed_revision_ = ++revision_;
}

}  // namespace moonbeam::editor
