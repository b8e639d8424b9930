#include "bindings/exports.h"
#include "ops/nonnumeric/conversion.h"
#include "ops/nonnumeric/text_and_records.h"

namespace nd::bindings {
namespace {

const Export kExports[] = {
    exported("field(a, name)", fieldNamed),
    exported(
        "fieldNames(dtype)",
        +[](DType dtype) {
          std::vector<std::string_view> names;
          for (const Field& field : dtype.fields()) names.emplace_back(field.name);
          return names;
        }),
    exported("packRecords(shape, names, columns)", packRecords),
    exported(R"(datetimeAsString(arr, unit=null, timezone="naive", casting="same_kind"))", datetimeAsString),
    exported("spellItems(a, isAlone)", spellItems),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
