#pragma once

#include "core/report/report.hpp"
#include "core/system/file_error.hpp"
#include "core/system/job.hpp"

namespace moonbeam::editor {

/// The plays that the designer has opened or made, and the report on them, which is made in the background.
class PlayReview {
public:
    void add(const PlayPile& plays);
    void clear();
    bool empty() const { return pile_.empty(); }
    const PlayPile& pile() const { return pile_; }
    /// Whether the designer's own plays count in the report.
    bool counts_own() const { return counts_own_; }
    void count_own(bool counts);
    PlayPile counted() const { return counts_own_ ? pile_ : pile_.without_designers(); }

    /// Starts again if the plays or `present` have changed. True if there is something new to show.
    bool update(std::vector<PresentLevel> present, Grace grace, std::vector<std::string>& warnings);
    bool is_busy() const { return job_.running(); }
    /// The last that was finished. While `is_busy`, it is about the levels as they were.
    const Report& report() const { return report_; }

    std::vector<FileError> skipped;
    bool shows_heat = true;
    std::size_t chosen_route = 0;

private:
    PlayPile pile_;
    bool counts_own_ = true;
    bool has_new_plays_ = false;
    std::vector<PresentLevel> present_;
    Job<Report> job_;
    Report report_;
};

}  // namespace moonbeam::editor
