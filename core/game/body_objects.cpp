#include "core/game/body_objects.hpp"

#include "core/system/supervision.hpp"

namespace moonbeam {

void BodyObjects::place_in(Level& level, const Bodies& bodies) {
    last_.swap(before_last_);
    last_.resize(bodies.all().size());
    for (std::size_t i = 0; i < last_.size(); ++i) {
        const Body& body = bodies.all()[i];
        if (last_[i].use_count() != 1) {
            stop_if_asked();
            last_[i] = std::make_shared<Object>(level.objects[body.object]);
        }
        // Taking a reference orders the writes after the reads of another thread that has just dropped its
        // own.
        std::shared_ptr<Object> object = last_[i];
        object->position = body.position;
        object->set_velocity(body.velocity);
        level.objects.set_posed(body.object, std::move(object));
    }
}

}  // namespace moonbeam
