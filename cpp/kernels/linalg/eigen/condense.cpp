// Householder reductions to a band. Half their work is in matrix-vector products, which wait for memory, so each step
// makes a single pass: it finishes the previous step's update of a column and uses the column while it is in the cache
// (Howell and others). Eigen's own reductions make several passes, on one thread.
#include "kernels/linalg/eigen/reflectors.h"

namespace nd::kernels {
namespace {

using Eigen::internal::padd;
using Eigen::internal::pconj;
using Eigen::internal::pmul;
using Eigen::internal::psub;
using Eigen::numext::conj;

// Lets one generic lambda serve a SIMD packet and, as Item = T, the last single item.
template <class Item>
struct Lane {
  Index row;

  [[gnu::always_inline]] Item load(const auto* column) const { return Eigen::internal::ploadu<Item>(column + row); }
  [[gnu::always_inline]] void store(auto* column, const Item& item) const {
    Eigen::internal::pstoreu(column + row, item);
  }
  [[gnu::always_inline]] static Item all(const auto& value) { return Eigen::internal::pset1<Item>(value); }
};

// Visits the rows from `begin` to `end`, and sums what the visits return.
template <class T>
[[gnu::always_inline]] inline T sumOverRows(Index begin, Index end, const auto& visit) {
  using Packet = typename Eigen::internal::packet_traits<T>::type;
  constexpr Index kStep = Eigen::internal::packet_traits<T>::size;
  Packet even = Lane<Packet>::all(T{});
  Packet odd = even;
  Index row = begin;
  for (; row + 2 * kStep <= end; row += 2 * kStep) {
    even = padd(even, visit(Lane<Packet>{row}));
    odd = padd(odd, visit(Lane<Packet>{row + kStep}));
  }
  T sum = Eigen::internal::predux(padd(even, odd));
  for (; row < end; ++row) sum += visit(Lane<T>{row});
  return sum;
}

// Deals columns out to tasks, each of which adds to a vector of its own, and totals those vectors in a fixed order.
template <class T>
class ColumnPass {
 public:
  explicit ColumnPass(Index rows) : sums_(rows, rows * rows < kLeastSharedArea ? 1 : kParts) {}

  // Gives the total, whose rows from `top` on are valid until the next pass.
  const T* run(Index top, Index begin, Index end, FunctionRef<void(Index column, T* sums)> visit) {
    const Index rows = sums_.rows();
    const Index parts = (rows - top) * (end - begin) < kLeastSharedArea ? 1 : std::min(kParts, end - begin);
    const auto runPart = [&](Index part) {
      T* const sums = &sums_(0, part);
      std::fill(sums + top, sums + rows, 0);
      for (Index column = begin + part; column < end; column += parts) visit(column, sums);
    };
    parts == 1 ? runPart(0) : parallelFor(parts, runPart);
    for (Index part = 1; part < parts; ++part) sums_.col(0).tail(rows - top) += sums_.col(part).tail(rows - top);
    return sums_.data();
  }

 private:
  static constexpr Index kParts = 8;
  // A pass over less is quicker on one thread, whose cache keeps the columns from one step to the next.
  static constexpr Index kLeastSharedArea = 3 * kTaskWork / 2;

  Matrix<T> sums_;
};

}  // namespace

template <class T>
void tridiagonalize(Matrix<T>& matrix, Column<T>& factors, const Band& band) {
  const Index size = band.size;
  factors.resize(size - 1);
  ColumnPass<T> pass(size);
  // The columns from `step` on still lack the update -(v w' + w v').
  Matrix<T> pending = Matrix<T>::Zero(size, 2);
  T* const v = &pending(0, 0);
  T* const w = &pending(0, 1);
  for (Index step = 0; step < size; ++step) {
    T* const next = &matrix(0, step);
    for (Index row = step; row < size; ++row) next[row] -= v[row] * conj(w[step]) + w[row] * conj(v[step]);
    band.diagonal[step] = std::real(next[step]);
    const Index top = step + 1;
    if (top == size) break;
    band.beside[step] = makeReflector(next + top, size - top, factors[step]);
    next[top] = 1;
    const T* const product = pass.run(top, top, size, [&](Index column, T* sums) {
      T* const items = &matrix(0, column);
      const T forV = conj(w[column]);
      const T forW = conj(v[column]);
      const T weight = next[column];
      items[column] = std::real(items[column]) - 2 * std::real(v[column] * forV);
      sums[column] += items[column] * weight + sumOverRows<T>(column + 1, size, [=](auto at) {
                        const auto item =
                            psub(at.load(items), padd(pmul(at.load(v), at.all(forV)), pmul(at.load(w), at.all(forW))));
                        at.store(items, item);
                        at.store(sums, padd(at.load(sums), pmul(item, at.all(weight))));
                        return pmul(pconj(item), at.load(next));
                      });
    });
    const T factor = factors[step];
    double energy = 0;
    for (Index row = top; row < size; ++row) energy += std::real(conj(next[row]) * product[row]);
    const double correction = Eigen::numext::abs2(factor) * energy / 2;
    for (Index row = top; row < size; ++row) {
      v[row] = next[row];
      w[row] = conj(factor) * product[row] - correction * next[row];
    }
  }
}

template <class T>
void bidiagonalize(Matrix<T>& matrix, Column<T>& leftFactors, Matrix<T>& right, Column<T>& rightFactors,
                   const Band& band) {
  const Index rows = matrix.rows();
  const Index size = band.size;
  leftFactors.resize(size);
  rightFactors.resize(size - 1);
  right.resize(size, size);
  ColumnPass<T> pass(rows);
  // The columns from `step` on still lack the update -x u, where the row u is the last reflector from the right.
  Column<T> pending = Column<T>::Zero(rows);
  T* const x = pending.data();
  for (Index step = 0; step < size; ++step) {
    T* const v = &matrix(0, step);
    for (Index row = step; row < rows; ++row) v[row] -= x[row];
    band.diagonal[step] = makeReflector(v + step, rows - step, leftFactors[step]);
    v[step] = 1;
    const Index top = step + 1;
    if (top == size) break;
    T* const u = &right(0, step);
    // The next reflector from the right is a multiple of the new row, so the product with it can start already.
    const T* const product = pass.run(top, top, size, [&](Index column, T* sums) {
      T* const items = &matrix(0, column);
      const T earlier = step == 0 ? 0 : right(column, step - 1);
      const T amount = leftFactors[step] * sumOverRows<T>(step, rows, [=](auto at) {
                         const auto item = psub(at.load(items), pmul(at.load(x), at.all(earlier)));
                         at.store(items, item);
                         return pmul(pconj(at.load(v)), item);
                       });
      u[column] = items[step] - amount;
      const T weight = column == top ? 0 : conj(u[column]);
      sumOverRows<T>(top, rows, [=](auto at) {
        const auto item = psub(at.load(items), pmul(at.load(v), at.all(amount)));
        at.store(items, item);
        at.store(sums, padd(at.load(sums), pmul(item, at.all(weight))));
        return item;
      });
    });
    const T first = u[top];
    band.beside[step] = makeReflector(u + top, size - top, rightFactors[step]);
    const T factor = rightFactors[step];
    const T multiple = factor == T{} ? 0 : factor / conj(first - band.beside[step]);
    for (Index row = top; row < rows; ++row) x[row] = factor * matrix(row, top) + multiple * product[row];
  }
}

template void tridiagonalize(Matrix<double>&, Column<double>&, const Band&);
template void tridiagonalize(Matrix<Complex>&, Column<Complex>&, const Band&);
template void bidiagonalize(Matrix<double>&, Column<double>&, Matrix<double>&, Column<double>&, const Band&);
template void bidiagonalize(Matrix<Complex>&, Column<Complex>&, Matrix<Complex>&, Column<Complex>&, const Band&);

}  // namespace nd::kernels
