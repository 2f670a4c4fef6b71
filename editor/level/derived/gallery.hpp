#pragma once

#include "core/design/generate/recipe.hpp"
#include "core/design/repair/harden.hpp"
#include "core/game/still.hpp"
#include "core/system/job.hpp"

namespace moonbeam::editor {

/// A repaired or generated level that the designer may take.
struct Offer {
    Level level;
    std::string title;
    std::string verdict;
    bool is_sound = true;  ///< Proved and fair.
    std::string remark;
    std::vector<Alteration> alterations;
    std::vector<std::string> steps;
    Still solved;
    Still before;  ///< Before the repair, or before the player's first move.
};

struct Offers {
    std::string finding;  ///< About the level that is to be repaired.
    /// In the order in which they were found, so that none moves away under the pointer.
    std::vector<Offer> list;
    std::size_t best = 0;
    std::string reason;  ///< Why the list is empty, or shorter than usual.
};

/// Works out a few levels to choose from in the background.
class Gallery {
public:
    enum class Purpose : std::uint8_t { repairs, puzzles, variations };

    static constexpr std::size_t puzzles_at_a_time = 6;

    void find_repairs(const Level& level, std::uint64_t seed);
    /// From `first_seed` on, each with the next seed.
    void make_puzzles(const Recipe& recipe, std::uint64_t first_seed);
    /// True if there is something new to show.
    bool update();
    /// Keeps what has been found.
    void stop() {
        was_stopped_ = job_.running();
        job_.cancel();
    }
    void clear();

    bool is_searching() const { return job_.running(); }
    const Offers& offers() const { return offers_; }
    /// Of the last search.
    std::uint64_t seed() const { return seed_; }
    const Recipe& recipe() const { return recipe_; }

    /// The best one, until the designer chooses.
    std::size_t chosen() const { return chosen_.value_or(offers_.best); }
    void choose(std::size_t index);

    Purpose purpose = Purpose::puzzles;
    std::uint64_t revision = 0;  ///< Of the level that its offers would replace.
    Recipe last_recipe{.with = usual_ingredients(PuzzleStyle::landscape, usual_generated_difficulty)};
    bool shows_before = false;

private:
    Job<Offers> job_;
    Offers offers_;
    bool was_stopped_ = false;
    Recipe recipe_;
    std::uint64_t seed_ = 0;
    std::optional<std::size_t> chosen_;
};

}  // namespace moonbeam::editor
