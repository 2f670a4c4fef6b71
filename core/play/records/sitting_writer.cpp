#include "core/game/stable_hash.hpp"
#include "core/io/document_file.hpp"
#include "core/io/for_players.hpp"
#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "core/io/to_data.hpp"
#include "core/play/records/sitting_file.hpp"

namespace moonbeam {
namespace {

Data::Map record_of(std::string_view kind, std::string_view play = {}) {
    Data::Map map{{"record", to_data(kind)}};
    if (!play.empty()) put(map, "play", play);
    return map;
}

std::string line_of(Data::Map map) {
    return json_text({std::move(map)}) + "\n";
}

Data::Map note_record(std::string_view play, const PinnedNote& note) {
    Data::Map map = record_of("note", play);
    put(map, "tick", note.tick);
    put(map, "at", note.at);
    put(map, "text", note.text);
    return map;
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

std::shared_ptr<const Edition> edition_of(const Level& level, std::string id, std::string title) {
    Edition edition{for_players_without_pictures(level), std::move(id), std::move(title)};
    edition.digest = hash_text(hash_of(edition.id + "\n" + edition.title + "\n" + level_text(edition.level)));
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

std::string note_line(std::string_view play, const PinnedNote& note) {
    return line_of(note_record(play, note));
}

std::string moved_note_line(std::string_view play, const PinnedNote& note) {
    Data::Map map = note_record(play, note);
    put(map, "moved", true);
    return line_of(std::move(map));
}

std::string rating_line(std::string_view play, std::int64_t rating) {
    Data::Map map = record_of("rating", play);
    put(map, "rating", rating);
    return line_of(std::move(map));
}

}  // namespace moonbeam
