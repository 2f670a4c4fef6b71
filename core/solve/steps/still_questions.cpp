#include "core/solve/steps/still_questions.hpp"

namespace moonbeam {
namespace {

// A piece that only one of the two puzzles has stays where it starts.
Arrangement carried_over(const Arrangement& arrangement, const Puzzle& from, const Puzzle& to) {
    Arrangement carried{to.start().poses, arrangement.moment};
    for (std::size_t piece = 0; piece < carried.poses.size(); ++piece) {
        if (const std::optional<std::size_t> same = from.piece_of(to.pieces()[piece].object))
            carried.poses[piece] = arrangement.poses[*same];
    }
    return carried;
}

bool name_ways_alike(const Puzzle& puzzle, const Puzzle& derived) {
    return std::ranges::all_of(puzzle.pieces(), [&](const Puzzle::Piece& piece) {
        return derived.piece_of(piece.object) &&
               puzzle.twins_of(piece.object) == derived.twins_of(piece.object);
    });
}

}  // namespace

std::size_t StillQuestions::scope_of(std::vector<std::size_t> frozen, WinPattern light) {
    if (frozen.empty() && !light.is_about_light()) return 0;
    scopes_.push_back({std::move(frozen), std::move(light)});
    return scopes_.size() - 1;
}

void StillQuestions::suggest(const Arrangement& arrangement) {
    constexpr std::size_t most_suggestions = 64;
    if (suggestions_.size() < most_suggestions &&
        std::ranges::count(suggestions_, arrangement.poses, &Arrangement::poses) == 0)
        suggestions_.push_back(arrangement);
}

bool StillQuestions::is_ruled_out(const StillQuestion& question) const {
    return std::ranges::any_of(ruled_out_, [&](const StillQuestion& known) {
        return known.gates == question.gates && known.on == question.on &&
               (known.goals & ~question.goals) == 0 && (known.scope == 0 || known.scope == question.scope);
    });
}

std::optional<Level> StillQuestions::level_for(const StillQuestion& question) const {
    switch (question.gates) {
        case StillQuestion::Gates::fixed: return asking_for(puzzle_, question.goals, question.on);
        case StillQuestion::Gates::live:
            return with_switches_held(puzzle_, puzzle_.latches() | puzzle_.lingering(), question.on);
        case StillQuestion::Gates::any: break;
    }
    return asking_at_any_time_for(puzzle_, question.goals);
}

void StillQuestions::begin(const StillQuestion& question, Meter& meter) {
    constexpr std::size_t work_of_setting_up = 200;
    Answer& answer = answers_[question];
    std::optional<Level> level = level_for(question);
    meter.add(1);
    if (!level) {
        answer = {.is_open = false, .obstacle = {Obstacle::Cause::timing}};
        return;
    }
    const Scope& scope = scopes_[question.scope];
    freeze(*level, puzzle_, scope.frozen);
    auto inquiry = std::make_unique<Inquiry>(std::move(*level), meter.effort());
    const Puzzle& derived = inquiry->puzzle;
    const WantedWins wanted = name_ways_alike(puzzle_, derived) ? WantedWins{{scope.light}} : any_win();
    Trial& trial = inquiry->trials.front();
    for (const Arrangement& suggestion : suggestions_) {
        const Arrangement tried = carried_over(suggestion, puzzle_, derived);
        const bool does_it =
            trial.wins(tried) && wanted.includes(derived, tried, route_of(derived, trial.light()));
        meter.add(trial.take_work());
        if (!does_it) continue;
        answer = {.is_open = false, .witness = carried_over(tried, derived, puzzle_)};
        return;
    }
    inquiry->prover.emplace(derived, wanted);
    meter.add(work_of_setting_up + derived.level().objects.size());
    inquiries_[question] = std::move(inquiry);
}

void StillQuestions::go_on(const StillQuestion& question, Meter& meter) {
    Inquiry& inquiry = *inquiries_.at(question);
    Prover& prover = *inquiry.prover;
    const std::size_t cases = prover.cases();
    const std::optional<Arrangement> found = prover.advance(inquiry.trials, meter);
    cases_ += prover.cases() - cases;
    if (!found && !prover.finished()) return;
    Answer& answer = answers_[question];
    answer = {.is_open = false, .is_no = prover.has_proved_none(), .obstacle = prover.obstacle()};
    if (answer.is_no) ruled_out_.push_back(question);
    if (found) {
        answer.witness = carried_over(*found, inquiry.puzzle, puzzle_);
        suggest(*answer.witness);
    }
    inquiries_.erase(question);
}

void StillQuestions::advance(const StillQuestion& question, Meter& meter) {
    const std::size_t before = meter.done();
    if (inquiries_.count(question) == 0) {
        begin(question, meter);
    } else {
        go_on(question, meter);
    }
    answers_[question].work += meter.done() - before;
}

void StillQuestions::keep_only(std::span<const StillQuestion> questions) {
    std::erase_if(inquiries_,
                  [&](const auto& entry) { return std::ranges::count(questions, entry.first) == 0; });
}

bool StillQuestions::is_hopeful(const StillQuestion& question) const {
    const auto found = inquiries_.find(question);
    return found == inquiries_.end() || found->second->prover->finished() ||
           found->second->prover->is_hopeful();
}

Obstacle StillQuestions::obstacle_to(const StillQuestion& question) const {
    if (const auto found = inquiries_.find(question); found != inquiries_.end())
        return found->second->prover->obstacle();
    const auto found = answers_.find(question);
    return found != answers_.end() ? found->second.obstacle : Obstacle{};
}

}  // namespace moonbeam
