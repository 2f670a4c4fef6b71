#pragma once

#include "editor/level/level_editor.hpp"

namespace moonbeam::editor {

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
