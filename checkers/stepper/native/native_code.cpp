#include "checkers/stepper/native/native_code.hpp"

#ifdef __x86_64__

#include <tsl/robin_set.h>

#include <bit>
#include <utility>

#include "checkers/stepper/native/x86_operators.hpp"

namespace brainscan::checkers {
namespace {

using ir::Word;
using Frame = NativeCode::Frame;

/// Only what is used gets touched. When it is full, the stepper runs the remaining locations itself.
constexpr std::size_t buffer_size = std::size_t{64} << 20U;
constexpr std::size_t most_bytes_per_instruction = 320;

class X86Code final : public NativeCode, X86Operators {
 public:
  X86Code(Code& code, std::size_t locations)
      : X86Operators(buffer_size),
        code_(code),
        has_shadows_(!code.options().is_concrete),
        no_pauses_(locations),
        was_visited_(locations) {
    const std::array kept{slots, cache_, steps_, fuel_, pause_at_, frame_};
    const std::array<std::pair<Reg64, std::size_t>, 6> loaded{{{slots, offsetof(Frame, words)},
                                                               {shadows_, offsetof(Frame, shadows)},
                                                               {cache_, offsetof(Frame, cache)},
                                                               {pause_at_, offsetof(Frame, pause_at)},
                                                               {steps_, offsetof(Frame, steps)},
                                                               {fuel_, offsetof(Frame, fuel)}}};
    for (const Reg64& saved : kept) push(saved);
    mov(frame_, rdi);  // The arguments: the frame in rdi, and the code to run in rsi.
    for (const auto& [destination, offset] : loaded) mov(destination, ptr[frame_ + offset]);
    jmp(rsi);

    // The location is in edx here, and the instruction in eax.
    untranslated_ = getCurr();
    mov(eax, ir::no_id);
    L(leave_);
    mov(ptr[frame_ + offsetof(Frame, location)], edx);
    mov(ptr[frame_ + offsetof(Frame, steps)], steps_);
    mov(ptr[frame_ + offsetof(Frame, fuel)], fuel_);
    for (auto saved = kept.rbegin(); saved != kept.rend(); ++saved) pop(*saved);
    ret();

    entries_.assign(locations, untranslated_);
    align(sizeof(Word));
    L(mixer_);
    dq(PageCache::mixer);
  }

  std::uint32_t run(Frame& frame) override {
    if (entries_[frame.location] == untranslated_ &&
        !(is_worth_translating(frame.location) && translate(frame.location)))
      return code_.start_of(frame.location);
    if (frame.pause_at == nullptr) frame.pause_at = no_pauses_.data();
    return getCode<std::uint32_t (*)(Frame*, const void*)>()(&frame, entries_[frame.location]);
  }

  void learn_return(ir::LocationId call, Word address, ir::LocationId resume) override {
    returns()[call] = {address, resume};
  }

 private:
  struct Return {
    Word address = 0;
    ir::LocationId resume = ir::no_id;
  };

  /// For each location that calls. A program without calls needs none.
  Return* returns() {
    returns_.resize(entries_.size());
    return returns_.data();
  }

  /// Translating costs as much as many visits, and most of a huge program's locations get only one.
  bool is_worth_translating(ir::LocationId location) {
    return code_.options().edges_before_native_code == 0 || std::exchange(was_visited_[location], 1) != 0;
  }

  bool translate(ir::LocationId location) {
    first_ = code_.start_of(location);
    const std::span<const Instruction> instructions{code_.instructions() + first_, code_.end_of(location) - first_};
    if (getSize() + instructions.size() * most_bytes_per_instruction > buffer_size) return false;
    make_plan(code_, instructions, has_shadows_ ? hosts.size() - 1 : hosts.size());
    labels_ = std::vector<Labels>(instructions.size());
    align(16);
    entries_[location] = getCurr();
    has_changed_state_ = false;
    if (plan().is_cold(0)) jmp(hand_back(), T_NEAR);
    for (at_ = 0; at_ < instructions.size(); ++at_) {
      if (plan().is_cold(at_)) continue;
      L(labels_[at_].start);
      if (labels_[at_].is_jumped_to || at_ == 0) known_concrete_.clear();
      translate(instructions[at_]);
    }
    for (at_ = 0; at_ < instructions.size(); ++at_) {
      if (labels_[at_].is_handed_back) leave_at_instruction(location);
    }
    return true;
  }

  void leave_at_instruction(ir::LocationId location) {
    L(labels_[at_].hand_back);
    for (const NativePlan::Temporary& temporary : plan().temporaries()) {
      if (temporary.written_at >= at_) break;
      if (!temporary.host || temporary.last_read_at < at_) continue;
      mov(slot(temporary.slot), hosts[*temporary.host]);
      if (has_shadows_) mov(shadow(temporary.slot), 0);
    }
    mov(eax, first_ + at_);
    mov(edx, location);
    jmp(leave_, T_NEAR);
  }

  /// The concreteness check. Native code starts at the top of a location, so what it has computed needs none.
  void require_concrete(Register source) {
    if (!has_shadows_ || constant(source) || host_of(source) || !known_concrete_.insert(source).second) return;
    cmp(shadow(source), 0);
    jne(hand_back(), T_NEAR);
  }

  /// An instruction changes no operand and no state until it can no longer be handed back.
  void translate(const Instruction& instruction) {
    for (const Register source : sources_of(instruction)) require_concrete(source);
    const Reg64 result = instruction.opcode <= Opcode::load ? host_of(instruction.d).value_or(rax) : rax;
    switch (instruction.opcode) {
      case Opcode::move: return keep(instruction.d, in_register(instruction.a, result));
      case Opcode::load:
        mov(result, find_element(instruction, offsetof(PageCache::Entry, read_key)));
        return keep(instruction.d, result);
      case Opcode::store: {
        const Xbyak::Address element = find_element(instruction, offsetof(PageCache::Entry, write_key));
        mov(element, in_register(instruction.d, rcx));
        break;
      }
      case Opcode::branch_eq:
      case Opcode::branch_ult: return branch(instruction);
      case Opcode::add_cost:
        load(rcx, instruction.a);
        with_operand(instruction.b, [&](const Xbyak::Operand& factor) { imul(rcx, factor); });
        add(steps_, rcx);
        break;
      case Opcode::go:
        pay_for_edge(instruction.a, pause_at_ + instruction.b);
        enter(instruction.b);
        break;
      case Opcode::transfer: transfer(instruction); break;
      case Opcode::count:
        mov(rax, field(offsetof(Frame, coverage)));
        cmp(byte[rax + instruction.a], 0xFF);
        adc(byte[rax + instruction.a], 0);
        break;
      default: operate(instruction, result); return keep(instruction.d, result);
    }
    has_changed_state_ = falls_through(instruction.opcode);
  }

  void branch(const Instruction& instruction) {
    compare_unsigned(instruction);
    const std::size_t if_true = instruction.d - first_;
    const std::size_t if_false = instruction.c - first_;
    const bool is_equality = instruction.opcode == Opcode::branch_eq;
    std::size_t next = at_ + 1;
    while (next < labels_.size() && plan().is_cold(next)) ++next;
    if (if_true == next) return is_equality ? jne(jump_to(if_false), T_NEAR) : jae(jump_to(if_false), T_NEAR);
    is_equality ? je(jump_to(if_true), T_NEAR) : jb(jump_to(if_true), T_NEAR);
    if (if_false != next) jmp(jump_to(if_false), T_NEAR);
  }

  /// Hands back if the stepper would stop on arrival, so nothing may have changed before, and nothing may fail after.
  void pay_for_edge(std::uint32_t cost, const Xbyak::RegExp& pause_of_target) {
    lea(rcx, ptr[steps_ + cost]);
    cmp(rcx, field(offsetof(Frame, step_limit)));
    ja(hand_back(), T_NEAR);
    cmp(fuel_, 1);
    jbe(hand_back(), T_NEAR);
    cmp(byte[pause_of_target], 0);
    jne(hand_back(), T_NEAR);
    mov(steps_, rcx);
    dec(fuel_);
  }

  void enter(ir::LocationId target) {
    if (entries_[target] != untranslated_) return jmp(entries_[target], T_NEAR);
    mov(edx, target);
    enter_location_in_rdx();
  }

  void enter_location_in_rdx() {
    mov(rax, reinterpret_cast<std::uintptr_t>(entries_.data()));
    jmp(ptr[rax + rdx * sizeof(void*)]);
  }

  /// Takes a call with a known target, and a return to where the innermost call resumes.
  void transfer(const Instruction& instruction) {
    const auto& [from, edge] = code_.exit(instruction.c);
    const bool is_call = edge->transfer == ir::Transfer::call && !edge->computed_target;
    if (!is_call && (edge->transfer != ir::Transfer::return_from_call || !edge->computed_target))
      return jmp(hand_back(), T_NEAR);
    const Xbyak::Address top = field(offsetof(Frame, calls_top));
    mov(rax, top);
    cmp(rax, field(is_call ? offsetof(Frame, calls_end) : offsetof(Frame, calls_begin)));
    je(hand_back(), T_NEAR);
    if (is_call) {
      pay_for_edge(instruction.a, pause_at_ + edge->target);
      mov(dword[rax], from);
      add(top, sizeof(ir::LocationId));
      return enter(edge->target);
    }
    mov(ecx, dword[rax - sizeof(ir::LocationId)]);
    shl(rcx, std::countr_zero(sizeof(Return)));
    mov(rax, reinterpret_cast<std::uintptr_t>(returns()));
    mov(edx, dword[rax + rcx + offsetof(Return, resume)]);
    mov(rax, ptr[rax + rcx + offsetof(Return, address)]);
    with_operand(instruction.b, [&](const Xbyak::Operand& address) { cmp(rax, address); });
    jne(hand_back(), T_NEAR);
    cmp(edx, ir::no_id);
    je(hand_back(), T_NEAR);
    pay_for_edge(instruction.a, pause_at_ + rdx);
    sub(top, sizeof(ir::LocationId));
    enter_location_in_rdx();
  }

  /// As `PageCache::readable` or `writable`. The address is in terms of rax and rdx.
  Xbyak::Address find_element(const Instruction& access, std::size_t key_offset) {
    load(rax, access.a);
    if (constant(access.b) != Word{0}) {
      with_immediate_or_operand(access.b, [&](const auto& offset) { add(rax, offset); });
      cut(rax, access.width);
    }
    mov(rcx, rax);
    or_(rcx, PageCache::arrays);
    if (access.c != 0) sub(rcx, access.c);
    mov(rdx, ptr[rip + mixer_]);
    imul(rdx, rcx);
    shr(rdx, ir::word_width - PageCache::slot_bits);
    shl(edx, std::countr_zero(sizeof(PageCache::Entry)));
    cmp(rcx, ptr[cache_ + rdx + key_offset]);
    jne(hand_back(), T_NEAR);
    mov(rdx, ptr[cache_ + rdx + offsetof(PageCache::Entry, words)]);
    and_(eax, domains::Memory::page_size - 1);
    if (has_shadows_) require_concrete_element();
    return qword[rdx + rax * sizeof(Word)];
  }

  void require_concrete_element() {
    static_assert(
        sizeof(PageCache::Page) == sizeof(domains::Memory::TreeNode) + sizeof(PageCache::Page::words) + sizeof(void*),
        "the pointer to a page's shadows follows its words");
    Xbyak::Label is_concrete;
    mov(rcx, ptr[rdx + sizeof(PageCache::Page::words)]);
    test(rcx, rcx);
    jz(is_concrete);
    cmp(dword[rcx + rax * sizeof(ir::Term)], 0);
    jne(hand_back(), T_NEAR);
    L(is_concrete);
  }

  Xbyak::Address field(std::size_t offset) { return qword[frame_ + offset]; }
  Xbyak::Address shadow(Register some) { return dword[shadows_ + std::size_t{some} * sizeof(ir::Term)]; }

  void keep(Register destination, const Reg64& value) {
    if (const auto host = host_of(destination)) {
      if (*host != value) mov(*host, value);
      return;
    }
    mov(slot(destination), value);
    has_changed_state_ |= code_.is_variable(destination);
    if (has_shadows_ && known_concrete_.insert(destination).second) mov(shadow(destination), 0);
  }

  struct Labels {
    Xbyak::Label start, hand_back;
    bool is_jumped_to = false, is_handed_back = false;
  };

  /// Jumps only go forwards, so this is known in time.
  Xbyak::Label& jump_to(std::size_t target) {
    if (plan().is_cold(target)) return hand_back();
    labels_[target].is_jumped_to = true;
    return labels_[target].start;
  }

  Xbyak::Label& hand_back() override {
    Labels& labels = labels_[has_changed_state_ ? at_ : 0];
    labels.is_handed_back = true;
    return labels.hand_back;
  }

  const Reg64 cache_ = rbp, steps_ = r12, fuel_ = r13, pause_at_ = r14, frame_ = r15;
  const Reg64 shadows_ = hosts.back();  ///< Without shadows, it is free for a temporary.

  Code& code_;
  bool has_shadows_;
  std::vector<std::uint8_t> no_pauses_;
  std::vector<std::uint8_t> was_visited_;
  std::vector<const std::uint8_t*> entries_;  ///< For each location.
  std::vector<Return> returns_;
  const std::uint8_t* untranslated_ = nullptr;
  Xbyak::Label leave_, mixer_;

  // Of the location being translated.
  std::uint32_t first_ = 0;
  std::size_t at_ = 0;  ///< Counted from `first_`.
  std::vector<Labels> labels_;
  bool has_changed_state_ = false;
  tsl::robin_set<Register> known_concrete_;
};

}  // namespace

std::unique_ptr<NativeCode> NativeCode::make(Code& code, std::size_t locations) {
  try {
    return std::make_unique<X86Code>(code, locations);
  } catch (const Xbyak::Error&) {
    return nullptr;
  }
}

}  // namespace brainscan::checkers

#else

std::unique_ptr<brainscan::checkers::NativeCode> brainscan::checkers::NativeCode::make(Code& /*code*/,
                                                                                       std::size_t /*locations*/) {
  return nullptr;
}

#endif
