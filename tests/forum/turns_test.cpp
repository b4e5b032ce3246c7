#include "lib/forum/media/turns.h"

#include <boost/test/unit_test.hpp>

namespace {

using breakroom::media::QueuedVideo;

QueuedVideo video_by(const std::string& author, std::int64_t seconds, int tries = 0) {
  return {{.width = 1920, .height = 1080, .duration_ms = seconds * 1000}, tries, {author}};
}

// The index, or -1.
int turn_among(const std::vector<QueuedVideo>& waiting, const std::vector<QueuedVideo>& running) {
  const auto next = breakroom::media::next_turn(waiting, running);
  return next ? static_cast<int>(*next) : -1;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(turns_of_videos)

BOOST_AUTO_TEST_CASE(author_who_is_alone_has_two_places_and_no_more) {
  BOOST_TEST(turn_among({video_by("a", 600)}, {video_by("a", 600)}) == 0);
  BOOST_TEST(turn_among({video_by("a", 1)}, {video_by("a", 600), video_by("a", 600)}) == -1);
}

BOOST_AUTO_TEST_CASE(nobody_waits_for_one_author) {
  BOOST_TEST(turn_among({video_by("b", 600)}, {video_by("a", 5), video_by("a", 5)}) == 0);
}

BOOST_AUTO_TEST_CASE(own_video_does_not_tell_whether_two_others_have_one_author) {
  const QueuedVideo own = video_by("c", 60);
  for (const char* second : {"a", "b"}) {
    BOOST_TEST(turn_among({own}, {video_by("a", 60), video_by(second, 60)}) == 0);
    BOOST_TEST(turn_among({own}, {video_by("a", 60), video_by(second, 60), own}) == -1);
    BOOST_TEST(turn_among({video_by("d", 60)}, {video_by("a", 60), video_by(second, 60), own}) ==
               -1);
  }
}

BOOST_AUTO_TEST_CASE(only_a_much_smaller_video_passes_three_others) {
  const std::vector running{video_by("a", 600), video_by("b", 100), video_by("d", 600)};
  BOOST_TEST(turn_among({video_by("c", 25)}, running) == 0);
  BOOST_TEST(turn_among({video_by("c", 26)}, running) == -1);
  QueuedVideo large = video_by("c", 25);
  large.file.width *= 2;
  BOOST_TEST(turn_among({large}, running) == -1);
}

BOOST_AUTO_TEST_CASE(free_place_goes_to_an_author_who_has_none) {
  BOOST_TEST(turn_among({video_by("a", 1), video_by("b", 600)}, {video_by("a", 1)}) == 1);
}

BOOST_AUTO_TEST_CASE(many_clips_of_one_author_wait_for_a_longer_one_of_another) {
  std::vector waiting(5, video_by("a", 10));
  waiting.push_back(video_by("b", 30));
  BOOST_TEST(turn_among(waiting, {}) == 5);
}

BOOST_AUTO_TEST_CASE(shortest_goes_first_unless_it_has_failed) {
  BOOST_TEST(turn_among({video_by("a", 9), video_by("a", 1, 1), video_by("a", 5)}, {}) == 2);
}

BOOST_AUTO_TEST_CASE(author_is_the_same_after_midnight) {
  QueuedVideo monday = video_by("monday", 600);
  QueuedVideo tuesday = video_by("tuesday", 1);
  monday.author.emplace_back("sunday");
  tuesday.author.emplace_back("monday");
  BOOST_TEST(turn_among({tuesday}, {monday, monday}) == -1);
}

BOOST_AUTO_TEST_SUITE_END()
