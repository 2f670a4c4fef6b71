#pragma once

#include <functional>

#include "editor/level/edits/indices.hpp"

// Edits of a level's layers, which go by their names. The base layer's is empty.
namespace moonbeam::editor {

/// What the editor calls a layer.
std::string layer_title(const std::string& name);

/// Puts a new one in front of `behind`, and gives its name. Nothing past the limit.
std::optional<std::string> add_layer(Level& level, const std::string& behind);
/// `change` must leave the name alone.
void edit_layer(Level& level, const std::string& name, const std::function<void(Layer&)>& change);
/// Why a layer cannot be given that name, if it cannot.
std::optional<std::string> layer_name_fault(const Level& level, const std::string& name);
void rename_layer(Level& level, const std::string& from, const std::string& to);
/// `rank` counts from the back.
void move_layer(Level& level, const std::string& name, std::size_t rank);
/// Its objects go to the base layer.
void remove_layer(Level& level, const std::string& name);
void move_to_layer(Level& level, const Indices& indices, const std::string& name);

}  // namespace moonbeam::editor
