#include "editor/level/edits/properties.hpp"

#include <algorithm>

#include "core/io/json.hpp"
#include "core/io/text.hpp"

namespace moonbeam::editor {

Data value_from_typed(const std::string& typed) {
    // Wrapped as deep as it will lie in a level file, so that the nesting limit is met here and not at a
    // save.
    constexpr std::size_t depth_in_file = 4;
    const auto json = parse_json(std::string(depth_in_file, '[') + typed + std::string(depth_in_file, ']'));
    const auto bare = parse_json(typed);
    return json && bare && bare->comments == PageComments{} ? bare->root : Data{typed};
}

std::string typed_form(const Data& value) {
    const auto* text = value.as<std::string>();
    return text != nullptr && printable(*text) == *text && value_from_typed(*text) == value
               ? *text
               : json_text(value);
}

void set_property(Data& properties, const std::string& key, Data value) {
    if (properties.is_null()) properties.value = Data::Map{};
    auto* map = std::get_if<Data::Map>(&properties.value);
    if (map == nullptr) return;
    const auto found = std::ranges::find(*map, key, &DataEntry::key);
    if (found == map->end()) return map->push_back({key, std::move(value)});
    found->data = std::move(value);
}

void remove_property(Data& properties, const std::string& key) {
    auto* map = std::get_if<Data::Map>(&properties.value);
    if (map == nullptr) return;
    std::erase_if(*map, [&](const DataEntry& entry) { return entry.key == key; });
    if (map->empty()) properties = {};
}

}  // namespace moonbeam::editor
