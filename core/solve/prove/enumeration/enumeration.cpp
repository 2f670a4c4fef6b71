#include "core/game/freedom.hpp"
#include "core/solve/prove/coverage.hpp"
#include "core/solve/prove/lanes.hpp"
#include "core/solve/prove/methods.hpp"

namespace moonbeam {
namespace {

struct PieceOptions {
    std::optional<std::vector<Pose>> poses;  ///< None if there are too many.
    Bounds reach;
};

std::vector<PieceOptions> options_of_pieces(const Puzzle& puzzle) {
    constexpr std::size_t most_poses = 20'000;
    std::vector<PieceOptions> options;
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        const Object& object = puzzle.authored(piece);
        Bounds places{object.position, object.position};
        if (!object.player.rail.empty()) places.add(bounds_of(rail_of(object)));
        // A light matters wherever it is.
        const bool anywhere = object.is<Light>() || (object.player.can_move() && object.player.rail.empty());
        options.push_back(
            {poses_of(puzzle, piece, most_poses), (anywhere ? puzzle.level().bounds() : places)
                                                      .grown(puzzle.pieces()[piece].reach * 1.01 + 1e-3)});
    }
    return options;
}

// It decides a piece only once the light can reach it, because the others cannot change the light.
class EnumerationLane {
public:
    EnumerationLane(const Puzzle& puzzle, std::span<const PieceOptions> options)
        : puzzle_(puzzle), options_(options) {}

    struct Choice {
        std::size_t piece = 0;
        std::size_t pose = 0;
        std::size_t end = 0;  ///< The poses from here on are another lane's.

        std::size_t poses_left() const { return end - pose - 1; }
    };

    void start(std::vector<Choice> choices);

    bool is_idle() const { return is_idle_; }
    std::size_t parts_to_spare() const;
    void share_with(EnumerationLane& idle);
    /// Looks at some cases, and stops early at one that wins in the real game.
    LaneFindings run(Trial& trial, Meter& meter);

private:
    std::optional<std::size_t> first_within_reach(const Trace& trace) const;
    void branch_on(std::size_t piece, LaneFindings& findings);
    void next_case();

    const Puzzle& puzzle_;
    std::span<const PieceOptions> options_;
    std::vector<Choice> choices_;
    std::vector<bool> decided_;
    Arrangement present_;  ///< What is undecided is off the board.
    bool is_idle_ = true;
};

void EnumerationLane::start(std::vector<Choice> choices) {
    choices_ = std::move(choices);
    decided_.assign(options_.size(), false);
    present_ = puzzle_.start();
    for (Pose& pose : present_.poses) pose.on_board = false;
    for (const Choice& choice : choices_) {
        decided_[choice.piece] = true;
        present_.poses[choice.piece] = (*options_[choice.piece].poses)[choice.pose];
    }
    is_idle_ = false;
}

std::size_t EnumerationLane::parts_to_spare() const {
    std::size_t parts = 0;
    for (const Choice& choice : choices_) parts += choice.poses_left();
    return parts;
}

void EnumerationLane::share_with(EnumerationLane& idle) {
    const auto open =
        std::ranges::find_if(choices_, [](const Choice& choice) { return choice.poses_left() > 0; });
    std::vector<Choice> given(choices_.begin(), open + 1);
    open->end = given.back().pose = open->pose + 1 + open->poses_left() / 2;
    idle.start(std::move(given));
}

std::optional<std::size_t> EnumerationLane::first_within_reach(const Trace& trace) const {
    for (std::size_t piece = 0; piece < decided_.size(); ++piece) {
        if (!decided_[piece] && (puzzle_.authored(piece).is<Light>() ||
                                 puzzle_.authored(piece).facts().material == Material::glass))
            return piece;
    }
    for (const Leg& leg : trace.legs) {
        std::optional<std::size_t> nearest;
        double nearest_at = infinity;
        for (std::size_t piece = 0; piece < decided_.size(); ++piece) {
            const Interval inside = clip_line(leg.from, leg.to - leg.from, {0, 1}, options_[piece].reach);
            if (decided_[piece] || inside.empty() || inside.from >= nearest_at) continue;
            nearest = piece;
            nearest_at = inside.from;
        }
        if (nearest) return nearest;
    }
    return std::nullopt;
}

void EnumerationLane::branch_on(std::size_t piece, LaneFindings& findings) {
    if (!options_[piece].poses) {
        findings.leave_out({Obstacle::Cause::many_cases});
        return next_case();
    }
    choices_.push_back({piece, 0, options_[piece].poses->size()});
    decided_[piece] = true;
    present_.poses[piece] = options_[piece].poses->front();
}

void EnumerationLane::next_case() {
    for (; !choices_.empty(); choices_.pop_back()) {
        Choice& last = choices_.back();
        if (++last.pose < last.end) {
            present_.poses[last.piece] = (*options_[last.piece].poses)[last.pose];
            return;
        }
        decided_[last.piece] = present_.poses[last.piece].on_board = false;
    }
    is_idle_ = true;
}

LaneFindings EnumerationLane::run(Trial& trial, Meter& meter) {
    constexpr std::size_t cases_of_a_run = 32;
    // A pose that is not allowed needs no trace.
    constexpr std::size_t refusals_of_a_case = 8;
    LaneFindings findings;
    for (std::size_t refused = 0; findings.cases < cases_of_a_run && !is_idle_ && findings.wins.empty();) {
        trial.arrange(present_);
        if (!choices_.empty() && trial.is_out_of_reach(choices_.back().piece)) {
            findings.cases += refused++ % refusals_of_a_case == 0 ? 1U : 0U;
            next_case();
            continue;
        }
        ++findings.cases;
        const Trace& trace = trial.light();
        if (!trace.is_whole()) findings.leave_out({Obstacle::Cause::long_light});
        if (const std::optional<std::size_t> piece = first_within_reach(trace)) {
            branch_on(*piece, findings);
            continue;
        }
        if (!trace.meets_goals()) {
            next_case();
            continue;
        }
        Arrangement whole = present_;
        for (std::size_t piece = 0; piece < decided_.size(); ++piece) {
            if (!decided_[piece]) whole.poses[piece] = puzzle_.start().poses[piece];
        }
        if (trial.wins(whole) && trial.confirm(whole, meter)) {
            next_case();
            findings.wins.push_back(std::move(whole));
            continue;
        }
        // The light is right, so a piece that it never reaches may be in another's way.
        const auto undecided = std::ranges::find(decided_, false);
        if (undecided != decided_.end()) {
            branch_on(static_cast<std::size_t>(undecided - decided_.begin()), findings);
            continue;
        }
        // Unless a piece can never get there, moves made one after the other might still win.
        if (!trial.has_piece_out_of_reach()) findings.leave_out({Obstacle::Cause::timing});
        next_case();
    }
    findings.work = findings.cases + trial.take_work();
    return findings;
}

class Enumeration : public ProofInLanes {
public:
    explicit Enumeration(const Puzzle& puzzle)
        : options_(puzzle.pieces().size() > most_pieces ? std::vector<PieceOptions>{}
                                                        : options_of_pieces(puzzle)),
          // To confirm a win takes long where things move, and only the first lane can be told to stop that.
          lanes_([this, &puzzle] { return std::make_unique<EnumerationLane>(puzzle, options_); },
                 has_motion(puzzle.level()) || has_bodies(puzzle.level()) ? 1 : usual_lanes) {
        if (const std::optional<ProofGap> gap = gap_in_proofs(puzzle.level());
            gap && gap->cover > Coverage::traced)
            leave_out({Obstacle::Cause::option, gap->object});
        if (puzzle.is_timed()) leave_out({Obstacle::Cause::timing});
        if (puzzle.pieces().size() > most_pieces) {
            leave_out({Obstacle::Cause::many_cases});
            return;
        }
        lanes_.first().start({});
    }

private:
    static constexpr std::size_t most_pieces = 200;

    // It takes turns with a search. A batch for many lanes is worth many turns, so it saves them up.
    void work(Trials& trials, Meter& meter) override {
        constexpr std::size_t cases_of_a_turn = 64;
        for (cases_allowed_ += cases_of_a_turn; cases() < cases_allowed_ && !has_news();) {
            take(lanes_.run_batch(trials, meter), meter);
            if (lanes_.are_idle()) be_through();
        }
    }

    std::vector<PieceOptions> options_;
    SearchLanes<EnumerationLane> lanes_;
    std::size_t cases_allowed_ = 0;
};

}  // namespace

std::unique_ptr<Proof> enumeration_of(const Puzzle& puzzle) {
    return std::make_unique<Enumeration>(puzzle);
}

}  // namespace moonbeam
