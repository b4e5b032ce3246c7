#include "lib/forum/polls/response.h"

#include "lib/forum/polls/agreements.h"
#include "lib/forum/polls/polls.h"

namespace breakroom::polls {

std::map<PostId, Response> read_responses(ReadTx& tx, const std::vector<PostId>& posts) {
  std::map<PostId, Response> responses;
  if (posts.empty()) return responses;
  for (const PostId& post : posts) responses[post];
  const PostRanges ranges(posts);
  for (const auto& [post, agreements] : read_agreements(tx, ranges))
    responses[post].agreed = agreements.count;
  for (const auto& [post, option] : read_options(tx, ranges)) {
    Response& response = responses[post];
    response.poll = option.plot ? PollKind::kNumber : PollKind::kChoice;
    response.votes += option.votes;
  }
  return responses;
}

}  // namespace breakroom::polls
