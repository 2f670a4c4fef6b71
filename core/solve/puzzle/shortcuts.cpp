#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {

std::string route_text(const Puzzle& puzzle, const Route& route) {
    std::string text;
    for (const std::vector<ObjectIndex>& way : route) {
        for (std::size_t i = 0; i < way.size(); ++i) {
            const Object& object = puzzle.level().objects[way[i]];
            const bool has_twins = puzzle.twins_of(way[i]).size() > 1;
            text += (i > 0          ? " → "
                     : text.empty() ? ""
                                    : "; ") +
                    (has_twins ? "a " + std::string(name_of(object.kind)) : object.id);
        }
    }
    return text;
}

}  // namespace moonbeam
