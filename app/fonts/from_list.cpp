// For the systems that have no Fontconfig.

#include "app/fonts/font_faces.hpp"
#include "core/system/process.hpp"

namespace moonbeam {

std::vector<FontFace> font_faces(FontWeight weight) {
    // app/packaging/fonts.cmake puts these beside the program.
    const std::filesystem::path own = program_folder() / "fonts";
    std::vector<std::filesystem::path> files{
        own / (weight == FontWeight::semibold ? "Inter-SemiBold.otf" : "Inter-Regular.otf"),
        own / "DejaVuSans.ttf", own / "wqy-microhei.ttc"};
    // A build from source has none of those, and the system's own serve.
#if defined(_WIN32)
    files.insert(files.end(), {"C:/Windows/Fonts/segoeui.ttf", "C:/Windows/Fonts/seguisym.ttf",
                               "C:/Windows/Fonts/msyh.ttc"});
#elif defined(__APPLE__)
    files.insert(files.end(), {"/System/Library/Fonts/Helvetica.ttc",
                               "/System/Library/Fonts/Supplemental/Arial Unicode.ttf"});
#endif
    std::vector<FontFace> faces;
    faces.reserve(files.size());
    for (const std::filesystem::path& file : files) {
        faces.push_back({file, 0, [file](char32_t character) {
                             FT_Face face = open_font(file, 0);
                             return face != nullptr && FT_Get_Char_Index(face, character) != 0;
                         }});
    }
    return faces;
}

}  // namespace moonbeam
