#include "core/io/exchange/import_log.hpp"

#include <fmt/core.h>

#include "core/io/document_file.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {

void ImportLog::note(std::uint32_t line, std::string cause, std::string object) {
    constexpr std::size_t most_notes = 1000;
    std::pair key{cause, object};
    if (const auto known = entry_of_.find(key); known != entry_of_.end()) {
        ++entries_[known->second].count;
    } else if (entries_.size() < most_notes) {
        entry_of_.emplace(std::move(key), entries_.size());
        entries_.push_back({{std::move(cause), line, std::move(object)}});
    } else {
        ++unlisted_;
    }
}

std::vector<FileError> ImportLog::notes() const {
    std::vector<FileError> notes;
    for (const Entry& entry : entries_) {
        notes.push_back(entry.note);
        if (entry.count > 1) notes.back().cause += fmt::format(" ({} times)", entry.count);
    }
    if (unlisted_ > 0) notes.push_back({"left out " + count_of(unlisted_, "further note")});
    return notes;
}

void ImportLog::skip_tile_layer(std::uint32_t line, const std::string& name) {
    if (!name.empty()) skipped_tile_layers_.push_back(name);
    note(
        line,
        "skipped the tile layer " + in_quotes(name) +
            R"(; to get it as walls, call it "walls" in Tiled, or give its name to the command "moonbeam import --walls")");
}

void ImportLog::refuse(std::uint32_t line, std::string cause) {
    if (!refusal_) refusal_ = {std::move(cause), line};
}

void ImportLog::count_object(const Object& object, std::uint32_t line) {
    stop_if_asked();
    if (++objects_ > max_objects)
        refuse(line, fmt::format("it makes more than the limit of {} objects", max_objects));
    if (const auto* path = std::get_if<PathShape>(&object.shape)) count_points(path->point_count(), line);
}

void ImportLog::count_points(std::size_t points, std::uint32_t line) {
    points_ += points;
    if (points_ > max_imported_points)
        refuse(line, fmt::format("it makes more than the limit of {} points", max_imported_points));
}

void ImportLog::count_inherited_bytes(std::size_t bytes, std::uint32_t line) {
    inherited_bytes_ += bytes;
    if (inherited_bytes_ > max_inherited_bytes)
        refuse(line, fmt::format("its objects inherit more than the limit of {} MiB from tiles and templates",
                                 max_inherited_bytes >> 20U));
}

void ImportLog::add_if_valid(Level& level, const Object& object, std::uint32_t line) {
    Findings findings;
    Object reread = read_object(object_data(object), findings);
    if (findings.error) return note(line, "skipped it: " + findings.error->cause, object.id);
    for (const FileError& warning : findings.warnings) note(line, warning.cause, object.id);
    reread.copy = object.copy;
    level.objects.add(std::move(reread));
}

std::string moved_note(Vec2 shift, Vec2 level_size) {
    // Adding zero turns -0 into 0.
    return fmt::format("moved everything by ({}, {}), into a level of {} by {}", shift.x + 0.0, shift.y + 0.0,
                       level_size.x, level_size.y);
}

}  // namespace moonbeam
