#pragma once

#include "core/level/data.hpp"

// Edits of free-form `properties`, as the inspector shows them.
namespace moonbeam::editor {

/// Typed text as a value: JSON if it reads as JSON, and otherwise plain text.
Data value_from_typed(const std::string& typed);
/// The text that `value_from_typed` turns back into `value`.
std::string typed_form(const Data& value);

/// These leave `properties` alone unless it is null or a JSON object.
void set_property(Data& properties, const std::string& key, Data value);
void remove_property(Data& properties, const std::string& key);

}  // namespace moonbeam::editor
