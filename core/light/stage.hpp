#pragma once

#include "core/light/scene.hpp"

namespace moonbeam {

/// A scene for a caller that changes the same few objects again and again. It changes them where they are, so
/// once it has warmed up, a change allocates nothing.
class Stage {
public:
    /// Only the `actors` can be changed. They are numbered by their place in that list.
    Stage(const Level& level, std::span<const ObjectIndex> actors);
    Stage(const Stage& other);
    Stage(Stage&&) = default;
    Stage& operator=(const Stage&) = delete;
    ~Stage() = default;

    const Object& actor(std::size_t number) const { return *actors_[number].object; }
    /// To change its pose, whether it is on the board, or whether it is open.
    Object& change(std::size_t number);

    /// It gives the same light as a new scene of the level as it is now. Do not keep a copy of it.
    const Scene& scene();

private:
    struct Actor {
        ObjectIndex index = 0;
        std::shared_ptr<Object> object;  ///< The scene's list holds this very one.
        std::vector<Surface> surfaces;
        bool changed = true;
    };

    void own_actors();

    Scene scene_;
    std::vector<Actor> actors_;
    bool changed_ = true;
};

}  // namespace moonbeam
