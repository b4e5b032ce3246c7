#include "lib/app/posting/looking.h"

#include "lib/forum/media/stash.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/access/writing.h"
#include "lib/store/crypto/random.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

// Looks are counted apart from posted files, so that a look costs no post.
void admit_look(const Context& context, const Member& member, const PostRef& place) {
  WriteTx tx(context);
  access::require_participant(tx, member,
                              access::readable_place(tx, member.as_reader(), place).board);
  rate_limits::consume(tx, {Code::kTooManyUploads, context.config.limits.files_per_hour, Hours(1)},
                       member.key.hash("looker"));
  tx.commit();
}

}  // namespace

void look_at_file(const Context& context, const Member& member, const PostRef& place,
                  media::Upload& upload, const convert::FileRetouch& retouch) {
  admit_look(context, member, place);
  upload.prepare(context.config, {retouch});
}

Secret stash_file(const Context& context, const Member& member, const PostRef& place,
                  media::Upload& upload) {
  admit_look(context, member, place);
  Secret handle(crypto::random_name(26));
  media::Stash(context, member.key, handle).save(upload);
  return handle;
}

}  // namespace breakroom::actions
