#pragma once

#include <functional>

#include "editor/level/document/document.hpp"
#include "editor/level/edits/step_edits.hpp"

namespace moonbeam::editor {

/// A set of objects that follows them by id through edits. Ids are looked up only after an edit that has
/// moved or renamed a selected object.
class Selection {
public:
    Selection() = default;
    Selection(const ObjectList& objects, Indices indices);

    /// Where they were when they were selected, in rising order.
    const Indices& indices() const { return indices_; }
    /// Where they are in `objects`, in rising order.
    Indices find_in(const ObjectList& objects) const;

private:
    ObjectList objects_;
    Indices indices_;
};

/// A level as a designer works on it: its document, what is selected, and which state the edits go to.
class EditedLevel {
public:
    using Change = std::function<void(Level&)>;

    /// An edit after which the stored solution should be played.
    struct EditToPlay {
        Level before;
        std::uint64_t revision = 0;
        bool changed_rights = false;
    };

    EditedLevel(Level level, std::uint64_t number) : document_(std::move(level)), number_(number) {}

    /// Tells open levels apart for as long as the editor runs.
    std::uint64_t number() const { return number_; }
    const Document& document() const { return document_; }
    const Level& level() const { return document_.level(); }

    /// Previews a change to the level as it is stored.
    void preview(const Change& change);
    /// Previews a change to the state on show. In the solved state, what a player could do goes into the
    /// solution.
    void preview_shown(const Change& change);
    /// The same for a change of the selection's poses. Rearranging fixed objects takes the solution along.
    void preview_transform(const Change& change);
    void drop_preview();

    /// Warns if the edit makes a move of the stored solution illegal.
    void commit(std::string label);
    /// Also asks for the stored solution to be played, and for a warning if the edit keeps it from winning.
    void commit_and_play(std::string label);
    /// Null unless the last edit asked for that.
    const EditToPlay* edit_to_play() const;
    /// For a preview that may change what the player may do. The solution follows where it can, which
    /// may take playing it and then `amend_solution`.
    void commit_rights(std::string label);
    /// As a part of the last edit.
    void amend_solution(std::vector<Move> solution);
    /// One edit that keeps the object selected under its new id.
    void commit_new_id(std::size_t index, const std::string& id);
    void commit_replacement(std::string label, const Level& replacement);
    /// If that adds or removes objects, what was selected at that step is selected again.
    void go_to_step(std::size_t history_position);

    void set_level_id(const std::string& id) { document_.set_level_id(id); }
    void mark_saved() { document_.mark_saved(); }
    void mark_unsaved() { document_.mark_unsaved(); }

    const Indices& selected() const { return selected_; }
    /// The same in a form that can be kept while the level changes.
    const Selection& selection() const { return selection_; }
    bool is_selected(std::size_t index) const { return std::ranges::binary_search(selected_, index); }
    /// The selected objects that are not locked, nor in a locked layer.
    Indices movable() const;
    void select(const Indices& indices);
    /// Deselects them if all are selected, and otherwise adds them.
    void toggle_selected(const Indices& indices);
    /// Goes up whenever another set of objects is selected.
    std::uint64_t selection_revision() const { return selection_revision_; }

    /// The layer that new objects go into. It follows the selection.
    const std::string& active_layer() const { return active_layer_; }
    void set_active_layer(std::string name) { active_layer_ = std::move(name); }

    /// The copy through which its prefab is being edited: what is done to its parts happens in every copy.
    const std::optional<std::string>& open_copy() const { return open_copy_; }
    void open_copy(std::string id) { open_copy_ = std::move(id); }
    void close_copy() { open_copy_.reset(); }

    /// The first object of the last duplicate, and where its original was.
    struct Duplicate {
        std::string id;
        Vec2 from;
    };

    std::optional<Duplicate> last_duplicate;
    bool show_solved = false;
    SolvedMoment solved_moment;                  ///< The one that the solved state shows.
    std::optional<Vec2> pivot;                   ///< Set when the designer has moved it.
    std::optional<std::size_t> selected_vertex;  ///< Of the only selected object.
    std::vector<std::string> warnings;           ///< For the editor to take and show.

private:
    /// True if the level changed.
    bool record_step(std::string label);
    void find_selection() { selected_ = selection_.find_in(level().objects); }
    void forget_places();
    void forget_missing();

    Document document_;
    std::uint64_t number_;
    Selection selection_;
    Indices selected_;
    std::uint64_t selection_revision_ = 0;
    std::vector<Indices> selected_at_step_;  ///< By position in the history.
    std::optional<EditToPlay> edit_to_play_;
    std::string active_layer_;
    std::optional<std::string> open_copy_;
};

std::string broken_solution_warning(std::string_view fault);

}  // namespace moonbeam::editor
