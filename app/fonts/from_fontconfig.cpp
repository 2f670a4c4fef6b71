#include <fontconfig/fontconfig.h>

#include <memory>

#include "app/fonts/font_faces.hpp"

namespace moonbeam {

std::vector<FontFace> font_faces(FontWeight weight) {
    const char* name =
        weight == FontWeight::semibold ? "Inter,sans-serif:semibold" : "Inter,sans-serif:regular";
    const std::shared_ptr<FcPattern> wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name)),
                                            FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultMatch;
    FcFontSet* sorted = FcFontSort(nullptr, wanted.get(), FcTrue, nullptr, &result);
    if (sorted == nullptr) return {};
    // It owns the sets of characters, so each face keeps it.
    const std::shared_ptr<FcFontSet> fonts(sorted, FcFontSetDestroy);

    std::vector<FontFace> faces;
    for (int i = 0; i < fonts->nfont; ++i) {
        FcChar8* file = nullptr;
        FcCharSet* characters = nullptr;
        FcBool outline = FcFalse;
        int index = 0;
        FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &file);
        FcPatternGetCharSet(fonts->fonts[i], FC_CHARSET, 0, &characters);
        FcPatternGetBool(fonts->fonts[i], FC_OUTLINE, 0, &outline);
        FcPatternGetInteger(fonts->fonts[i], FC_INDEX, 0, &index);
        if (file == nullptr || characters == nullptr || outline == FcFalse) continue;
        faces.push_back({reinterpret_cast<const char*>(file), index, [fonts, characters](char32_t character) {
                             return FcCharSetHasChar(characters, character) != FcFalse;
                         }});
    }
    return faces;
}

}  // namespace moonbeam
