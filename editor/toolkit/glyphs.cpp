#include "editor/toolkit/glyphs.hpp"

#include "core/io/text.hpp"

namespace moonbeam::ui {

Glyphs::Glyphs() {
    for (char32_t character = 0x20; character <= 0xFF; ++character) want(character);
    want("…•–→αβ\uFFFD");
}

void Glyphs::want(char32_t character) {
    // Debian builds ImGui with 16-bit characters.
    const bool drawable = character >= 0x20 && character <= 0xFFFF && (character < 0x7F || character >= 0xA0);
    if (drawable && wanted_.insert(character).second) grown_ = true;
}

void Glyphs::want(std::string_view text) {
    while (!text.empty()) {
        if (const char32_t character = take_character(text).value_or(0); character > 0xFF) want(character);
    }
}

Glyphs& glyphs() {
    static Glyphs all;
    return all;
}

}  // namespace moonbeam::ui
