#pragma once

#include <map>

#include "core/solve/prove/prover.hpp"
#include "core/solve/steps/still_levels.hpp"

namespace moonbeam {

/// Whether one arrangement can light certain goals.
struct StillQuestion {
    enum class Gates : std::uint8_t {
        fixed,  ///< As the switches in `on` work them.
        live,   ///< The same for those that latch or linger. The others answer the arrangement's own light.
        any,    ///< They may stand differently for each goal.
    };

    Gates gates = Gates::fixed;
    SwitchSet on = 0;
    SwitchSet goals = 0;
    std::size_t scope = 0;  ///< From `StillQuestions::scope_of`. The first allows every arrangement.

    bool operator==(const StillQuestion&) const = default;
    bool operator<(const StillQuestion& other) const {
        return std::tie(gates, on, goals, scope) < std::tie(other.gates, other.on, other.goals, other.scope);
    }
};

/// Puts questions to a `Prover`, each on a level of its own, and keeps the answers.
class StillQuestions {
public:
    struct Answer {
        bool is_open = true;
        bool is_no = false;
        std::optional<Arrangement> witness;
        Obstacle obstacle;  ///< If it has ended with neither.
        std::size_t work = 0;
    };

    explicit StillQuestions(const Puzzle& puzzle) : puzzle_(puzzle) {}

    const Puzzle& puzzle() const { return puzzle_; }
    /// Names the arrangements that leave the `frozen` pieces alone, and whose light fits `light`.
    std::size_t scope_of(std::vector<std::size_t> frozen, WinPattern light);
    /// It is tried on each question before a proof is begun.
    void suggest(const Arrangement& arrangement);

    const Answer& answer_to(const StillQuestion& question) { return answers_[question]; }
    /// Whether it is known that no arrangement does that, or even a part of it.
    bool is_ruled_out(const StillQuestion& question) const;
    /// Does a few milliseconds of work on a question that is open.
    void advance(const StillQuestion& question, Meter& meter);
    /// Frees the memory of the proofs that have been begun for all other questions.
    void keep_only(std::span<const StillQuestion> questions);

    bool is_hopeful(const StillQuestion& question) const;
    Obstacle obstacle_to(const StillQuestion& question) const;
    std::size_t cases() const { return cases_; }

private:
    struct Scope {
        std::vector<std::size_t> frozen;
        WinPattern light;
    };
    struct Inquiry {
        Inquiry(Level level, const Effort& effort)
            : puzzle(std::move(level)), trials(make_trials(puzzle, effort)) {}

        Puzzle puzzle;
        Trials trials;
        std::optional<Prover> prover;
    };

    std::optional<Level> level_for(const StillQuestion& question) const;
    void begin(const StillQuestion& question, Meter& meter);
    void go_on(const StillQuestion& question, Meter& meter);

    const Puzzle& puzzle_;
    std::vector<Scope> scopes_{1};
    std::vector<Arrangement> suggestions_;
    std::map<StillQuestion, Answer> answers_;
    std::vector<StillQuestion> ruled_out_;
    std::map<StillQuestion, std::unique_ptr<Inquiry>> inquiries_;
    std::size_t cases_ = 0;
};

}  // namespace moonbeam
