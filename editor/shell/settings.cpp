#include "editor/shell/settings.hpp"

#include "core/io/json.hpp"
#include "core/io/map_reader.hpp"
#include "core/io/to_data.hpp"
#include "core/system/files.hpp"

namespace moonbeam::editor {

LoadedSettings load_settings(const std::filesystem::path& file) {
    std::error_code error;
    if (!std::filesystem::exists(file, error)) return {};
    Settings settings;
    Findings findings;
    if (const auto json = read_file(file).and_then(parse_json)) {
        MapReader(json->root, "the settings", findings).read_fields(settings, Settings::fields());
    } else {
        findings.error = json.error();
    }
    std::erase(settings.recent_files, "");
    if (findings.error) findings.error->file = file.string();
    return {settings, findings.error};
}

tl::expected<void, FileError> save_settings(const Settings& settings, const std::filesystem::path& file) {
    Data::Map map;
    put(map, "version", 1);
    put_fields(map, settings, Settings::fields());
    std::error_code error;
    std::filesystem::create_directories(file.parent_path(), error);
    return write_file(file, json_page(map, {"recent_files"}));
}

}  // namespace moonbeam::editor
