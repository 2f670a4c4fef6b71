#include "core/level/level.hpp"
#include <fmt/core.h>
#include <charconv>
#include "core/level/layers.hpp"

#include <utility>

namespace moonbeam {

std::unordered_map<std::string_view, std::size_t> index_by_id(const ObjectList& objects) {
    std::unordered_map<std::string_view, std::size_t> indices(objects.size());
    for (std::size_t i = 0; i < objects.size(); ++i) indices.emplace(objects[i].id, i);
    return indices;
}

IdMaker::IdMaker(const ObjectList& objects) {
    for (const Object& object : objects) claim(object.id);
}

IdMaker::Slot& IdMaker::slot_for(std::uint32_t hash, std::string_view id) {
    for (std::size_t i = hash;; ++i) {
        Slot& slot = slots_[i & (slots_.size() - 1)];
        if (slot.number == 0 || (slot.hash == hash && taken_[slot.number - 1] == id)) return slot;
    }
}

bool IdMaker::claim(std::string_view id) {
    if (2 * taken_.size() >= slots_.size()) {
        const std::vector<Slot> crowded = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        for (const Slot& slot : crowded) {
            if (slot.number != 0) slot_for(slot.hash, taken_[slot.number - 1]) = slot;
        }
    }
    const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(id));
    Slot& slot = slot_for(hash, id);
    if (slot.number != 0) return false;
    taken_.emplace_back(id);
    slot = {hash, static_cast<std::uint32_t>(taken_.size())};
    return true;
}

std::string IdMaker::make(std::string_view model) {
    const std::string stem(model.substr(0, model.find_last_not_of("0123456789") + 1));
    std::size_t& number = last_number_[stem];
    while (true) {
        std::string id = stem + std::to_string(++number);
        if (claim(id)) return id;
    }
}

double tidy(double value) {
    // Beyond this size, doubles are further apart than 1e-9 anyway.
    return std::abs(value) > 8e6 ? value : std::round(value * 1e9) / 1e9 + 0.0;
}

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

std::optional<Tint> Tint::from_text(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::string digits(text);
    if (text.size() == 3) digits = {text[0], text[0], text[1], text[1], text[2], text[2]};
    Tint tint;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, tint.hex, 16).ptr != end)
        return std::nullopt;
    return tint;
}

std::string Tint::text() const {
    return fmt::format("#{:06x}", hex);
}

}  // namespace moonbeam
