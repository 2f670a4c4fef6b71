#include "editor/level/edits/groups.hpp"

#include <fmt/core.h>

#include "core/level/layers.hpp"
#include "core/level/prefabs.hpp"

namespace moonbeam::editor {
namespace {

bool is_within(const std::string& group, const std::string& path) {
    return group.starts_with(path) && (group.size() == path.size() || group[path.size()] == '/');
}

std::string joined(const std::string& outer, const std::string& inner) {
    return outer.empty() || inner.empty() ? outer + inner : outer + "/" + inner;
}

std::string below(const std::string& group, const std::string& path) {
    return path.empty() ? group : group.substr(std::min(group.size(), path.size() + 1));
}

std::string above(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? "" : path.substr(0, slash);
}

void move_group(Level& level, const std::string& from, const std::string& to) {
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (is_within(level.objects[i].group, from))
            level.objects.edit(i,
                               [&](Object& object) { object.group = joined(to, below(object.group, from)); });
    }
}

std::string likeness_of(const Object& object) {
    if (object.copy) return "prefab " + object.copy->prefab;
    return fmt::format("{} {} {} {}", name_of(object.kind), object.shape.index(), object.scenery,
                       object.look.picture.path);
}

}  // namespace

std::size_t group_depth(const Object& object) {
    return object.group.empty() ? 0 : static_cast<std::size_t>(std::ranges::count(object.group, '/')) + 1;
}

std::optional<std::string> unit_of(const Object& object, std::size_t depth) {
    const std::size_t groups = group_depth(object);
    // No group's name starts with a line break unless a file gives it one.
    if (depth == groups && object.copy) return "\n" + object.copy->id;
    if (depth >= groups) return std::nullopt;
    std::size_t end = object.group.find('/');
    for (; depth > 0; --depth) end = object.group.find('/', end + 1);
    return object.group.substr(0, end);
}

Indices unit_members(const Level& level, std::size_t index, std::size_t depth) {
    const std::optional<std::string> unit = unit_of(level.objects[index], depth);
    if (!unit) return {index};
    return indices_where(level.objects, [&](const Object& other) { return unit_of(other, depth) == unit; });
}

Indices whole_units(const Level& level, Indices indices) {
    if (level.objects.census().in_groups + level.objects.census().in_copies == 0) return indices;
    std::set<std::optional<std::string>> units;
    for (const std::size_t index : indices) units.insert(unit_of(level.objects[index], 0));
    units.erase(std::nullopt);
    const Indices members =
        indices_where(level.objects, [&](const Object& other) { return units.contains(unit_of(other, 0)); });
    indices.insert(indices.end(), members.begin(), members.end());
    return sorted_once(std::move(indices));
}

Indices unit_to_pick(const Level& level, const Indices& selected, std::size_t clicked) {
    const auto holds_selection = [&](std::size_t depth) {
        const std::optional<std::string> unit = unit_of(level.objects[clicked], depth);
        return unit && std::ranges::any_of(
                           selected, [&](std::size_t i) { return unit_of(level.objects[i], depth) == unit; });
    };
    std::size_t depth = 0;
    while (holds_selection(depth)) ++depth;
    return unit_members(level, clicked, depth);
}

Indices unit_to_enter(const Level& level, const Indices& selected, std::size_t clicked) {
    for (std::size_t depth = 0; unit_of(level.objects[clicked], depth); ++depth) {
        Indices members = unit_members(level, clicked, depth);
        if (members.size() < selected.size() && std::ranges::includes(selected, members)) return members;
    }
    return {clicked};
}

std::vector<Indices> units_in(const Level& level, const Indices& indices) {
    for (std::size_t depth = 0;; ++depth) {
        std::vector<Indices> units;
        std::map<std::string, std::size_t> places;
        for (const std::size_t index : indices) {
            const std::optional<std::string> unit = unit_of(level.objects[index], depth);
            const std::size_t place =
                unit ? places.try_emplace(*unit, units.size()).first->second : units.size();
            if (place == units.size()) units.emplace_back();
            units[place].push_back(index);
        }
        if (units.size() != 1 || places.empty()) return units;
    }
}

Indices whole_copies(const Level& level, const Indices& indices) {
    Indices whole;
    for (const std::size_t index : indices) {
        if (!whole.empty() && index <= whole.back()) continue;
        const CopyRun run = run_at(level.objects, index);
        for (std::size_t i = run.first; i < run.end; ++i) whole.push_back(i);
    }
    return whole;
}

std::string common_group(const Level& level, const Indices& indices) {
    std::string path = indices.empty() ? "" : level.objects[indices.front()].group;
    for (auto index = indices.begin(); index != indices.end() && !path.empty(); ++index) {
        while (!path.empty() && !is_within(level.objects[*index].group, path)) path = above(path);
    }
    return path;
}

void group_objects(Level& level, const Indices& indices) {
    const Indices members = whole_copies(level, indices);
    const std::string outer = common_group(level, members);
    IdMaker names;
    for (const Object& object : level.objects) {
        if (outer.empty() || is_within(object.group, outer)) {
            const std::string rest = below(object.group, outer);
            names.claim(rest.substr(0, rest.find('/')));
        }
    }
    const std::string path = joined(outer, names.make("group"));
    // A group lies in one layer, that of its last member.
    const std::string layer = level.objects[members.back()].layer;
    edit_each(level, members, [&](Object& object) {
        object.group = joined(path, below(object.group, outer));
        object.layer = layer;
    });
}

void ungroup_objects(Level& level, const Indices& indices) {
    if (const std::string path = common_group(level, indices); !path.empty())
        return move_group(level, path, above(path));
    edit_each(level, whole_copies(level, indices), [](Object& object) {
        if (!object.group.empty()) object.group = below(object.group, *unit_of(object, 0));
    });
}

void rename_group(Level& level, const std::string& path, const std::string& name) {
    move_group(level, path, joined(above(path), name));
}

Indices similar_to(const Level& level, const Indices& indices) {
    std::set<std::string> likenesses;
    for (const std::size_t index : indices) likenesses.insert(likeness_of(level.objects[index]));
    const Layers layers(level);
    return whole_copies(level, indices_where(level.objects, [&](const Object& other) {
                            return likenesses.contains(likeness_of(other)) && layers.can_be_picked(other);
                        }));
}

}  // namespace moonbeam::editor
