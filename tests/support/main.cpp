#define BOOST_TEST_MODULE brainscan
#include <boost/test/unit_test.hpp>
