#pragma once

#include <string>
#include <vector>

#include "csv/sample.hpp"

/// Rows between the header and the data: units, and the further header rows of surveys.
namespace infogain::csv {

bool isYear(std::string_view text);
bool looksLikeUnit(std::string_view text);

/// Whether a cell's text is all that its column holds further down, as under a survey's tick box.
bool isCheckbox(const Sample& sample, std::size_t row, std::uint32_t column);

/// Whether the row under the header gives the columns' units: ",kg,(m/s)".
bool isUnitsRow(const Sample& sample, std::size_t row);

/// Whether a row under the header is unlike the data in every column: ",Response,Response" above
/// IDs and "Yes" or "No".
bool isExtraHeader(const Sample& sample, std::size_t row);

/// Whether it takes this row and the next to name the columns: "id,Rate each,," and ",Car,Van,Bus".
bool startsSplitHeader(const Sample& sample, std::size_t row);

/// Whether a row that was taken for units has items under a gap in the header: "Rate each,," above
/// "Car,Van,Bus".
bool fillsGaps(const Sample& sample, std::size_t row);

/// Where a name covers several columns, it is joined to the items below it: "Rate each - Van".
void joinItems(std::vector<std::string>& names, std::vector<std::string> items);

}  // namespace infogain::csv
