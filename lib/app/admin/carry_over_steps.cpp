// Applying the state to a restored database.
#include <set>

#include "lib/app/account/erasure.h"
#include "lib/app/admin/carry_over.h"
#include "lib/app/posting/pending.h"
#include "lib/app/posting/publishing.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/posts/changes.h"
#include "lib/forum/posts/moves.h"
#include "lib/people/accounts/account.h"

namespace breakroom::carry_over {
namespace {

using erasures::Kind;
using erasures::Record;

// Each thing gets a transaction of its own, since one could not hold all their locks.
template <class Work>
void commit_rows(const Context& context, const Work& work) {
  WriteTx tx(context);
  work(tx);
  tx.Tx::commit();  // Without its steps: no file may be served before all is done.
}

// A thread that moved under 0.2.0 can have another id in a backup from before the move.
State with_local_ids(ReadTx& tx, const State& state) {
  std::map<ThreadId, ThreadId> local;
  for (auto [thread, ids] : state.earlier_ids) {
    ids.push_back(thread);
    const auto found = posts::addresses_of(tx, ids);
    if (!found.empty() && !found.contains(thread)) local.emplace(thread, found.begin()->first);
  }
  State renamed = state;
  const auto rename = [&](PostId post) {
    if (local.contains(post.thread)) post.thread = local.at(post.thread);
    return post;
  };
  const auto rename_keys = [&](auto& by_post) {
    for (auto& [post, value] : std::exchange(by_post, {})) by_post.emplace(rename(post), value);
  };
  for (Record& record : renamed.erasures) {
    if (const auto post = record.post()) record.subject = erasures::subject_of(rename(*post));
  }
  rename_keys(renamed.deleted_posts);
  rename_keys(renamed.texts);
  for (const auto& [thread, last] : state.counters.last_posts) {
    if (local.contains(thread)) renamed.counters.include(rename({thread, PostNumber(last)}));
  }
  return renamed;
}

class Steps {
 public:
  Steps(const Context& context, const State& state)
      : context_(context), state_(query(context, with_local_ids, state)) {
    for (const Record& record : query(context, erasures::read_all))
      known_.emplace(record.kind, record.subject);
  }

  Counts run() {
    // First, since the site may be running, and would publish a post that is due.
    commit_rows(context_, [&](WriteTx& tx) { update_waiting_posts(tx); });
    commit_rows(context_, [&](WriteTx& tx) { counters::advance(tx, state_.counters); });
    for_each_post(recorded(Kind::kPurged), &Steps::purge);
    for_each_post(recorded(Kind::kWithdrawn), &Steps::withdraw);
    for_each_post(recorded(Kind::kRewritten), &Steps::rewrite);
    for_each_post(recorded(Kind::kUnlinked, /*only_new=*/true), &Steps::unlink);
    std::vector<PostId> deleted;
    for (const auto& [post, reason] : state_.deleted_posts) deleted.push_back(post);
    for_each_post(deleted, &Steps::hide);
    for (const std::string& name : state_.deleted_files)
      commit_rows(context_, [&](WriteTx& tx) { hide_file(tx, name); });
    for (const Record& record : state_.erasures) {
      if (is_known(record)) continue;
      if (record.kind == Kind::kFile)
        commit_rows(context_, [&](WriteTx& tx) { erase_file(tx, record.subject); });
      if (record.kind == Kind::kAccount)
        commit_rows(context_, [&](WriteTx& tx) { erase_account(tx, record.subject); });
    }
    // Last, since a record says that the thing is done.
    commit_rows(context_, [&](WriteTx& tx) { remember(tx); });
    return counts_;
  }

 private:
  using Step = void (Steps::*)(WriteTx&, const LockedPost&);

  bool is_known(const Record& record) const {
    return known_.contains({record.kind, record.subject});
  }

  std::vector<PostId> recorded(Kind kind, bool only_new = false) const {
    std::vector<PostId> ids;
    for (const Record& record : state_.erasures) {
      if (record.kind == kind && !(only_new && is_known(record)))
        ids.push_back(record.post().value());
    }
    return ids;
  }

  // Takes those that exist, the last first: what becomes of an opening post depends on its replies.
  void for_each_post(const std::vector<PostId>& ids, Step step) {
    const auto found = query(context_, posts::read, PostRanges(ids), Include::kHiddenToo);
    for (auto next = found.rbegin(); next != found.rend(); ++next) {
      commit_rows(context_, [&](WriteTx& tx) {
        if (const auto post = LockedPost::lock(tx, next->id)) (this->*step)(tx, *post);
      });
    }
  }

  // One that has left the queue since may have been withdrawn, or published and then deleted. One
  // that still waits may have had a name edited out, or have been unlinked.
  void update_waiting_posts(WriteTx& tx) {
    for (const PendingId id : posts::all_pending_ids(tx)) {
      const auto pending = posts::LockedPending::lock(tx, id);
      if (!pending) continue;
      const auto now = state_.waiting_posts.find(pending->id);
      if (now == state_.waiting_posts.end() || (now->second.has_failed && !pending->failure)) {
        posts::remove_pending(tx, pending->id);
        ++counts_.waiting_posts;
        continue;
      }
      const auto& [text, is_held, has_failed, has_author] = now->second;
      const bool loses_author = pending->author && !has_author;
      if (loses_author) actions::unlink_pending_post(tx, *pending);
      const auto content = changed(pending->post.content, pending->address, text);
      if (!content && is_held == pending->held && !loses_author) continue;
      posts::rewrite_pending(tx, *pending, content.value_or(pending->post.content), is_held);
      ++counts_.waiting_posts;
    }
  }

  // Gives nothing if the content says the same as the text.
  static std::optional<posts::Content> changed(posts::Content content, const ThreadAddress& at,
                                               const Text& text) {
    const bool has_same_source = posts::requote(content.source, at, text.address) == text.source;
    const bool has_same_poll = text.poll.empty() || text.poll == content.poll;
    const std::string source = posts::requote(text.source, text.address, at);
    bool has_same_descriptions = true;
    for (auto& [file, description] : content.descriptions) {
      if (const auto later = text.descriptions.find(file); later != text.descriptions.end())
        has_same_descriptions &= std::exchange(description, later->second) == later->second;
    }
    if ((has_same_source || source == content.source) && has_same_poll && has_same_descriptions &&
        content.title == text.title)
      return std::nullopt;
    content.title = text.title;
    if (!has_same_source) content.source = source;
    if (!has_same_poll) content.poll = text.poll;
    return content;
  }

  void purge(WriteTx& tx, const LockedPost& post) {
    posts::purge(tx, post);
    ++counts_.erased_posts;
  }

  static bool is_emptied(ReadTx& tx, const PostId& post) {
    const posts::Content content = posts::content_of(tx, post);
    return post.opens_thread() && content.title.empty() && content.source.empty() &&
           content.poll.empty() && media::read_files(tx, post, Include::kHiddenToo).empty();
  }

  // A reply that this database has a record of may still have been waiting its turn.
  void withdraw(WriteTx& tx, const LockedPost& post) {
    if (is_known({Kind::kWithdrawn, erasures::subject_of(post.id)}) && is_emptied(tx, post.id))
      return;
    actions::unlink_posts(tx, {post.id});
    posts::withdraw_all(tx, {post.id});
    ++counts_.erased_posts;
  }

  void rewrite(WriteTx& tx, const LockedPost& post) {
    const auto found = state_.texts.find(post.id);
    // Its thread has been pruned since, so its last text is unknown. This one must not come back.
    if (found == state_.texts.end()) {
      if (!is_emptied(tx, post.id)) withdraw(tx, post);
      return;
    }
    const Text& text = found->second;
    reports::replace_notes(tx, post, text.notes);
    const auto content = changed(posts::content_of(tx, post.id), post.address, text);
    if (!content) return;
    actions::rewrite(tx, post, *content);
    if (text.is_edited) posts::mark_edited(tx, post, text.version);
    ++counts_.rewritten_posts;
  }

  void unlink(WriteTx& tx, const LockedPost& post) {
    actions::unlink_posts(tx, {post.id});
    posts::remove_edits_of(tx, post.id);  // They would still lead to the post.
    ++counts_.unlinked_posts;
  }

  void hide(WriteTx& tx, const LockedPost& post) {
    if (post.state == PostState::kDeleted) return;
    posts::set_state(tx, post, PostState::kDeleted, state_.deleted_posts.at(post.id));
    ++counts_.deleted_posts;
  }

  static std::optional<LockedPost> lock_post_of(WriteTx& tx, const std::string& file) {
    const auto owner = media::find_owner(tx, file);
    const PostId* post = owner ? std::get_if<PostId>(&owner->post) : nullptr;
    return post == nullptr ? std::nullopt : LockedPost::lock(tx, *post);
  }

  void hide_file(WriteTx& tx, const std::string& name) {
    const auto post = lock_post_of(tx, name);
    if (!post) return;
    for (const auto& [owner, file] : media::read_files(tx, post->id, Include::kShown)) {
      if (file.name != name) continue;
      media::set_deleted(tx, *post, name, true);
      ++counts_.deleted_files;
    }
  }

  void erase_file(WriteTx& tx, const std::string& name) {
    const auto post = lock_post_of(tx, name);
    if (!post) return;
    media::purge(tx, *post, name);
    ++counts_.erased_files;
  }

  void erase_account(WriteTx& tx, const std::string& subject) {
    const AccountId id(std::stoll(subject));
    if (!accounts::lock(tx, id)) return;
    actions::erase_account(tx, id);
    ++counts_.accounts;
  }

  // So that they also reach a still older backup. That a post was rewritten is left out if this
  // database lacks the post: a later restore would take it for pruned.
  void remember(WriteTx& tx) const {
    std::set<PostId> present;
    for (const posts::Post& post :
         posts::read(tx, PostRanges(recorded(Kind::kRewritten)), Include::kHiddenToo))
      present.insert(post.id);
    std::vector<Record> records = state_.erasures;
    std::erase_if(records, [&](const Record& record) {
      return record.kind == Kind::kRewritten && !present.contains(record.post().value());
    });
    erasures::add(tx, records);
  }

  const Context& context_;
  const State state_;
  std::set<std::pair<Kind, std::string>> known_;  // The restored database's own records.
  Counts counts_;
};

}  // namespace

void skip_used_ids(const Context& context, const State& state) {
  commit_rows(context,
              [&](WriteTx& tx) { counters::advance(tx, with_local_ids(tx, state).counters); });
}

Counts apply(const Context& context, const State& state) {
  return Steps(context, state).run();
}

}  // namespace breakroom::carry_over
