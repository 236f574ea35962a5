#pragma once

#include "checkers/portfolio/result_store.hpp"

namespace brainscan::checkers {
using Board = ResultStore;
}
