#include "editor/level/edits/layer_edits.hpp"

#include <fmt/core.h>

#include "core/level/layers.hpp"
#include "editor/level/edits/groups.hpp"

namespace moonbeam::editor {
namespace {

// `change` gets every layer and the named one's place.
void change_layers(Level& level, const std::string& name,
                   const std::function<void(std::vector<Layer>&, std::vector<Layer>::iterator)>& change) {
    std::vector<Layer> layers = Layers(level).all();
    const auto found = std::ranges::find(layers, name, &Layer::name);
    if (found == layers.end()) return;
    change(layers, found);
    // The base layer need not be listed while it is plain and at the back.
    if (!layers.empty() && layers.front() == Layer{}) layers.erase(layers.begin());
    level.layers = std::move(layers);
}

void refile(Level& level, const std::string& from, const std::string& to) {
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].layer == from) level.objects.edit(i, [&](Object& object) { object.layer = to; });
    }
}

}  // namespace

std::string layer_title(const std::string& name) {
    return name.empty() ? "Base" : name;
}

std::optional<std::string> add_layer(Level& level, const std::string& behind) {
    const Layers present(level);
    if (present.all().size() + 1 >= max_layers) return std::nullopt;
    IdMaker names;
    for (const Layer& layer : present.all()) names.claim(layer.name);
    const std::string name = names.make("Layer ");
    change_layers(level, present.all()[present.rank_of(behind)].name,
                  [&](std::vector<Layer>& layers, auto place) { layers.insert(place + 1, {name}); });
    return name;
}

void edit_layer(Level& level, const std::string& name, const std::function<void(Layer&)>& change) {
    change_layers(level, name, [&](std::vector<Layer>& /*layers*/, auto layer) { change(*layer); });
}

std::optional<std::string> layer_name_fault(const Level& level, const std::string& name) {
    if (name.empty()) return "A layer needs a name.";
    const Layers layers(level);
    if (layers.all()[layers.rank_of(name)].name == name)
        return fmt::format("Another layer is already called \"{}\".", name);
    return std::nullopt;
}

void rename_layer(Level& level, const std::string& from, const std::string& to) {
    change_layers(level, from, [&](std::vector<Layer>& /*layers*/, auto layer) { layer->name = to; });
    refile(level, from, to);
}

void move_layer(Level& level, const std::string& name, std::size_t rank) {
    change_layers(level, name, [&](std::vector<Layer>& layers, auto place) {
        const Layer moved = *place;
        layers.erase(place);
        layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(std::min(rank, layers.size())), moved);
    });
}

void remove_layer(Level& level, const std::string& name) {
    change_layers(level, name, [](std::vector<Layer>& layers, auto place) { layers.erase(place); });
    refile(level, name, {});
}

void move_to_layer(Level& level, const Indices& indices, const std::string& name) {
    edit_each(level, whole_copies(level, indices), [&](Object& object) { object.layer = name; });
}

}  // namespace moonbeam::editor
