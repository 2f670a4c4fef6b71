#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

// A designer's comments in a level or pack file. They are kept by the line of the canonical form that they
// stand above, and only `level_text` and `pack_text` write them.
namespace moonbeam {

/// What follows "//" on each of its lines, each ended by a line feed. So two are joined by adding them.
using Comment = std::string;

/// Those beside one top-level key.
struct KeyComments {
    std::string key;
    Comment above;
    std::vector<Comment> items;  ///< By the place in the key's list. It may be shorter than that.
    Comment after_items;

    bool operator==(const KeyComments&) const = default;
};

/// Those of a file, but for the ones that its objects, prefabs and moves carry with them.
struct PageComments {
    Comment opening;
    std::vector<KeyComments> keys;
    Comment closing;

    KeyComments* find(std::string_view key) {
        const auto found = std::ranges::find(keys, key, &KeyComments::key);
        return found != keys.end() ? &*found : nullptr;
    }
    /// Those of the list under `key`, to be changed.
    std::vector<Comment>& items_of(std::string_view key) {
        KeyComments* found = find(key);
        return (found != nullptr ? *found : keys.emplace_back(KeyComments{std::string(key)})).items;
    }
    bool operator==(const PageComments&) const = default;
};

}  // namespace moonbeam
