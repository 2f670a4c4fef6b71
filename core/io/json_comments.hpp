#pragma once

#include "core/level/comments.hpp"
#include "core/level/data.hpp"

namespace moonbeam {

/// Just past the comment that starts at `start`.
std::size_t end_of_comment(std::string_view text, std::size_t start);

/// The comments in `text`, which is valid JSON and has been read as `root`. One that is within a top-level
/// key's value or an element of its list, or that ends their line, belongs to that. Any other belongs to what
/// follows it.
PageComments find_comments(std::string_view text, const Data& root);

/// Each line as a "//" comment, which nothing in its text can end early.
void write_comment(std::string& out, std::string_view comment, std::string_view indent);

/// Gives the comments of the list under `key` to the records that were read from it. A list that gave none is
/// an unknown key, which keeps them.
template <class Record>
void hand_out_comments(PageComments& page, std::string_view key, std::vector<Record>& records) {
    KeyComments* found = page.find(key);
    if (found == nullptr) return;
    for (std::size_t i = 0; i < found->items.size(); ++i)
        (i < records.size() ? records[i].comment : found->above) += found->items[i];
    found->items.clear();
}

/// The reverse, for writing.
template <class Record>
void collect_comments(PageComments& page, std::string_view key, const std::vector<Record>& records) {
    if (records.empty()) return;
    std::vector<Comment> items;
    items.reserve(records.size());
    for (const Record& record : records) items.push_back(record.comment);
    page.items_of(key) = std::move(items);
}

}  // namespace moonbeam
