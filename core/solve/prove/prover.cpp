#include "core/solve/prove/prover.hpp"

#include <set>

#include "core/solve/prove/boxes/box_proof.hpp"
#include "core/solve/prove/coverage.hpp"
#include "core/solve/prove/reach/reach.hpp"
#include "core/solve/solver.hpp"

namespace moonbeam {
namespace {

// Beyond this, setting a proof up would take longer than a search has.
constexpr std::size_t most_proved_objects = 5000;

std::unique_ptr<Board> board_of(const Puzzle& puzzle) {
    const Goals goals(puzzle.level());
    if (puzzle.level().objects.size() > most_proved_objects || goals.has_too_many_channels()) return nullptr;
    std::optional<Candidates> candidates = Candidates::of(puzzle);
    return candidates ? std::make_unique<Board>(puzzle, goals, std::move(*candidates)) : nullptr;
}

// Takes out the kinds of win that the walls alone rule out.
void drop_what_is_out_of_reach(const Puzzle& puzzle, Demand& demand) {
    if (goal_out_of_reach(puzzle.level())) demand.breaches.clear();
    std::erase_if(demand.breaches, [&](const Breach& breach) {
        return breach.stops.size() == 1 &&
               puzzle.level().objects[breach.stops.front()].facts().steers_light() &&
               goal_out_of_reach(puzzle.level(), breach.stops.front());
    });
}

// The same for all arrangements whose useful light covers the same ground.
std::vector<std::array<std::int64_t, 4>> path_of_light(const Trace& trace) {
    constexpr double places_per_unit = 1000;
    const auto rounded = [](double value) -> std::int64_t { return std::llround(value * places_per_unit); };
    std::vector<std::array<std::int64_t, 4>> path;
    const std::vector<Leg> legs = useful_legs(trace);
    for (auto leg = legs.begin(); leg != legs.end(); ++leg) {
        const Vec2 from = leg->from;
        while (leg->event == Event::pass && leg->onward == leg->direction) ++leg;
        path.push_back({rounded(from.x), rounded(from.y), rounded(leg->to.x), rounded(leg->to.y)});
    }
    std::ranges::sort(path);
    path.erase(std::unique(path.begin(), path.end()), path.end());
    return path;
}

}  // namespace

Prover::Prover(const Puzzle& puzzle, Demand demand) : puzzle_(puzzle), demand_(std::move(demand)) {
    if (const std::optional<ProofGap> gap = gap_in_proofs(puzzle.level())) {
        refusal_ = {Obstacle::Cause::option, gap->object};
        return;
    }
    drop_what_is_out_of_reach(puzzle, demand_);
    if (demand_.breaches.empty()) return;
    board_ = board_of(puzzle);
    if (board_) {
        proofs_.push_back(std::make_unique<BoardProof>(
            *board_, demand_, demand_.most_moves(puzzle),
            [this](const CaseWalk& walk) { return !distances_ || distances_->may_suffice(walk); }));
    }
    // A few pieces on a fine grid are much like pieces that slide.
    constexpr std::size_t few_pieces = 4;
    constexpr std::size_t many_candidates = 1500;
    if (puzzle.level().objects.size() > most_proved_objects) {
        refusal_ = {Obstacle::Cause::many_cases};
    } else if (Goals(puzzle.level()).has_too_many_channels()) {
        refusal_ = {Obstacle::Cause::many_channels};
    } else if (!board_ ||
               (puzzle.pieces().size() <= few_pieces && board_->candidates.size() > many_candidates)) {
        proofs_.push_back(std::make_unique<BoxProof>(puzzle, demand_));
    }
}

bool Prover::covered_all() const {
    return demand_.breaches.empty() || std::ranges::any_of(proofs_, [](const auto& proof) {
               return proof->finished() && !proof->doubt();
           });
}

bool Prover::finished() const {
    return covered_all() || std::ranges::all_of(proofs_, &Proof::finished);
}

bool Prover::is_hopeful() const {
    return !finished() && !piece_that_goes_anywhere() &&
           std::ranges::any_of(proofs_, [](const auto& proof) { return !proof->doubt(); });
}

std::size_t Prover::cases() const {
    std::size_t cases = 0;
    for (const std::unique_ptr<Proof>& proof : proofs_) cases += proof->cases();
    return cases;
}

std::optional<ObjectIndex> Prover::piece_that_goes_anywhere() const {
    for (const Puzzle::Piece& piece : puzzle_.pieces()) {
        const PlayerRights& rights = puzzle_.level().objects[piece.object].player;
        if (rights.can_move() && rights.rail.empty() && rights.grid == 0) return piece.object;
    }
    return std::nullopt;
}

Obstacle Prover::obstacle() const {
    if (refusal_ && refusal_->cause == Obstacle::Cause::option) return *refusal_;
    if (const std::optional<ObjectIndex> piece = piece_that_goes_anywhere())
        return {Obstacle::Cause::goes_anywhere, piece};
    const Obstacle found = (proofs_.empty() ? refusal_ : proofs_.front()->doubt()).value_or(Obstacle{});
    const bool lit_without_a_win =
        found.cause == Obstacle::Cause::timing || found.cause == Obstacle::Cause::too_close;
    if (lit_without_a_win && puzzle_.level().use_whole_tray) return {Obstacle::Cause::whole_tray};
    // Light that only a moving object keeps from winning looks like a near miss.
    const ObjectList& objects = puzzle_.level().objects;
    for (ObjectIndex i = 0; i < objects.size() && found.cause == Obstacle::Cause::too_close; ++i) {
        if (objects[i].motion.any() || objects[i].body() != nullptr) return {Obstacle::Cause::moves, i};
    }
    return found;
}

bool Prover::is_due(const Meter& meter) const {
    const std::size_t eighths = is_hopeful() ? 7 : 1;
    return !finished() && 8 * work_ <= eighths * (meter.done() - began_at_.value_or(meter.done()));
}

std::optional<Arrangement> Prover::scout(Trials& trials, Meter& meter) {
    if (!scout_ || scout_->finished()) {
        // First with ever more moves and no wasted ray, and then again with one.
        const std::size_t rounds = demand_.most_moves(puzzle_) + 1;
        const std::size_t wasted = scouts_sent_ / rounds;
        is_scouting_ = wasted <= 1;
        if (!is_scouting_) return std::nullopt;
        scout_ = std::make_unique<BoardProof>(
            *board_, demand_, scouts_sent_++ % rounds, [this, wasted](const CaseWalk& walk) {
                return walk.wasted_rays() <= wasted && distances_->likely_moves(walk) <= walk.moves_left();
            });
    }
    return scout_->advance(trials, meter);
}

std::optional<Arrangement> Prover::advance(Trials& trials, Meter& meter) {
    // A small board is done before the distances would be.
    constexpr std::size_t turns_before_scouting = 8;
    if (finished()) return std::nullopt;
    const std::size_t before = meter.done();
    began_at_ = began_at_.value_or(before);
    if (++turns_ == turns_before_scouting && board_) distances_ = GoalDistances::of(*board_, meter);
    std::optional<Arrangement> found;
    if (distances_ && is_scouting_) found = scout(trials, meter);
    for (const std::unique_ptr<Proof>& proof : proofs_) {
        if (!found && !proof->finished()) found = proof->advance(trials, meter);
    }
    has_found_ = has_found_ || found;
    work_ += meter.done() - before;
    return found;
}

std::optional<std::size_t> fewest_pieces(const Puzzle& puzzle, std::size_t known, Meter& meter) {
    std::optional<std::size_t> fewest;
    until_stopped([&] {
        Trials trials = make_trials(puzzle, meter.effort());
        while (known > 0) {
            Prover prover(puzzle, wins_with_at_most(puzzle, known - 1));
            std::optional<Arrangement> found;
            while (!found && !prover.finished() && !meter.spent()) found = prover.advance(trials, meter);
            if (prover.has_proved_none()) break;
            if (!found) return;
            known = puzzle.pieces_moved(*found);
        }
        fewest = known;
    });
    return fewest;
}

std::optional<SolutionCount> count_solutions(const Puzzle& puzzle, Meter& meter) {
    constexpr std::size_t most_counted = 1000;
    std::optional<SolutionCount> count;
    until_stopped([&] {
        Prover prover(puzzle, any_win());
        if (!prover.is_on_a_board()) return;
        count.emplace();
        Trials trials(1, Trial(puzzle));
        std::set<std::vector<std::array<std::int64_t, 4>>> paths;
        while (!prover.finished() && paths.size() < most_counted && !meter.spent()) {
            const std::optional<Arrangement> found = prover.advance(trials, meter);
            if (!found) continue;
            trials.front().arrange(*found);
            paths.insert(path_of_light(trials.front().light()));
            count->found = paths.size();
        }
        count->is_all = prover.covered_all();
    });
    return count;
}

}  // namespace moonbeam
