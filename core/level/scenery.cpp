#include "core/level/scenery.hpp"

namespace moonbeam {
namespace {

void change_pictures_of(ObjectList& objects, const std::function<void(std::string&)>& change) {
    for (std::size_t i = 0; i < objects.size() && objects.census().with_pictures > 0; ++i) {
        if (!objects[i].has_picture()) continue;
        objects.edit(i, [&](Object& object) {
            for (PicturePath* picture : {&object.look.picture, &object.look.lit_picture}) {
                if (!picture->empty()) change(picture->path);
            }
        });
    }
}

}  // namespace

Level with_inert_scenery(Level level) {
    for (std::size_t i = 0; i < level.objects.size() && level.objects.census().scenery > 0; ++i) {
        const Object& object = level.objects[i];
        if (!object.scenery) continue;
        Object inert{object.id, Note{}, PointShape{}, object.position};
        inert.scenery = true;
        level.objects.set(i, std::move(inert));
    }
    return level;
}

void change_pictures(std::vector<Prefab>& prefabs, const std::function<void(std::string&)>& change) {
    for (Prefab& prefab : prefabs) change_pictures_of(prefab.objects, change);
}

void change_pictures(Level& level, const std::function<void(std::string&)>& change) {
    if (!level.backdrop.empty()) change(level.backdrop.path);
    change_pictures_of(level.objects, change);
    change_pictures(level.prefabs, change);
}

std::vector<PictureUse> pictures_in(const Level& level) {
    std::vector<PictureUse> uses;
    std::unordered_set<std::string_view> seen;
    const auto add = [&](const PicturePath& picture, std::string_view object) {
        if (!picture.empty() && seen.insert(picture.path).second)
            uses.push_back({picture.path, std::string(object)});
    };
    const auto add_all = [&](const ObjectList& objects) {
        for (std::size_t i = 0; i < objects.size() && objects.census().with_pictures > 0; ++i) {
            const std::string_view id = &objects == &level.objects ? objects[i].id : std::string_view();
            add(objects[i].look.picture, id);
            add(objects[i].look.lit_picture, id);
        }
    };
    add(level.backdrop, {});
    add_all(level.objects);
    for (const Prefab& prefab : level.prefabs) add_all(prefab.objects);
    return uses;
}

Level without_pictures(Level level) {
    if (level.objects.census().with_pictures > 0)
        level.objects.remove_if([](const Object& object) { return object.scenery && object.has_picture(); });
    change_pictures(level, [](std::string& path) { path.clear(); });
    return level;
}

}  // namespace moonbeam
