# Script: writes FILES, named relative to ROOT, into the C++ source OUTPUT. Each is an array of numbers, because
# MSVC refuses long string literals.
set(arrays "")
set(entries "")
set(index 0)
foreach(path IN LISTS FILES)
  file(READ ${path} text)  # as text, which drops the carriage returns that a checkout on Windows adds
  string(HEX "${text}" bytes)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
  file(RELATIVE_PATH name ${ROOT} ${path})
  string(APPEND arrays "const unsigned char file${index}[] = {\n${bytes}0};\n")
  string(APPEND entries "    {\"${name}\", {reinterpret_cast<const char*>(file${index}), sizeof file${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/formats/embedded_files.h\"

${arrays}
std::vector<shadetrim::EmbeddedFile> shadetrim::embeddedFiles() {
  return {
${entries}  };
}
")
