#pragma once

#include <filesystem>
#include <tl/expected.hpp>

#include "core/io/file_type.hpp"
#include "core/io/json.hpp"
#include "core/io/map_reader.hpp"
#include "core/level/level.hpp"

// What the readers and writers of levels, packs, replays and progress share.
namespace moonbeam {

/// Checks "format" and "version". `type` is that of a level, a pack, a replay, progress or a playtest file.
void read_format(MapReader& reader, FileType type);
/// "format" and "version", to which a writer adds the rest.
Data::Map format_entries(FileType type);

/// Parses `bytes`, hands the result to `read`, and names `source` in whatever goes wrong. With `take_object`,
/// the objects go there instead of into the root.
template <class Read>
auto read_document(std::string bytes, std::string_view source, std::vector<FileError>& warnings,
                   const Read& read, const std::function<void(const Data&)>& take_object = {})
    -> tl::expected<std::invoke_result_t<Read, const ParsedJson&, Findings&>, FileError> {
    Findings findings;
    const tl::expected<ParsedJson, FileError> json = parse_json_streaming(std::move(bytes), take_object);
    auto result = json.map([&](const ParsedJson& parsed) { return read(parsed, findings); });
    if (result && findings.error) result = tl::make_unexpected(*findings.error);
    if (!result) result.error().file = source;
    warnings = std::move(findings.warnings);
    for (FileError& warning : warnings) warning.file = source;
    return result;
}

/// The state hash under "hash".
std::uint64_t read_hash(MapReader& reader);

/// A value that does not fit stays an unknown key, since the first release allowed anything there.
ThemeChoice read_theme(MapReader& reader);
/// Adds nothing for the default.
void put_theme(Data::Map& map, const ThemeChoice& theme);

Level read_level(const Data& root, Findings& findings);
Object read_object(const Data& data, Findings& findings);
Data object_data(const Object& object);
std::vector<Move> read_moves(MapReader& reader, std::string_view key, std::size_t most, Findings& findings);
Data::Map level_entries(const Level& level);
/// One whose name `map` already has is set aside.
void put_unknown_keys(Data::Map& map, const Data::Map& unknown);
/// A name for one of the unknown keys `others`, whose own has come to mean something.
std::string key_set_aside(std::string key, const Data::Map& others);
Data moves_data(std::span<const Move> moves);

/// Gives the comments of the list under `key` to the records that were read from it. A list that gave none is
/// an unknown key, which keeps them.
template <class Record>
void hand_out_comments(PageComments& page, std::string_view key, std::vector<Record>& records) {
    KeyComments* found = page.find(key);
    if (found == nullptr) return;
    for (std::size_t i = 0; i < found->items.size(); ++i)
        (i < records.size() ? records[i].comment : found->above) += found->items[i];
    found->items.clear();
}

/// The reverse, for writing.
template <class Record>
void collect_comments(PageComments& page, std::string_view key, const std::vector<Record>& records) {
    if (records.empty()) return;
    std::vector<Comment> items;
    items.reserve(records.size());
    for (const Record& record : records) items.push_back(record.comment);
    page.items_of(key) = std::move(items);
}

/// A JSON Schema (draft 7) for level and pack files, made from the same field lists as the reader.
std::string schema_text();

}  // namespace moonbeam
