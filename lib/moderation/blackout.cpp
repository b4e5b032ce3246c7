#include "lib/moderation/blackout.h"

#include <unicode/regex.h>

#include <stdexcept>

#include "lib/boards/quotes.h"
#include "lib/text/characters.h"

namespace breakroom::moderation {
namespace {

bool black_out_poll(db::Tx& tx, const PostKey& key, const std::string& name) {
  std::vector<std::string> options;
  for (const db::Row& option :
       tx.exec("SELECT unnest(options) FROM polls WHERE board_id = $1 AND thread_id = $2",
               {key.board_id, key.thread})) {
    options.push_back(black_out(option.text(0), name));
  }
  return tx
      .find(
          R"(UPDATE polls SET options = $3
             WHERE board_id = $1 AND thread_id = $2 AND options <> $3 RETURNING 1)",
          {key.board_id, key.thread, options})
      .has_value();
}

}  // namespace

std::string black_out(const std::string& text, const std::string& name) {
  icu::UnicodeString pattern;
  for (const char32_t sign : text::decode(name)) {
    if (sign == U' ') {
      pattern.append(u"[\\s*~|`]++");  // Style markers may stand between the words.
    } else {
      if (sign < 128 && !text::is_word_character(sign)) pattern.append(u'\\');
      pattern.append(static_cast<UChar32>(sign));
    }
  }
  UErrorCode status = U_ZERO_ERROR;
  const auto input = icu::UnicodeString::fromUTF8(text);
  icu::RegexMatcher matcher(pattern, input, UREGEX_CASE_INSENSITIVE, status);
  std::string result;
  matcher.replaceAll(u"█████", status).toUTF8String(result);
  if (U_FAILURE(status)) throw std::runtime_error(u_errorName(status));
  return result;
}

bool black_out_post(db::Tx& tx, const boards::Board& board, const PostKey& key,
                    const std::string& name) {
  const db::Row old = tx.one(R"(SELECT p.source, CASE WHEN p.id = 1 THEN t.title END
                                FROM posts p JOIN threads t ON (t.board_id, t.id) = ($1, $2)
                                WHERE p.board_id = $1 AND p.thread_id = $2 AND p.id = $3)",
                             {key.board_id, key.thread, key.post});
  const std::string source = black_out(old.text(0), name);
  const std::string title = black_out(old.text(1), name);
  const bool was_in_poll = key.post == 1 && black_out_poll(tx, key, name);
  if (title != old.text(1)) {
    tx.exec("UPDATE threads SET title = $3 WHERE board_id = $1 AND id = $2",
            {key.board_id, key.thread, title});
  } else if (source == old.text(0) && !was_in_poll) {
    return false;
  }
  const boards::Rendered rendered = boards::render_source(tx, board, key.thread, source);
  tx.exec(
      "UPDATE posts SET source = $4, html = $5 WHERE board_id = $1 AND thread_id = $2 AND id = $3",
      {key.board_id, key.thread, key.post, source, rendered.html});
  tx.exec(
      R"(UPDATE sanctions SET post_source = $4
         WHERE board_id = $1 AND thread_id = $2 AND post_id = $3)",
      {key.board_id, key.thread, key.post, source});
  tx.exec("DELETE FROM backlinks WHERE board_id = $1 AND thread_id = $2 AND post_id = $3",
          {key.board_id, key.thread, key.post});
  boards::add_backlinks(tx, key, rendered.quoted);
  return true;
}

}  // namespace breakroom::moderation
