// A data set as numpy.load() reads it: a zip archive with an .npy file for each array.
#pragma once

#include "analysis/dataset_arrays.hpp"

namespace connectk::cli {

void print_npz(const analysis::DatasetArrays& data);

}  // namespace connectk::cli
