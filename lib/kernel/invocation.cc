#include "kernel/invocation.h"

#include <ffi.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace benchsieve::kernel {
namespace {

// In the calling conventions of 64-bit Linux an integer of any size travels just as a pointer does,
// so one function type serves for each number of arguments.
template <size_t>
using Word = intptr_t;

using Caller = void (*)(Function, const intptr_t*);

// clang's UBSan would report each call, since the function was declared with other types.
template <size_t... kIndex>
__attribute__((no_sanitize("undefined"))) void CallWith(Function function,
                                                        [[maybe_unused]] const intptr_t* words) {
  reinterpret_cast<void (*)(Word<kIndex>...)>(function)(words[kIndex]...);
}

template <size_t... kIndex>
constexpr Caller CallerOf(std::index_sequence<kIndex...>) {
  return CallWith<kIndex...>;
}

template <size_t... kCount>
constexpr std::array<Caller, sizeof...(kCount)> Callers(std::index_sequence<kCount...>) {
  return {CallerOf(std::make_index_sequence<kCount>())...};
}

constexpr auto kPlainCallers = Callers(std::make_index_sequence<25>());

bool IsFloatByValue(const Argument& argument) {
  return argument.kind == Argument::Kind::kValue && !argument.type->is_integer();
}

intptr_t IntegerIn(const Argument& argument) {
  return WithScalarType(argument.type->part, [&](auto number) {
    std::memcpy(&number, argument.bytes.data(), sizeof number);
    return static_cast<intptr_t>(number);
  });
}

ffi_type* ForeignType(const Argument& argument) {
  if (!IsFloatByValue(argument)) return &ffi_type_pointer;
  const bool single = argument.type->part == ScalarType::kFloat;
  if (argument.type->parts == 1) return single ? &ffi_type_float : &ffi_type_double;
  return single ? &ffi_type_complex_float : &ffi_type_complex_double;
}

}  // namespace

struct Invocation::FfiCall {
  ffi_cif interface = {};
  std::vector<ffi_type*> types;
  std::vector<void*> values;
};

Invocation::Invocation(Function function) : function_(function) {}
Invocation::Invocation(Invocation&&) noexcept = default;
Invocation::~Invocation() = default;

absl::StatusOr<Invocation> Invocation::Prepare(const Plan& plan, const PlannedCall& call,
                                               Function function, const Memory& memory) {
  Invocation invocation(function);
  std::vector<intptr_t>& words = invocation.words_;
  for (const Argument& argument : call.arguments) {
    if (argument.kind == Argument::Kind::kOperand) {
      const auto address = [&](int64_t repetition) {
        return reinterpret_cast<intptr_t>(memory.At(argument.operand, call.step, repetition));
      };
      if (const int64_t ring = plan.operands[argument.operand].ring; ring > 1) {
        invocation.cursors_.push_back(
            {words.size(), address(0), address(1) - address(0), address(ring - 1)});
      }
      words.push_back(address(0));
    } else if (argument.kind == Argument::Kind::kValue) {
      words.push_back(argument.type->is_integer() ? IntegerIn(argument) : 0);
    } else {
      void* const kept = invocation.Keep(argument.bytes);
      if (argument.kind == Argument::Kind::kInfo) invocation.info_ = static_cast<int32_t*>(kept);
      words.push_back(reinterpret_cast<intptr_t>(kept));
    }
  }
  if (words.size() >= kPlainCallers.size() || std::ranges::any_of(call.arguments, IsFloatByValue)) {
    RETURN_IF_ERROR(invocation.PrepareFfiCall(call));
  }
  return invocation;
}

// At least one zero follows the bytes, to end a text.
void* Invocation::Keep(std::string_view bytes) {
  void* const kept = values_.emplace_back(bytes.size() / sizeof(Chunk) + 1).data();
  std::memcpy(kept, bytes.data(), bytes.size());
  return kept;
}

absl::Status Invocation::PrepareFfiCall(const PlannedCall& call) {
  ffi_call_ = std::make_unique<FfiCall>();
  for (size_t index = 0; index < words_.size(); ++index) {
    const Argument& argument = call.arguments[index];
    ffi_call_->types.push_back(ForeignType(argument));
    ffi_call_->values.push_back(IsFloatByValue(argument) ? Keep(argument.bytes) : &words_[index]);
  }
  const ffi_status status =
      ffi_prep_cif(&ffi_call_->interface, FFI_DEFAULT_ABI, static_cast<unsigned>(words_.size()),
                   &ffi_type_void, ffi_call_->types.data());
  return status == FFI_OK ? absl::OkStatus() : Error("libffi cannot pass these arguments");
}

void Invocation::Repeat(int64_t count) {
  const Caller plain = ffi_call_ ? nullptr : kPlainCallers[words_.size()];
  for (; count > 0; --count) {
    if (plain != nullptr) {
      plain(function_, words_.data());
    } else {
      ffi_call(&ffi_call_->interface, function_, nullptr, ffi_call_->values.data());
    }
    for (const Cursor& cursor : cursors_) {
      intptr_t& word = words_[cursor.argument];
      word = word == cursor.last ? cursor.first : word + cursor.stride;
    }
  }
}

}  // namespace benchsieve::kernel
