// The library does not read the decal buffer. _DBUFFER stays undefined, so shaders skip the code that would.
#include "../urp/core.hlsl"
