#include "app/fonts/font_faces.hpp"

#include <map>
#include <mutex>

#include "core/system/files.hpp"

namespace moonbeam {
namespace {

struct FontShelf {
    FontShelf() { FT_Init_FreeType(&library); }

    std::recursive_mutex mutex;  // A report is painted in the background.
    FT_Library library = nullptr;
    std::map<std::filesystem::path, std::string> files;
    std::map<std::pair<std::filesystem::path, int>, FT_Face> faces;
};

FontShelf& font_shelf() {
    static auto* const shelf = new FontShelf;
    return *shelf;
}

}  // namespace

std::string& font_bytes(const std::filesystem::path& file) {
    const std::lock_guard lock(font_shelf().mutex);
    const auto [entry, is_new] = font_shelf().files.try_emplace(file);
    if (is_new) entry->second = read_file(file).value_or("");
    return entry->second;
}

FT_Face open_font(const std::filesystem::path& file, int index) {
    const std::lock_guard lock(font_shelf().mutex);
    const auto [entry, is_new] = font_shelf().faces.try_emplace({file, index});
    const std::string& bytes = font_bytes(file);
    if (is_new && !bytes.empty())
        FT_New_Memory_Face(font_shelf().library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), index, &entry->second);
    return entry->second;
}

}  // namespace moonbeam
