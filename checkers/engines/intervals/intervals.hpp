#pragma once

#include "checkers/engines/engine.hpp"
#include "checkers/engines/intervals/tuning.hpp"
#include "checkers/portfolio/result_store.hpp"

namespace brainscan::checkers {

/// The interval engine: abstract interpretation on a ladder of precision. It asks no solver, and ends by itself.
[[nodiscard]] std::unique_ptr<EngineBase> make_intervals(ResultStore& store);
[[nodiscard]] std::unique_ptr<EngineBase> make_tuned_intervals(ResultStore& store, const intervals::Tuning& tuning);

}  // namespace brainscan::checkers
