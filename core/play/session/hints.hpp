#pragma once

#include "core/play/session/next_hint.hpp"

namespace moonbeam {

/// The hints of one attempt: the search for the next, which may take some frames, and what is on show.
class Hints {
public:
    /// Where a hint has shown a piece.
    struct Ghost {
        std::size_t piece = 0;
        Object pose;
    };

    void ask(const Game& game);
    /// Call it in each frame. While a switch is running out, a move that has been made is followed by the
    /// next hint unasked, unless the player `is_holding` a piece. True if there is a new hint.
    bool follow(const Game& game, bool is_holding);
    bool is_searching() const { return search_.has_value(); }

    const std::optional<Hint>& latest() const { return latest_; }
    const std::vector<Ghost>& ghosts() const { return ghosts_; }
    /// Those of earlier attempts count too. Being told the same again does not.
    std::size_t count() const { return count_; }
    /// When this attempt took its own.
    const std::vector<Tick>& ticks() const { return ticks_; }
    /// Takes over what still holds in another attempt.
    void keep(const Hints& other);

private:
    struct Search {
        std::shared_ptr<const Game> from;

        bool was_asked_for = false;
        Forecasts forecasts;
        // Only until the course is known.
        std::shared_ptr<const Game> start;
        std::shared_ptr<const Steps> solution;
    };

    void start_search(const Game& game, bool was_asked_for);
    bool search_for_a_frame();
    /// False if the player has been told that already.
    bool show(Hint hint);

    std::shared_ptr<const Course> course_;
    std::optional<Search> search_;
    std::optional<Hint> latest_;
    ObjectList arranged_at_latest_;
    std::vector<Ghost> ghosts_;
    std::size_t count_ = 0;
    std::vector<Tick> ticks_;
};

}  // namespace moonbeam
