#pragma once

#include "core/level/level.hpp"

namespace moonbeam {

/// Whether a player can do a certain thing.
struct Possibility {
    enum class Answer : std::uint8_t { unknown, yes, no };

    Answer answer = Answer::unknown;  ///< Either of the others is certain.
    std::vector<Move> moves;          ///< For a yes: those that do it in the real game.
    Tick done_at = 0;

    bool is_shown() const { return answer == Answer::yes; }
};

constexpr std::string_view name_of(Possibility::Answer answer) {
    return std::array{"unknown", "yes", "no"}[static_cast<std::size_t>(answer)];
}

}  // namespace moonbeam
