// The loops of js/io/text. Cells cross as three tensors: their text, their bounds and their rows.
#include "bindings/exports.h"
#include "io/bytes.h"
#include "io/text/cell_values.h"
#include "io/text/row_format.h"

namespace nd::bindings {
namespace {

using namespace io;
using Strings = std::vector<std::string>;

template <class T>
Tensor int32Copy(const std::vector<T>& values) {
  const Tensor copy = Tensor::empty({static_cast<Index>(values.size() * (sizeof(T) / 4))}, Type::Int32);
  std::ranges::copy(values, reinterpret_cast<T*>(copy.data()));
  return copy;
}

Cells cellsOf(const std::vector<Tensor>& parts) {
  return {parts[0].data(),
          parts[1].items<std::int32_t>().data(),
          {reinterpret_cast<const Row*>(parts[2].data()), bytesOf(parts[2]).size() / sizeof(Row)}};
}

auto split(const Tensor& bytes, int line, bool isLast, int firstLine, int maxRows, int reader,
           const std::string& delimiter, const std::vector<int>& widths, bool repeatsWidth, const Strings& comments,
           const std::string& quote, bool strips) {
  const Dialect dialect = {static_cast<TextReader>(reader), delimiter, widths, repeatsWidth, comments, quote, strips};
  const SplitText found = splitRows({bytesOf(bytes), line, isLast}, dialect, firstLine, maxRows);
  return std::tuple(tensorOf(found.text), int32Copy(found.bounds), int32Copy(found.rows), found.consumed,
                    found.nextLine);
}

Tensor read(const std::vector<Tensor>& cells, const std::vector<int>& columns, DType dtype, int reader,
            const Strings& missing, const MaybeTensor& fill, bool loose, const std::string& decimal, int dateOrder) {
  return readColumns(
      cellsOf(cells), columns, dtype,
      {static_cast<TextReader>(reader), missing, fill, loose, decimal[0], static_cast<DateOrder>(dateOrder)});
}

const Export kExports[] = {
    exported(R"(splitRows(bytes, line, isLast, firstLine, maxRows, reader, delimiter="", widths=[], )"
             R"(repeatsWidth=false, comments=[], quote="", strips=false))",
             split),
    exported(R"(readColumns(cells, usecols, dtype, reader, missing=[], fill=null, loose=false, decimal=".", )"
             R"(dateOrder=0))",
             read),
    exported(
        "traitsOfColumns(cells, usecols, missing)",
        +[](const std::vector<Tensor>& cells, const std::vector<int>& columns, const Strings& missing) {
          return traitsOfColumns(cellsOf(cells), columns, missing);
        }),
    exported(
        "formatRows(matrices, pattern, joinsSigns)",
        +[](const std::vector<Tensor>& matrices, const std::string& pattern, bool joinsSigns) {
          return tensorOf(formatRows(matrices, pattern, joinsSigns));
        }),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
