#include "frontends/riscu/kernel.hpp"

#include "ir/transforms/loop_checks.hpp"

namespace brainscan::frontends::riscu {
namespace {

using ir::Term;
using namespace registers;
using EffectKind = ir::Effect::Kind;

constexpr ir::Word first_free_descriptor = 3;

using Kind = SystemCall::Kind;

bool has(const Platform& platform, SystemCallSet calls, Kind kind) {
  for (std::size_t index = 0; index < platform.calls.size(); ++index) {
    if (calls[index] && platform.calls[index].kind == kind) return true;
  }
  return false;
}

}  // namespace

// A program that counts the bytes of its input can tell a number's code from its digits.
Kernel::Kernel(ir::System& system, const Machine& machine, const Source& source, ir::Origin& origin,
               SystemCallSet calls)
    : system_(&system),
      terms_(&system.terms),
      machine_(&machine),
      source_(&source),
      origin_(&origin),
      input_(system, source, origin),
      console_(system, machine, input_, source, origin,
               source.input_length || source.max_input || has(machine.platform(), calls, Kind::read)) {
  if (has(machine.platform(), calls, Kind::read)) {
    origin.assumptions.emplace_back("read never fails, and gives fewer bytes than asked for only at the input's end");
  }
  if (has(machine.platform(), calls, Kind::write)) {
    origin.assumptions.emplace_back("write never fails, and takes all of its bytes");
  }
}

void Kernel::add_ecall(ir::LocationId at, ir::LocationId next, SystemCallSet calls) {
  const Platform& platform = machine_->platform();
  Ecall ecall{at, next};
  Term unknown = ir::Terms::yes;
  Term leaves_code = ir::Terms::no;
  SystemCallSet others = calls;
  for (std::size_t index = 0; index < platform.calls.size(); ++index) {
    const SystemCall& call = platform.calls[index];
    if (!calls[index] || call.kind == Kind::not_modelled) continue;
    const Term guard =
        calls.count() == 1 ? ir::Terms::yes : terms_->eq(machine_->value(platform.call_register), call.number);
    others.reset(index);
    unknown = terms_->bit_and(unknown, terms_->bit_not(guard));
    if (call.returns() && next == ir::no_id) {
      leaves_code = terms_->bit_or(leaves_code, guard);
    } else {
      add_call(ecall, guard, call.kind);
    }
  }
  const Term illegal = terms_->bit_or(others.any() ? unknown : ir::Terms::no, leaves_code);
  if (illegal == ir::Terms::no) return;
  system_->add_site(at, system_->add_check({ir::kinds::illegal_instruction, system_->locations[at].position}), illegal);
}

void Kernel::add_call(Ecall& ecall, Term guard, Kind kind) {
  switch (kind) {
    case Kind::exit: return add_exit(ecall, guard, machine_->value(machine_->platform().first_argument));
    case Kind::exit_with_zero: return add_exit(ecall, guard, machine_->word(0));
    case Kind::read: return add_read(ecall, guard);
    case Kind::write: return add_write(ecall, guard);
    case Kind::openat: return add_openat(ecall, guard);
    case Kind::brk: return add_brk(ecall, guard);
    case Kind::sbrk: return add_sbrk(ecall, guard);
    case Kind::sleep: return system_->add_edge(ecall.at, {guard, {}, system_->steps(1), ecall.next});
    default: return add_console_call(ecall, guard, kind);
  }
}

void Kernel::add_exit(Ecall& ecall, Term guard, Term code) {
  // Simulators keep an exit code in 32 bits.
  const Term is_nonzero = terms_->ne(terms_->resize(code, machine_->map().word_width), 0);
  if (!source_->skip_nonzero_exit && is_nonzero != ir::Terms::no) {
    system_->add_site(ecall.at, check_of(ecall, ir::kinds::nonzero_exit, ecall.exit_check),
                      terms_->bit_and(guard, is_nonzero));
  }
  const ir::LocationId end = add_inner_location(ecall);
  system_->add_edge(ecall.at,
                    {.guard = guard, .cost = system_->steps(1), .target = end, .effect = {EffectKind::exit, {code}}});
}

void Kernel::add_console_call(Ecall& ecall, Term guard, Kind kind) {
  const ir::LocationId begin = add_inner_location(ecall);
  system_->add_edge(ecall.at, {.guard = guard, .target = begin});
  const auto memory_check = [&] { return check_of(ecall, ir::kinds::invalid_memory_access, ecall.memory_check); };
  const ir::LocationId end = console_.add_call(begin, kind, memory_check);
  system_->add_edge(end, {.cost = system_->steps(1), .target = ecall.next});
}

void Kernel::add_result(const Ecall& ecall, ir::LocationId from, ir::Edge edge) {
  edge.target = ecall.next;
  if (source_->is_live) {
    if (error_ == ir::no_id) error_ = add_hidden("error", 0, true);
    const Term error = system_->term(error_);
    const Term failure = machine_->platform().is_simulator() ? machine_->word(~ir::Word{0}) : terms_->neg(error);
    edge.effect.results.push_back(error_);
    edge.target = add_inner_location(ecall);
    const Term result = terms_->ite(terms_->eq(error, 0), machine_->value(a0), failure);
    system_->add_edge(edge.target, {.assignments = {{machine_->variable(a0), result}}, .target = ecall.next});
  }
  system_->add_edge(from, std::move(edge));
}

void Kernel::add_read(Ecall& ecall, Term guard) {
  check_buffer(ecall, guard, Access::write);
  const ir::LocationId begin = add_inner_location(ecall);
  const ir::LocationId end = add_inner_location(ecall);
  system_->add_edge(ecall.at, {.guard = guard, .target = begin});
  const auto argument = [&](Register number) {
    return terms_->resize(machine_->value(number), machine_->map().word_width);
  };
  const Term delivered = input_.add_read(begin, end,
                                         {.memory = machine_->memory(),
                                          .descriptor = descriptor_in(*terms_, machine_->value(a0)),
                                          .address = argument(a1),
                                          .length = argument(a2),
                                          .counts_steps = true,
                                          .gives_error_number = !machine_->platform().is_simulator()});
  system_->add_edge(end, {.assignments = {{machine_->variable(a0), terms_->sext(delivered, machine_->width())}},
                          .target = ecall.next});
}

void Kernel::add_write(Ecall& ecall, Term guard) {
  check_buffer(ecall, guard, Access::read);
  const Term length = machine_->value(a2);
  ir::Edge edge{.guard = guard, .assignments = {{machine_->variable(a0), length}}, .cost = system_->steps(1)};
  if (source_->numerals != Numerals::transcribed) {
    edge.effect = {.kind = EffectKind::write_bytes,
                   .operands = {descriptor_in(*terms_, machine_->value(a0)), machine_->value(a1), length},
                   .memory = machine_->memory()};
  }
  add_result(ecall, ecall.at, std::move(edge));
}

// The name is the program's memory up to its final zero, so a loop that takes no steps looks for that.
void Kernel::add_openat(Ecall& ecall, Term guard) {
  if (next_descriptor_ == ir::no_id) {
    next_descriptor_ = add_hidden("next_descriptor", first_free_descriptor, false);
    name_cursor_ = add_hidden("name_cursor", 0, true);
    origin_->assumptions.emplace_back("open succeeds");
  }
  const Term cursor = system_->term(name_cursor_);
  const Term descriptor = system_->term(next_descriptor_);
  const Term is_at_end = terms_->eq(machine_->load(cursor, 8), 0);
  const ir::LocationId scan = add_inner_location(ecall);
  system_->add_edge(ecall.at, {.guard = guard, .assignments = {{name_cursor_, machine_->value(a1)}}, .target = scan});
  system_->add_site(scan, check_of(ecall, ir::kinds::invalid_memory_access, ecall.memory_check),
                    machine_->bad_buffer(cursor, machine_->word(1), Access::read));
  system_->add_edge(
      scan,
      {.guard = terms_->bit_not(is_at_end), .assignments = {{name_cursor_, terms_->add(cursor, 1)}}, .target = scan});
  add_result(ecall, scan,
             {.guard = is_at_end,
              .assignments = {{machine_->variable(a0), descriptor}, {next_descriptor_, terms_->add(descriptor, 1)}},
              .cost = system_->steps(1),
              .effect = {.kind = EffectKind::open_file,
                         .operands = {machine_->value(a1), machine_->value(a2), machine_->value(a3)},
                         .results = {machine_->variable(a0)},
                         .memory = machine_->memory()}});
}

void Kernel::add_brk(const Ecall& ecall, Term guard) {
  const Term wanted = machine_->value(a0);
  const Term old_break = system_->term(machine_->program_break());
  Term is_granted = terms_->ule(old_break, wanted);
  is_granted = terms_->bit_and(is_granted, terms_->ult(wanted, machine_->stack_floor()));
  is_granted = terms_->bit_and(is_granted, terms_->ule(wanted, machine_->word(address_space_size - 1)));
  const Term new_break = terms_->ite(is_granted, wanted, old_break);
  system_->add_edge(ecall.at,
                    {.guard = guard,
                     .assignments = {{machine_->variable(a0), new_break}, {machine_->program_break(), new_break}},
                     .cost = system_->steps(1),
                     .target = ecall.next});
}

// Both simulators stop with an error where the heap has no room. Only RARS does for a negative size too, and only it
// keeps the break a multiple of 4.
void Kernel::add_sbrk(Ecall& ecall, Term guard) {
  const Platform& platform = machine_->platform();
  const Term size = machine_->value(platform.first_argument);
  const Term old_break = system_->term(machine_->program_break());
  const Term ceiling =
      platform.is_rars() ? machine_->word(rars_data.end - 4) : terms_->add(machine_->stack_floor(), ~ir::Word{0});
  const Term is_ignored = platform.is_rars() ? ir::Terms::no : terms_->binary(ir::Op::slt, size, 0);
  const Term is_granted = terms_->bit_and(guard, terms_->bit_not(is_ignored));
  const Term is_negative = terms_->bit_and(is_granted, terms_->binary(ir::Op::slt, size, 0));
  if (is_negative != ir::Terms::no)
    system_->add_site(ecall.at, check_of(ecall, ir::kinds::invalid_memory_access, ecall.memory_check), is_negative);
  const ir::CheckId is_full = system_->add_check(
      {ir::kinds::invalid_memory_access, system_->locations[ecall.at].position, true, std::string(ir::full_heap)});
  system_->add_site(ecall.at, is_full, terms_->bit_and(is_granted, terms_->ult(terms_->sub(ceiling, old_break), size)));
  const Term taken = platform.is_rars() ? terms_->binary(ir::Op::bit_and, terms_->add(size, 3), ~ir::Word{3}) : size;
  system_->add_edge(ecall.at, {.guard = is_granted,
                               .assignments = {{machine_->variable(a0), old_break},
                                               {machine_->program_break(), terms_->add(old_break, taken)}},
                               .cost = system_->steps(1),
                               .target = ecall.next});
  system_->add_edge(ecall.at, {terms_->bit_and(guard, is_ignored), {}, system_->steps(1), ecall.next});
}

ir::CheckId Kernel::check_of(const Ecall& ecall, std::string_view kind, ir::CheckId& check) {
  if (check == ir::no_id) check = system_->add_check({kind, system_->locations[ecall.at].position});
  return check;
}

void Kernel::check_buffer(Ecall& ecall, Term guard, Access access) {
  Term& bad = bad_buffers_[static_cast<std::size_t>(access)];
  if (!bad) bad = machine_->bad_buffer(machine_->value(a1), machine_->value(a2), access);
  system_->add_site(ecall.at, check_of(ecall, ir::kinds::invalid_memory_access, ecall.memory_check),
                    terms_->bit_and(guard, bad));
}

ir::LocationId Kernel::add_inner_location(const Ecall& ecall) {
  const ir::Location& outer = system_->locations[ecall.at];
  return system_->add_location({.position = outer.position, .procedure = outer.procedure});
}

ir::VariableId Kernel::add_hidden(std::string name, ir::Word initial, bool is_register) {
  return system_->add_variable({.name = std::move(name),
                                .sort = {machine_->width()},
                                .initial = machine_->word(initial),
                                .is_register = is_register,
                                .is_hidden = true});
}

}  // namespace brainscan::frontends::riscu
