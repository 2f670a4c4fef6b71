#pragma once

#include "editor/level/derived/checker.hpp"
#include "editor/level/derived/live_light.hpp"

namespace moonbeam::editor {

/// All that follows from one open level: its light, its timeline and its problems. It owns the jobs that it
/// starts.
class Derived {
public:
    /// It costs next to nothing if nothing has changed. True if there is something new to show.
    bool update(const DerivedInputs& inputs) {
        const bool news = update_light(inputs);
        return checker_.update(inputs) || news;
    }
    bool update_light(const DerivedInputs& inputs) {
        const bool has_solution = !inputs.edited.level().solution.empty();
        shows_solved_ = inputs.edited.show_solved && has_solution;
        has_other_ = inputs.options.other_state && has_solution && !inputs.playhead.replay;
        const bool news = (shows_solved_ ? solved_ : start_).update(inputs);
        return (has_other_ && (shows_solved_ ? start_ : solved_).update(inputs)) || news;
    }
    std::optional<std::vector<Move>> take_mended_solution() { return checker_.take_mended_solution(); }
    void throw_body(const Throw& thrown) { (shows_solved_ ? solved_ : start_).throw_body(thrown); }

    /// The starting or the solved state, whichever is on show. Both list the same objects in the same order.
    const LiveLight& shown() const { return shows_solved_ ? solved_ : start_; }
    /// Null unless the options ask for it and there is one.
    const LiveLight* other() const {
        if (!has_other_) return nullptr;
        return shows_solved_ ? &start_ : &solved_;
    }
    const Checker& checker() const { return checker_; }

    bool is_seeking() const { return shown().seeking() || (has_other_ && other()->seeking()); }
    bool is_busy() const { return is_seeking() || shown().is_finishing_trace() || checker_.is_busy(); }

private:
    LiveLight start_{State::start};
    LiveLight solved_{State::solved};
    Checker checker_;
    bool shows_solved_ = false;
    bool has_other_ = false;
};

}  // namespace moonbeam::editor
