#pragma once

#include <cstdint>
#include <string>

bool Opens(const std::string& word, int64_t code);
