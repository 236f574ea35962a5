#include "frontends/riscu/platform.hpp"

#include <algorithm>

#include "frontends/front_end.hpp"

namespace brainscan::frontends::riscu {
namespace {

using enum SystemCall::Kind;

constexpr auto linux_calls = std::to_array<SystemCall>({
    {93, "exit", exit},
    {94, "exit_group", exit},
    {63, "read", read},
    {64, "write", write},
    {56, "openat", openat},
    {214, "brk", brk},
});

// clang-format off
constexpr auto rars_calls = std::to_array<SystemCall>({
    {1, "PrintInt", print_signed},   {4, "PrintString", print_string},     {5, "ReadInt", read_integer},
    {8, "ReadString", read_string},  {9, "Sbrk", sbrk},                    {10, "Exit", exit_with_zero},
    {11, "PrintChar", print_character}, {12, "ReadChar", read_character},  {32, "Sleep", sleep},
    {34, "PrintIntHex", print_hex},  {35, "PrintIntBinary", print_binary}, {36, "PrintIntUnsigned", print_unsigned},
    {63, "Read", read},              {64, "Write", write},                 {93, "Exit2", exit},

    {2, "PrintFloat"}, {3, "PrintDouble"}, {6, "ReadFloat"}, {7, "ReadDouble"}, {17, "GetCWD"}, {30, "Time"},
    {31, "MidiOut"}, {33, "MidiOutSync"}, {40, "RandSeed"}, {41, "RandInt"}, {42, "RandIntRange"}, {43, "RandFloat"},
    {44, "RandDouble"}, {50, "ConfirmDialog"}, {51, "InputDialogInt"}, {52, "InputDialogFloat"},
    {53, "InputDialogDouble"}, {54, "InputDialogString"}, {55, "MessageDialog"}, {56, "MessageDialogInt"},
    {57, "Close"}, {58, "MessageDialogDouble"}, {59, "MessageDialogString"}, {60, "MessageDialogFloat"},
    {62, "LSeek"}, {1024, "Open"},
});

constexpr auto venus_calls = std::to_array<SystemCall>({
    {1, "print_int", print_signed},  {4, "print_string", print_string},        {9, "sbrk", sbrk},
    {10, "exit", exit_with_zero},    {11, "print_character", print_character}, {17, "exit2", exit},
    {34, "print_hex", print_hex},

    {5, "atoi"}, {13, "openFile"}, {14, "readFile"}, {15, "writeFile"}, {16, "closeFile"}, {18, "fflush"},
    {19, "feof"}, {20, "ferror"}, {0x3CC, "malloc, calloc, realloc and free"},
});
// clang-format on

}  // namespace

namespace platforms {

constexpr Platform linux_kernel{.name = "linux", .title = "Linux", .calls = linux_calls, .code_start = 0x10000};

constexpr Platform rars{.kind = Platform::Kind::rars,
                        .name = "rars",
                        .title = "RARS",
                        .calls = rars_calls,
                        .code_start = 0x00400000,
                        .data_start = 0x10010000,
                        .heap_start = 0x10040000,
                        .global_pointer = 0x10008000,
                        .stack_pointer = 0x7FFFEFFC};

constexpr Platform venus{.kind = Platform::Kind::venus,
                         .name = "venus",
                         .title = "Venus",
                         .calls = venus_calls,
                         .call_register = registers::a0,
                         .first_argument = registers::a1,
                         .code_start = 0,
                         .data_start = 0x10000000,
                         .heap_start = 0x10008000,
                         .global_pointer = 0x10000000,
                         .stack_pointer = 0x7FFFFFF0};

}  // namespace platforms

const SystemCall* Platform::call_numbered(ir::Word number) const {
  const auto found = std::ranges::find(calls, number, &SystemCall::number);
  return found != calls.end() ? &*found : nullptr;
}

const Platform& platform_named(std::string_view name) {
  for (const Platform* platform : {&platforms::linux_kernel, &platforms::rars, &platforms::venus}) {
    if (platform->name == name) return *platform;
  }
  throw SourceError({}, "the machine must be linux, rars or venus");
}

}  // namespace brainscan::frontends::riscu
