#include "core/solve/puzzle/shortcuts.hpp"

#include "core/solve/search/shortcut_search.hpp"

namespace moonbeam {

std::vector<Shortcut> find_shortcuts(const Puzzle& puzzle, const Win& intended, Meter& meter,
                                     const std::optional<Win>& also_known) {
    std::vector<Shortcut> found;
    if (puzzle.pieces().empty()) return found;
    until_stopped([&] {
        ShortcutSearch search(puzzle, intended, meter.effort(), found);
        if (also_known) search.try_out(also_known->arrangement, meter);
        while (!search.has_proved_none() && !meter.spent()) search.advance(meter);
    });
    return found;
}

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
