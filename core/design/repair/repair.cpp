#include "core/design/repair/repair.hpp"

#include <fmt/format.h>

#include <map>

#include "core/io/text.hpp"

namespace moonbeam {
namespace {

std::string count_of_sort(std::size_t count, Alteration::Sort sort) {
    using enum Alteration::Sort;
    switch (sort) {
        case lay_ground: return "new ground";
        case raise_ground: return count_of(count, "hill");
        case add_footing: return count_of(count, "footing");
        case extend_wall: return count_of(count, "longer wall");
        case add_peak: return count_of(count, "crag");
        case add_rock: return count_of(count, "rock");
        case add_cell: return count_of(count, "wall cell");
        case add_zone: return count_of(count, "zone");
        case limit_range: return count_of(count, "turning limit");
        case restart: return count_of(count, "new start");
        case shorten: return count_of(count, "shorter mirror");
        case move_house: return count_of(count, "moved house");
        case put_on_grid: return count_of(count, "piece") + " on a grid";
        case put_on_rail: return count_of(count, "piece") + " on a rail";
        case put_on_pivot: return count_of(count, "piece") + " on a pivot";
        case give_steps: return count_of(count, "piece") + " in steps";
        case resize: return count_of(count, "resized object");
        case remove_wall: break;
    }
    return count_of(count, "removed wall");
}

}  // namespace

std::string Repair::title() const {
    std::map<Alteration::Sort, std::size_t> counts;
    for (const Alteration& alteration : alterations) ++counts[alteration.sort];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [sort, count] : counts) parts.push_back(count_of_sort(count, sort));
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<std::string> Repair::steps() const {
    std::vector<std::string> lines;
    std::vector<std::string> removed;
    for (const Alteration& alteration : alterations) {
        if (alteration.sort == Alteration::Sort::remove_wall) {
            removed.push_back(alteration.object);
        } else {
            lines.push_back(alteration.text);
        }
    }
    if (!removed.empty()) lines.insert(lines.begin(), fmt::format("Remove {}", fmt::join(removed, ", ")));
    return lines;
}

}  // namespace moonbeam
