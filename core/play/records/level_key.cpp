#include "core/play/records/level_key.hpp"

#include "core/game/stable_hash.hpp"
#include "core/io/replay_file.hpp"

namespace moonbeam {
namespace {

bool looks_like_a_digest(std::string_view text) {
    constexpr std::size_t digits = 16;
    return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace

std::string_view LevelKey::pack_id() const {
    const std::string_view name = std::string_view(game).substr(0, game.size() - folder().size());
    const bool may_be_a_place = earlier_game.empty() ? looks_like_a_digest(name) : earlier_game == game;
    return may_be_a_place ? std::string_view() : name;
}

std::string_view LevelKey::folder() const {
    const std::size_t slash = game.rfind('/');
    if (slash == std::string::npos) return {};
    const std::string_view mark = std::string_view(game).substr(slash);
    return looks_like_a_digest(mark.substr(1)) ? mark : std::string_view();
}

std::string digest_of(std::string_view text) {
    return hash_text(hash_of(text));
}

std::string folder_mark(const std::filesystem::path& entry) {
    return entry.has_parent_path() ? "/" + digest_of(entry.parent_path().string()) : "";
}

}  // namespace moonbeam
