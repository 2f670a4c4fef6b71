#include "app/desktop/fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <imgui_freetype.h>

#include <memory>

#include "core/io/files.hpp"
#include "editor/ui/toolkit/style.hpp"

namespace moonbeam::desktop {
namespace {

struct FaceCharacters {
    Fonts::Face face;
    std::vector<ImWchar> ranges;  ///< First and last of each range, and a closing zero, as ImGui takes them.
};

// Goes down the system's list of substitutes for Inter; each takes the characters that none before it has.
std::vector<FaceCharacters> share_out(std::set<char32_t> characters, bool bold) {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(bold ? "Inter,sans-serif:semibold"
                                                          : "Inter,sans-serif:regular")),
        FcPatternDestroy);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result = FcResultMatch;
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts(
        FcFontSort(nullptr, pattern.get(), FcTrue, nullptr, &result), FcFontSetDestroy);

    std::vector<FaceCharacters> shares;
    for (int i = 0; fonts && i < fonts->nfont; ++i) {
        FcChar8* file = nullptr;
        FcCharSet* has = nullptr;
        FcBool outline = FcFalse;
        FaceCharacters share;
        FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &file);
        FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &has);
        FcPatternGetBool(fonts->fonts[i], FC_OUTLINE, 0, &outline);
        FcPatternGetInteger(fonts->fonts[i], FC_INDEX, 0, &share.face.index);
        if (file == nullptr || has == nullptr || outline == FcFalse) continue;
        share.face.file = reinterpret_cast<const char*>(file);
        std::erase_if(characters, [&](char32_t character) {
            if (FcCharSetHasChar(has, character) == FcFalse) return false;
            share.ranges.insert(share.ranges.end(), 2, static_cast<ImWchar>(character));
            return true;
        });
        share.ranges.push_back(0);
        if (share.ranges.size() > 1) shares.push_back(std::move(share));
    }
    return shares;
}

}  // namespace

void Fonts::add_font(ImFontAtlas& atlas, float size, bool bold, const std::set<char32_t>& characters) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.SizePixels = size;
    for (FaceCharacters& share : share_out(characters, bold)) {
        std::string& bytes = files_[share.face.file];
        if (bytes.empty()) bytes = read_file(share.face.file).value_or("");
        if (bytes.empty()) continue;
        config.FontNo = share.face.index;
        atlas.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()), size, &config,
                                   ranges_.emplace_back(std::move(share.ranges)).data());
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
    add_font(atlas, static_cast<float>(std::round(ui::body_font_size * scale)), false, characters);
    add_font(atlas, static_cast<float>(std::round(ui::heading_font_size * scale)), true, characters);
    atlas.Build();
}

}  // namespace moonbeam::desktop
