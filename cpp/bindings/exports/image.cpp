#include "ops/image/image.h"
#include "bindings/exports.h"

namespace nd::bindings {
namespace {

const Export kExports[] = {
    exported("correlateMirrored(a, weights, sign, axis)", correlateMirrored),
    exported("labelRegions(mask, distances)", labelRegions),
    exported("resizeAxis(image, axis, length, method)", resizeAxis),
    exported("splineValues(coefficients, coordinates, order, mode, outside)", splineValues),
};
const Family kFamily(kExports);

}  // namespace
}  // namespace nd::bindings
