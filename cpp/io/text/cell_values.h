// Turns the cells of a text file into tensors.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "io/text/spellings.h"
#include "io/text/tokenizer.h"

namespace nd::io {

struct CellRules {
  TextReader reader = TextReader::Loadtxt;
  std::vector<std::string> missing;  // The spellings of a missing value.
  MaybeTensor fill;                  // The scalar that stands for one. Without it a missing value is an error.
  bool isLoose = false;              // Whether every cell that cannot be read counts as missing.
  char decimalMark = '.';
  DateOrder dateOrder = DateOrder::DayFirst;
};

// Some columns as a matrix. A negative column counts from the end of its row. Text with a length of 0, or dates without
// a unit, get the length or unit that the cells need. A ValueError gives the line, column and text of a bad cell.
Tensor readColumns(const Cells& cells, std::span<const int> columns, DType dtype, const CellRules& rules);

// A uint16 matrix with the traits (see spellings.h) of the cells in some columns.
Tensor traitsOfColumns(const Cells& cells, std::span<const int> columns, const std::vector<std::string>& missing);

}  // namespace nd::io
