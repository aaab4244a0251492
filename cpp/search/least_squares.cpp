#include "search/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "search/dot.hpp"

namespace infogain {

void LeastSquares::add(std::uint32_t regressor) {
  const std::size_t size = rank();
  factor_.resize(std::max(factor_.size(), startOf(size + 1)));
  double* row = &factor_[startOf(size)];
  for (std::size_t at = 0; at < size; ++at) {
    const double* above = &factor_[startOf(at)];
    row[at] = (correlations_->of(regressor, basis_[at]) - dot(row, above, at)) / above[at];
  }
  const double residual = 1 - dot(row, row, size);
  if (isRoundingError(residual)) return spanned_.push_back(regressor);
  row[size] = std::sqrt(residual);
  const double withTarget = correlations_->of(regressor, correlations_->size - 1);
  target_.push_back((withTarget - dot(row, target_.data(), size)) / row[size]);
  basis_.push_back(regressor);
}

/// For the row that is being added. The error in its residual grows with the coefficients that
/// give it from the basis, which are large for a duration beside its start and its end.
bool LeastSquares::isRoundingError(double residual) {
  constexpr double roundingError = 2e-14;
  constexpr double beyondDoubt = 1e-2;
  if (residual > beyondDoubt) return false;
  if (!(residual > roundingError)) return true;
  const double* row = &factor_[startOf(rank())];
  work_.assign(row, row + rank());
  double growth = 1;
  for (std::size_t at = rank(); at-- > 0;) {
    const double* above = &factor_[startOf(at)];
    const double coefficient = work_[at] / above[at];
    growth += coefficient * coefficient;
    for (std::size_t i = 0; i < at; ++i) work_[i] -= coefficient * above[i];
  }
  return residual <= roundingError * growth;
}

void LeastSquares::remove(std::uint32_t first, std::uint32_t last) {
  const auto goes = [=](std::uint32_t regressor) { return first <= regressor && regressor < last; };
  const std::size_t before = rank();
  std::erase_if(spanned_, goes);
  for (std::size_t row = rank(); row-- > 0;) {
    if (goes(basis_[row])) removeRow(row);
  }
  for (const std::uint32_t regressor : std::exchange(spanned_, {})) {
    if (rank() < before) {
      add(regressor);
    } else {
      spanned_.push_back(regressor);
    }
  }
}

/// Each row below moves up, and is one entry too long. Givens rotations of neighbouring columns
/// make the triangle again.
void LeastSquares::removeRow(std::size_t removed) {
  work_.resize(2 * rank());
  const auto rotate = [&](const double* from, double* to, std::size_t end) {
    double carried = from[removed];
    for (std::size_t at = removed; at < end; ++at) {
      const double cosine = work_[2 * at];
      const double sine = work_[2 * at + 1];
      to[at] = cosine * carried + sine * from[at + 1];
      carried = cosine * from[at + 1] - sine * carried;
    }
    return carried;
  };
  for (std::size_t row = removed; row + 1 < rank(); ++row) {
    const double* from = &factor_[startOf(row + 1)];
    double* to = &factor_[startOf(row)];
    std::copy_n(from, removed, to);
    const double carried = rotate(from, to, row);
    to[row] = std::sqrt(carried * carried + from[row + 1] * from[row + 1]);
    work_[2 * row] = carried / to[row];
    work_[2 * row + 1] = from[row + 1] / to[row];
  }
  rotate(target_.data(), target_.data(), rank() - 1);
  target_.pop_back();
  basis_.erase(basis_.begin() + static_cast<std::ptrdiff_t>(removed));
}

void LeastSquares::undo(Mark mark) {
  basis_.resize(mark.basis);
  target_.resize(mark.basis);
  spanned_.resize(mark.spanned);
}

double LeastSquares::unexplained() const {
  return std::max(0.0, 1 - dot(target_.data(), target_.data(), rank()));
}

}  // namespace infogain
