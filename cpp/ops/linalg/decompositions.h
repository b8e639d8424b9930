// Several results come in NumPy's order.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/tensor.h"

namespace nd::linalg {

// For the functions whose options decide how many results they have.
using OneOrSeveral = std::variant<Tensor, std::vector<Tensor>>;

Tensor cholesky(const Tensor& a, bool upper);
OneOrSeveral qr(const Tensor& a, const std::string& mode);

std::vector<Tensor> svd(const Tensor& a, bool fullMatrices, bool hermitian = false);
Tensor svdvals(const Tensor& a, bool hermitian = false);
// With NaN for each matrix that is not finite, instead of an error.
Tensor singularValuesOrNan(const Tensor& a);

std::vector<Tensor> eigh(const Tensor& a, const std::string& triangle);
Tensor eigvalsh(const Tensor& a, const std::string& triangle);
// Always complex, as in NumPy 2.5.
std::vector<Tensor> eig(const Tensor& a);
Tensor eigvals(const Tensor& a);

}  // namespace nd::linalg
