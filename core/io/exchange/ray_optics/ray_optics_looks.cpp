#include "core/io/exchange/ray_optics/ray_optics_looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/io/json.hpp"
#include "core/io/text.hpp"
#include "core/io/to_data.hpp"

namespace moonbeam {
namespace {

// They hold no choice of the author's. Modules count only where an object uses one.
constexpr std::array<std::string_view, 4> bookkeeping_keys{"modules", "importedFromBeta", "defBy", "notDone"};

// That program's defaults.
constexpr std::string_view usual_scene_looks = R"({
    "width": 1500, "height": 900, "origin": {"x": 0, "y": 0}, "scale": 1, "lengthScale": 1, "theme": {},
    "mode": "rays", "observer": null, "rayModeDensity": 0.1, "imageModeDensity": 1, "colorMode": "default",
    "showRayArrows": false, "showGrid": false, "gridSize": 20, "snapToGrid": false, "lockObjs": false,
    "randomSeed": null, "symbolicBodyMerging": false})";
constexpr std::string_view usual_object_looks = R"({
    "brightness": 0.5, "lambert": false, "font": "Serif", "fontSize": 24, "fontStyle": "Normal",
    "smallCaps": false, "irradMap": false, "binSize": 1, "locked": false})";
constexpr double usual_brightness_of_ray = 1;

// However its numbers are spelled, and in whatever order its keys are.
bool is_usual_setting(const Data& value, const Data& usual) {
    if (value.as<Data::Number>() != nullptr && usual.as<Data::Number>() != nullptr)
        return parse_number(value.as<Data::Number>()->text) == parse_number(usual.as<Data::Number>()->text);
    if (value.as<Data::Map>() == nullptr || usual.as<Data::Map>() == nullptr)
        return value.is_null() || value == usual;
    return std::ranges::all_of(*value.as<Data::Map>(), [&](const DataEntry& entry) {
        const Data* member = find_entry(*usual.as<Data::Map>(), entry.key);
        return member != nullptr && is_usual_setting(entry.data, *member);
    });
}

}  // namespace

bool SkippedLooks::take(std::string_view type, std::string_view key, const Data& value) {
    static const Data of_scene = parse_json(std::string(usual_scene_looks)).value().root;
    static const Data of_object = parse_json(std::string(usual_object_looks)).value().root;
    const Data* usual = find_entry(*(type.empty() ? of_scene : of_object).as<Data::Map>(), key);
    if (usual == nullptr) return std::ranges::count(bookkeeping_keys, key) > 0;
    const bool is_of_ray = type == "SingleRay" && key == "brightness";
    if (!is_usual_setting(value, is_of_ray ? to_data(usual_brightness_of_ray) : *usual))
        changed_.insert(in_quotes(key));
    return true;
}

void SkippedLooks::report(std::uint32_t line, ImportLog& log) const {
    if (changed_.empty()) return;
    log.note(line, fmt::format("skipped settings for the view, fonts or brightness: {}",
                               fmt::join(changed_, ", ")));
}

}  // namespace moonbeam
