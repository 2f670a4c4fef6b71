#pragma once

#include <functional>
#include <optional>
#include <tl/expected.hpp>

#include "core/level/comments.hpp"
#include "core/level/data.hpp"
#include "core/system/file_error.hpp"

namespace moonbeam {

struct ParsedJson {
    Data root;
    PageComments comments;
};

/// Reads JSON in any Unicode encoding, with comments. A repeated key or a value past a limit is an error.
tl::expected<ParsedJson, FileError> parse_json(std::string bytes);

/// The same, but each element of the top-level list "objects" goes to `take` and is then dropped. A large
/// level's tree would be several times the size of the level.
tl::expected<ParsedJson, FileError> parse_json_streaming(std::string bytes,
                                                         const std::function<void(const Data&)>& take);

/// Null unless `data` is a JSON object that has a `T` under `key`.
template <class T>
const T* member_as(const Data& data, std::string_view key) {
    const auto* map = data.as<Data::Map>();
    const Data* member = map != nullptr ? find_entry(*map, key) : nullptr;
    return member != nullptr ? member->as<T>() : nullptr;
}

/// A mistake that people make when they type or paste JSON.
struct JsonSlip {
    std::size_t offset = 0;  ///< Of the byte to mend, which may come before the one that stopped the parser.
    std::string cause;
};

/// Explains why a parser stopped at the byte `stop` of `text`, if the reason is a familiar one.
std::optional<JsonSlip> find_json_slip(std::string_view text, std::size_t stop);

/// `data` as JSON on one line.
std::string json_text(const Data& data);

/// Stands in for the list under `key`, whose elements are then made one at a time.
struct StreamedList {
    std::string_view key;
    std::size_t size = 0;
    std::function<Data(std::size_t)> element;
    /// Instead of a key, a value deeper in the page that it stands in for. There it is written on one line.
    const Data* nested_place = nullptr;
};

/// A JSON object with one key a line, and one element a line in `streamed` and in each of the lists
/// `tall_lists`. The comments of a key that `map` does not have come after the last key.
std::string json_page(const Data::Map& map, std::initializer_list<std::string_view> tall_lists,
                      const StreamedList& streamed = {}, const PageComments& comments = {});

}  // namespace moonbeam
