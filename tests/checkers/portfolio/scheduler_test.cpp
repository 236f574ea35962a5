#include "checkers/portfolio/scheduler.hpp"

#include <pthread.h>

#include <boost/test/unit_test.hpp>
#include <latch>
#include <set>
#include <thread>

#include "tests/support/engines.hpp"
#include "tests/support/executions.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random_programs.hpp"

// .ci/run also runs this suite under ThreadSanitizer.
namespace brainscan::checkers {
namespace {

using namespace std::chrono_literals;
using Work = std::function<Progress(ResultStore&, const Slice&)>;

EngineEntry engine_that(const Work& work, Clock::duration delay = {}, double share = 1) {
  struct Scripted final : EngineBase {
    Scripted(ResultStore& results, Work script, double weight)
        : store(results), run(std::move(script)), claim(weight) {}
    Progress work(const Slice& slice) override { return run(store, slice); }
    [[nodiscard]] double share() const override { return claim; }

    ResultStore& store;
    Work run;
    double claim;
  };
  return {[=](ResultStore& store) { return std::make_unique<Scripted>(store, work, share); }, delay};
}

/// Uses up each slice, and counts how often it has looked at the clock.
Work spinning(int& readings) {
  return [&readings](ResultStore& /*store*/, const Slice& slice) {
    while (!slice.is_over()) ++readings;
    return Progress::more_to_do;
  };
}

Result schedule(const std::vector<EngineEntry>& engines, const Options& options = {}) {
  return tests::result_of(tests::brainfuck(",[!]"), engines, options);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(scheduler)

BOOST_AUTO_TEST_CASE(one_worker_is_the_calling_thread_and_keeps_the_time_limit) {
  std::set<std::thread::id> threads;
  const Work endless = [&](ResultStore& /*store*/, const Slice& /*slice*/) {
    threads.insert(std::this_thread::get_id());
    return Progress::more_to_do;
  };
  const Result result = schedule({engine_that(endless, 1ms), engine_that(endless, 1ms)}, tests::counted({}, 1000));
  BOOST_TEST((threads == std::set{std::this_thread::get_id()}));
  BOOST_TEST(result.checks[0].reason == "the time limit was reached");
}

BOOST_AUTO_TEST_CASE(further_workers_run_engines_at_once) {
  std::latch all_there{3};
  std::atomic<int> met = 0;
  const EngineEntry meeting = engine_that(
      [&](ResultStore& /*store*/, const Slice& /*slice*/) {
        all_there.arrive_and_wait();
        ++met;
        return Progress::finished;
      },
      1ms);
  schedule({meeting, meeting, meeting}, {.threads = 3});
  BOOST_TEST(met == 3);
}

BOOST_AUTO_TEST_CASE(there_is_a_worker_for_each_core_that_the_check_has_to_itself) {
  const ir::System system = tests::brainfuck(",[!]");
  const ir::Program program = ir::optimise(system, {});
  for (const unsigned cores : {1U, 3U}) {
    std::latch all_there{cores};
    std::mutex mutex;
    std::set<std::thread::id> threads;
    const Work meeting = [&](ResultStore& /*store*/, const Slice& /*slice*/) {
      std::unique_lock lock{mutex};
      if (threads.insert(std::this_thread::get_id()).second && threads.size() <= cores) all_there.count_down();
      lock.unlock();
      all_there.wait();
      return Progress::finished;
    };
    const Options options = Options{.cores = cores}.with_same_resources();
    ResultStore store{system, program, options};
    run_engines(store, std::vector(6, engine_that(meeting, 1ms)));
    BOOST_TEST(threads.size() == cores);
  }
}

BOOST_AUTO_TEST_CASE(it_goes_on_alone_if_no_thread_can_be_started) {
  const auto set_stack_size = [](std::size_t bytes) {
    pthread_attr_t attributes;
    ::pthread_getattr_default_np(&attributes);
    std::size_t before = 0;
    ::pthread_attr_getstacksize(&attributes, &before);
    ::pthread_attr_setstacksize(&attributes, bytes);
    ::pthread_setattr_default_np(&attributes);
    ::pthread_attr_destroy(&attributes);
    return before;
  };
  std::vector<std::thread::id> threads;
  const Work noting = [&](ResultStore& /*store*/, const Slice& /*slice*/) {
    threads.push_back(std::this_thread::get_id());
    return Progress::finished;
  };
  const std::size_t usual_size = set_stack_size(std::size_t{1} << 60U);
  schedule({engine_that(noting, 1ms), engine_that(noting, 1ms)}, {.threads = 2});
  set_stack_size(usual_size);
  BOOST_TEST((threads == std::vector(2, std::this_thread::get_id())));
}

BOOST_AUTO_TEST_CASE(time_goes_by_shares_and_a_latecomer_has_no_claim_to_the_past) {
  int single = 0;
  int triple = 0;
  int late = 0;
  schedule({engine_that(spinning(single)), engine_that(spinning(triple), {}, 3), engine_that(spinning(late), 5s)},
           tests::counted({}, 100'000));
  // Half of the time is split 1 : 3, and the rest 1 : 3 : 1.
  BOOST_TEST(single / 22'500.0 == 1, boost::test_tools::tolerance(0.1));
  BOOST_TEST(triple / 67'500.0 == 1, boost::test_tools::tolerance(0.1));
  BOOST_TEST(late / 10'000.0 == 1, boost::test_tools::tolerance(0.1));
}

BOOST_AUTO_TEST_CASE(a_waiting_engine_is_woken_by_news_only_and_a_delay_keeps_nobody_idle) {
  int slices = 0;
  const Work waiter = [&](ResultStore& /*store*/, const Slice& /*slice*/) {
    ++slices;
    return Progress::waiting;
  };
  const Work silent = [](ResultStore& /*store*/, const Slice& /*slice*/) { return Progress::finished; };
  const Work poster = [](ResultStore& store, const Slice& /*slice*/) {
    store.post_invariants({});
    return Progress::finished;
  };
  schedule({engine_that(waiter), engine_that(silent), engine_that(poster, 24h)});
  BOOST_TEST(slices == 2);
}

BOOST_AUTO_TEST_CASE(a_long_step_is_interrupted_only_for_others_and_ends_at_last) {
  int attempts = 0;
  const Work long_step = [&](ResultStore& store, const Slice& slice) {
    ++attempts;
    for (int part = 0; part < 5000; ++part) {
      if (slice.is_overdue()) return Progress::more_to_do;
    }
    store.post_safe(Engine::custom, 0);
    return Progress::finished;
  };
  BOOST_TEST(name(schedule({engine_that(long_step)}, tests::counted({}, 100'000)).verdict) == "safe");
  BOOST_TEST(std::exchange(attempts, 0) == 1);
  int other = 0;
  const Result shared = schedule({engine_that(long_step), engine_that(spinning(other))}, tests::counted({}, 100'000));
  BOOST_TEST(name(shared.verdict) == "safe");
  BOOST_TEST((attempts > 3 && other > 2500));
}

BOOST_AUTO_TEST_CASE(an_engine_that_fails_stops_the_others) {
  for (const unsigned threads : {1, 2}) {
    int readings = 0;
    const EngineEntry endless = engine_that(spinning(readings), 1ms);
    const Work faulty = [](ResultStore& /*store*/, const Slice& /*slice*/) -> Progress { throw InternalError("?"); };
    BOOST_CHECK_THROW(schedule({endless, engine_that(faulty, 1ms)}, {.threads = threads}), InternalError);
    const Work greedy = [](ResultStore& /*store*/, const Slice& /*slice*/) -> Progress { throw std::bad_alloc{}; };
    BOOST_TEST(schedule({endless, engine_that(greedy, 1ms)}, {.threads = threads}).checks[0].reason ==
               ResultStore::out_of_memory);
  }
}

BOOST_AUTO_TEST_CASE(a_callback_runs_without_the_lock) {
  ResultStore* seen = nullptr;
  std::optional<ir::Step> step;
  const Work finder = [&](ResultStore& store, const Slice& /*slice*/) {
    (seen = &store)->try_witness(Engine::custom, {{1}}, 10);
    return Progress::finished;
  };
  schedule({engine_that(finder)},
           {.on_finding = [&](ir::CheckId check, const Finding& /*finding*/) { step = seen->failing_step(check); }});
  BOOST_TEST(step.value_or(0) == 2U);
}

BOOST_AUTO_TEST_CASE(the_verdict_at_a_bound_does_not_depend_on_where_slices_end) {
  for (const std::string_view language : tests::languages) {
    for (std::uint64_t count = 0; count < tests::scaled(15); ++count) {
      const tests::RandomProgram program{language, tests::first_seed() + count};
      const auto claims = [&](Clock::duration tick) {
        const Options options = tests::counted({.engine = Engine::bmc, .bound = 20 + 5 * count % 80}, 10'000'000, tick);
        std::vector<std::pair<Verdict, ir::Step>> all;
        for (const CheckResult& check : checkers::check(program.system, options).checks)
          all.emplace_back(check.verdict, check.finding ? check.finding->step : check.bound.value_or(0));
        return all;
      };
      BOOST_CHECK_MESSAGE(claims(1ns) == claims(100ms), program.describe());
    }
  }
}

BOOST_AUTO_TEST_CASE(all_engines_on_several_threads_agree_with_execution) {
  for (const std::string_view language : tests::languages) {
    for (std::uint64_t count = 0; count < tests::scaled(25); ++count) {
      const std::uint64_t seed = tests::first_seed() + count;
      const tests::RandomProgram program{language, seed};
      // The fast clock lets every delay pass at once. The callbacks share a counter without a lock.
      std::size_t calls = 0;
      Options options = tests::counted({.engine = seed % 3 == 0 ? Engine::induction : Engine::automatic}, 300, 5ms);
      options.threads = 4;
      options.on_finding = [&](ir::CheckId /*check*/, const Finding& /*finding*/) { ++calls; };
      options.on_progress = [&](std::size_t /*decided*/, std::optional<ir::Step> /*bound*/) { ++calls; };
      const Result result = check(program.system, options);
      const auto failures = tests::earliest_failures(program.system, tests::witnesses_to_try(program.system, seed), 40);
      BOOST_CHECK_MESSAGE(tests::contradiction(result, failures).empty(), program.describe());
      BOOST_TEST((calls > 0 || result.verdict != Verdict::unsafe));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace brainscan::checkers
