#include "core/level/layers.hpp"

namespace moonbeam {

Layers::Layers(const Level& level) {
    if (std::ranges::none_of(level.layers, [](const Layer& layer) { return layer.name.empty(); })) add({});
    for (const Layer& layer : level.layers) add(layer);
    base_ = ranks_.at("");
    if (level.objects.census().in_layers == 0) return;
    const std::string* last = &layers_[base_].name;
    for (const Object& object : level.objects) {
        if (object.layer == *last) continue;
        if (layers_.size() < max_layers) add({object.layer});
        last = &object.layer;
    }
}

void Layers::add(const Layer& layer) {
    if (ranks_.try_emplace(layer.name, layers_.size()).second) layers_.push_back(layer);
}

std::size_t Layers::rank_of(const std::string& name) const {
    if (name.empty()) return base_;
    const auto found = ranks_.find(name);
    return found == ranks_.end() ? base_ : found->second;
}

}  // namespace moonbeam
