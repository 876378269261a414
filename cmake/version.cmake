# Script: writes VERSION and a digest of FILES into the C++ source OUTPUT.
set(digest "")
foreach(path IN LISTS FILES)
  file(SHA256 ${path} hash)
  string(SHA256 digest "${digest}${hash}")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/version.h\"

const char* const shadetrim::version = \"${VERSION}\";
const char* const shadetrim::sourceDigest = \"${digest}\";
")
