#pragma once

#include <string>

char Checksum(const std::string& text, int seed);
