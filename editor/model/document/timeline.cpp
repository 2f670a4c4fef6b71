#include "editor/model/document/timeline.hpp"

namespace moonbeam::editor {

const Game& Timeline::at(Tick ticks) {
    constexpr Tick save_every = 10 * ticks_per_second;
    const Game& saved = saved_[std::min(saved_.size() - 1, static_cast<std::size_t>(ticks / save_every))];
    if (present_.tick() > ticks || present_.tick() < saved.tick()) present_ = saved;
    while (present_.tick() < ticks) {
        const Tick next_save = std::ssize(saved_) * save_every;
        if (!present_.replay(moves_, std::min(ticks, next_save))) break;
        if (present_.tick() == next_save) saved_.push_back(present_);
    }
    return present_;
}

}  // namespace moonbeam::editor
