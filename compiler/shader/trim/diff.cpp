#include "compiler/shader/trim/diff.h"

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace shadetrim {
namespace {

using DiffLines = std::vector<std::string_view>;

// Past this many changed lines, the whole text is shown as replaced.
constexpr int mostDiffEdits = 5000;

DiffLines splitDiffLines(std::string_view text) {
  DiffLines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

/// One of ' ', '-' and '+' for each line (Myers 1986, "An O(ND) difference algorithm").
std::string shortestEdit(const DiffLines& a, const DiffLines& b) {
  const auto n = int(a.size());
  const auto m = int(b.size());
  // reach[d][i]: how far into `a` d edits get, on the diagonal x - y = 2i - d.
  std::vector<std::vector<int>> reach;
  const auto inserts = [&](int d, int i) {
    return i == 0 || (i != d && reach[d - 1][i - 1] < reach[d - 1][i]);
  };
  const auto startOf = [&](int d, int i) {
    return d == 0 ? 0 : inserts(d, i) ? reach[d - 1][i] : reach[d - 1][i - 1] + 1;
  };
  for (int d = 0; d <= mostDiffEdits; ++d) {
    reach.emplace_back(d + 1);
    for (int i = 0; i <= d; ++i) {
      int x = startOf(d, i);
      int y = x - (2 * i - d);
      for (; x < n && y < m && trimSpace(a[x]) == trimSpace(b[y]); ++y) ++x;
      reach[d][i] = x;
      if (x != n || y != m) continue;
      std::string marks;
      for (int step = d, at = i; step >= 0; --step) {
        marks.append(reach[step][at] - startOf(step, at), ' ');
        if (step == 0) break;
        marks += inserts(step, at) ? '+' : '-';
        at -= !inserts(step, at);
      }
      std::ranges::reverse(marks);
      return marks;
    }
  }
  return std::string(a.size(), '-') + std::string(b.size(), '+');
}

}  // namespace

std::string diffLines(std::string_view before, std::string_view after, size_t context) {
  const DiffLines a = splitDiffLines(before);
  const DiffLines b = splitDiffLines(after);
  const std::string marks = shortestEdit(a, b);
  std::string text;
  size_t x = 0;
  size_t y = 0;
  for (size_t at = 0, change = 0; (change = marks.find_first_not_of(' ', at)) != std::string::npos;) {
    const size_t skipped = change - at - std::min(change - at, context);
    x += skipped;
    y += skipped;
    at += skipped;
    size_t last = change;
    for (size_t i = change; i < marks.size() && i - last <= 2 * context + 1; ++i)
      last = marks[i] == ' ' ? last : i;
    const size_t firstX = x;
    const size_t firstY = y;
    std::string hunk;
    for (; at < std::min(last + 1 + context, marks.size()); ++at) {
      hunk += fmt::format("{}{}\n", marks[at], marks[at] == '-' ? a[x] : b[y]);
      x += marks[at] != '+';
      y += marks[at] != '-';
    }
    text += fmt::format("@@ -{},{} +{},{} @@\n{}", firstX + 1, x - firstX, firstY + 1, y - firstY, hunk);
  }
  return text;
}

}  // namespace shadetrim
