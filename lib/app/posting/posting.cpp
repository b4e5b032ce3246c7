#include "lib/app/posting/posting.h"

#include "lib/app/posting/publishing.h"
#include "lib/app/reading/posts.h"
#include "lib/forum/filters/blocked_files.h"
#include "lib/forum/media/stash.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/forum/posts/recent.h"
#include "lib/moderation/access/writing.h"
#include "lib/moderation/retention.h"
#include "lib/prose/fields.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/text/text.h"
#include "lib/store/crypto/random.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {

std::string checked_title(std::string_view typed) {
  return markup::to_source(checked_line(typed, Field::kTitle, kMaxTitle, Need::kOptional));
}

std::string checked_source(std::string_view typed) {
  text::require_utf8(typed);
  if (const auto length = static_cast<std::int64_t>(text::length(typed)); length > kMaxText) {
    throw Refusal(Code::kFieldTooLong,
                  {{"field", name_of(Field::kText)}, {"limit", kMaxText}, {"length", length}});
  }
  std::string source = markup::to_source(typed);
  refuse_recovery_code(source, Field::kText);
  if (std::ssize(markup::find_quotes(source)) > kMaxQuotes)
    throw Refusal(Code::kTooManyQuotes, {{"limit", kMaxQuotes}});
  if (markup::has_too_large_tables(source)) {
    throw Refusal(Code::kTableTooLarge, {{"columns", std::int64_t{markup::kMaxTableColumns}},
                                         {"cells", std::int64_t{markup::kMaxTableCells}}});
  }
  return markup::is_empty(source) ? "" : source;
}

namespace {

posts::Content checked_content(const Member& member, const PostRequest& request, bool has_files) {
  const std::string_view title = request.thread ? std::string_view() : request.title;
  posts::Content content{.title = checked_title(title),
                         .source = checked_source(request.text),
                         .sage = request.sage,
                         .badge = request.badge ? access::company_of(member) : "",
                         .by_opener = request.as_opener,
                         .by_staff = request.as_staff,
                         .poll = polls::checked_options(request.thread ? "" : request.poll)};
  std::string question = polls::checked_question(request.thread ? "" : request.poll_number);
  content.asks_number = !question.empty();
  if (content.asks_number) content.poll.insert(content.poll.begin(), std::move(question));
  // The files have no names yet, so their places stand for them.
  for (std::size_t at = 0; at < request.descriptions.size(); ++at) {
    content.descriptions[std::to_string(at)] = markup::to_source(checked_line(
        request.descriptions[at], Field::kDescription, media::kMaxDescription, Need::kOptional));
  }
  if (content.source.empty() && !has_files && content.poll.empty()) throw Refusal(Code::kEmpty);
  return content;
}

// Never within the first minute, which would be no delay at all.
Seconds random_wait(Delay delay) {
  const Seconds window = delay == Delay::kHour ? Seconds(Hours(1)) : Seconds(Days(1));
  return Minutes(1) + Seconds(crypto::random_below((window - Minutes(1)).count()));
}

// One form on its way.
class Submission {
 public:
  Submission(const Context& context, const Member& member, const BoardName& board,
             const PostRequest& request, std::vector<media::Upload>& uploads)
      : context_(context),
        member_(member),
        ref_{board, request.thread.value_or(ThreadNumber(0)), kOpeningPost},
        request_(request),
        uploads_(uploads),
        content_(checked_content(member, request, has_files())) {}

  Posted run() {
    if (has_files()) {
      {
        // A rehearsal, rolled back, so that a refusal comes before the slow part.
        WriteTx tx(context_);
        const HeldPlace place = enter(tx);
        if (auto first = find_first(tx)) return *first;
        const posts::NewPost post = new_post(tx, place);
        admit(tx, place.board, post);
        check_place(tx, place.board, post);
      }
      if (!unstash()) {
        // The first send of a double tap may just have used them up.
        WriteTx tx(context_);
        enter(tx);
        if (auto first = find_first(tx)) return *first;
        throw Refusal(Code::kFileNotKept);
      }
      prepare_uploads();
    }
    WriteTx tx(context_);
    const HeldPlace place = enter(tx);
    if (auto first = find_first(tx)) return *first;
    const posts::NewPost post = new_post(tx, place);
    const auto published = store(tx, place, post, admit(tx, place.board, post));
    tx.commit();
    for (const StashedFile& file : request_.stashed) stash_of(file).erase();
    return {published};
  }

 private:
  bool has_files() const { return !uploads_.empty() || !request_.stashed.empty(); }
  media::Stash stash_of(const StashedFile& file) const {
    return {context_, member_.key, file.handle};
  }

  // Returns false if one of the stashed files is gone.
  bool unstash() {
    for (const StashedFile& file : request_.stashed) {
      auto upload = stash_of(file).original(file.shown_name);
      if (!upload) return false;
      uploads_.push_back(std::move(*upload));
    }
    return true;
  }

  std::int64_t form_number(const Place& place) const {
    std::string form =
        place.post.thread.str() + " " + (request_.delay ? name_of(*request_.delay) : "");
    for (const bool option : {request_.sage, request_.badge, request_.as_opener, request_.as_staff,
                              request_.spoiler, request_.mute}) {
      form += option ? '+' : '-';
    }
    form +=
        context_.keys.hash("send", request_.once ? request_.once->reveal() : request_.last_seen);
    for (const media::Upload& upload : uploads_) form += " " + upload.input_hash();
    for (const StashedFile& file : request_.stashed) form += " " + file.handle.reveal();
    for (std::size_t at = 0; at < request_.retouches.size(); ++at) {
      if (!request_.retouches[at].is_empty())
        form.append(" ").append(std::to_string(at)).append(request_.retouches[at].str());
    }
    return member_.key.number("form", form + "\n" + all_text(content_));
  }

  HeldPlace enter(WriteTx& tx) {
    if (!accounts::lock(tx, member_.id())) throw Refusal(Code::kSignedOut);
    HeldPlace place(tx, member_.as_reader(), ref_);
    if (!form_) form_ = form_number(place);  // Before stashed files become uploads.
    return place;
  }

  // The post that this form made when it was first sent.
  std::optional<Posted> find_first(ReadTx& tx) const {
    const auto first = posts::find_by_form(
        tx, form_.value(),
        request_.once ? std::nullopt : std::optional(context_.clock.minute() - Minutes(10)));
    if (!first) return std::nullopt;
    if (!first->id) return Posted{std::nullopt, true};
    const auto& [thread, number] = *first->id;
    return Posted{posts::addresses_of(tx, {thread}).at(thread).ref(number), true};
  }

  posts::NewPost new_post(ReadTx& tx, const Place& place) const {
    posts::NewPost post{place.board.id, std::nullopt, content_};
    if (request_.thread) post.thread = place.post.thread;
    if (!place.board.settings.poster_ids) {
      post.poster_id.reset();
    } else if (post.thread && !content_.by_staff) {
      post.poster_id = posts::poster_id_in(tx, *post.thread, member_.key).value_or("");
    }
    post.content.source = requoted(tx, content_.source, ref_, place);
    return post;
  }

  // Returns true if the post must wait for a moderator.
  bool admit(WriteTx& tx, const Board& board, const posts::NewPost& post) const {
    const Review of_author = check_author(tx, member_, board, post);
    consume_limits(tx, board);  // Before the costly checks. Their refusal takes this back.
    const Review of_text = check_text(tx, board, content_);
    check_before_posting(tx, member_, board, content_, request_.check);
    return of_author == Review::kNeeded || of_text == Review::kNeeded;
  }

  // The longest limit comes first, so that the refusal names the real wait.
  void consume_limits(WriteTx& tx, const Board& board) const {
    const Config::Limits& limits = context_.config.limits;
    const auto consume = [&](const RefusingLimit& limit, const std::string& where = "") {
      rate_limits::consume(tx, limit, poster_ + where);
    };
    if (!request_.thread) {
      consume({Code::kTooManyThreads, limits.threads_per_day, Days(1)});
      consume({Code::kThreadTooSoon, 1, Seconds(limits.thread_seconds)});
    }
    if (!request_.as_staff)
      consume({Code::kBoardSlowed, 1, Seconds(board.restrictions.slow_seconds)}, " " + board.name);
    consume({Code::kPostTooSoon, 1, Seconds(limits.post_seconds)});
  }

  void prepare_uploads() {
    rate_limits::consume_now(
        context_, {Code::kTooManyUploads, context_.config.limits.files_per_hour, Hours(1)}, poster_,
        std::ssize(uploads_));
    std::vector<convert::FileRetouch> retouches = request_.retouches;
    retouches.resize(uploads_.size());
    auto descriptions = content_.descriptions;
    for (std::size_t at = 0; at < uploads_.size(); ++at) {
      uploads_[at].prepare(context_.config, {retouches[at], descriptions[std::to_string(at)],
                                             request_.mute, request_.spoiler});
    }
  }

  std::optional<PostRef> store(WriteTx& tx, const HeldPlace& place, const posts::NewPost& post,
                               bool is_held) {
    const Board& board = place.board;
    posts::Waiting waiting{
        .due = tx.clock.now() + (request_.delay ? random_wait(*request_.delay) : Seconds(0)),
        .held = is_held,
        .client = retention::seal_client(tx, request_.ip_address + " " + request_.user_agent)};
    for (const media::Upload& upload : uploads_) {
      const auto hashes = filters::file_hashes(context_, upload.fingerprints());
      check_file(tx, hashes, upload.shown_name());
      waiting.upload_hashes.push_back(hashes.front());
    }
    std::optional<Place> published;
    const media::Owner owner = [&]() -> media::Owner {
      if (!is_held && !request_.delay)
        return {board.id, published.emplace(publish(tx, place, post, waiting.client)).post};
      check_place(tx, board, post);
      posts::require_room_to_wait(tx, member_.key);
      return {board.id, posts::add_pending(tx, post, waiting)};
    }();
    link_to_author(tx, owner.post, member_, content_.by_staff, form_);
    int position = 0;
    for (media::Upload& upload : uploads_) upload.attach(tx, board.name, owner, position++);
    return published ? std::optional(published->ref()) : std::nullopt;
  }

  const Context& context_;
  const Member& member_;
  const PostRef ref_;
  const PostRequest& request_;
  std::vector<media::Upload>& uploads_;
  const posts::Content content_;
  const std::string poster_ = posts::poster_name(member_.key, request_.as_staff);
  std::optional<std::int64_t> form_;
};

}  // namespace

Posted submit_post(const Context& context, const Member& member, const BoardName& board,
                   const PostRequest& request, std::vector<media::Upload>& uploads) {
  return Submission(context, member, board, request, uploads).run();
}

std::string preview_post(const Context& context, const Member& member, const BoardName& board,
                         std::optional<ThreadNumber> thread, std::string_view text) {
  ReadTx tx(context, db::kAutocommit);
  const PostRef ref{board, thread.value_or(ThreadNumber(0)), kOpeningPost};
  const Place place = access::readable_place(tx, member.as_reader(), ref);
  const std::string source = requoted(tx, checked_source(text), ref, place);
  return reading::render_source(tx, place.address(), place.post.thread, source).html;
}

}  // namespace breakroom::actions
