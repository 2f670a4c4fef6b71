#include <algorithm>
#include <span>

#include "core/io/exchange/tiled/cells.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Bodies cut a concave wall into convex parts, which is slow for a long outline.
constexpr std::size_t most_outline_corners = 1000;

void join_touching(std::vector<CellRun>& runs) {
    std::ranges::sort(runs);
    std::size_t kept = 0;
    for (const CellRun run : runs) {
        if (kept > 0 && runs[kept - 1].row == run.row && run.begin <= runs[kept - 1].end) {
            runs[kept - 1].end = std::max(runs[kept - 1].end, run.end);
        } else {
            runs[kept++] = run;
        }
    }
    runs.resize(kept);
}

// Where two runs have a corner in common, the outline goes straight on. So its corners are those that only
// one run has.
std::vector<Vec2> unshared_corners(std::span<const CellRun> piece) {
    std::vector<Vec2> all;
    for (const CellRun& run : piece) {
        for (const std::int32_t x : {run.begin, run.end}) {
            for (const std::int32_t y : {run.row, run.row + 1})
                all.push_back({static_cast<double>(x), static_cast<double>(y)});
        }
    }
    std::ranges::sort(all);
    std::vector<Vec2> corners;
    for (const Vec2 corner : all) {
        if (!corners.empty() && corners.back() == corner) {
            corners.pop_back();
        } else {
            corners.push_back(corner);
        }
    }
    return corners;
}

// Sorted along each grid line, the corners pair up into edges. The outline takes a level and an upright edge
// by turns.
std::vector<Vec2> outline_of_runs(std::span<const CellRun> piece) {
    const auto row_first = [](Vec2 corner) { return Vec2{corner.y, corner.x}; };
    const std::vector<Vec2> by_column = unshared_corners(piece);
    std::vector<Vec2> by_row = by_column;
    std::ranges::sort(by_row, {}, row_first);
    const auto partner = [](const std::vector<Vec2>& sorted, auto place) {
        return sorted[static_cast<std::size_t>(place - sorted.begin()) ^ 1U];
    };
    std::vector<Vec2> outline;
    for (Vec2 corner = by_row.front(); outline.size() < by_row.size();) {
        outline.push_back(corner);
        outline.push_back(
            partner(by_row, std::ranges::lower_bound(by_row, row_first(corner), {}, row_first)));
        corner = partner(by_column, std::ranges::lower_bound(by_column, outline.back()));
    }
    return outline;
}

// A piece grows by runs that touch it in one place only, and there along an edge. Its runs then form a tree,
// so it has no hole and no pinch.
class PieceGrower {
public:
    explicit PieceGrower(std::span<const CellRun> runs) : runs_(runs), states_(runs.size(), State::free) {}

    bool is_taken(std::size_t run) const { return states_[run] == State::taken; }

    std::vector<CellRun> grow_from(std::size_t seed) {
        constexpr std::size_t corners_of_run = 4;
        std::vector<CellRun> piece;
        std::size_t corners = 0;
        met_ = {{seed, corners_of_run}};
        states_[seed] = State::touching;
        // The list grows while it is walked.
        for (std::size_t next = 0; next < met_.size();) {
            const Candidate candidate = met_[next++];
            if (states_[candidate.run] != State::touching ||
                corners + candidate.new_corners > most_outline_corners)
                continue;
            states_[candidate.run] = State::taken;
            corners += candidate.new_corners;
            const CellRun& run = piece.emplace_back(runs_[candidate.run]);
            meet_row(run, run.row - 1);
            meet_row(run, run.row + 1);
        }
        for (const Candidate& candidate : met_) {
            if (!is_taken(candidate.run)) states_[candidate.run] = State::free;
        }
        return piece;
    }

private:
    enum class State : std::uint8_t { free, touching, barred, taken };
    struct Candidate {
        std::size_t run = 0;
        std::size_t new_corners = 0;
    };

    void meet_row(const CellRun& run, std::int32_t row) {
        const auto first = std::ranges::partition_point(runs_, [&](const CellRun& other) {
            return other.row < row || (other.row == row && other.end < run.begin);
        });
        for (auto other = first; other != runs_.end() && other->row == row && other->begin <= run.end;
             ++other) {
            const auto index = static_cast<std::size_t>(other - runs_.begin());
            State& state = states_[index];
            if (state == State::touching) state = State::barred;
            if (state != State::free) continue;
            const bool only_at_corner = other->end == run.begin || other->begin == run.end;
            state = only_at_corner ? State::barred : State::touching;
            // Each side that is out of line makes a step of two corners.
            met_.push_back(
                {index, (other->begin != run.begin ? 2U : 0U) + (other->end != run.end ? 2U : 0U)});
        }
    }

    std::span<const CellRun> runs_;
    std::vector<State> states_;
    std::vector<Candidate> met_;
};

}  // namespace

void merge_cells(std::vector<CellRun> runs, const std::function<bool(std::vector<Vec2>)>& take) {
    join_touching(runs);
    PieceGrower grower(runs);
    for (std::size_t seed = 0; seed < runs.size(); ++seed) {
        stop_if_asked();
        if (!grower.is_taken(seed) && !take(outline_of_runs(grower.grow_from(seed)))) return;
    }
}

}  // namespace moonbeam
