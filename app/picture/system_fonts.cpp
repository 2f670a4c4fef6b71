#include "app/picture/system_fonts.hpp"

namespace moonbeam {

SystemFonts::SystemFonts(FontWeight weight) {
    const char* name =
        weight == FontWeight::semibold ? "Inter,sans-serif:semibold" : "Inter,sans-serif:regular";
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name)), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultMatch;
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts(
        FcFontSort(nullptr, wanted.get(), FcTrue, nullptr, &result), FcFontSetDestroy);

    for (int i = 0; fonts && i < fonts->nfont; ++i) {
        Pattern pattern(FcFontRenderPrepare(nullptr, wanted.get(), fonts->fonts[i]), FcPatternDestroy);
        if (!pattern) continue;
        FcChar8* file = nullptr;
        FcCharSet* characters = nullptr;
        FcBool outline = FcFalse;
        int index = 0;
        FcPatternGetString(pattern.get(), FC_FILE, 0, &file);
        FcPatternGetCharSet(pattern.get(), FC_CHARSET, 0, &characters);
        FcPatternGetBool(pattern.get(), FC_OUTLINE, 0, &outline);
        FcPatternGetInteger(pattern.get(), FC_INDEX, 0, &index);
        if (file != nullptr && characters != nullptr && outline != FcFalse)
            faces_.push_back({reinterpret_cast<const char*>(file), index, std::move(pattern), characters});
    }
}

std::optional<std::size_t> SystemFonts::face_for(char32_t character) const {
    for (std::size_t i = 0; i < faces_.size(); ++i) {
        if (FcCharSetHasChar(faces_[i].characters, character) != FcFalse) return i;
    }
    return std::nullopt;
}

}  // namespace moonbeam
