#include "editor/level/view/object_tree.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "core/io/text.hpp"
#include "core/level/layers.hpp"
#include "editor/level/edits/groups.hpp"

namespace moonbeam::editor {
namespace {

bool has_words(const Object& object, const std::vector<std::string>& words) {
    if (words.empty()) return true;
    const std::string& picture = object.look.picture.path;
    const std::string text =
        lower_case(fmt::format("{} {} {} {} {} {}", object.id, name_of(object.kind), object.group,
                               object.copy ? object.copy->prefab : "", object.scenery ? "scenery" : "",
                               picture.substr(picture.rfind('/') + 1)));
    return std::ranges::all_of(words,
                               [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

class TreeBuilder {
public:
    TreeBuilder(const Level& level, const std::set<std::string>& toggled, bool opens_all)
        : level_(level), toggled_(toggled), opens_all_(opens_all) {}

    /// True if it is open.
    bool add_branch(TreeRow row) {
        row.is_open = opens_all_ || toggled_.contains(row.key) == (row.type == TreeRow::Type::copy);
        return rows.emplace_back(std::move(row)).is_open;
    }

    /// `indices` share their first `depth` units. `indent` is how deep the rows lie.
    void add_members(const Indices& indices, std::size_t depth, std::size_t indent) {
        constexpr std::size_t deepest_shown = 16;
        std::vector<std::pair<std::optional<std::string>, Indices>> units;
        std::map<std::string, std::size_t> places;
        for (const std::size_t index : indices) {
            const std::optional<std::string> unit =
                depth < deepest_shown ? unit_of(level_.objects[index], depth) : std::nullopt;
            const std::size_t place =
                unit ? places.try_emplace(*unit, units.size()).first->second : units.size();
            if (place == units.size()) units.emplace_back(unit, Indices{});
            units[place].second.push_back(index);
        }
        for (const auto& [unit, members] : units) {
            const Object& first = level_.objects[members.front()];
            if (!unit) {
                rows.push_back({TreeRow::Type::object, indent, first.id, first.id, members});
                continue;
            }
            const bool is_copy = depth == group_depth(first);
            if (add_branch({is_copy ? TreeRow::Type::copy : TreeRow::Type::group, indent,
                            is_copy ? first.copy->id : unit->substr(unit->rfind('/') + 1),
                            fmt::format("\n{}\n{}", first.layer, *unit), members, false, depth}))
                add_members(members, depth + 1, indent + 1);
        }
    }

    std::vector<TreeRow> rows;

private:
    const Level& level_;
    const std::set<std::string>& toggled_;
    bool opens_all_;
};

}  // namespace

bool has_flat_tree(const Level& level) {
    const ObjectList::Census& census = level.objects.census();
    return level.layers.empty() && census.in_layers + census.in_groups + census.in_copies == 0;
}

std::vector<TreeRow> object_tree(const Level& level, std::string_view query,
                                 const std::set<std::string>& toggled) {
    std::istringstream stream(lower_case(query));
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    const Layers layers(level);
    std::vector<Indices> by_layer(layers.all().size());
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (has_words(level.objects[i], words)) by_layer[layers.rank_of(level.objects[i].layer)].push_back(i);
    }
    TreeBuilder tree(level, toggled, !words.empty());
    if (layers.all() == std::vector<Layer>(1)) {
        tree.add_members(by_layer.front(), 0, 0);
        return std::move(tree.rows);
    }
    for (std::size_t rank = by_layer.size(); rank-- > 0;) {
        const std::string& name = layers.all()[rank].name;
        if (by_layer[rank].empty() && !words.empty()) continue;
        if (tree.add_branch({TreeRow::Type::layer, 0, name, "\n" + name, by_layer[rank]}))
            tree.add_members(by_layer[rank], 0, 1);
    }
    return std::move(tree.rows);
}

}  // namespace moonbeam::editor
