#define BOOST_TEST_MODULE breakroom
#include <boost/test/unit_test.hpp>
