#include "core/solve/puzzle/way_texts.hpp"

#include <algorithm>

namespace moonbeam {
namespace {

std::string stop_text(const Puzzle& puzzle, const Way& way, std::size_t stop) {
    const Object& object = puzzle.level().objects[way[stop]];
    const std::vector<ObjectIndex> twins = puzzle.twins_of(way[stop]);
    if (twins.size() < 2) return object.id;
    const std::string kind(name_of(object.kind));
    // If two of them in a row make one stop, this stop may stand for several.
    Way in_a_row{twins.front(), twins.back()};
    tidy_way(puzzle, in_a_row);
    if (stop == 0 || stop + 1 == way.size() || in_a_row.size() > 1) return "a " + kind;
    return "one or more " + (object.is<Glass>() ? "pieces of glass" : kind + "s");
}

}  // namespace

std::vector<std::string> way_texts(const Puzzle& puzzle, Route route) {
    std::stable_partition(route.begin(), route.end(),
                          [&](const Way& way) { return puzzle.level().objects[way.back()].is<Switch>(); });
    std::vector<std::string> texts;
    for (const Way& way : route) {
        std::string& text = texts.emplace_back();
        for (std::size_t stop = 0; stop < way.size(); ++stop)
            text += (stop > 0 ? " → " : "") + stop_text(puzzle, way, stop);
    }
    return texts;
}

}  // namespace moonbeam
