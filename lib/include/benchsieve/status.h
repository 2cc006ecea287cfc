// How the library reports what stops its work: as a value. It never prints or exits, and throws
// nothing of its own.
//
//   const StatusOr<input::Results> results = input::Read(input::File("results.json"));
//   if (!results.ok()) return Complain(results.status().message());
//   Use(results->benchmarks);
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace benchsieve {

class [[nodiscard]] Status {
 public:
  // Success.
  Status() = default;
  // A failure.
  explicit Status(std::string message) : ok_(false), message_(std::move(message)) {}

  bool ok() const { return ok_; }

  // The place, the cause and the way out, for people; empty for success. The wording may change.
  // It may quote an input, and name a flag of the command, which stands for the option of its name.
  const std::string& message() const { return message_; }

 private:
  bool ok_ = true;
  std::string message_;
};

// A value, or why there is none.
template <typename Value>
class [[nodiscard]] StatusOr {
 public:
  StatusOr(Value value) : value_(std::move(value)) {}
  // REQUIRES: `failure` is not ok().
  StatusOr(Status failure) : status_(std::move(failure)) {}

  bool ok() const { return value_.has_value(); }
  const Status& status() const { return status_; }

  // Unless ok(), all of these throw std::bad_optional_access.
  const Value& value() const& { return value_.value(); }
  Value& value() & { return value_.value(); }
  Value value() && { return std::move(value_).value(); }
  const Value& operator*() const& { return value(); }
  Value& operator*() & { return value(); }
  Value operator*() && { return std::move(value_).value(); }
  const Value* operator->() const { return &value(); }
  Value* operator->() { return &value(); }

 private:
  Status status_;
  std::optional<Value> value_;
};

}  // namespace benchsieve
