#include "core/check/validators.hpp"
#include "core/level/layers.hpp"

namespace moonbeam {

void check_looks(const Level& level, Problems& problems) {
    constexpr double least_seen_opacity = 0.15;
    const Layers layers(level);
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        const Object& object = level.objects[i];
        const auto warn = [&](std::string message, std::optional<Fix> fix = {}) {
            problems.push_back(
                {Severity::warning, object.id, std::move(message), object.position, std::move(fix)});
        };
        if (object.scenery && object.player.any())
            warn("it is scenery, so the player cannot move or turn it",
                 object_fix("Remove the rights", i, [](Object& changed) { changed.player.revoke(); }));
        if (!object.scenery && object.look.shown != Shown::behind)
            warn("\"shown\" has no effect, because it is not scenery",
                 object_fix("Make it scenery", i, [](Object& changed) { changed.scenery = true; }));
        // A wall that follows the backdrop's painted ground is meant to be unseen.
        const bool is_painted = object.is<Wall>() && !level.backdrop.empty();
        if (object.facts().material && !is_painted &&
            object.look.opacity * layers.of(object).opacity < least_seen_opacity)
            warn("light meets it, but it is too faint for players to see");
    }
}

}  // namespace moonbeam
