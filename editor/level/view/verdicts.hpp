#pragma once

#include "editor/level/derived/advisor.hpp"
#include "editor/level/tab.hpp"

// The words for what is known of a level, so that the panels agree with each other.
namespace moonbeam::editor {

/// Whether a proof of this level is in sight and under way, so that "not proved" is no verdict yet.
bool is_proving(const LevelEditor& editor, const Tab& tab);

/// Whether the level has a stored solution, and it does not win.
bool stored_solution_loses(const Level& level, const Advice& advice);

/// What a pack's card says. It points into the editor, so it lasts only until that changes.
struct CardVerdict {
    std::string words;
    std::string details;
    std::optional<Severity> severity;
    const Health* health = nullptr;  ///< Null unless the solver has judged the level as it is now.
    bool is_solvers = false;         ///< Whether `words` are the headline of `health`.
};

/// For a level that is open it is about the level in the tab, and otherwise about the file.
CardVerdict card_verdict(const LevelEditor& editor, const PackEntry& entry);

/// For a playtest that `moves` have won. It counts pieces as the stars do: those that end in another pose.
std::string playtest_win_text(const Level& level, std::span<const Move> moves);

/// All that is known to be wrong with the level in view: from the checks, the solver, its file and its
/// pictures. The toolbar and the Problems panel both read this, so that they agree.
class LevelProblems {
public:
    /// It points into the editor, so it lasts only until that changes.
    explicit LevelProblems(const LevelEditor& editor);

    std::size_t size() const;
    /// The errors come first.
    Problem operator[](std::size_t index) const;
    std::size_t errors() const { return errors_of_checks_ + errors_of_solver_; }
    /// For an empty list. It claims no more than has been looked at.
    std::string text_for_none() const;

private:
    const LevelEditor& editor_;
    const Advice* advice_;
    std::span<const Problem> of_checks_;
    std::span<const Problem> of_solver_;
    std::size_t errors_of_checks_;
    std::size_t errors_of_solver_;
};

}  // namespace moonbeam::editor
