// Writes the pack of one input to standard output.
#include <shadetrim/compiler.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  shadetrim::Diagnostics warnings;
  const auto packs = shadetrim::compileToPacks(argv[1], {}, warnings);
  if (!packs) {
    std::cerr << packs.failure().message() << '\n';
    return 1;
  }
  std::cout << shadetrim::packToBytes(packs->front());
}
