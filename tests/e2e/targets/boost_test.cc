// The assertions of Boost.Test inside a property.

#define BOOST_TEST_MODULE properties
#include <confute/for_all.h>

#include <boost/test/included/unit_test.hpp>
#include <iostream>

BOOST_AUTO_TEST_CASE(Assertions) {
  const auto result = confute::ForAll({.seed = 1}, [](int n) {
    BOOST_CHECK_LT(n, 100);  // [check]
  });
  std::cout << result;
  BOOST_CHECK(!result);
  BOOST_CHECK(confute::ForAll({.seed = 1, .runs = 100}, [](int n) { BOOST_WARN_LT(n, 100); }));
}
