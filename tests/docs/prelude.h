// Declares the code under test that the manual's examples speak of.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

std::string EscapeHtml(std::string text, bool escape_quotes);
std::string UnescapeHtml(std::string html);
std::string Deflate(const std::string& text, int level);
std::string Inflate(const std::string& packed);
std::vector<int> Erase(std::vector<int> items, size_t at);
