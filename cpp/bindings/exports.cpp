#include "bindings/exports.h"

#include <deque>

#include "ops/elementwise/masked.h"
#include "ops/elementwise/ufunc.h"

namespace nd::bindings {
namespace {

std::vector<std::span<const Export>>& families() {
  static std::vector<std::span<const Export>> all;
  return all;
}

// Whether the next `count` arguments are all null.
bool areNull(Reader reader, int count) {
  for (; count > 0 && reader.peek() == Tag::None; --count) reader.skip();
  return count == 0;
}

[[gnu::noinline]] void runWithKeywords(const Ufunc& function, std::span<const Tensor* const> operands, Reader& reader,
                                       Writer& writer) {
  const auto run = [&](const MaybeTensor& out, std::optional<DType> dtype, const MaybeTensor& where) {
    return applyWhere(function, operands, out, dtype, where);
  };
  Caller<MaybeTensor, std::optional<DType>, MaybeTensor>::call(run, reader, writer);
}

template <class... Inputs>
void runUfunc(const void* target, Reader& reader, Writer& writer) {
  const Ufunc& function = *static_cast<const Ufunc*>(target);
  const Tensor inputs[] = {readParameter<Inputs>(reader)...};
  const Tensor* operands[sizeof...(Inputs)];
  for (std::size_t i = 0; i < sizeof...(Inputs); ++i) operands[i] = &inputs[i];
  // Most calls give no keywords, and reading them one by one would be a good part of a small call.
  if (areNull(reader, 3)) return write(writer, apply(function, {.inputs = operands, .mayOverwriteInputs = true}));
  runWithKeywords(function, operands, reader, writer);
}

template <class... Inputs>
Export ufuncRow(std::string_view signature, const Ufunc& function) {
  return {signature, kListDepths<Inputs..., MaybeTensor, std::optional<DType>, MaybeTensor>, &function,
          runUfunc<Inputs...>, true};
}

Export rowOf(const Ufunc& function) {
  if (function.loops.inputs == 1) return ufuncRow<Tensor>("(x, out=null, dtype=null, where=null)", function);
  if (function.loops.inputs == 2)
    return ufuncRow<Tensor, Tensor>("(x1, x2, out=null, dtype=null, where=null)", function);
  return ufuncRow<Tensor, Tensor, Tensor>("(x1, x2, x3, out=null, dtype=null, where=null)", function);
}

// Every row of the ufunc tables is an export, without being listed here.
const Export* exportUfunc(const Ufunc& function) {
  static std::deque<Export> exports;
  return &exports.emplace_back(rowOf(function));
}

}  // namespace

Family::Family(std::span<const Export> exports) { families().push_back(exports); }

const Export* findExport(std::string_view name) {
  for (const std::span<const Export> family : families()) {
    for (const Export& candidate : family) {
      if (candidate.signature.substr(0, candidate.signature.find('(')) == name) return &candidate;
    }
  }
  return exportUfunc(ufuncNamed(name));
}

}  // namespace nd::bindings
