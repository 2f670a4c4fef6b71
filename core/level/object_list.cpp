#include "core/level/object_list.hpp"

namespace moonbeam {
namespace {

template <class Node>
Node& unshared(std::shared_ptr<Node>& node) {
    if (node.use_count() != 1)
        return *(node = node ? std::make_shared<Node>(*node) : std::make_shared<Node>());
    // Taking a reference orders this write after the reads of another thread that has just dropped its own.
    return *std::shared_ptr<Node>(node);
}

template <class Node>
Node& unshared_child(std::vector<std::shared_ptr<Node>>& parent, std::size_t index) {
    if (index == parent.size()) parent.emplace_back();
    return unshared(parent[index]);
}

}  // namespace

ObjectList::ObjectList(std::vector<Shared> objects) {
    Leaf* leaf = nullptr;
    for (Shared& object : objects) {
        if (size_ % width == 0) {
            leaf = &own_leaf_of(size_);
            leaf->reserve(width);
        }
        count(*object, true);
        leaf->push_back(std::move(object));
        ++size_;
    }
}

ObjectList::Leaf& ObjectList::own_leaf_of(std::size_t index) {
    return unshared_child(unshared_child(unshared(root_), index / width / width), index / width % width);
}

void ObjectList::count(const Object& object, bool added) {
    const auto tally = [added](std::size_t& number, bool counts) {
        if (counts) number = added ? number + 1 : number - 1;
    };
    tally(census_.moving, object.motion.any());
    tally(census_.gates, object.is<Gate>());
    tally(census_.bodies, object.body() != nullptr);
    tally(census_.locked_or_hidden, object.locked || object.hidden);
    tally(census_.scenery, object.scenery);
    tally(census_.in_layers, !object.layer.empty());
    tally(census_.in_groups, !object.group.empty());
    tally(census_.in_copies, static_cast<bool>(object.copy));
    tally(census_.with_pictures, object.has_picture());
}

void ObjectList::append(Shared object) {
    count(*object, true);
    own_leaf_of(size_).push_back(std::move(object));
    ++size_;
}

void ObjectList::truncate(std::size_t size) {
    if (size >= size_) return;
    // In most levels there is nothing to count, and the objects need not be read.
    for (std::size_t i = size; i < size_ && census_ != Census{}; ++i) count((*this)[i], false);
    own_leaf_of(size).resize(size % width);
    (*root_)[size / width / width]->resize(size / width % width + 1);
    root_->resize(size / width / width + 1);
    size_ = size;
}

void ObjectList::set(std::size_t index, Object object) {
    if (object != (*this)[index]) set(index, std::make_shared<const Object>(std::move(object)));
}

void ObjectList::set(std::size_t index, Shared object) {
    count((*this)[index], false);
    count(*object, true);
    own_leaf_of(index)[index % width] = std::move(object);
}

std::vector<ObjectList::Shared> ObjectList::shared() const {
    std::vector<Shared> all;
    all.reserve(size_);
    for (std::size_t i = 0; i < size_; i += width)
        all.insert(all.end(), leaf_of(i).begin(), leaf_of(i).end());
    return all;
}

std::optional<std::size_t> ObjectList::index_of(std::string_view id) const {
    for (std::size_t i = 0; i < size_; ++i) {
        if ((*this)[i].id == id) return i;
    }
    return std::nullopt;
}

bool ObjectList::operator==(const ObjectList& other) const {
    bool equal = size_ == other.size_;
    if (equal) for_each_difference(other, [&](std::size_t i) { equal = equal && (*this)[i] == other[i]; });
    return equal;
}

}  // namespace moonbeam
