#include "frontends/c/lowering/carriers.hpp"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace brainscan::frontends::c {
namespace {

using Kind = Expression::Kind;
using Vertices = std::vector<std::uint32_t>;
using Copies = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

std::vector<bool> reached(Copies copies, bool is_backwards, const Vertices& starts, std::size_t vertices) {
  for (auto& [from, to] : copies) {
    if (is_backwards) std::swap(from, to);
  }
  const auto root = static_cast<std::uint32_t>(vertices);
  for (const std::uint32_t start : starts) copies.emplace_back(root, start);
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, std::uint32_t, std::uint32_t>;
  const Graph graph(boost::edges_are_unsorted_multi_pass, copies.begin(), copies.end(), root + 1);
  std::vector<boost::default_color_type> colours(vertices + 1);
  boost::breadth_first_search(graph, root, boost::color_map(colours.data()));
  return {colours.begin(), colours.end() - 1};
}

std::vector<bool> between(const Copies& copies, const Vertices& starts, const Vertices& ends, std::size_t vertices) {
  if (starts.empty()) return std::vector<bool>(vertices);
  std::vector<bool> found = reached(copies, false, starts, vertices);
  const std::vector<bool> leads_to_end = reached(copies, true, ends, vertices);
  for (std::size_t vertex = 0; vertex < vertices; ++vertex) found[vertex] = found[vertex] && leads_to_end[vertex];
  return found;
}

}  // namespace

bool narrows(const Expression& address) {
  const Expression& place = *address.operands[0];
  if (!place.type->is_complete || place.is_open_ended) return false;
  return place.kind == Kind::member || (address.is_decay && place.object == nullptr);
}

bool widens(const Expression& conversion) {
  const Type* const type = conversion.type;
  const Type* const from = conversion.operands[0]->type;
  return !type->is_pointer() ||
         (type->target->is_record() && !(from->is_pointer() && are_compatible(type->target, from->target->element())));
}

struct Carriers::Flow {
  void copy(const Expression& from, Vertex to) {
    if (from.type->size == word_bytes && from.type->is_scalar() && from.kind != Kind::constant &&
        from.kind != Kind::binary)
      copies.emplace_back(from.id, to);
  }

  Copies copies;
  Copies widening_copies;
  Vertices moves, narrowings, accesses;
  Vertices overruns;  ///< Where a pointer can get to leave its row or member.
  Vertices const_locals, stores;
};

Carriers::Vertex Carriers::holder(const Expression& place) const {
  return place.kind == Kind::object ? vertex(*place.object) : memory_;
}

void Carriers::add_call(const Expression& call, Flow& flow) const {
  const std::vector<Object*>& parameters = call.procedure->parameters;
  for (std::size_t index = 0; index < call.arguments->size(); ++index)
    flow.copy(*(*call.arguments)[index], index < parameters.size() ? vertex(*parameters[index]) : memory_);
  flow.copies.emplace_back(results_.at(call.procedure), call.id);
}

void Carriers::add(const Expression& expression, Flow& flow) const {
  const auto [first, second, third] = expression.operands;
  const Vertex own = expression.id;
  switch (expression.kind) {
    case Kind::object:
      if (is_const_local(*expression.object)) flow.const_locals.push_back(own);
      return;
    case Kind::dereference: flow.accesses.push_back(first->id); return flow.copy(*first, own);
    case Kind::element:
    case Kind::member: flow.copies.emplace_back(first->id, own); return;
    case Kind::address:
      if (narrows(expression)) {
        flow.narrowings.push_back(own);
        flow.accesses.push_back(first->id);
      }
      flow.copies.emplace_back(first->id, own);
      return;
    case Kind::load:
      if (expression.type->size == word_bytes) flow.copies.emplace_back(holder(*first), own);
      return;
    case Kind::convert:
      if (expression.type->size != word_bytes || first->type->size != word_bytes) return;
      flow.overruns.push_back(own);
      // Arithmetic on integers is not followed, and may give the address back.
      if (!expression.type->is_pointer()) flow.stores.push_back(own);
      (widens(expression) ? flow.widening_copies : flow.copies).emplace_back(first->id, own);
      return;
    case Kind::move:
      flow.moves.push_back(own);
      flow.overruns.push_back(own);
      return flow.copy(first->type->is_pointer() ? *first : *second, own);
    case Kind::conditional: flow.copy(*third, own); [[fallthrough]];
    case Kind::comma:
    case Kind::block:
      if (second != nullptr) flow.copy(*second, own);
      return;
    case Kind::update: {
      const Expression* old = second;
      while (old->kind != Kind::old_value) old = old->operands[0];
      flow.copies.insert(flow.copies.end(), {{holder(*first), old->id}, {old->id, own}});
      [[fallthrough]];
    }
    case Kind::assign:
      flow.stores.push_back(first->id);
      flow.copy(*second, holder(*first));
      return flow.copy(*second, own);
    case Kind::call: return add_call(expression, flow);
    case Kind::intrinsic:
      if (expression.intrinsic >= Intrinsic::fill && expression.intrinsic <= Intrinsic::move)
        flow.stores.push_back(expression.arguments->front()->id);
      for (const Expression* argument : *expression.arguments) {
        if (expression.intrinsic <= Intrinsic::drop_run_if || expression.intrinsic == Intrinsic::exit) break;
        flow.accesses.push_back(argument->id);
        flow.overruns.push_back(argument->id);
      }
      return;
    default: return;
  }
}

void Carriers::add_returns(const std::vector<Statement>& statements, Vertex result, Flow& flow) const {
  for (const Statement& statement : statements) {
    if (statement.kind == Statement::Kind::leave && statement.expression != nullptr)
      flow.copy(*statement.expression, result);
  }
}

Carriers::Carriers(const Program& program)
    : first_object_(static_cast<Vertex>(program.expressions.size())),
      memory_(first_object_ + static_cast<Vertex>(program.objects.size())) {
  Flow flow;
  Vertex vertices = memory_ + 1;
  for (const Procedure& procedure : program.procedures) {
    results_[&procedure] = vertices;
    add_returns(procedure.body, vertices, flow);
    for (const std::vector<Statement>* block : procedure.blocks) add_returns(*block, vertices, flow);
    ++vertices;
  }
  for (const Expression& expression : program.expressions) add(expression, flow);
  for (const Object& object : program.objects) {
    for (const Initial& initial : object.initials) flow.copy(*initial.value, vertex(object));
  }
  if (!flow.narrowings.empty()) {
    const std::vector<bool> may_overrun = reached(flow.copies, true, flow.overruns, vertices);
    std::erase_if(flow.narrowings, [&](Vertex narrowing) { return !may_overrun[narrowing]; });
  }
  extent_ = between(flow.copies, flow.narrowings, flow.accesses, vertices);
  flow.copies.insert(flow.copies.end(), flow.widening_copies.begin(), flow.widening_copies.end());
  drift_ = between(flow.copies, flow.moves, flow.accesses, vertices);
  may_store_into_const_ = std::ranges::count(between(flow.copies, flow.const_locals, flow.stores, vertices), true) != 0;
}

}  // namespace brainscan::frontends::c
