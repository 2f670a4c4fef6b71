#include "editor/level/autosave.hpp"

namespace moonbeam::editor {
namespace {

constexpr double seconds_before_retry = 30;

// Writing a draft takes longer for a large level, so it is done less often.
double draft_interval(const Level& level) {
    constexpr double objects_for_each_second = 5000;
    return 1 + static_cast<double>(level.objects.size()) / objects_for_each_second;
}

Draft draft_of(const Tab& tab) {
    return {tab.with_typed_text.value_or(tab.document().committed()), tab.file.path, tab.file.content_hash};
}

bool needs_draft(const Tab& tab) {
    return tab.document().unsaved() || tab.with_typed_text;
}

// Neither part ever goes down, so the sum changes with either.
std::uint64_t draft_revision(const Tab& tab) {
    return tab.document().committed_revision() + tab.typed_revision;
}

}  // namespace

Autosave::Failure Autosave::take_result(double now, Grace grace) {
    writing_.poll(grace);
    if (writing_.running() || writing_tab_ == 0) return std::nullopt;
    Kept& kept = kept_[std::exchange(writing_tab_, 0)];
    if (writing_.result() && *writing_.result()) {
        kept.revision = writing_revision_;
        return std::nullopt;
    }
    kept.not_before = now + seconds_before_retry;
    return writing_.result() ? writing_.result()->error().message() : writing_.failure();
}

Autosave::Failure Autosave::update(Tabs tabs, double now, Grace grace) {
    Failure failure = take_result(now, {});
    for (Tab* tab : tabs) {
        if (!needs_draft(*tab)) {
            forget(tab->number());
            continue;
        }
        Kept& kept = kept_[tab->number()];
        if (writing_.running() || kept.revision == draft_revision(*tab) || now < kept.not_before) continue;
        kept.not_before = now + draft_interval(tab->document().committed());
        writing_tab_ = tab->number();
        writing_revision_ = draft_revision(*tab);
        writing_.start([draft = draft_of(*tab), file = recovery_.file_for(tab->number())](auto& link) {
            link.publish(write_draft(draft, file));
        });
        if (Failure at_once = take_result(now, grace)) failure = std::move(at_once);
    }
    return failure;
}

Autosave::Failure Autosave::keep_all_now(Tabs tabs) {
    writing_.forget_and_wait();
    writing_tab_ = 0;
    Failure failure;
    for (Tab* tab : tabs) {
        if (!needs_draft(*tab)) {
            forget(tab->number());
            continue;
        }
        Kept& kept = kept_[tab->number()];
        if (kept.revision == draft_revision(*tab)) continue;
        if (const auto written = write_draft(draft_of(*tab), recovery_.file_for(tab->number()))) {
            kept.revision = draft_revision(*tab);
        } else {
            failure = written.error().message();
        }
    }
    return failure;
}

void Autosave::forget(std::uint64_t tab) {
    if (kept_.erase(tab) == 0) return;
    // A draft that is on its way would otherwise land after it has been removed.
    if (writing_tab_ == tab) {
        writing_.forget_and_wait();
        writing_tab_ = 0;
    }
    recovery_.forget(tab);
}

}  // namespace moonbeam::editor
