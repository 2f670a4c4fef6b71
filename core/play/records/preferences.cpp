#include "core/play/records/preferences.hpp"

#include "core/io/json.hpp"
#include "core/io/map_reader.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {

Preferences Preferences::from_text(std::string text) {
    const ParsedJson json = parse_json(std::move(text)).value_or(ParsedJson{});
    Findings findings;
    MapReader reader(json.root, "the preferences", findings);
    Preferences read;
    std::vector<std::string> levels;
    reader.read("muted", read.muted);
    reader.read("skipped", levels);
    reader.read("last_played", read.last_played);
    read.skipped = {levels.begin(), levels.end()};
    return read;
}

std::string Preferences::text() const {
    Data::Map map;
    put(map, "muted", muted);
    put(map, "last_played", last_played);
    put(map, "skipped", std::vector(skipped.begin(), skipped.end()));
    return json_page(map, {"skipped"});
}

}  // namespace moonbeam
