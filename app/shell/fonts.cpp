#include "app/shell/fonts.hpp"

#include <imgui_freetype.h>

#include <map>

#include "editor/toolkit/style.hpp"

namespace moonbeam::shell {

void Fonts::add_font(ImFontAtlas& atlas, float size, FontWeight weight,
                     const std::set<char32_t>& characters) {
    const std::vector<FontFace> faces = font_faces(weight);
    // ImGui takes the first and the last character of each range, and a closing zero.
    std::map<std::size_t, std::vector<ImWchar>> ranges_of_face;
    for (const char32_t character : characters) {
        if (const std::optional<std::size_t> face = face_for(faces, character)) {
            std::vector<ImWchar>& ranges = ranges_of_face[*face];
            ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
        }
    }
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.SizePixels = size;
    for (auto& [index, ranges] : ranges_of_face) {
        const FontFace& face = faces[index];
        std::string& bytes = font_bytes(face.file);
        if (bytes.empty()) continue;
        ranges.push_back(0);
        config.FontNo = face.index;
        atlas.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), size, &config,
                                   ranges_.emplace_back(std::move(ranges)).data());
        config.MergeMode = true;
    }
    if (config.MergeMode) return;
    config = {};
    config.SizePixels = size;
    atlas.AddFontDefault(&config);
}

void Fonts::build(ImFontAtlas& atlas, double scale, const std::set<char32_t>& characters) {
    atlas.Clear();
    ranges_.clear();
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    add_font(atlas, static_cast<float>(std::round(ui::body_font_size * scale)), FontWeight::regular,
             characters);
    add_font(atlas, static_cast<float>(std::round(ui::heading_font_size * scale)), FontWeight::semibold,
             characters);
    atlas.Build();
}

}  // namespace moonbeam::shell
