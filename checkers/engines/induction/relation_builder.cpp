#include "checkers/engines/induction/relation_builder.hpp"

#include "checkers/portfolio/result_store.hpp"
#include "checkers/proofs/relation/of_program.hpp"
#include "solvers/stopper.hpp"

namespace brainscan::checkers {
namespace {

class RelationBuilder final : public EngineBase {
 public:
  explicit RelationBuilder(ResultStore& store) : store_(store) {}

  Progress work(const Slice& slice) override {
    if (store_.open_checks() == 0) return Progress::finished;
    if (store_.program().is_hardware_model) {
      post(relation_of_hardware(store_.program().system));
      return Progress::finished;
    }
    slice_ = &slice;
    if (!has_claims_) look_for_claims();
    try {
      for (bool is_over = false; builder_ && !is_over; is_over = slice.is_over()) step();
    } catch (const solvers::Stopped&) {
      return Progress::more_to_do;
    }
    return builder_ ? Progress::more_to_do : has_claims_ ? Progress::finished : Progress::waiting;
  }

 private:
  void look_for_claims() {
    const bool is_first = !news_seen_;
    if (const std::uint64_t news = store_.news(); std::exchange(news_seen_, news) == news) return;
    ClaimedSets claims = claimed_sets(store_.program().system, store_.invariants());
    has_claims_ = !claims.empty();
    if (!is_first && !has_claims_) return;
    builder_.emplace(store_.program(), std::move(claims), store_.options().solver,
                     [this] { return slice_->is_overdue() || store_.open_checks() == 0; });
  }

  void step() {
    try {
      std::optional<TransitionRelation> relation = builder_->step();
      if (!relation) return;
      post(std::move(*relation));
      store_.count("interval sets that induction could not confirm", builder_->refuted_claims());
    } catch (const OutOfReach& reason) {
      store_.post_reason(Engine::induction, reason.what());
    }
    builder_.reset();
  }

  void post(TransitionRelation relation) {
    store_.post_relation(std::make_shared<const TransitionRelation>(std::move(relation)));
  }

  ResultStore& store_;
  const Slice* slice_ = nullptr;
  std::optional<std::uint64_t> news_seen_;
  std::optional<ProgramRelation> builder_;
  bool has_claims_ = false;
};

}  // namespace

std::unique_ptr<EngineBase> make_relation_builder(ResultStore& store) {
  return std::make_unique<RelationBuilder>(store);
}

}  // namespace brainscan::checkers
