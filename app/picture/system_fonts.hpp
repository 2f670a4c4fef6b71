#pragma once

#include <fontconfig/fontconfig.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace moonbeam {

enum class FontWeight : std::uint8_t { regular, semibold };

/// Inter, and after it the system's substitutes in order. The window and the pictures both choose from these.
class SystemFonts {
public:
    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

    struct Face {
        std::filesystem::path file;
        int index = 0;  ///< Within the file.
        Pattern pattern;
        const FcCharSet* characters = nullptr;  ///< Owned by `pattern`.
    };

    explicit SystemFonts(FontWeight weight);

    const std::vector<Face>& faces() const { return faces_; }
    /// The first of the faces that has `character`.
    std::optional<std::size_t> face_for(char32_t character) const;

private:
    std::vector<Face> faces_;
};

}  // namespace moonbeam
