#include "bindings/exports.h"

#include <deque>

#include "ops/elementwise/ufunc.h"

namespace nd::bindings {
namespace {

std::vector<std::span<const Export>>& families() {
  static std::vector<std::span<const Export>> all;
  return all;
}

template <class... Inputs>
void runUfunc(const void* target, Reader& reader, Writer& writer) {
  const auto function = [target](const Inputs&... inputs, const MaybeTensor& out, std::optional<DType> dtype) {
    const Tensor* const operands[] = {&inputs...};
    return apply(*static_cast<const Ufunc*>(target), {operands, out ? &*out : nullptr, dtype});
  };
  Caller<Inputs..., MaybeTensor, std::optional<DType>>::call(function, reader, writer);
}

template <class... Inputs>
Export ufuncRow(std::string_view signature, const Ufunc& function) {
  return {signature, kListDepths<Inputs..., MaybeTensor, std::optional<DType>>, &function, runUfunc<Inputs...>, true};
}

// Every row of the ufunc tables is an export, without being listed here.
const Export* exportUfunc(const Ufunc& function) {
  static std::deque<Export> exports;
  return &exports.emplace_back(function.loops.inputs == 1
                                   ? ufuncRow<Tensor>("(x, out=null, dtype=null)", function)
                                   : ufuncRow<Tensor, Tensor>("(x1, x2, out=null, dtype=null)", function));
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
