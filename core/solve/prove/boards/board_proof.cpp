#include "core/solve/prove/boards/board_proof.hpp"

#include "core/solve/prove/boards/case_judge.hpp"
#include "core/solve/prove/boards/sketcher.hpp"
#include "core/solve/prove/methods.hpp"

namespace moonbeam {
namespace {

// Extends sketches, walks through the cases of each that is complete, and plays those that may win.
class BoardLane {
public:
    BoardLane(const Board& board, const WantedWins& wanted, std::size_t most_moves,
              const std::optional<SketchGuide>& guide)
        : board_(board), wanted_(wanted), most_moves_(most_moves) {
        if (guide) sketcher_.emplace(*guide);
    }

    void take_all_cases() {
        if (sketcher_) return sketcher_->begin(most_moves_, sketches_);
        sketches_.push({{.barred = FlagSet(board_.candidates.size())}});
    }
    std::size_t bytes() const { return walk_ ? walk_->graph().bytes() : 0; }

    bool is_idle() const { return !is_walking_ && sketches_.size() == 0; }
    std::size_t parts_to_spare() const {
        return is_walking_ ? sketches_.size() + walk_->open_choices()
                           : std::max<std::size_t>(sketches_.size(), 1) - 1;
    }
    void share_with(BoardLane& idle) {
        if (sketches_.size() > 0) return sketches_.share_with(idle.sketches_);
        idle.sketches_.push({walk_->give_away()});
    }

    LaneFindings run(Trial& trial, Meter& meter) {
        constexpr std::size_t chores_of_a_turn = 64 * chores_of_a_try;
        LaneFindings findings;
        std::size_t chores = 0;
        stop_if_asked();
        while (chores < chores_of_a_turn && !is_idle()) {
            if (!is_walking_) {
                ++findings.cases;
                chores += take_up(sketches_.pop());
                continue;
            }
            switch (walk_->next(chores, chores_of_a_turn)) {
                case CaseWalk::Halt::may_win:
                    play_case(board_, wanted_, *walk_, trial, meter, findings);
                    break;
                case CaseWalk::Halt::uncertain: findings.leave_out({Obstacle::Cause::too_close}); break;
                case CaseWalk::Halt::long_light: findings.leave_out({Obstacle::Cause::long_light}); break;
                case CaseWalk::Halt::paused: break;
                case CaseWalk::Halt::done: is_walking_ = false;
            }
            chores += trial.take_work() * chores_of_a_try;
            findings.cases += walk_->take_cases();
        }
        findings.work = 1 + chores / chores_of_a_try;
        return findings;
    }

private:
    std::size_t take_up(WinSketch& sketch) {
        if (sketch.dark != 0) return sketcher_->extend(sketch, sketches_);
        if (!walk_) walk_.emplace(board_, most_moves_);
        walk_->start(sketch.premises);
        is_walking_ = true;
        return 0;
    }

    const Board& board_;
    const WantedWins& wanted_;
    std::size_t most_moves_;
    std::optional<Sketcher> sketcher_;
    Sketches sketches_;
    std::optional<CaseWalk> walk_;
    bool is_walking_ = false;
};

// It begins by walking through all cases, which needs no setting up, and maps the light meanwhile. With a map
// it begins again, from sketches. Scouts then take turns with it: they sketch by what is likely, with ever
// more moves, and come upon most wins long before it would.
class BoardProof : public ProofInLanes {
public:
    BoardProof(const Puzzle& puzzle, Candidates candidates, WantedWins wanted, bool maps_first)
        : board_(puzzle, std::move(candidates)),
          wanted_(std::move(wanted)),
          most_moves_(std::min(wanted_.most_moves(puzzle), puzzle.pieces().size())),
          maps_first_(maps_first),
          search_(search_by(nullptr, most_moves_)) {}

    // A few pieces on a fine grid are much like pieces that slide. With a map, though, it is mostly soon
    // done.
    bool needs_help() const override {
        constexpr std::size_t few_pieces = 4;
        constexpr std::size_t many_candidates = 1500;
        constexpr std::size_t work_alone = 200'000;
        const bool does_well =
            (is_mapping_ || map_) && mapping_work_ > 0 && searching_work_ < work_alone && !doubt();
        return !does_well && board_.puzzle.pieces().size() <= few_pieces &&
               board_.candidates.size() > many_candidates;
    }
    bool lists_wins() const override { return true; }

private:
    void work(Trials& trials, Meter& meter) override {
        constexpr std::size_t work_of_a_turn = 1024;
        for (const std::size_t end = meter.done() + work_of_a_turn; meter.done() < end && !has_news();) {
            const std::size_t before = meter.done();
            if (is_mapping_due()) {
                map_on(meter);
                mapping_work_ += meter.done() - before;
            } else if (are_scouts_due()) {
                scout_on(trials, meter);
                scouting_work_ += meter.done() - before;
            } else {
                search_on(trials, meter);
                searching_work_ += meter.done() - before;
            }
        }
    }

    SearchLanes<BoardLane> search_by(const PieceBounds* bounds, std::size_t most_moves) {
        const Puzzle& puzzle = board_.puzzle;
        std::optional<SketchGuide> guide;
        if (bounds != nullptr) {
            // An idle piece can cut a way out of the route, use up the tray, or work a gate for a time.
            const bool counts_idle_pieces =
                (wanted_.counts_detours &&
                 std::ranges::any_of(wanted_.patterns, &WinPattern::is_about_light)) ||
                puzzle.level().use_whole_tray || puzzle.is_timed();
            guide.emplace(SketchGuide{board_, *map_, *count_, *bounds, !counts_idle_pieces});
        }
        SearchLanes<BoardLane> lanes([this, most_moves, guide] {
            return std::make_unique<BoardLane>(board_, wanted_, most_moves, guide);
        });
        lanes.first().take_all_cases();
        return lanes;
    }

    bool is_full(const SearchLanes<BoardLane>& lanes) const {
        std::size_t bytes = board_.clashes.tested() * sizeof(Candidates::Id);
        for (const std::unique_ptr<BoardLane>& lane : lanes.all()) bytes += lane->bytes();
        return bytes > most_board_bytes;
    }

    void search_on(Trials& trials, Meter& meter) {
        constexpr std::size_t clash_tests_of_a_try = 16;
        take(search_.run_batch(trials, meter), meter);
        const std::size_t clash_work = board_.clashes.tested() / clash_tests_of_a_try;
        meter.add(clash_work - std::exchange(clash_work_, clash_work));
        if (is_full(search_)) leave_out({Obstacle::Cause::many_cases});
        if (is_full(search_) || search_.are_idle()) be_through();
    }

    bool is_mapping_due() const {
        // A small board is done before its map would be.
        constexpr std::size_t head_start = 512;
        constexpr std::size_t times_the_search = 7;
        return is_mapping_ && (maps_first_ || (searching_work_ >= head_start &&
                                               mapping_work_ <= times_the_search * searching_work_));
    }

    void map_on(Meter& meter) {
        if (sure_) {
            is_mapping_ = !sure_->advance(meter);
            if (is_mapping_) return;
            search_ = search_by(&*sure_, most_moves_);
            searching_work_ = 0;
            return;
        }
        if (!mapper_) mapper_.emplace(board_);
        const LightMapper::State state = mapper_->advance(meter);
        if (state == LightMapper::State::at_work) return;
        is_mapping_ = state == LightMapper::State::done;
        if (is_mapping_) {
            map_ = mapper_->take_map();
            board_.harm_is_final = board_.harm_is_final || board_.is_always_traced(map_->nodes.size());
            count_.emplace(board_, *map_);
            sure_.emplace(board_, *map_, most_moves_, PieceBounds::Reckoning::sure);
        }
        mapper_.reset();
    }

    // They have half of the work at first, and an eighth once a quick win is unlikely.
    bool are_scouts_due() const {
        constexpr std::size_t early_work = 40'000;
        constexpr std::size_t late_share = 8;
        // With so few moves, the search itself has little to stray into.
        constexpr std::size_t few_moves = 3;
        return sure_ && !is_mapping_ && most_moves_ > few_moves && scouts_moves_ <= most_moves_ &&
               scouting_work_ < std::max(std::min(searching_work_, early_work), searching_work_ / late_share);
    }

    void scout_on(Trials& trials, Meter& meter) {
        if (!likely_) likely_.emplace(board_, *map_, most_moves_, PieceBounds::Reckoning::likely);
        if (!likely_->advance(meter)) return;
        if (!scouts_) scouts_ = search_by(&*likely_, scouts_moves_);
        LaneFindings findings = scouts_->run_batch(trials, meter);
        take({.wins = std::move(findings.wins), .work = findings.work}, meter);
        if (!scouts_->are_idle() && !is_full(*scouts_)) return;
        scouts_.reset();
        ++scouts_moves_;
    }

    Board board_;
    WantedWins wanted_;
    std::size_t most_moves_;
    bool maps_first_;

    bool is_mapping_ = true;
    std::optional<LightMapper> mapper_;
    std::optional<LightMap> map_;
    std::optional<BeamCount> count_;
    std::optional<PieceBounds> sure_;
    std::optional<PieceBounds> likely_;

    SearchLanes<BoardLane> search_;
    std::optional<SearchLanes<BoardLane>> scouts_;
    std::size_t scouts_moves_ = 0;

    std::size_t mapping_work_ = 0;
    std::size_t searching_work_ = 0;
    std::size_t scouting_work_ = 0;
    std::size_t clash_work_ = 0;
};

std::unique_ptr<Proof> start_board_proof(const Puzzle& puzzle, const WantedWins& wanted, bool maps_first) {
    std::optional<Candidates> candidates = Candidates::of(puzzle);
    if (!candidates) return nullptr;
    return std::make_unique<BoardProof>(puzzle, std::move(*candidates), wanted, maps_first);
}

}  // namespace

std::unique_ptr<Proof> proof_on_board(const Puzzle& puzzle, const WantedWins& wanted) {
    return start_board_proof(puzzle, wanted, /*maps_first=*/false);
}

std::unique_ptr<Proof> proof_on_mapped_board(const Puzzle& puzzle, const WantedWins& wanted) {
    return start_board_proof(puzzle, wanted, /*maps_first=*/true);
}

}  // namespace moonbeam
