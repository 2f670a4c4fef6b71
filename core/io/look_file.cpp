#include "core/io/look_file.hpp"

#include <fmt/core.h>

#include "core/io/document_file.hpp"
#include "core/io/to_data.hpp"
#include "core/level/scenery.hpp"

namespace moonbeam {
namespace {

template <class Holder>
Holder with_paths_changed(Holder holder, const std::filesystem::path& file,
                          void (PictureFolder::*change)(std::string&) const) {
    const PictureFolder folder(file);
    change_pictures(holder, [&](std::string& path) { (folder.*change)(path); });
    return holder;
}

}  // namespace

ThemeChoice read_theme(MapReader& reader) {
    ThemeChoice theme;
    reader.read_if_it_fits("theme", [&](const Data& data, Findings& findings) {
        const bool is_name = data.as<std::string>() != nullptr;
        const Data record = is_name ? Data{Data::Map{{"theme", data}}, data.line} : data;
        MapReader fields(record, "\"theme\"", findings);
        ThemeChoice read;
        if (is_name) fields.read("theme", read.base);
        fields.read_fields(read, ThemeChoice::fields());
        read.unknown_keys = fields.unknown_keys();
        if (!findings.error) theme = read;
    });
    return theme;
}

std::vector<Layer> read_layers(MapReader& reader) {
    std::vector<Layer> layers;
    reader.read_if_it_fits("layers", [&](const Data& data, Findings& findings) {
        const auto* list = data.as<Data::List>();
        if (list == nullptr || list->size() > max_layers) {
            findings.error = {fmt::format("\"layers\" needs a list of at most {}", max_layers), data.line};
            return;
        }
        for (const Data& entry : *list) {
            MapReader fields(entry, "a layer", findings);
            Layer layer;
            fields.require("name");
            fields.read_fields(layer, Layer::fields());
            layer.unknown_keys = fields.unknown_keys();
            if (std::ranges::count(layers, layer.name, &Layer::name) > 0)
                fields.fail("name", fmt::format("two layers are called \"{}\"", shortened(layer.name, 40)));
            layers.push_back(std::move(layer));
        }
        if (findings.error) layers.clear();
    });
    return layers;
}

void put_theme(Data::Map& map, const ThemeChoice& theme) {
    if (theme == ThemeChoice{}) return;
    if (theme == ThemeChoice{theme.base}) return put(map, "theme", theme.base);
    Data::Map fields;
    put_fields(fields, theme, ThemeChoice::fields());
    put_unknown_keys(fields, theme.unknown_keys);
    map.push_back({"theme", {std::move(fields)}});
}

void put_layers(Data::Map& map, std::span<const Layer> layers) {
    Data::List list;
    for (const Layer& layer : layers) {
        Data::Map fields;
        put_fields(fields, layer, Layer::fields(), 1);
        put_unknown_keys(fields, layer.unknown_keys);
        list.push_back({std::move(fields)});
    }
    if (!list.empty()) map.push_back({"layers", {std::move(list)}});
}

PictureFolder::PictureFolder(const std::filesystem::path& file) {
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(
        std::filesystem::absolute(file.empty() ? "level" : file, error), error);
    folder_ = (real.parent_path() / "").generic_string();
}

void PictureFolder::make_absolute(std::string& path) const {
    if (!std::filesystem::path(path).is_absolute()) path.insert(0, folder_);
}

void PictureFolder::make_relative(std::string& path) const {
    // "levels/../art" would stop working once that folder is renamed.
    const auto makes_a_detour = [&] {
        return path.find("/../", path.find_first_not_of("./", folder_.size())) != std::string::npos;
    };
    if (path.starts_with(folder_) && !makes_a_detour()) {
        path.erase(0, folder_.size());
    } else if (const std::filesystem::path whole(path); whole.is_absolute()) {
        std::error_code error;
        const std::filesystem::path folder = std::filesystem::weakly_canonical(whole.parent_path(), error);
        if (!error) path = (folder / whole.filename()).lexically_proximate(folder_).generic_string();
    }
}

Level as_read_from(Level level, const std::filesystem::path& file) {
    return with_paths_changed(std::move(level), file, &PictureFolder::make_absolute);
}

std::vector<Prefab> as_read_from(std::vector<Prefab> prefabs, const std::filesystem::path& file) {
    return with_paths_changed(std::move(prefabs), file, &PictureFolder::make_absolute);
}

Level as_written_to(Level level, const std::filesystem::path& file) {
    return with_paths_changed(std::move(level), file, &PictureFolder::make_relative);
}

std::vector<Prefab> as_written_to(std::vector<Prefab> prefabs, const std::filesystem::path& file) {
    return with_paths_changed(std::move(prefabs), file, &PictureFolder::make_relative);
}

}  // namespace moonbeam
