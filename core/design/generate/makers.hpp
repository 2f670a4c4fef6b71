#pragma once

#include "core/design/free_space.hpp"
#include "core/design/generate/recipe.hpp"
#include "core/solve/effort.hpp"
#include "core/solve/puzzle/dice.hpp"
#include "core/solve/puzzle/puzzle.hpp"
#include "core/solve/rating/obvious_player.hpp"

// One attempt at a puzzle of each style, and the parts of that. What they give has yet to be judged.
namespace moonbeam {

std::optional<Level> make_landscape(const Recipe& recipe, Dice& dice, Meter& meter);
std::optional<Level> make_board(const Recipe& recipe, Dice& dice, Meter& meter);

/// For the level's stored solution.
std::optional<Thinking> thinking_for_solution(const Level& level, Meter& meter);
/// Whether `next` has gone from `before` towards the recipe's difficulty, and not past it.
bool is_nearer_the_recipe(const std::optional<Thinking>& next, const Thinking& before, const Recipe& recipe);

/// False also where they take too long to count.
bool has_one_solution(const Puzzle& puzzle, Meter& meter);

/// Adds the object under a new id like its own, and gives its index.
inline std::size_t add_named(Level& level, Object object) {
    if (level.objects.find(object.id) != nullptr || !(object.is<Light>() || object.is<House>()))
        object.id = IdMaker(level.objects).make(object.id);
    level.objects.add(std::move(object));
    return level.objects.size() - 1;
}

template <class Kind>
std::vector<Object> all_of_kind(const Level& level) {
    std::vector<Object> found;
    std::ranges::copy_if(level.objects, std::back_inserter(found), &Object::is<Kind>);
    return found;
}

/// The usual number of pieces for the recipe's difficulty.
inline std::size_t usual_pieces_for(const Recipe& recipe, const std::array<std::size_t, 5>& by_difficulty) {
    return by_difficulty.at(static_cast<std::size_t>(std::clamp(recipe.difficulty, 1, 5) - 1));
}

/// Each kept house but the first needs a splitter.
inline std::size_t least_splitters_for(const Recipe& recipe) {
    return std::max<std::size_t>(all_of_kind<House>(recipe.kept).size(), 1) - 1;
}

/// White stands for any colour.
inline House house_that_wants(Color colour) {
    House house;
    if (colour != Color::white) house.color = colour;
    return house;
}

/// Of the pieces of a landscape, where they turn in steps.
inline constexpr double landscape_step_degrees = 7.5;

struct LandscapePlan {
    std::size_t pieces = 0;
    std::size_t splitters = 0;
    bool has_decoy = false;
    bool has_lake = false;
};

/// The light, the pieces and the houses of a landscape, with no ground yet.
struct PlantedRoute {
    Level level;
    std::vector<Segment> sight_lines;  ///< To the decoy, which would not tempt from behind a rock.
};

Object turning_mirror(double scale);

/// One try at laying a random route in the space that the recipe's kept objects leave.
std::optional<PlantedRoute> plant_route(const Recipe& recipe, const LandscapePlan& plan,
                                        const FreeSpace& space, Dice& dice);

}  // namespace moonbeam
