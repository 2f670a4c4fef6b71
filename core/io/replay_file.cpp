#include "core/io/replay_file.hpp"

#include <fmt/core.h>

#include <charconv>

#include "core/io/document_file.hpp"
#include "core/io/for_players.hpp"
#include "core/io/to_data.hpp"
#include "core/system/files.hpp"

namespace moonbeam {
namespace {

constexpr std::string_view rules_key = "rules_edition";

// The first release wrote no edition, and let any key that it did not know pass.
std::int64_t edition_in(const Data& root) {
    std::int64_t edition = 1;
    if (const auto* number = member_as<Data::Number>(root, rules_key))
        std::from_chars(number->text.data(), number->text.data() + number->text.size(), edition);
    return edition;
}

Replay read_replay(const ParsedJson& json, Findings& findings) {
    const Data& root = json.root;
    Replay replay;
    MapReader reader(root, "a replay", findings);
    read_format(reader, FileType::replay);
    replay.rules = edition_in(root);
    reader.read_required("ticks", replay.ticks, {0, max_replay_ticks});
    replay.hash = read_hash(reader);
    replay.moves = read_moves(reader, "moves", max_replay_moves, findings);
    if (const Data* level = reader.require("level")) replay.level = read_level(*level, findings);
    return replay;
}

}  // namespace

std::uint64_t read_hash(MapReader& reader) {
    std::uint64_t value = 0;
    std::string hash;
    reader.read("hash", hash);
    const auto [end, error] = std::from_chars(hash.data(), hash.data() + hash.size(), value, 16);
    if (error != std::errc{} || end != hash.data() + 16)
        reader.fail("hash", "\"hash\" needs 16 hexadecimal digits");
    return value;
}

std::string hash_text(std::uint64_t hash) {
    return fmt::format("{:016x}", hash);
}

tl::expected<Replay, FileError> parse_replay(std::string bytes, std::string_view source) {
    std::vector<FileError> warnings;  // A replay is never saved back, so nothing in it can be lost.
    return read_document(std::move(bytes), source, warnings, read_replay);
}

tl::expected<Replay, FileError> load_replay(const std::filesystem::path& path) {
    return read_file(path).and_then(
        [&](std::string&& bytes) { return parse_replay(std::move(bytes), path.string()); });
}

std::string replay_text(const Replay& replay) {
    Data::Map map = format_entries(FileType::replay);
    put(map, rules_key, replay.rules);
    put(map, "ticks", replay.ticks);
    put(map, "hash", hash_text(replay.hash));
    put(map, "moves", moves_data(replay.moves));
    map.push_back({"level", {level_entries(for_players_without_pictures(replay.level))}});
    return json_page(map, {"moves"});
}

}  // namespace moonbeam
