#include "bindings/exports.h"

#include <algorithm>
#include <deque>

#include "ops/ufunc.h"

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

// Every row of the ufunc tables is an export, without being listed here.
const Export* exportUfunc(const Ufunc& function) {
  static std::deque<Export> exports;
  const int passes = std::max<int>(1, function.loops[Type::Float64].work);
  if (function.loops.inputs == 1)
    return &exports.emplace_back("(x, out=null, dtype=null)", "009", &function, runUfunc<Tensor>, passes);
  return &exports.emplace_back("(x1, x2, out=null, dtype=null)", "0009", &function, runUfunc<Tensor, Tensor>, passes);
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
