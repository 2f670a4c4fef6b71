#pragma once

#include <set>

#include "editor/level/edits/indices.hpp"

namespace moonbeam::editor {

/// One line of the object list.
struct TreeRow {
    enum class Type : std::uint8_t { layer, group, copy, object };

    Type type = Type::object;
    std::size_t depth = 0;
    /// A layer's name, a group's last name, a copy's id or an object's id.
    std::string name;
    /// Tells it from every other row, whatever is edited.
    std::string key;
    Indices members;
    bool is_open = false;
    std::size_t unit_depth = 0;  ///< Of a group or a copy, as `unit_of` counts.
};

/// Whether the tree is just the objects in their order.
bool has_flat_tree(const Level& level);

/// Layers from the front to the back, and within them groups, copies and objects in the order of the file.
/// Copies start closed and the rest open; those whose keys are in `toggled` are the other way round. With a
/// `query`, only what has each of its words in its id, kind, group, prefab or picture is listed, and all is
/// open.
std::vector<TreeRow> object_tree(const Level& level, std::string_view query,
                                 const std::set<std::string>& toggled);

}  // namespace moonbeam::editor
