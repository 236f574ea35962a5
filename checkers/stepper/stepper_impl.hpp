#pragma once

#include <algorithm>
#include <new>

#include "checkers/stepper/stepper.hpp"

namespace brainscan::checkers {

template <domains::Domain D>
Stepper<D>::Stepper(const ir::System& system, D& domain, CodeOptions options)
    : system_(&system),
      domain_(&domain),
      code_(system, {options.counts_edges, options.uses_concreteness, options.edges_before_native_code, !has_shadows}),
      edges_to_interpret_(options.edges_before_native_code) {
  for (ir::VariableId id = 0; id < system.variables.size(); ++id) {
    if (system.variables[id].exhausted_at != ~ir::Word{0}) exhaustible_.push_back(id);
  }
  adopt_new_code();
}

template <domains::Domain D>
State Stepper<D>::initial_state(const std::function<Value(ir::VariableId)>& free_value,
                                const std::function<domains::Memory(ir::VariableId)>& free_array) {
  for (ir::VariableId id = 0; id < system_->variables.size(); ++id) {
    const ir::Variable& variable = system_->variables[id];
    if (variable.initial) continue;
    if (variable.sort.is_array()) {
      set_array(id, free_array(id));
    } else {
      set(id, free_value(id));
    }
  }
  if (initialisation_ == ir::no_id) initialisation_ = code_.compile_initialisation();
  adopt_new_code();
  for (next_ = initialisation_; !execute();) {
  }
  location_ = system_->entry;
  next_ = ir::no_id;
  calls_.clear();
  steps_ = 0;
  more_steps_ = {};
  return save();
}

template <domains::Domain D>
void Stepper<D>::load(const State& state) {
  cache_.clear();
  for (ir::VariableId id = 0; id < state.values.size(); ++id) write(id, state.values[id]);
  std::ranges::copy(state.arrays, arrays_.begin());
  calls_ = state.calls;
  location_ = state.location;
  steps_ = state.steps;
  more_steps_ = state.more_steps;
  next_ = ir::no_id;
}

template <domains::Domain D>
State Stepper<D>::save() {
  cache_.clear();
  const auto arrays_end = arrays_.begin() + static_cast<std::ptrdiff_t>(code_.array_variables().size());
  State state{location_,  std::vector<Value>(system_->variables.size()), {arrays_.begin(), arrays_end}, calls_, steps_,
              more_steps_};
  for (ir::VariableId id = 0; id < state.values.size(); ++id) state.values[id] = read(id);
  return state;
}

template <domains::Domain D>
void Stepper<D>::set(ir::VariableId variable, Value value) {
  write(variable, value);
}

template <domains::Domain D>
void Stepper<D>::set_array(ir::VariableId variable, domains::Memory memory) {
  cache_.clear();
  arrays_[code_.array_of(variable)] = std::move(memory);
}

template <domains::Domain D>
void Stepper<D>::write(Register destination, Value value) {
  words_[destination] = value.word;
  if constexpr (has_shadows) shadows_[destination] = value.shadow;
}

template <domains::Domain D>
Stop Stepper<D>::run() {
  for (;;) {
    while (next_ == ir::no_id) {
      next_ = enter(location_);
      if (edges_to_interpret_ == 0) run_natively();
    }
    if (const std::optional<Stop> stop = execute()) {
      look_after_memory(*stop);
      return *stop;
    }
  }
}

/// An engine learns nothing about a run between two stops, so it is enough to look at each.
template <domains::Domain D>
void Stepper<D>::look_after_memory(Stop stop) {
  for (const ir::VariableId id : exhaustible_) {
    if (read(id).is_concrete() && words_[id] >= system_->variables[id].exhausted_at) throw std::bad_alloc{};
  }
  // Engines with shadows compare and summarise whole memories, so theirs stay exact.
  if (!has_shadows && stop == Stop::arrived && stores_before_sweep_ < 0) drop_empty_blocks();
}

template <domains::Domain D>
void Stepper<D>::drop_empty_blocks() {
  stores_before_sweep_ = least_stores_between_sweeps;
  for (const ir::VariableId id : code_.array_variables()) {
    const ir::Variable& blocks = system_->variables[id];
    if (blocks.block_sizes == ir::no_id) continue;
    const domains::Memory& sizes = array(blocks.block_sizes);
    const ir::Width block_bits = blocks.sort.index_width - sizes.sort.index_width;
    cache_.clear();
    const std::size_t pages_left = arrays_[code_.array_of(id)].drop_pages_if(
        [&](const domains::Memory::Page& page) { return sizes.load(page.first >> block_bits).word == 0; });
    stores_before_sweep_ += 2 * static_cast<std::int64_t>(pages_left);
  }
}

template <domains::Domain D>
void Stepper<D>::run_natively() {
  if (!native_) native_ = NativeCode::make(code_, system_->locations.size());
  if (!native_) {
    edges_to_interpret_ = ~std::uint64_t{0};
    return;
  }
  constexpr std::size_t room_for_calls = 16;
  const std::size_t depth = calls_.size();
  calls_.resize(depth + room_for_calls);
  ir::LocationId* const top = calls_.data() + depth;
  NativeCode::Frame frame{words_.data(),
                          shadows_.data(),
                          cache_.entries(),
                          pause_at,
                          coverage,
                          steps_,
                          step_limit,
                          fuel,
                          location_,
                          top,
                          pause_at_calls ? top : calls_.data(),
                          pause_at_calls ? top : top + room_for_calls};
  next_ = native_->run(frame);
  calls_.resize(static_cast<std::size_t>(frame.calls_top - calls_.data()));
  steps_ = frame.steps;
  fuel = frame.fuel;
  location_ = frame.location;
}

template <domains::Domain D>
void Stepper<D>::take(std::size_t edge) {
  const Instruction& fork = code_.instructions()[fork_];
  next_ = code_.operand(fork.c + fork.b + edge);
}

template <domains::Domain D>
bool Stepper<D>::jump(ir::Word address) {
  const ir::Edge& taken = edge();
  const ir::LocationId target = taken.computed_target ? code_.location_at(address) : taken.target;
  if (target == ir::no_id) return false;
  if (taken.transfer == ir::Transfer::call) {
    calls_.push_back(edge_source());
  } else if (taken.transfer == ir::Transfer::return_from_call && !calls_.empty()) {
    const std::vector<ir::Edge>& edges = system_->locations[calls_.back()].edges;
    if (std::ranges::find(edges, target, &ir::Edge::resume) == edges.end()) {
      strayed = true;
    } else if (native_ && taken.computed_target) {
      native_->learn_return(calls_.back(), address, target);
    }
    calls_.pop_back();
  } else {
    strayed = true;
  }
  location_ = target;
  next_ = ir::no_id;
  return true;
}

template <domains::Domain D>
std::uint32_t Stepper<D>::enter(ir::LocationId location) {
  const std::uint32_t start = code_.start_of(location);
  if (words_.size() != code_.registers() || arrays_.size() != code_.array_registers()) adopt_new_code();
  return start;
}

template <domains::Domain D>
void Stepper<D>::adopt_new_code() {
  words_.resize(code_.registers());
  if constexpr (has_shadows) shadows_.resize(code_.registers());
  arrays_.resize(code_.array_registers());
  for (; adopted_constants_ < code_.constants().size(); ++adopted_constants_) {
    const Code::Constant& constant = code_.constants()[adopted_constants_];
    write(constant.destination, {constant.word});
    if constexpr (has_shadows) {
      if (constant.term) write(constant.destination, domain_->constant(system_->terms, constant.term));
    }
  }
}

template <domains::Domain D>
std::optional<Stop> Stepper<D>::arrive(bool is_transfer) {
  steps_ = std::min(steps_, ir::most_steps);
  if (fuel > 0) --fuel;
  const bool pauses = (is_transfer && pause_at_calls) || (pause_at != nullptr && pause_at[location_] != 0);
  next_ = ir::no_id;
  return fuel == 0 || steps_ > step_limit || pauses ? std::optional{Stop::arrived} : std::nullopt;
}

template <domains::Domain D>
std::optional<Stop> Stepper<D>::stop_at_fork(const Instruction& instruction) {
  operands_ = instruction.c;
  fork_ = static_cast<std::uint32_t>(&instruction - code_.instructions());
  for (std::size_t edge = 0; edge < instruction.b; ++edge) {
    if (operand(edge).word == 0) continue;
    // The guard was true although the operands of its comparison have shadows.
    take(edge);
    return std::nullopt;
  }
  for (std::size_t edge = 0; edge < instruction.b; ++edge) {
    if (operand(edge).shadow) return Stop::fork;
  }
  return Stop::ended;
}

template <domains::Domain D>
std::optional<Stop> Stepper<D>::execute() {
  using ir::Op;
  Instruction* const code = code_.instructions();
  ir::Word* const words = words_.data();
  ir::Term* const shadows = shadows_.data();
  Instruction* at = code + next_;

  // The concreteness check: with no shadow among the operands, this is a plain interpreter.
  const auto are_concrete = [&](auto... sources) __attribute__((always_inline)) {
    return !has_shadows || (shadows[sources].id | ...) == 0;
  };
  const auto put = [&](ir::Word word) __attribute__((always_inline)) {
    words[at->d] = word;
    if constexpr (has_shadows) shadows[at->d] = {};
  };
  const auto operate = [&](Op op) __attribute__((always_inline)) {
    if (!are_concrete(at->a, at->b) || (op == Op::ite && !are_concrete(at->c))) return execute_slowly(*at);
    put(ir::apply({op, at->width, at->operand_width, at->low_bit}, words[at->a], words[at->b], words[at->c]));
  };
  const auto index = [&]() __attribute__((always_inline)) {
    return ir::apply(Op::add, words[at->a], words[at->b], at->width);
  };
  const auto suspend = [&](Stop stop) {
    operands_ = at->c;
    next_ = static_cast<std::uint32_t>(at - code) + 1;
    return stop;
  };
  constexpr auto number = [](auto opcode) { return static_cast<std::uint8_t>(opcode); };

  for (;;) {
    switch (number(at->opcode)) {
      case number(Op::bit_and): operate(Op::bit_and); break;
      case number(Op::bit_or): operate(Op::bit_or); break;
      case number(Op::bit_xor): operate(Op::bit_xor); break;
      case number(Op::add): operate(Op::add); break;
      case number(Op::sub): operate(Op::sub); break;
      case number(Op::mul): operate(Op::mul); break;
      case number(Op::udiv): operate(Op::udiv); break;
      case number(Op::urem): operate(Op::urem); break;
      case number(Op::sdiv): operate(Op::sdiv); break;
      case number(Op::srem): operate(Op::srem); break;
      case number(Op::shl): operate(Op::shl); break;
      case number(Op::lshr): operate(Op::lshr); break;
      case number(Op::ashr): operate(Op::ashr); break;
      case number(Op::eq): operate(Op::eq); break;
      case number(Op::ult): operate(Op::ult); break;
      case number(Op::slt): operate(Op::slt); break;
      case number(Op::concat): operate(Op::concat); break;
      case number(Op::bit_not): operate(Op::bit_not); break;
      case number(Op::slice): operate(Op::slice); break;
      case number(Op::zext): operate(Op::zext); break;
      case number(Op::sext): operate(Op::sext); break;
      case number(Op::ite): operate(Op::ite); break;
      case number(Opcode::move):
        words[at->d] = words[at->a];
        if constexpr (has_shadows) shadows[at->d] = shadows[at->a];
        break;
      case number(Opcode::load): {
        const ir::Word element = index();
        const PageCache::Page* page = cache_.readable(at->c, element);
        if (page != nullptr && are_concrete(at->a) && !(has_shadows && page->at(element).shadow)) [[likely]] {
          put(page->words[element % domains::Memory::page_size]);
        } else {
          load_slowly(*at);
        }
        break;
      }
      case number(Opcode::store): {
        const ir::Word element = index();
        PageCache::Page* page = cache_.writable(at->c, element);
        if (page == nullptr || !are_concrete(at->a)) [[unlikely]] {
          store_slowly(*at);
        } else if constexpr (has_shadows) {
          page->set(element, {words[at->d], shadows[at->d]});
        } else {
          page->words[element % domains::Memory::page_size] = words[at->d];
        }
        break;
      }
      // These are jumps, not conditional moves: the next instruction can then be fetched before the operands are known.
      case number(Opcode::branch_eq):
        if (!are_concrete(at->a, at->b)) break;
        if (words[at->a] == words[at->b]) {
          asm volatile("");
          at = code + at->d;
          continue;
        }
        at = code + at->c;
        continue;
      case number(Opcode::branch_ult):
        if (!are_concrete(at->a, at->b)) break;
        if (words[at->a] < words[at->b]) {
          asm volatile("");
          at = code + at->d;
          continue;
        }
        at = code + at->c;
        continue;
      case number(Opcode::add_cost):
        if (are_concrete(at->a)) {
          steps_ = std::min(steps_ + words[at->a] * words[at->b], ir::most_steps);
        } else {
          add_cost(read(at->a), words[at->b]);
        }
        break;
      case number(Opcode::go):
        steps_ += at->a;
        location_ = at->b;
        if (edges_to_interpret_ > 0) --edges_to_interpret_;
        if (edges_to_interpret_ > 0 && fuel > 1 && steps_ <= step_limit && at->d != ir::no_id &&
            (pause_at == nullptr || pause_at[at->b] == 0)) [[likely]] {
          --fuel;
          at = code + at->d;
          continue;
        }
        at->d = code_.compiled_start_of(at->b);
        last_exit_ = at->c;
        return arrive(false);
      case number(Opcode::transfer):
        steps_ += at->a;
        last_exit_ = at->c;
        operands_ = at->d;
        if (!are_concrete(at->b)) return Stop::jump;
        return jump(words[at->b]) ? arrive(true) : Stop::ended;
      case number(Opcode::site):
        if (are_concrete(at->a) && words[at->a] == 0) break;
        site_ = at->b;
        return suspend(Stop::site);
      case number(Opcode::effect): last_exit_ = at->b; return suspend(Stop::effect);
      case number(Opcode::fork): return stop_at_fork(*at);
      case number(Opcode::count): coverage[at->a] += coverage[at->a] != 0xFF ? 1 : 0; break;
      case number(Opcode::wide):
      case number(Opcode::uncached_load):
      case number(Opcode::uncached_store):
      case number(Opcode::copy_array):
      case number(Opcode::choose_array):
      case number(Opcode::fill_array):
      case number(Opcode::equal_arrays): execute_slowly(*at); break;
      default: __builtin_unreachable();
    }
    ++at;
  }
}

template <domains::Domain D>
void Stepper<D>::execute_slowly(const Instruction& instruction) {
  const auto [opcode, width, operand_width, low_bit, d, a, b, c, term] = instruction;
  if (opcode == Opcode::uncached_load) return load_slowly(instruction);
  if (opcode == Opcode::uncached_store) return store_slowly(instruction);
  if (opcode >= Opcode::copy_array) cache_.clear();
  if (opcode == Opcode::copy_array) {
    arrays_[d] = arrays_[a];
  } else if (opcode == Opcode::choose_array && read(a).is_concrete()) {
    arrays_[d] = arrays_[words_[a] != 0 ? b : c];
  } else if constexpr (!has_shadows) {
    arrays_[d] = {system_->terms.sort(term), read(a)};
  } else if (opcode == Opcode::fill_array) {
    arrays_[d] = domain_->fill(system_->terms.sort(term), read(a));
  } else if (opcode == Opcode::choose_array) {
    arrays_[d] = domain_->choose(read(a), arrays_[b], arrays_[c]);
  } else if (opcode == Opcode::equal_arrays) {
    write(d, domain_->equal(arrays_[a], arrays_[b]));
  } else {
    write(d, apply(system_->terms.operation(term), read(a), read(b), read(c)));
  }
}

template <domains::Domain D>
domains::Value Stepper<D>::apply(const ir::Operation& operation, Value a, Value b, Value c) {
  // The arm that is not chosen may have been skipped, and its register may hold anything.
  if (operation.op == ir::Op::ite && a.is_concrete()) return a.word != 0 ? b : c;
  if constexpr (has_shadows) {
    if (a.shadow || b.shadow || std::max(operation.width, operation.operand_width) > ir::word_width) {
      ++shadow_operations;
      return domain_->apply(operation, a, b, c);
    }
  }
  return {ir::apply(operation, a.word, b.word, c.word)};
}

template <domains::Domain D>
domains::Value Stepper<D>::index_of(const Instruction& access) {
  if (words_[access.b] == 0) return read(access.a);
  return apply({ir::Op::add, access.width, access.width}, read(access.a), read(access.b), {});
}

template <domains::Domain D>
bool Stepper<D>::is_in_place(const domains::Memory& memory, ir::Word index) const {
  if constexpr (requires { domain_->is_in_place(memory, index); }) {
    return domain_->is_in_place(memory, index);
  } else {
    return true;
  }
}

template <domains::Domain D>
void Stepper<D>::cache_page(const Instruction& access, const PageCache::Page& page, bool is_owned) {
  const bool is_cached = access.opcode == Opcode::load || access.opcode == Opcode::store;
  if (is_cached && is_in_place(arrays_[access.c], page.first + domains::Memory::page_size - 1))
    cache_.remember(access.c, page, is_owned);
}

template <domains::Domain D>
void Stepper<D>::load_slowly(const Instruction& instruction) {
  const domains::Memory& memory = arrays_[instruction.c];
  const Value index = index_of(instruction);
  Value element{0, domains::Memory::unresolved};
  if (index.is_concrete() && is_in_place(memory, index.word)) {
    const PageCache::Page* page =
        instruction.opcode == Opcode::load ? cache_.readable(instruction.c, index.word) : nullptr;
    if (page == nullptr && (page = memory.find_page(index.word)) != nullptr) cache_page(instruction, *page, false);
    element = page != nullptr ? page->at(index.word) : memory.background;
  }
  if constexpr (has_shadows) {
    if (element.shadow == domains::Memory::unresolved) {
      ++shadow_operations;
      element = domain_->load(memory, index);
    }
  }
  write(instruction.d, element);
}

template <domains::Domain D>
void Stepper<D>::store_slowly(const Instruction& instruction) {
  domains::Memory& memory = arrays_[instruction.c];
  const Value index = index_of(instruction);
  if constexpr (has_shadows) {
    if (index.shadow || !is_in_place(memory, index.word)) {
      ++shadow_operations;
      cache_.clear();
      return domain_->store(memory, index, read(instruction.d));
    }
  }
  --stores_before_sweep_;
  PageCache::Page& page = memory.own_page(index.word);
  page.set(index.word, read(instruction.d));
  cache_page(instruction, page, true);
}

template <domains::Domain D>
void Stepper<D>::add_cost(Value amount, ir::Word factor) {
  if constexpr (has_shadows) {
    if (factor != 1) amount = apply({ir::Op::mul, ir::word_width, ir::word_width}, amount, {factor}, {});
    more_steps_ = domain_->add_steps(more_steps_, amount);
  }
}

}  // namespace brainscan::checkers
