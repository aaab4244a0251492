#pragma once

namespace infogain {

// Each tail is the chance of a value at least this large.
double normalTail(double z);
double chiSquaredTail(double value, double freedom);
double betaTail(double value, double a, double b);

/// The standard normal value below which this share lies.
double normalQuantile(double share);

/// The same for Student's t.
double studentQuantile(double share, double freedom);

/// A chi-squared value as a standard normal one, roughly (Wilson and Hilferty, 1931).
double chiSquaredAsNormal(double value, double freedom);

}  // namespace infogain
