#include "../urp/core.hlsl"

// Only for counting what Unity builds: our library has no code for these.
#ifdef SHADETRIM_COUNTING_FOR_UNITY
#pragma multi_compile_fragment _ _WRITE_RENDERING_LAYERS
#endif
