#include "core/play/records/sitting_file.hpp"

#include <fmt/core.h>

#include <map>

#include "core/io/document_file.hpp"
#include "core/io/for_players.hpp"
#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"
#include "core/play/records/results.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr Range tick_range{0, max_replay_ticks};

void read_stroke(const Data& data, Findings& findings, std::vector<Move>& moves) {
    MapReader reader(data, "a stroke", findings);
    Move move;
    std::vector<Tick> ticks;
    std::vector<Vec2> positions;
    std::vector<double> angles;
    reader.read_required("object", move.object);
    reader.read("tray", move.tray);
    reader.read("ticks", ticks, tick_range);
    reader.read("positions", positions);
    reader.read("angles", angles, any_finite);
    if ((!positions.empty() && positions.size() != ticks.size()) ||
        (!angles.empty() && angles.size() != ticks.size()))
        return reader.fail("ticks", "a stroke needs one position or angle for each of its ticks");
    if (moves.size() + ticks.size() > max_replay_moves)
        return reader.fail("ticks", fmt::format("more than the limit of {} moves", max_replay_moves));
    // Each move has its own copy of the id, so a small file could otherwise fill the memory.
    constexpr std::size_t most_id_bytes_in_a_stroke = 1U << 20U;
    if (move.object.size() * ticks.size() > most_id_bytes_in_a_stroke)
        return reader.fail("object", "the id is too long for so many moves");
    for (std::size_t i = 0; i < ticks.size(); ++i) {
        if (!moves.empty() && ticks[i] < moves.back().tick)
            return reader.fail("ticks", "the moves of a play must be in the order of their ticks");
        move.tick = ticks[i];
        if (!positions.empty()) move.position = positions[i];
        if (!angles.empty()) move.angle = angles[i];
        moves.push_back(move);
    }
}

std::string required_text(MapReader& reader, std::string_view key) {
    std::string text;
    reader.read_required(key, text);
    return text;
}

class SittingReader {
public:
    void read(const Data& root, Findings& findings) {
        MapReader reader(root, "a record", findings);
        if (sittings.empty() || reader.has("format")) return read_header(reader);
        const std::string kind = required_text(reader, "record");
        if (kind == "tester") {
            sittings[present_].tester = shortened(required_text(reader, "name"), longest_tester_name);
        } else if (kind == "level") {
            read_edition(reader, findings);
        } else if (kind == "start") {
            read_start(reader);
        } else if (kind == "progress" || kind == "note" || kind == "rating") {
            read_about_play(kind, reader, findings);
        } else {
            reader.fail("record", fmt::format("there is no record \"{}\"", shortened(kind, 20)));
        }
    }

    std::vector<Sitting> sittings;

private:
    // A game that goes on with a sitting writes the header again.
    void read_header(MapReader& reader) {
        read_format(reader, FileType::playtest);
        const auto [known, is_new] = numbers_.try_emplace(required_text(reader, "sitting"), sittings.size());
        if (is_new) sittings.push_back({known->first});
        present_ = known->second;
    }

    void read_edition(MapReader& reader, Findings& findings) {
        const std::string name = required_text(reader, "edition");
        const Data* level = reader.require("level");
        if (level == nullptr || editions_.contains(name)) return;
        editions_[name] = edition_of(read_level(*level, findings), required_text(reader, "id"),
                                     required_text(reader, "title"));
    }

    void read_start(MapReader& reader) {
        const auto edition = editions_.find(required_text(reader, "edition"));
        if (edition == editions_.end())
            return reader.fail("edition", "no earlier line has this play's level");
        Play play{required_text(reader, "play"), edition->second};
        reader.read("rules_edition", play.rules, {1, max_coordinate});
        reader.read("folder", play.folder);
        const auto [place, is_new] = plays_.try_emplace(play.id, present_, sittings[present_].plays.size());
        std::vector<Play>& plays = sittings[place->second.first].plays;
        if (is_new) plays.emplace_back();
        plays[place->second.second] = std::move(play);
    }

    void read_about_play(std::string_view kind, MapReader& reader, Findings& findings) {
        const auto place = plays_.find(required_text(reader, "play"));
        if (place == plays_.end()) return reader.fail("play", "no earlier line starts this play");
        Play& play = sittings[place->second.first].plays[place->second.second];
        if (kind == "rating") return reader.read("rating", play.rating, {1, best_rating});
        if (kind == "note") {
            PinnedNote note{shortened(required_text(reader, "text"), longest_note)};
            reader.read("at", note.at);
            reader.read("tick", note.tick, tick_range);
            bool is_moved = false;
            reader.read("moved", is_moved);
            if (is_moved && !play.notes.empty()) play.notes.pop_back();
            return play.notes.push_back(std::move(note));
        }
        reader.read("ticks", play.ticks, tick_range);
        reader.read("waited", play.waited, tick_range);
        for (const Data& stroke : reader.take_list("strokes")) read_stroke(stroke, findings, play.moves);
        std::vector<Tick> hints;
        reader.read("hints", hints, tick_range);
        play.hints.insert(play.hints.end(), hints.begin(), hints.end());
        // A play goes on after its end when a reset is undone.
        play.end = PlayEnd::unfinished;
        reader.read("end", play.end);
        play.hash = reader.has("hash") ? std::optional(read_hash(reader)) : std::nullopt;
    }

    std::size_t present_ = 0;
    std::map<std::string, std::size_t> numbers_;
    std::map<std::string, std::shared_ptr<const Edition>> editions_;
    std::map<std::string, std::pair<std::size_t, std::size_t>> plays_;  ///< Their sittings and places.
};

Data::Map record_of(std::string_view kind, std::string_view play = {}) {
    Data::Map map{{"record", to_data(kind)}};
    if (!play.empty()) put(map, "play", play);
    return map;
}

std::string line_of(Data::Map map) {
    return json_text({std::move(map)}) + "\n";
}

bool go_together(const Move& a, const Move& b) {
    return a.object == b.object && a.tray == b.tray && a.position.has_value() == b.position.has_value() &&
           a.angle.has_value() == b.angle.has_value();
}

// A drag is a move at every tick. In columns it takes a quarter of the room, of which a browser has little.
Data stroke_data(std::span<const Move> moves) {
    Data::List ticks;
    Data::List positions;
    Data::List angles;
    for (const Move& move : moves) {
        ticks.push_back(to_data(move.tick));
        if (move.position) positions.push_back(to_data(*move.position));
        if (move.angle) angles.push_back(to_data(*move.angle));
    }
    Data::Map map{{"object", to_data(moves.front().object)}, {"ticks", {std::move(ticks)}}};
    if (!positions.empty()) map.push_back({"positions", {std::move(positions)}});
    if (!angles.empty()) map.push_back({"angles", {std::move(angles)}});
    if (moves.front().tray) put(map, "tray", moves.front().tray);
    return {std::move(map)};
}

}  // namespace

tl::expected<LoadedSittings, FileError> parse_sittings(std::string bytes, std::string_view source) {
    tl::expected<std::string, FileError> decoded = decode_text(std::move(bytes));
    const auto refuse = [&](FileError error) {
        error.file = source;
        return tl::make_unexpected(std::move(error));
    };
    if (!decoded) return refuse(decoded.error());
    SittingReader reader;
    LoadedSittings loaded;
    std::uint32_t line = 1;
    for (std::string_view rest = *decoded; !rest.empty();) {
        stop_if_asked();
        // A record that a tool has spread over many lines is indented.
        const std::string_view record = rest.substr(0, std::min(rest.find("\n{"), rest.size() - 1) + 1);
        rest.remove_prefix(record.size());
        const std::uint32_t first_line = line;
        line += static_cast<std::uint32_t>(std::ranges::count(record, '\n'));
        if (record.find_first_not_of(" \t\r\n") == std::string_view::npos) continue;
        const tl::expected<ParsedJson, FileError> json = parse_json(std::string(record));
        if (!json && rest.empty() && !record.ends_with('\n') && !reader.sittings.empty()) {
            loaded.warnings.push_back({"the last line is cut off, and all before it was read",
                                       first_line,
                                       {},
                                       std::string(source)});
            break;
        }
        Findings findings;
        if (json) reader.read(json->root, findings);
        if (json && !findings.error) continue;
        FileError error = json ? *findings.error : json.error();
        error.line = first_line + std::max(error.line, 1U) - 1;
        return refuse(std::move(error));
    }
    if (reader.sittings.empty()) return refuse({"the file is empty"});
    loaded.sittings = std::move(reader.sittings);
    return loaded;
}

std::shared_ptr<const Edition> edition_of(const Level& level, std::string id, std::string title) {
    Edition edition{for_players_without_pictures(level), std::move(id), std::move(title)};
    edition.digest = digest_of(edition.id + "\n" + edition.title + "\n" + level_text(edition.level));
    return std::make_shared<const Edition>(std::move(edition));
}

std::string sitting_line(std::string_view sitting, std::string_view game) {
    Data::Map map = format_entries(FileType::playtest);
    put(map, "sitting", sitting);
    put(map, "game", game);
    return line_of(std::move(map));
}

std::string tester_line(std::string_view name) {
    Data::Map map = record_of("tester");
    put(map, "name", name);
    return line_of(std::move(map));
}

std::string edition_line(const Edition& edition) {
    Data::Map map = record_of("level");
    put(map, "edition", edition.digest);
    put(map, "id", edition.id);
    put(map, "title", edition.title);
    map.push_back({"level", {level_entries(edition.level)}});
    return line_of(std::move(map));
}

std::string start_line(std::string_view play, const Edition& edition,
                       const std::optional<std::string>& folder) {
    Data::Map map = record_of("start", play);
    put(map, "edition", edition.digest);
    put(map, "rules_edition", present_rules);
    if (folder) put(map, "folder", *folder);
    return line_of(std::move(map));
}

std::string progress_line(const Play& news) {
    Data::Map map = record_of("progress", news.id);
    put(map, "ticks", news.ticks);
    put(map, "waited", news.waited);
    Data::List strokes;
    for (std::size_t first = 0, end = 0; first < news.moves.size(); first = end) {
        while (end < news.moves.size() && go_together(news.moves[first], news.moves[end])) ++end;
        strokes.push_back(stroke_data(std::span(news.moves).subspan(first, end - first)));
    }
    if (!strokes.empty()) map.push_back({"strokes", {std::move(strokes)}});
    if (!news.hints.empty()) put(map, "hints", news.hints);
    if (news.end != PlayEnd::unfinished) put(map, "end", news.end);
    if (news.hash) put(map, "hash", hash_text(*news.hash));
    return line_of(std::move(map));
}

std::string note_line(std::string_view play, const PinnedNote& note, bool is_moved) {
    Data::Map map = record_of("note", play);
    put(map, "tick", note.tick);
    put(map, "at", note.at);
    put(map, "text", note.text);
    if (is_moved) put(map, "moved", true);
    return line_of(std::move(map));
}

std::string rating_line(std::string_view play, std::int64_t rating) {
    Data::Map map = record_of("rating", play);
    put(map, "rating", rating);
    return line_of(std::move(map));
}

}  // namespace moonbeam
