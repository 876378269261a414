// The library has no decals. _DBUFFER stays undefined, so shaders skip the code that applies them.
#include "../urp/core.hlsl"
