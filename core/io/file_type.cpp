#include "core/io/file_type.hpp"

#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "core/io/text.hpp"
#include "core/system/files.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

struct TypeMark {
    std::string_view text;
    FileType type;
};

constexpr std::array<TypeMark, 9> first_bytes{{{"\x89PNG", FileType::png},
                                               {"\xFF\xD8\xFF", FileType::jpeg},
                                               {"GIF87a", FileType::gif},
                                               {"GIF89a", FileType::gif},
                                               {"%PDF-", FileType::pdf},
                                               {"{\\rtf", FileType::rich_text},
                                               {"PK\x03\x04", FileType::zip},
                                               {"PK\x05\x06", FileType::zip},
                                               {"\x1F\x8B", FileType::gzip}}};
constexpr std::array<TypeMark, 5> xml_roots{{{"map", FileType::tiled_map_xml},
                                             {"tileset", FileType::tiled_tileset},
                                             {"template", FileType::tiled_template},
                                             {"html", FileType::web_page},
                                             {"svg", FileType::svg}}};
constexpr std::array<TypeMark, 6> moonbeam_formats{{{"moonbeam-level", FileType::level},
                                                    {"moonbeam-capture", FileType::capture},
                                                    {"moonbeam-pack", FileType::pack},
                                                    {"moonbeam-replay", FileType::replay},
                                                    {"moonbeam-progress", FileType::progress},
                                                    {"moonbeam-playtest", FileType::playtest}}};

FileType type_marked(std::span<const TypeMark> marks, std::string_view text, FileType otherwise) {
    for (const TypeMark& mark : marks) {
        if (mark.text == text) return mark.type;
    }
    return otherwise;
}

// By the root element, which follows any declarations and comments.
FileType type_of_xml(std::string_view text) {
    for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at)) {
        const std::string_view tag = text.substr(++at);
        if (tag.starts_with("!--")) {
            at = text.find("-->", at);
        } else if (lower_case(tag.substr(0, 13)) == "!doctype html") {
            return FileType::web_page;
        } else if (!tag.starts_with('?') && !tag.starts_with('!')) {
            return type_marked(xml_roots, tag.substr(0, tag.find_first_of(" \t\r\n/>")), FileType::other_xml);
        }
    }
    return FileType::other_xml;
}

// Listens to the JSON parser for the top-level keys, and stops it at a "format" of Moonbeam's.
class TopLevelKeys {
public:
    FileType type() const {
        if (format_ != FileType::unknown) return format_;
        if (has("objs")) return FileType::ray_optics_scene;
        if (has("layers") && (type_ == "map" || has("tilewidth") || has("orientation")))
            return FileType::tiled_map_json;
        if (type_ == "tileset" || (has("tilecount") && has("tilewidth"))) return FileType::tiled_tileset;
        if (type_ == "template") return FileType::tiled_template;
        if (type_ == "world") return FileType::tiled_world;
        if (has("extensionsPath") && has("folders")) return FileType::tiled_project;
        if (has("jsonVersion") && has("defs")) return FileType::ldtk_project;
        return FileType::unknown;
    }

    // The parser's events. False stops it.
    bool null() { return true; }
    bool boolean(bool /*value*/) { return true; }
    bool number_integer(std::int64_t /*value*/) { return true; }
    bool number_unsigned(std::uint64_t /*value*/) { return true; }
    bool number_float(double /*value*/, const std::string& /*text*/) { return true; }
    bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool string(std::string& text) {
        if (depth_ == 1 && key_ == "type") type_ = text;
        if (depth_ == 1 && key_ == "format") format_ = type_marked(moonbeam_formats, text, FileType::unknown);
        return format_ == FileType::unknown;
    }
    bool key(std::string& key) {
        stop_if_asked();
        if (depth_ != 1) return true;
        key_ = key;
        if (keys_.size() < most_keys) keys_.insert(key);
        return true;
    }
    bool start_array(std::size_t /*size*/) {
        stop_if_asked();
        return ++depth_ < deepest;
    }
    bool start_object(std::size_t /*size*/) { return ++depth_ < deepest; }
    bool end_array() { return --depth_ > 0; }
    bool end_object() { return --depth_ > 0; }
    bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                     const nlohmann::json::exception& /*error*/) {
        return false;
    }

private:
    // Far beyond any real file; they bound the memory.
    static constexpr std::size_t most_keys = 1000;
    static constexpr std::size_t deepest = 1000;

    bool has(std::string_view key) const { return keys_.find(key) != keys_.end(); }

    std::set<std::string, std::less<>> keys_;
    std::string key_;
    std::string type_;
    FileType format_ = FileType::unknown;
    std::size_t depth_ = 0;
};

FileType type_of_text(std::string_view text) {
    const std::size_t first =
        text.find_first_not_of(" \t\r\n\xEF\xBB\xBF");  // The last three: a byte order mark.
    if (first == std::string_view::npos) return FileType::unknown;
    text.remove_prefix(first);
    if (text.starts_with('<')) return type_of_xml(text);
    TopLevelKeys keys;
    nlohmann::json::sax_parse(text.begin(), text.end(), &keys, nlohmann::json::input_format_t::json,
                              /*strict=*/false, /*ignore_comments=*/true);
    return keys.type();
}

// A capture may be far larger than any file that is read whole, and its first line tells.
bool starts_like_a_capture(const std::filesystem::path& path) {
    constexpr std::size_t head_size = 4096;
    return type_of_bytes(start_of_file(path, head_size)) == FileType::capture;
}

}  // namespace

std::string ending_of(const std::filesystem::path& path) {
    return lower_case(path.extension().string());
}

std::string start_of_file(const std::filesystem::path& path, std::size_t most) {
    std::error_code error;
    if (is_standard_input(path) || !std::filesystem::is_regular_file(path, error)) return {};
    std::string start(most, '\0');
    start.resize(
        FileStream::open(path).and_then([&](FileStream&& file) { return file.read(start); }).value_or(0));
    return start;
}

FileType type_of_bytes(std::string_view bytes) {
    for (const TypeMark& mark : first_bytes) {
        if (bytes.starts_with(mark.text)) return mark.type;
    }
    if (bytes.starts_with("RIFF") && bytes.find("WEBP") == 8) return FileType::webp;
    // Other text is spared the copy.
    return is_wide_text(bytes) ? type_of_text(decode_text(std::string(bytes)).value_or(""))
                               : type_of_text(bytes);
}

FileType type_of_file(const std::filesystem::path& path) {
    std::error_code error;
    if (!is_standard_input(path) && !std::filesystem::is_regular_file(path, error)) return FileType::unknown;
    if (starts_like_a_capture(path)) return FileType::capture;
    return read_file(path).map(type_of_bytes).value_or(FileType::unknown);
}

std::string_view format_of(FileType type) {
    return std::ranges::find(moonbeam_formats, type, &TypeMark::type)->text;
}

std::string_view describe(FileType type) {
    switch (type) {
        case FileType::unknown: break;
        case FileType::level: return "a Moonbeam level";
        case FileType::pack: return "a Moonbeam pack";
        case FileType::replay: return "a Moonbeam replay";
        case FileType::progress: return "a Moonbeam progress file";
        case FileType::playtest: return "a Moonbeam playtest file";
        case FileType::capture: return "a Moonbeam capture";
        case FileType::tiled_map_xml:
        case FileType::tiled_map_json: return "a Tiled map";
        case FileType::ray_optics_scene: return "a Ray Optics scene";
        case FileType::tiled_tileset: return "a Tiled tileset";
        case FileType::tiled_template: return "a Tiled object template";
        case FileType::tiled_project: return "a Tiled project";
        case FileType::tiled_world: return "a Tiled world";
        case FileType::ldtk_project: return "an LDtk project";
        case FileType::web_page: return "a web page";
        case FileType::svg: return "an SVG picture";
        case FileType::other_xml: return "an XML file";
        case FileType::png: return "a PNG picture";
        case FileType::jpeg: return "a JPEG picture";
        case FileType::gif: return "a GIF picture";
        case FileType::webp: return "a WebP picture";
        case FileType::pdf: return "a PDF document";
        case FileType::rich_text: return "a rich text document";
        case FileType::zip: return "a ZIP archive";
        case FileType::gzip: return "a gzip archive";
    }
    return "a file of an unknown kind";
}

bool is_importable(FileType type) {
    return type == FileType::tiled_map_xml || type == FileType::tiled_map_json ||
           type == FileType::ray_optics_scene;
}

bool is_foreign(FileType type) {
    return type != FileType::unknown && type != FileType::level && type != FileType::pack &&
           type != FileType::replay && type != FileType::progress;
}

}  // namespace moonbeam
