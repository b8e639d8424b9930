// The table of functions that JavaScript can call. Each file in bindings/exports/ adds one family:
//
//   const Export kExports[] = {exported("squeeze(a, axis=null)", squeeze), ...};
//   const Family kFamily(kExports);
//
// The signature is written as in Python, with JSON for defaults (without ", " inside one), *name for the remaining
// arguments and &name for a first parameter that is changed in place. JavaScript takes positions, keywords and defaults
// from it, and the C++ parameter types do the checking.
#pragma once

#include <span>
#include <string_view>
#include <tuple>

#include "bindings/arguments.h"
#include "bindings/results.h"

namespace nd::bindings {

struct Export {
  std::string_view signature;
  const char* listDepths;  // One digit for each parameter.
  const void* target;
  void (*run)(const void* target, Reader& reader, Writer& writer);
  bool isRepeatable = false;
};

// Adds its exports to the table when the module starts.
struct Family {
  explicit Family(std::span<const Export> exports);
};

template <class... Args>
inline constexpr char kListDepths[] = {static_cast<char>('0' + Argument<std::remove_cvref_t<Args>>::kListDepth)...,
                                       '\0'};

template <class T>
T readParameter(Reader& reader) {
  reader.startParameter();
  return Argument<T>::read(reader);
}

// Reads the arguments in order, each into a local of its own, and then makes the call.
template <class... Unread>
struct Caller {
  static void call(const auto& function, Reader& /*reader*/, Writer& writer, const auto&... values) {
    if constexpr (std::is_void_v<decltype(function(values...))>) {
      function(values...);
      writer.open(Tag::None, 0);
    } else {
      write(writer, function(values...));
    }
  }
};

template <class Next, class... Unread>
struct Caller<Next, Unread...> {
  [[gnu::always_inline]] static void call(const auto& function, Reader& reader, Writer& writer, const auto&... values) {
    Caller<Unread...>::call(function, reader, writer, values..., readParameter<Next>(reader));
  }
};

// Shared by all functions of one type.
template <class Result, class... Args>
void runFunction(const void* target, Reader& reader, Writer& writer) {
  Caller<std::remove_cvref_t<Args>...>::call(reinterpret_cast<Result (*)(Args...)>(const_cast<void*>(target)), reader,
                                             writer);
}

// Pass a lambda as `+[](...) {...}`.
template <class Result, class... Args>
Export exported(std::string_view signature, Result (*function)(Args...)) {
  return {signature, kListDepths<Args...>, reinterpret_cast<const void*>(function), runFunction<Result, Args...>};
}

// For a function that can be cheap, and writes to nothing but `out` or its &parameter. JavaScript may
// drop its results, and make the call again if one is ever used. What takes more than a few passes over a result must
// show in `notedWork`.
template <class Function>
Export repeatable(std::string_view signature, Function function) {
  Export row = exported(signature, function);
  row.isRepeatable = true;
  return row;
}

// A ValueError if there is none of that name.
const Export* findExport(std::string_view name);

}  // namespace nd::bindings
