#include "core/light/stage.hpp"

#include <utility>

namespace moonbeam {
namespace {

Level without(Level level, std::span<const ObjectIndex> actors) {
    for (const ObjectIndex index : actors)
        level.objects.edit(index, [](Object& actor) { actor.player.tray = true; });
    return level;
}

}  // namespace

Stage::Stage(const Level& level, std::span<const ObjectIndex> actors) : scene_(without(level, actors)) {
    scene_.objects_ = level.objects;
    for (const ObjectIndex index : actors) actors_.push_back({index});
    own_actors();
}

Stage::Stage(const Stage& other) : scene_(other.scene_), actors_(other.actors_), changed_(other.changed_) {
    own_actors();
}

void Stage::own_actors() {
    for (Actor& actor : actors_) {
        actor.object = std::make_shared<Object>(scene_.objects_[actor.index]);
        scene_.objects_.set(actor.index, actor.object);
    }
}

Object& Stage::change(std::size_t number) {
    changed_ = actors_[number].changed = true;
    return *actors_[number].object;
}

const Scene& Stage::scene() {
    if (!changed_) return scene_;
    std::vector<Surface>& all = scene_.changed_.surfaces;
    all.clear();
    for (Actor& actor : actors_) {
        if (actor.changed) {
            actor.surfaces.clear();
            add_surfaces(*actor.object, actor.index, actor.surfaces, scene_.outline_);
            if (Scene::is_listed(*actor.object)) {
                scene_.list_by_kind(actor.index, true);
                scene_.measure_glass(actor.index);
            }
            actor.changed = false;
        }
        for (const Surface& surface : actor.surfaces) all.push_back(surface);
    }
    scene_.index_surfaces(scene_.changed_);
    scene_.find_heaps();
    changed_ = false;
    return scene_;
}

}  // namespace moonbeam
