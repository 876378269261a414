#include "tests/runtime/pack/shader_generator.h"

#include <fmt/core.h>

#include <random>

namespace shadetrim::test {
namespace {

constexpr uint32_t helperCount = 3;

constexpr const char* localVariables = R"(
  uint a[4] = {x, 1u, 2u, y};
  Pair s = {y, uint2(3u, x)};
  float3 v = float3(1, 2, x & 3u);
  bool flag = false;
)";

struct Scope {
  uint32_t function = 0;  // it may call the helpers below this number
  int depth = 0;
  bool inLoop = false;
  bool inSwitch = false;

  Scope nested(bool loop = false, bool choice = false) const {
    return {function, depth + 1, inLoop || loop, inSwitch || choice};
  }
};

class ShaderGenerator {
 public:
  ShaderGenerator(uint32_t seed, Increments increments) : random_(seed), increments_(increments) {}

  std::string generate() {
    std::string text =
        "#pragma multi_compile _ A\n#pragma multi_compile _ B\n#pragma multi_compile _ C\n"
        // Mesa compiles a shader again for each value of a uniform that decides a branch.
        "StructuredBuffer<uint4> _Input;\nstruct Pair { uint first; uint2 second; };\n"
        "static uint shared_state = 5u;\n";
    for (uint32_t i = 0; i < helperCount; ++i) {
      const std::string body = statements({i, 1}, 3);
      text +=
          fmt::format("uint helper{}(uint x, inout uint y, out uint z) {{{}  z = 1u;\n{}  return {};\n}}\n",
                      i, localVariables, body, result());
    }
    const std::string body = statements({helperCount, 0}, 5);
    return text +
           fmt::format("uint top(uint x, inout uint y, inout uint z) {{{}{}  return {};\n}}\n",
                       localVariables, body, result()) +
           "float4 frag() : SV_Target {\n  uint y = _Input[0].y, z = _Input[0].z;\n"
           "  uint x = top(_Input[0].x, y, z);\n"
           "  return float4(uint4(x, y, z, shared_state) % 65521u);\n}\n";
  }

 private:
  // Not a distribution of <random>, whose results differ between libraries.
  uint32_t below(size_t count) { return static_cast<uint32_t>(random_() % count); }

  // Picks a pattern, and fills its $-letters from left to right.
  std::string expand(std::initializer_list<std::string_view> patterns, const Scope& scope = {},
                     int depth = 0) {
    const std::string_view pattern = patterns.begin()[below(patterns.size())];
    const std::string counter = fmt::format("i{}", counters_++);
    std::string text;
    for (size_t i = 0; i < pattern.size(); ++i) {
      text += pattern[i] != '$'     ? std::string(1, pattern[i])
              : pattern[++i] == 'i' ? counter
                                    : fill(pattern[i], scope, depth + 1);
    }
    return text;
  }

  std::string fill(char hole, const Scope& scope, int depth) {
    switch (hole) {
      case 'K': return std::string(1, "ABC"[below(3)]);
      case 'n': return fmt::format("{}u", below(7));
      case 'c': return condition(depth);
      case 'e': return expression(depth);
      case 'v':
        return expand(
            {"x", "y", "z", "x", "y", "a[$n & 3u]", "a[x & 3u]", "s.first", "s.second.y", "shared_state"});
      case 'b':
        return expand(
            {"3u", "($K ? 3u : 0u)", "($K ? 1u : 2u)", "(x & 3u)", "($K ? y & 3u : 0u)", "uint($K)"});
      case 'h': return fmt::format("helper{}", below(scope.function));
      case 'H': return increments_ == Increments::MayDiscard ? fill('h', scope, depth) : "helper0";
      case 'S': return statements(scope.nested(), 2);
      case 'L': return statements(scope.nested(true), 3);
      case 'W': return statements(scope.nested(false, true), 2);
      default: return jump(scope);
    }
  }

  std::string condition(int depth) {
    if (depth > 2 || below(2) == 0)
      return expand({"$K", "$K", "!$K", "($v & 1u) == 0u", "$v % 3u == 1u", "flag"});
    return expand({"($c && $c)", "($c || $c)", "!($c)", "($K == $K)", "($K != $K)", "($e > $e)", "($e <= 3u)",
                   "(int($e) - 4 < 0)", "any(bool2($c, $K))", "all(bool3($K, true, $K))",
                   "(float($K) + float($K) > 0.5)", "($K ? $c : $c)"},
                  {}, depth);
  }

  std::string expression(int depth) {
    if (depth > 2 || below(3) == 0) return expand({"$v", "$v", "$n", "uint($K)", "($K ? $n : $n)"});
    return expand(
        {"($e + $e)", "($e * $e)", "($e - $e)", "($e ^ $e)", "($e & $e)", "($e | $e)", "($e << ($e & 7u))",
         "($e >> ($e & 7u))", "($e / (1u + ($e & 3u)))", "($e % (2u + ($e & 3u)))", "($c ? $e : $e)",
         "min($e, $e)", "max($e, $e)", "uint(-int($e))", "uint3($e, $e, 2u).zyx.y",
         "($K ? uint2($e, 1u) : s.second).x", "uint(float($K) * 2.5 + 1)", "uint(abs(v.y))"},
        {}, depth);
  }

  std::string jump(const Scope& scope) {
    const uint32_t kind = below(12);
    if (kind < 5 && (scope.inLoop || scope.inSwitch)) return "break;";
    if (kind < 8 && scope.inLoop) return "continue;";
    const bool mayDiscard = increments_ == Increments::MayDiscard || scope.function > 0;
    return kind == 11 && mayDiscard
               ? expand({"if (($v & 3u) == 0u && $K) discard;", "if ($K && $K) discard;"})
               : "return " + result() + ";";
  }

  static std::string result() {
    return "x * 31u + a[y & 3u] + s.first + s.second.y + uint(abs(v.x + v.z)) + uint(flag)";
  }

  std::string statement(const Scope& scope) {
    const uint32_t kind = below(scope.depth >= 3 ? 5 : 11);
    if (kind < 2)
      return expand({"$v = $e;", "$v = $v * 17u + $e;", "$v += $e;", "flag = $c;",
                     "s.second = uint2($e, $e);", "if ($K) $v ^= $e;"});
    if (kind == 2) {
      return expand({"v = clamp(v * float($K) + float($e & 7u), 0, 99);", "v = lerp(v, v.zxy, float($K));",
                     "v.y = v.x * ($K ? 1.0 : 0.0);", "v = $K ? float3(1, 0, 2) : v;",
                     "v.xz = ($K ? float2(0, 0) : v.yy) + float2(1, float($K));",
                     "{ Pair t = s; if ($K) t.first = $e; s = t; }"});
    }
    if (kind == 3)
      return expand({"if ($c) { $J }", "if ($K) { $J }", "if ($c) { $v += $n; $J } else if ($K) { $J }"},
                    scope);
    if (kind == 4 && scope.function > 0) {
      return expand(
          {"x += $h($e, y, z);", "if ($K) x ^= $h(x, z, s.first);", "{ uint unused; $h($e, y, unused); }"},
          scope);
    }
    if (kind < 7)
      return expand({"if ($c) {\n$S}", "if ($c) {\n$S} else {\n$S}", "if ($K) {\n$S} else if ($c) {\n$S}"},
                    scope);
    if (kind == 7 && scope.function > 0 && below(3) == 0)
      return expand({"for (uint $i = 0u; $i < $b; $i += 1u + ($H(x, y, z) & 1u)) {\n$L}"}, scope);
    if (kind < 10) {
      return expand({"for (uint $i = 0u; $i < $b; ++$i) {\n$L}",
                     "for (uint $i = 0u; $i < 3u && $c; ++$i) {\nx += $i;\n$L}",
                     "{ uint $i = 0u; do { if (++$i > 3u) break;\n$L} while ($K); }",
                     "{ uint $i = 0u; do { ++$i;\n$L} while ($c && $i < 3u); }",
                     "{ uint $i = 0u; while (true) { if (++$i > $b) break;\n$L} }",
                     "{ uint $i = 0u; while ($K) { if (++$i > 2u) break;\n$L} }",
                     "[unroll] for (uint $i = 0u; $i < 2u; ++$i) {\n$L}",
                     "for (uint $i = 0u; $i < 3u; ++$i) {\n$Lif ($K) break; }"},
                    scope);
    }
    return expand(
        {"switch ($e & 3u) {\ncase 0u: {\n$Wbreak; }\ncase 1u: {\n$W}\ncase 2u: {\n$Wbreak; }\ndefault: "
         "{\n$W} }",
         "switch (uint($K) + 2u * uint($K)) {\ncase 2u: {\n$W}\ndefault: {\n$W}\ncase 0u: {\n$Wbreak; "
         "}\ncase 1u: $v += $n; }",
         "switch ($K ? x & 1u : 2u) {\ncase 0u:\ncase 2u: {\n$Wif ($K) break; }\ncase 1u: {\n$Wbreak; } }"},
        scope);
  }

  std::string statements(const Scope& scope, uint32_t most) {
    std::string text;
    for (uint32_t count = 1 + below(most); count > 0; --count) text += statement(scope) + "\n";
    return text;
  }

  std::mt19937 random_;
  Increments increments_;
  int counters_ = 0;
};

}  // namespace

std::string generateShader(uint32_t seed, Increments increments) {
  return ShaderGenerator(seed, increments).generate();
}

}  // namespace shadetrim::test
