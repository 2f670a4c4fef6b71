#include "core/play/results.hpp"

#include "core/io/document_file.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

Best better_of(Best a, Best b) {
    return {std::max(a.stars, b.stars), std::min(a.ticks, b.ticks)};
}

Data result_data(const LevelKey& level, Best best) {
    Data::Map map{{"id", to_data(level.id)}, {"stars", to_data(best.stars)}, {"ticks", to_data(best.ticks)}};
    if (!level.game.empty()) {
        put(map, "game", level.game);
        put(map, "likeness", level.likeness);
    }
    return {std::move(map)};
}

std::string progress_text(const Data::List& results) {
    Data::Map map = format_entries(FileKind::progress);
    put(map, "levels", results);
    return json_page(map, {"levels"});
}

}  // namespace

std::optional<Best> Results::best_for(const LevelKey& level) const {
    const auto results = by_id_.find(level.id);
    if (results == by_id_.end()) return std::nullopt;
    std::optional<Best> best;
    for (const auto& [owner, result] : results->second) {
        const auto& [game, likeness] = owner;
        if (game.empty() || game == level.game || game == level.earlier_game || likeness == level.likeness)
            best = better_of(best.value_or(result), result);
    }
    return best;
}

bool Results::add(const LevelKey& level, Best result) {
    const Owner owner = level.game.empty() ? Owner() : Owner(level.game, level.likeness);
    const auto [place, is_new] = by_id_[level.id].try_emplace(owner, result);
    const Best before = place->second;
    place->second = better_of(before, result);
    return is_new || place->second != before;
}

bool Results::merge(const Results& other) {
    bool improved = false;
    for (const auto& [id, results] : other.by_id_) {
        for (const auto& [owner, result] : results) {
            if (add({id, owner.first, owner.second}, result)) improved = true;
        }
    }
    return improved;
}

tl::expected<void, FileError> Results::read(std::string bytes, std::string_view source) {
    const auto read_all = [this](const Data& root, Findings& findings) {
        MapReader reader(root, "the progress", findings);
        read_format(reader, FileKind::progress);
        for (const Data& data : reader.take_list("levels")) {
            Findings in_entry;
            MapReader entry(data, "a result", in_entry);
            LevelKey level;
            Best best;
            entry.read("id", level.id);
            entry.read("stars", best.stars, {1, 3});
            entry.read("ticks", best.ticks, {0, max_tick});
            // In a file of version 0.1.0 these two keys may hold anything.
            const auto text_under = [&](std::string_view key) {
                const Data* value = entry.take(key);
                const auto* text = value != nullptr ? value->as<std::string>() : nullptr;
                return text != nullptr ? *text : std::string();
            };
            level.likeness = text_under("likeness");
            if (!level.likeness.empty()) level.game = text_under("game");
            if (!in_entry.error && best.stars > 0) add(level, best);
            if (!findings.error) findings.error = in_entry.error;
        }
        return true;
    };
    std::vector<FileError> warnings;
    return read_document(std::move(bytes), source, warnings, read_all).map([](bool) {});
}

std::string Results::text() const {
    Data::List all;
    for (const auto& [id, results] : by_id_) {
        for (const auto& [owner, result] : results)
            all.push_back(result_data({id, owner.first, owner.second}, result));
    }
    return progress_text(all);
}

std::vector<std::string> Results::separate_texts() const {
    std::vector<std::string> texts;
    for (const auto& [id, results] : by_id_) {
        for (const auto& [owner, result] : results)
            texts.push_back(progress_text({result_data({id, owner.first, owner.second}, result)}));
    }
    return texts;
}

}  // namespace moonbeam
