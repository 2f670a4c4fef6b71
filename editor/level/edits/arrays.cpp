#include "editor/level/edits/arrays.hpp"

#include "core/geometry/angle.hpp"
#include "editor/level/edits/solution_edits.hpp"
#include "editor/level/edits/structure.hpp"
#include "editor/level/edits/transform.hpp"

namespace moonbeam::editor {
namespace {

using Arrange = std::function<void(Level& pieces, const Indices& all, double number)>;

// They are gathered apart, so that the level's own ids are looked through only once.
void add_copies(Level& level, const Indices& indices, std::size_t count, const Arrange& arrange) {
    const Level pieces = extract(level, indices);
    const Indices all = index_range(0, pieces.objects.size());
    Level gathered = pieces;
    for (std::size_t number = 1; number < count; ++number) {
        Level copy = pieces;
        edit_both_states(copy, [&](Level& state) { arrange(state, all, static_cast<double>(number)); });
        insert(gathered, copy, {});
    }
    remove_objects(gathered, all);
    insert(level, gathered, {});
}

}  // namespace

void add_row(Level& level, const Indices& indices, std::size_t count, Vec2 step) {
    add_copies(level, indices, count, [&](Level& pieces, const Indices& all, double number) {
        translate(pieces, all, step * number);
    });
}

void add_ring(Level& level, const Indices& indices, std::size_t count, Vec2 centre, double sweep,
              bool turns_each) {
    const double step = sweep / static_cast<double>(std::abs(sweep) >= 360 ? count : count - 1);
    const Vec2 spoke = natural_pivot(level, indices) - centre;
    add_copies(level, indices, count, [&](Level& pieces, const Indices& all, double number) {
        if (turns_each) return turn_wholly_about(pieces, all, centre, step * number);
        translate(pieces, all, rotated(spoke, direction_of(step * number)) - spoke);
    });
}

}  // namespace moonbeam::editor
