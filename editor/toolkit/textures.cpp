#include "editor/toolkit/textures.hpp"

namespace moonbeam::ui {

ImTextureID Textures::of(const PictureFill& fill) {
    if (!upload) return ImGui::GetIO().Fonts->TexID;
    for (const Entry& entry : entries_) {
        if (entry.repeats == fill.repeats && entry.picture.lock() == fill.picture) return entry.texture;
    }
    return entries_.emplace_back(Entry{fill.picture, fill.repeats, upload(*fill.picture, fill.repeats)})
        .texture;
}

void Textures::sweep() {
    std::erase_if(entries_, [&](const Entry& entry) {
        const bool is_gone = entry.picture.expired();
        if (is_gone) release(entry.texture);
        return is_gone;
    });
}

Textures& textures() {
    static Textures all;
    return all;
}

}  // namespace moonbeam::ui
