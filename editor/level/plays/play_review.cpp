#include "editor/level/plays/play_review.hpp"

#include <fmt/core.h>

namespace moonbeam::editor {

void PlayReview::add(const PlayPile& plays) {
    pile_.add(plays);
    has_new_plays_ = true;
}

void PlayReview::count_own(bool counts) {
    counts_own_ = counts;
    has_new_plays_ = true;
}

void PlayReview::clear() {
    counts_own_ = true;
    job_.forget();
    pile_ = {};
    report_ = {};
    skipped.clear();
}

bool PlayReview::update(std::vector<PresentLevel> present, Grace grace, std::vector<std::string>& warnings) {
    if (pile_.empty()) return false;
    const bool starts = std::exchange(has_new_plays_, false) || present != present_;
    if (starts) {
        present_ = std::move(present);
        job_.start([pile = counted(), levels = present_, earlier = report_](Job<Report>::Link& link) {
            link.publish(make_report(pile, levels, earlier));
        });
    }
    if (!job_.poll(starts ? grace : Grace{})) return starts;
    if (job_.failure())
        warnings.push_back(fmt::format("The plays could not be summed up: {}.", *job_.failure()));
    if (job_.result()) report_ = *job_.result();
    return true;
}

}  // namespace moonbeam::editor
