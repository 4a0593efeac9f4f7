#include "trees/link.hpp"

#include <algorithm>
#include <cmath>

namespace icecurves {
namespace {

using Numbers = std::span<double>;

/// Eigen's scalar and vector exp differ in the last bit, so every number goes through whole
/// packets, the last of them padded.
void exponentiate(Numbers numbers) {
  constexpr std::size_t kChunk = 8;
  Eigen::Array<double, kChunk, 1> chunk;
  for (std::size_t at = 0; at < numbers.size(); at += kChunk) {
    const Numbers rest = numbers.subspan(at);
    const bool whole = rest.size() >= kChunk;
    for (std::size_t i = 0; i < kChunk; ++i)
      chunk.data()[i] = whole || i < rest.size() ? rest[i] : 0;
    chunk = chunk.exp();
    if (whole) {
      std::copy_n(chunk.data(), kChunk, rest.data());
    } else {
      std::copy_n(chunk.data(), rest.size(), rest.data());
    }
  }
}

void logistic(Numbers numbers, double slope) {
  for (double& z : numbers) z *= -slope;
  exponentiate(numbers);
  for (double& odds : numbers) odds = 1 / (1 + odds);
}

double softplus(double z) { return std::max(z, 0.0) + std::log1p(std::exp(-std::abs(z))); }

template <class Change>
void forEachRow(Numbers numbers, std::size_t width, Change change) {
  for (std::size_t at = 0; at < numbers.size(); at += width) change(numbers.subspan(at, width));
}

void softmax(Numbers numbers, std::size_t width) {
  forEachRow(numbers, width, [](Numbers row) {
    const double largest = std::ranges::max(row);
    for (double& z : row) z -= largest;
  });
  exponentiate(numbers);
  forEachRow(numbers, width, [](Numbers row) {
    double sum = 0;
    for (const double share : row) sum += share;
    for (double& share : row) share /= sum;
  });
}

/// By insertion: rows are short and nearly in order, and NaN does no harm.
void sortRow(Numbers row) {
  for (std::size_t next = 1; next < row.size(); ++next) {
    for (std::size_t i = next; i > 0 && row[i] < row[i - 1]; --i) std::swap(row[i], row[i - 1]);
  }
}

void stackExpectiles(Numbers row) {
  for (std::size_t i = 1; i < row.size(); ++i) {
    row[i] = row[i - 1] + Link::kExpectileGap + softplus(row[i]);
  }
}

/// Turns the numbers in the first half of `pairs` into pairs that add up to `total`.
void spreadIntoPairs(Numbers pairs, double total) {
  for (std::size_t row = pairs.size() / 2; row-- > 0;) {
    const double second = pairs[row];
    pairs[2 * row] = total - second;
    pairs[2 * row + 1] = second;
  }
}

}  // namespace

void Link::apply(const MatrixView& margins, MatrixSpan outputs) const {
  const auto width = static_cast<std::size_t>(margins.cols());
  const Numbers numbers(outputs.data(), static_cast<std::size_t>(margins.size()));
  std::copy_n(margins.data(), numbers.size(), numbers.data());

  switch (kind) {
    case Kind::identity:
    case Kind::binaryShare:
    case Kind::binaryScore:
      break;
    case Kind::exponential:
      exponentiate(numbers);
      break;
    case Kind::logistic:
    case Kind::binaryLogistic:
      logistic(numbers, slope);
      break;
    case Kind::softplus:
      for (double& z : numbers) z = softplus(z);
      break;
    case Kind::signedSquare:
      for (double& z : numbers) z *= std::abs(z);
      break;
    case Kind::step:
    case Kind::binaryStep:
      for (double& z : numbers) z = z > 0 ? 1 : 0;
      break;
    case Kind::softmax:
      softmax(numbers, width);
      break;
    case Kind::ascending:
      forEachRow(numbers, width, sortRow);
      break;
    case Kind::expectiles:
      forEachRow(numbers, width, stackExpectiles);
      break;
  }
  if (isBinary()) {
    spreadIntoPairs({outputs.data(), 2 * numbers.size()}, kind == Kind::binaryScore ? 0 : 1);
  }
}

}  // namespace icecurves
