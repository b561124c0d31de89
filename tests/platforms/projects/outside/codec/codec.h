#pragma once

#include <string>

std::string Encode(const std::string& text);
