#include "core/solve/prove/prover.hpp"

#include "core/solve/prove/coverage.hpp"
#include "core/solve/prove/goals.hpp"
#include "core/solve/prove/methods.hpp"

namespace moonbeam {

Prover::Prover(const Puzzle& puzzle, WantedWins wanted) : puzzle_(puzzle), wanted_(std::move(wanted)) {
    // Beyond this, setting a proof up would take longer than a search has.
    constexpr std::size_t most_objects = 5000;
    if (const std::optional<ProofGap> gap = gap_in_proofs(puzzle.level())) {
        refusal_ = {Obstacle::Cause::option, gap->object};
        return;
    }
    drop_what_is_out_of_reach(puzzle, wanted_);
    if (wanted_.patterns.empty() || puzzle.level().objects.size() > most_objects) return;
    if (Goals(puzzle.level()).has_too_many_channels()) {
        refusal_ = {Obstacle::Cause::many_channels};
        return;
    }
    for (ProofMethod* const method : proof_methods) {
        if (!std::ranges::all_of(proofs_, &Proof::needs_help)) break;
        if (std::unique_ptr<Proof> proof = method(puzzle, wanted_)) proofs_.push_back(std::move(proof));
    }
}

std::vector<Move> Prover::take_play() {
    std::vector<Move> play;
    for (const std::unique_ptr<Proof>& proof : proofs_) {
        if (play.empty()) play = proof->take_play();
    }
    return play;
}

bool Prover::covered_all() const {
    return wanted_.patterns.empty() || std::ranges::any_of(proofs_, &Proof::covered_all);
}

bool Prover::lists_wins() const {
    return std::ranges::any_of(proofs_, &Proof::lists_wins);
}

bool Prover::finished() const {
    return covered_all() || std::ranges::all_of(proofs_, &Proof::finished);
}

bool Prover::is_hopeful() const {
    return !finished() && std::ranges::any_of(proofs_, [&](const auto& proof) {
        return !proof->doubt() && (proof->suits_free_pieces() || !piece_that_goes_anywhere());
    });
}

std::size_t Prover::cases() const {
    std::size_t cases = 0;
    for (const std::unique_ptr<Proof>& proof : proofs_) cases += proof->cases();
    return cases;
}

std::optional<ObjectIndex> Prover::piece_that_goes_anywhere() const {
    for (const Puzzle::Piece& piece : puzzle_.pieces()) {
        if (goes_anywhere(puzzle_.level().objects[piece.object])) return piece.object;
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
    // Light that only a body keeps from winning looks like a near miss.
    const ObjectList& objects = puzzle_.level().objects;
    for (ObjectIndex i = 0; i < objects.size() && found.cause == Obstacle::Cause::too_close; ++i) {
        if (objects[i].body() != nullptr) return {Obstacle::Cause::body, i};
    }
    return found;
}

bool Prover::is_due(const Meter& meter) const {
    const std::size_t eighths = is_hopeful() ? 7 : 1;
    return !finished() && 8 * work_ <= eighths * (meter.done() - began_at_.value_or(meter.done()));
}

std::optional<Arrangement> Prover::advance(Trials& trials, Meter& meter) {
    if (finished()) return std::nullopt;
    const std::size_t before = meter.done();
    began_at_ = began_at_.value_or(before);
    std::optional<Arrangement> found;
    for (const std::unique_ptr<Proof>& proof : proofs_) {
        found = proof->advance(trials, meter);
        if (found || !proof->needs_help()) break;
    }
    has_found_ = has_found_ || found;
    work_ += meter.done() - before;
    return found;
}

}  // namespace moonbeam
