#include "core/io/map_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/io/json.hpp"
#include "core/io/text.hpp"

namespace moonbeam {
namespace {

constexpr std::size_t most_warnings = 1000;

std::string excerpt_of(const Data& data) {
    return shortened(json_text(data), 40);
}

}  // namespace

void Findings::warn(FileError warning) {
    if (warnings.size() < most_warnings) warnings.push_back(std::move(warning));
}

MapReader::MapReader(const Data& data, std::string_view what, Findings& findings, std::string object)
    : map_(data.as<Data::Map>()), line_(data.line), findings_(findings), object_(std::move(object)) {
    if (map_ != nullptr) return;
    static const Data::Map empty;
    map_ = &empty;
    fail({}, fmt::format("{} must be a JSON object in {{ }}, not {}", what, excerpt_of(data)));
}

const Data* MapReader::take(std::string_view key) {
    known_.push_back(key);
    return find_entry(*map_, key);
}

const Data* MapReader::require(std::string_view key) {
    const Data* data = take(key);
    if (data == nullptr) fail(key, fmt::format("\"{}\" is missing", key));
    return data;
}

const Data::List& MapReader::take_list(std::string_view key) {
    static const Data::List empty;
    const Data* data = take(key);
    if (data == nullptr) return empty;
    if (const auto* list = data->as<Data::List>()) return *list;
    reject(*data, {key, {}}, "a list");
    return empty;
}

void MapReader::read_if_it_fits(std::string_view key,
                                const std::function<void(const Data&, Findings&)>& read) {
    const Data* data = take(key);
    if (data == nullptr) return;
    Findings own;
    read(*data, own);
    if (own.error) {
        misfits_.push_back(key);
        own.warnings = {{fmt::format(R"(the key "{}" is kept but has no effect: {})", key, own.error->cause),
                         own.error->line, own.error->object.empty() ? object_ : own.error->object}};
    }
    for (FileError& warning : own.warnings) findings_.warn(std::move(warning));
}

Data::Map MapReader::unknown_keys() {
    Data::Map unknown;
    for (const DataEntry& entry : *map_) {
        if (std::ranges::find(misfits_, entry.key) != misfits_.end()) unknown.push_back(entry);
        if (std::ranges::find(known_, entry.key) != known_.end()) continue;
        unknown.push_back(entry);
        if (findings_.warnings.size() >= most_warnings || entry.key == "$schema") continue;
        findings_.warnings.push_back(
            {fmt::format(R"(unknown key "{}" is kept but has no effect; the nearest known key is "{}")",
                         shortened(entry.key, 40), nearest_word(entry.key, known_)),
             entry.data.line, object_});
    }
    return unknown;
}

void MapReader::fail(std::string_view key, std::string cause) {
    const Data* data = find_entry(*map_, key);
    if (!findings_.error) findings_.error = {std::move(cause), data != nullptr ? data->line : line_, object_};
}

void MapReader::reject(const Data& data, const Slot& slot, std::string_view expected) {
    if (findings_.error) return;
    findings_.error = {fmt::format("\"{}\" needs {}, not {}", slot.key, expected, excerpt_of(data)),
                       data.line, object_};
}

void MapReader::convert(const Data& data, const Slot& slot, bool& value) {
    if (data.as<bool>() == nullptr) return reject(data, slot, "true or false");
    value = *data.as<bool>();
}

void MapReader::convert(const Data& data, const Slot& slot, double& value) {
    const auto* number = data.as<Data::Number>();
    if (number == nullptr) return reject(data, slot, "a number");
    // The parser has refused overflow, so what cannot be converted is too close to zero to tell from it.
    const double read = parse_number(number->text).value_or(0);
    if (read < slot.range.min || read > slot.range.max) {
        return reject(data, slot, fmt::format("a number from {} to {}", slot.range.min, slot.range.max));
    }
    value = read;
}

void MapReader::convert(const Data& data, const Slot& slot, std::int64_t& value) {
    double read = 0;
    convert(data, slot, read);
    if (read != std::floor(read)) return reject(data, slot, "a whole number");
    value = static_cast<std::int64_t>(read);
}

void MapReader::convert(const Data& data, const Slot& slot, std::string& value) {
    if (data.as<std::string>() == nullptr) return reject(data, slot, "text in quotes");
    value = *data.as<std::string>();
}

void MapReader::convert(const Data& data, const Slot& slot, Vec2& value) {
    const auto* pair = data.as<Data::List>();
    if (pair == nullptr || pair->size() != 2) return reject(data, slot, "two numbers, as in [10, 20]");
    convert(pair->front(), slot, value.x);
    convert(pair->back(), slot, value.y);
}

void MapReader::reject_short_holes(const Data& data, const Slot& slot, const Holes& holes) {
    if (std::ranges::any_of(holes, [](const auto& hole) { return hole.size() < fewest_points_of_a_polygon; }))
        reject(data, slot, fmt::format("polygons of at least {} points", fewest_points_of_a_polygon));
}

std::optional<std::size_t> MapReader::pick(const Data& data, const Slot& slot,
                                           std::span<const std::string_view> names) {
    const auto found = std::ranges::find(
        names, data.as<std::string>() != nullptr ? lower_case(*data.as<std::string>()) : "");
    if (found != names.end()) return found - names.begin();
    reject(data, slot, fmt::format("one of {}", fmt::join(names, ", ")));
    return std::nullopt;
}

}  // namespace moonbeam
